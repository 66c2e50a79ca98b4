"""A trained model with its preprocessing, as one JSON document."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from logitlab.models.model import FORMAT_VERSION, Model
from logitlab.models.model_file import FILL_TEXT, read_model, require_known_format
from logitlab_app.operations.data_models import Products
from logitlab_app.operations.fields import Input, Name, PerFeature, Probability, explained

EXAMPLE = {
    "format": "logitlab-model",
    "version": FORMAT_VERSION,
    "columns": [
        {"name": "x1", "fill": 0},
        {"name": "x2", "fill": 0},
    ],
    "weights": [1.5, 1.5],
    "bias": -2,
    "threshold": 0.5,
    "label": {"name": "y", "negative": "0", "positive": "1"},
}


class ModelColumn(Input):
    name: Name
    fill: Annotated[float | str, explained("fill", FILL_TEXT)] = Field(
        description="Stands in for a missing cell."
    )
    categories: PerFeature[str] | None = Field(
        None, description="One feature for each. Any other value sets them all to 0."
    )


class ModelLabel(Input):
    name: Name
    negative: Name
    positive: Name


class ModelFile(Input):
    format: Literal["logitlab-model"]
    version: Literal[1]
    columns: PerFeature[ModelColumn]
    products: Products = []
    weights: PerFeature[float] = Field(description="One for each feature, in the columns' units.")
    bias: float
    threshold: Probability = Field(description="Yes means a probability of at least this.")
    label: ModelLabel

    @model_validator(mode="before")
    @classmethod
    def check_kind(cls, given: Any) -> Any:
        if isinstance(given, dict):
            require_known_format(given)
        return given

    @cached_property
    def fitted(self) -> Model:
        return read_model(self.model_dump())

    @model_validator(mode="after")
    def check_consistency(self) -> Self:
        _ = self.fitted
        return self
