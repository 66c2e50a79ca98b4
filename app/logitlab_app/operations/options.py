"""The library's options of training, as fields of a request."""

from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, create_model

from logitlab.training.options import OPTIONS, Option
from logitlab_app.operations.fields import (
    AnyParameters,
    ByClass,
    Input,
    ListByClass,
    LossChoice,
    Name,
    OptimizerName,
    PerFeature,
    explained,
    undeclared,
)

Request = TypeVar("Request", bound=Input)
# Equal numbers must make equal cache keys, so −0.0 becomes 0.0.
ONE_ZERO = AfterValidator(lambda number: number + 0.0)


class ResumeState(Input):
    """Send it back unchanged to go on."""

    step: int = Field(**OPTIONS["steps"].bounds)
    scaled: AnyParameters
    moments: list[ListByClass[PerFeature[float]]] = Field(
        max_length=2, description="Of the weights."
    )
    bias_moments: list[ByClass[float]] = Field(max_length=2)
    fingerprint: Name


# The options that are neither numbers nor flags.
_TYPES = {
    "loss": LossChoice,
    "optimizer": OptimizerName,
    "start": AnyParameters,
    "state": ResumeState,
}


def _field(option: Option) -> tuple[Any, Any]:
    kind: Any = _TYPES.get(option.name, bool)
    if float in option.kinds:
        kind = Annotated[float, Field(**option.bounds), ONE_ZERO]
    elif int in option.kinds:
        kind = Annotated[int, Field(**option.bounds)]
    if option.words:
        kind |= option.words
    if option.is_optional:
        kind |= None
    if option.hint:
        kind = Annotated[kind, explained(option.name, option.hint)]
    extra = undeclared if option.naming_matters else None
    return kind, Field(option.default, description=option.description, json_schema_extra=extra)


def with_options(group: type) -> Callable[[type[Request]], type[Request]]:
    """Gives a request a field for each option in the dataclass `group`."""

    def extend(request: type[Request]) -> type[Request]:
        names = [one.name for one in fields(group) if one.name not in request.model_fields]
        added: dict[str, Any] = {name: _field(OPTIONS[name]) for name in names}
        return create_model(
            request.__name__,
            __base__=request,
            __doc__=request.__doc__,
            __module__=request.__module__,
            **added,
        )

    return extend
