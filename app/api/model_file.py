"""A trained model with its preprocessing, as one JSON document."""

from typing import Literal, Self

from pydantic import Field

from app.api.fields import Input, Name, PerFeature, Probability
from app.data.library import Prepared
from app.data.specs import Products
from core.arrays import Floats


class ModelColumn(Input):
    name: Name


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

    @classmethod
    def of(cls, prepared: Prepared, parameters: Floats, threshold: float) -> Self:
        data, encoding = prepared.data, prepared.encoding
        return cls(
            format="logitlab-model",
            version=1,
            columns=[ModelColumn(name=name) for name in encoding.inputs],
            products=[list(pair) for pair in encoding.products],
            weights=parameters[:-1].tolist(),
            bias=float(parameters[-1]),
            threshold=threshold,
            label=ModelLabel(name=data.label_name, negative=data.negative, positive=data.positive),
        )
