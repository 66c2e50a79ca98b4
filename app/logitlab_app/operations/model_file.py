"""A trained model with its preprocessing, as one JSON document."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from logitlab.arrays import Floats
from logitlab.data import encoding
from logitlab.messages import InputError
from logitlab_app.operations.data_models import Products
from logitlab_app.operations.data_sources import Prepared
from logitlab_app.operations.fields import Input, Name, PerFeature, Probability, explained

FORMAT_VERSION = 1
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
    fill: Annotated[float | str, explained("fill", "Give a finite number, or a category.")] = Field(
        description="Stands in for a missing cell."
    )
    categories: PerFeature[str] | None = Field(
        None, description="One feature for each. Any other value sets them all to 0."
    )

    @model_validator(mode="after")
    def check_fill(self) -> Self:
        if not (self.fill in self.categories if self.categories else isinstance(self.fill, float)):
            raise InputError("fill", "Give a finite number, or a category.").at("fill")
        return self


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
            if given.get("format") != "logitlab-model":
                raise InputError("not_a_model", "This is not a logitlab model file.")
            if isinstance(version := given.get("version"), int) and version > FORMAT_VERSION:
                raise InputError(
                    "newer_model", "This model file is from a newer logitlab. Upgrade to open it."
                )
        return given

    @model_validator(mode="after")
    def check_features(self) -> Self:
        plain = sum(len(column.categories or [0]) for column in self.columns)
        if (features := plain + len(self.products)) != len(self.weights):
            raise InputError(
                "weight_count",
                "The data has {features} features but there are {weights} weights. "
                "Give one weight for each feature.",
                features=features,
                weights=len(self.weights),
            ).at("weights")
        self.encoding()
        return self

    @classmethod
    def of(cls, prepared: Prepared, parameters: Floats, threshold: float) -> Self:
        data = prepared.data
        return cls(
            format="logitlab-model",
            version=1,
            columns=[
                ModelColumn(
                    name=c.name,
                    fill=c.fill,
                    categories=list(c.categories) if c.categories else None,
                )
                for c in prepared.encoding.inputs
            ],
            products=[list(pair) for pair in prepared.encoding.products],
            weights=parameters[:-1].tolist(),
            bias=float(parameters[-1]),
            threshold=threshold,
            label=ModelLabel(name=data.label_name, negative=data.negative, positive=data.positive),
        )

    def encoding(self) -> encoding.Encoding:
        inputs = tuple(
            encoding.Input(c.name, c.fill, tuple(c.categories) if c.categories else None)
            for c in self.columns
        )
        return encoding.Encoding(inputs, tuple((a, b) for a, b in self.products))

    def parameters(self) -> Floats:
        return np.array([*self.weights, self.bias])
