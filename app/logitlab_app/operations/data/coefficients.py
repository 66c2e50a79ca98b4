"""Odds ratios, with their intervals."""

from typing import Self

from pydantic import Field, model_validator

from logitlab.analysis.coefficients import Coefficients
from logitlab.messages import InputError
from logitlab.model.model import Label
from logitlab.training.options import Options
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset, ObjectiveSpec
from logitlab_app.operations.data.model_file import ModelFile
from logitlab_app.operations.data.sources import labelled, table_of
from logitlab_app.operations.fields import Name, Output, examples
from logitlab_app.operations.replies import like
from logitlab_app.storage import Storage


class CoefficientsRequest(ObjectiveSpec):
    model_config = examples({"dataset": {"id": "overlap"}})

    dataset: Dataset | None = Field(None, description="All its rows are fitted.")
    model: ModelFile | None = Field(
        None, description="In place of `dataset`: this model's odds ratios, with no intervals."
    )
    reference: dict[Name, Name] = Field(
        {},
        max_length=limits.FEATURES,
        description="For any column of categories, the level that the others are compared with. "
        "The commonest by default.",
    )

    @model_validator(mode="after")
    def check_one_source(self) -> Self:
        if not self.model:
            return self
        if ignored := self.model_dump(exclude_defaults=True, exclude={"model", "reference"}):
            raise InputError(
                "ignored_option",
                "A given model is not fitted again. Leave {option} out.",
                option=min(ignored),
            ).at(min(ignored))
        return self


@like(Label)
class Question(Output):
    pass


@like(Coefficients)
class CoefficientsReply(Output):
    """Each column's odds ratio."""


def coefficients(request: CoefficientsRequest, storage: Storage) -> CoefficientsReply:
    """Each column's odds ratio with its 95% interval, from a two-class fit on all rows."""
    if request.model:
        found = Coefficients.of_model(request.model.fitted, request.reference)
    elif request.dataset:
        found = Coefficients.fitted(
            labelled(request.dataset, table_of(request.dataset, storage)),
            request.reference,
            Options(**request.model_dump(include=set(ObjectiveSpec.model_fields))),
            request.dataset.products,
            limits.require_encodable,
        )
    else:
        raise InputError("missing", "Give either a dataset or a model.").at("dataset")
    return CoefficientsReply.model_validate(found)
