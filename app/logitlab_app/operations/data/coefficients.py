"""Odds ratios, with their intervals."""

from typing import Self

from pydantic import Field, model_validator

from logitlab.analysis.coefficients import Coefficients
from logitlab.messages import InputError
from logitlab.training.options import Options
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset, ObjectiveSpec
from logitlab_app.operations.data.model_file import ModelFile
from logitlab_app.operations.data.sources import labelled, table_of
from logitlab_app.operations.fields import Name, Notice, Output, Real, examples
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


class Term(Output):
    column: str
    level: str | None = Field(description="`null` for a number.")
    weight: Real = Field(description="For one more unit, or for the level against the reference.")
    standard_error: Real | None = Field(description="`null` too where the weight is not finite.")
    p_value: float | None = Field(description="Two-sided, by Wald's test.")
    odds_ratio: Real
    low: Real | None = Field(description="Of the odds ratio's 95% interval.")
    high: Real | None
    in_product: bool = Field(description="A product or a factor of one: not to be read alone.")


class Question(Output):
    name: str
    negative: str
    positive: str


class CoefficientsReply(Output):
    label: Question = Field(description="The odds are those of its `positive`.")
    rows: int | None = Field(description="`null` for a given model.")
    terms: list[Term]
    bias: Term = Field(description="Where numbers are 0 and categories are at their reference.")
    reference: dict[str, str]
    levels: dict[str, list[str]]
    withheld: list[Notice] = Field(description="Why errors, p-values and intervals are `null`.")
    warnings: list[Notice]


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
