"""Weights and biases, as callers and model files give them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.messages import InputError


@dataclass(frozen=True)
class Parameters:
    """With many classes, a row of weights and a bias for each."""

    weights: Floats
    bias: float | Floats

    @classmethod
    def of(cls, vector: Floats) -> Self:
        return cls(vector[..., :-1], float(vector[-1]) if vector.ndim == 1 else vector[:, -1])

    @classmethod
    def read(cls, given: object, *place: str) -> Self:
        weights = checks.numbers(checks.field(given, "weights", *place), *place, "weights")
        bias = checks.field(given, "bias", *place)
        biases = checks.numbers(bias, *place, "bias")
        if biases.ndim == 0:
            return cls(checks.flat(weights, *place, "weights"), checks.number(bias, *place, "bias"))
        if weights.ndim != 2 or biases.shape != weights.shape[:1]:
            raise InputError("class_count", "Give one bias for each list of weights.").at(
                *place, "bias"
            )
        return cls(weights, biases)

    def vector(self) -> Floats:
        return np.concatenate([self.weights, np.expand_dims(self.bias, -1)], axis=-1)


def require_weight_count(features: int, parameters: Floats, *place: str) -> None:
    if parameters.shape[-1] != features + 1:
        raise InputError(
            "weight_count",
            "The data has {features} features but there are {weights} weights. "
            "Give one weight for each feature.",
            features=features,
            weights=parameters.shape[-1] - 1,
        ).at(*place, "weights")
