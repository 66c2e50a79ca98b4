"""Base models and field types that every topic shares."""

import sys
from collections.abc import Callable, Collection
from typing import Annotated, Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    create_model,
    model_validator,
)

from logitlab import checks
from logitlab.arrays import MAX_VALUE, Floats
from logitlab.losses import LOSSES, Loss, compared_losses, formula, loss_of
from logitlab.messages import InputError, Message
from logitlab.training.optimizers import OPTIMIZERS
from logitlab.training.options import OPTIONS
from logitlab_app import limits


class _Model(BaseModel):
    # Building every model's validator would be much of a site's start. FastAPI needs them built.
    model_config = ConfigDict(defer_build=sys.platform == "emscripten")


class Input(_Model):
    """Nothing is guessed: unknown fields, and numbers sent as text, are refused."""

    # Any bound on texts also has pydantic refuse lone surrogates, which no reply could hold.
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, str_min_length=0)

    @model_validator(mode="before")
    @classmethod
    def check_size(cls, given: Any) -> Any:
        """Each unknown field would get an error of its own, and there may be millions."""
        if isinstance(given, dict) and len(given) > limits.OBJECT_FIELDS:
            raise InputError("too_large", "This object has far too many fields. See /docs.")
        return given


class Output(_Model):
    model_config = ConfigDict(ser_json_inf_nan="strings", from_attributes=True)


Reply = TypeVar("Reply", bound=Output)


def examples(*bodies: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


def undeclared(schema: dict[str, Any]) -> None:
    """As a field's `json_schema_extra`, keeps its default out of the OpenAPI document.

    Generated clients send every declared default, so use it where naming a field has a meaning.
    """
    del schema["default"]


def number_or(*names: str) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": "number"}, {"type": "string", "enum": list(names)}]})


def explained(code: str, template: str) -> WrapValidator:
    """One clear message for a union, in place of one for each of its branches."""

    def validate(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise InputError(code, template) from None

    return WrapValidator(validate)


def _read_non_finite(value: object) -> object:
    return float(value) if value in ("Infinity", "-Infinity", "NaN") else value


def _read_infinity(value: object) -> object:
    value = _read_non_finite(value)
    if value != value:
        raise checks.refusal("nan")
    return value


def _defined(value: float | None) -> float | None:
    return None if value != value else value


def _all_defined(values: ArrayLike) -> list[float | None]:
    return list(map(_defined, np.asarray(values).tolist()))


def _name_among(names: Collection[str]) -> tuple[AfterValidator, WithJsonSchema]:
    check = AfterValidator(lambda name: checks.one_of(name, names))
    return check, WithJsonSchema({"type": "string", "enum": list(names)})


def for_each_loss(kind: Any) -> Callable[[type[Reply]], type[Reply]]:
    """Gives a reply one more field for each loss. One that was not computed is left out."""
    absent = Field(None, exclude_if=lambda value: value is None)
    fields: dict[str, Any] = dict.fromkeys([*LOSSES, formula.NAME], (kind, absent))
    return lambda reply: create_model(
        reply.__name__, __base__=reply, __doc__=reply.__doc__, __module__=reply.__module__, **fields
    )


Item = TypeVar("Item")
Array = Annotated[list[Item], Field(min_length=1, max_length=limits.ARRAY_LENGTH, fail_fast=True)]
PerFeature = Annotated[list[Item], Field(min_length=1, max_length=limits.FEATURES, fail_fast=True)]

Real = Annotated[float, number_or("Infinity", "-Infinity", "NaN")]
"""A result. One that is not finite travels as a string."""
Defined = Annotated[Real | None, BeforeValidator(_defined)]
"""A result for which the library's NaN means undefined. That travels as null."""
AllDefined = Annotated[list[Real | None], BeforeValidator(_all_defined)]
LossName = Annotated[str, *_name_among(LOSSES)]
OptimizerName = Annotated[str, *_name_among(OPTIMIZERS)]
Extended = Annotated[
    float,
    Field(allow_inf_nan=True),
    BeforeValidator(_read_infinity),
    number_or("Infinity", "-Infinity"),
]
"""A number that may be infinite."""
AnyNumber = Annotated[Real, Field(allow_inf_nan=True), BeforeValidator(_read_non_finite)]
Probability = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(**OPTIONS["seed"].bounds)]
Index = Annotated[int, Field(ge=0, le=2**31 - 1)]
Name = Annotated[str, Field(max_length=1000)]


class TypedLoss(Input):
    formula: str = Field(description="In z, y, p = σ(z) and m = (2y − 1) z.")

    @model_validator(mode="after")
    def check_formula(self) -> Self:
        loss_of({"formula": self.formula})
        return self


LossChoice = Annotated[
    Annotated[LossName, Tag("<name>")] | Annotated[TypedLoss, Tag("<typed>")],
    Discriminator(lambda value: "<typed>" if isinstance(value, dict | TypedLoss) else "<name>"),
]
"""A loss's name, or a formula."""


def chosen_loss(choice: str | TypedLoss) -> Loss:
    return loss_of(choice if isinstance(choice, str) else choice.model_dump())


class WithLosses(Input):
    losses: list[LossChoice] = Field(
        [loss.name for loss in compared_losses()],
        min_length=1,
        max_length=len(LOSSES) + 1,
        description="Each has its field in the reply. A typed one has the field `formula`.",
    )

    def chosen_losses(self) -> list[Loss]:
        losses = list(dict.fromkeys(map(chosen_loss, self.losses)))
        if len({loss.name for loss in losses}) < len(losses):
            raise InputError("two_formulas", "Give at most one formula.").at("losses")
        return losses


class Parameters(Input):
    weights: PerFeature[float]
    bias: float

    @classmethod
    def of(cls, vector: Floats) -> Self:
        return cls(weights=vector[:-1].tolist(), bias=float(vector[-1]))

    def vector(self) -> Floats:
        return np.array([*self.weights, self.bias])


def _by_depth(deepest: int) -> Discriminator:
    """Tells one neuron's value from a list of them, one for each class, by how deep it nests."""

    def branch(value: Any) -> str:
        for _ in range(deepest):
            if isinstance(value, np.ndarray):
                value = np.empty(value.shape[1:]) if value.ndim > 1 else None
            else:
                value = value[0] if isinstance(value, list) and value else None
        return "<layer>" if isinstance(value, list | np.ndarray) else "<neuron>"

    return Discriminator(branch)


ForClasses = Annotated[list[Item], Field(max_length=limits.CLASSES, fail_fast=True)]
_Either = Annotated[Item, Tag("<neuron>")] | Annotated[ForClasses[Item], Tag("<layer>")]
ByClass = Annotated[_Either[Item], _by_depth(0)]
"""A number, or one for each of many classes."""
ListByClass = Annotated[_Either[Item], _by_depth(1)]
"""A list of numbers, or one for each of many classes."""
Classes = Annotated[
    list[str] | None,
    Field(exclude_if=lambda names: names is None, description="Only for a softmax layer."),
]


class AnyParameters(Input):
    """With many classes, `weights` is [class][feature] and `bias` has one value for each."""

    weights: ListByClass[PerFeature[float]]
    bias: ByClass[float]

    @classmethod
    def of(cls, vector: Floats) -> Self:
        return cls(weights=vector[..., :-1].tolist(), bias=vector[..., -1].tolist())


class Span(Input):
    min: float = Field(ge=-MAX_VALUE, le=MAX_VALUE)
    max: float = Field(ge=-MAX_VALUE, le=MAX_VALUE)
    points: int = Field(64, ge=2, le=limits.GRID_POINTS)

    @model_validator(mode="after")
    def check_order(self) -> Self:
        if self.min >= self.max:
            raise InputError("empty_range", "Make max greater than min.").at("max")
        return self

    def values(self) -> Floats:
        return np.linspace(self.min, self.max, self.points)


class Notice(Output):
    type: str
    msg: str

    @classmethod
    def of(cls, message: Message) -> Self:
        return cls(type=message.code, msg=str(message))
