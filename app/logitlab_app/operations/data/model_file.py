"""A trained model with its preprocessing, as one JSON document."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from logitlab.data.label_suggestion import MAX_CLASSES
from logitlab.model.model import LAYER_VERSIONS, TWO_CLASS_VERSION, Model
from logitlab.model.model_file import FILL_TEXT, read_model, require_known_format
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import MAX_MISSING_VALUES, Products
from logitlab_app.operations.fields import Input, Item, Name, PerFeature, Probability, explained

EXAMPLE = {
    "format": "logitlab-model",
    "version": TWO_CLASS_VERSION,
    "columns": [
        {"name": "x1", "fill": 0},
        {"name": "x2", "fill": 0},
    ],
    "weights": [1.5, 1.5],
    "bias": -2,
    "threshold": 0.5,
    "label": {"name": "y", "negative": "0", "positive": "1"},
}


SHIFT = Field(
    exclude_if=lambda shift: shift is None,
    description="What class weights added to the bias. Left out without them.",
)
PerClass = Annotated[list[Item], Field(max_length=MAX_CLASSES, fail_fast=True)]
Missing = Annotated[
    list[Name],
    Field(
        max_length=MAX_MISSING_VALUES,
        fail_fast=True,
        exclude_if=lambda values: not values,
        description="Values that count as a missing cell. Left out if there are none.",
    ),
]


class ModelColumn(Input):
    name: Name
    fill: Annotated[float | str, explained("fill", FILL_TEXT)] = Field(
        description="Stands in for a missing cell."
    )
    categories: PerFeature[str] | None = Field(
        None, description="One feature for each. Any other value sets them all to 0."
    )
    missing: Missing = []
    reference: Name | None = Field(
        None,
        exclude_if=lambda level: level is None,
        description="What odds ratios compare with, if that is not `fill`.",
    )


class ModelLabel(Input):
    name: Name
    negative: Name
    positive: Name
    missing: Missing = []


class LayerLabel(Input):
    name: Name
    classes: PerClass[Name]
    missing: Missing = []


class _File(Input):
    format: Literal["logitlab-model"]
    version: int
    columns: PerFeature[ModelColumn]
    products: Products = []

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
        limits.require_nameable(self.fitted.encoding, "columns")
        return self


class NeuronFile(_File):
    """A model of yes and no."""

    version: Literal[1, 3]
    weights: PerFeature[float] = Field(description="One for each feature, in the columns' units.")
    bias: float
    threshold: Probability = Field(description="Yes means a probability of at least this.")
    label: ModelLabel
    logit_shift: Annotated[float | None, SHIFT] = None


class LayerFile(_File):
    """A model of many classes. Its answer is the likeliest."""

    version: Literal[2, 4]
    weights: PerClass[PerFeature[float]] = Field(description="[class][feature].")
    bias: PerClass[float]
    label: LayerLabel
    logit_shift: Annotated[PerClass[float] | None, SHIFT] = None


def _branch(value: object) -> str:
    version = value.get("version") if isinstance(value, dict) else getattr(value, "version", None)
    return "<layer>" if version in LAYER_VERSIONS else "<neuron>"


ModelFile = Annotated[
    Annotated[NeuronFile, Tag("<neuron>")] | Annotated[LayerFile, Tag("<layer>")],
    Discriminator(_branch),
]
