"""Standardising, and the change of units that it makes in the parameters.

Parameters are one vector: the weights, then the bias. A layer has one for each class.
"""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Flags, Floats


@dataclass(frozen=True)
class Scaling:
    """The optimiser sees (u − centre) / scale in place of each input u."""

    centres: Floats
    scales: Floats

    @classmethod
    def identity(cls, features: int) -> "Scaling":
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standardising(cls, columns: Floats, constant: Flags) -> "Scaling":
        """Mean 0 and deviation 1 for each of `columns` (features × rows)."""
        # A constant column must become exactly 0, which its rounded mean would not give.
        centres = np.where(constant, columns[:, 0], columns.mean(axis=1))
        deviations = np.array([column.std() for column in columns])
        return cls(centres, np.where(constant, 1.0, deviations))

    def to_scaled(self, parameters: Floats) -> Floats:
        weights = parameters[..., :-1]
        bias = parameters[..., -1] + weights @ self.centres
        return np.concatenate([weights * self.scales, bias[..., None]], axis=-1)

    def to_original(self, scaled: Floats) -> Floats:
        """For one vector of parameters, or for each row of many."""
        weights = scaled[..., :-1] / self.scales
        bias = scaled[..., -1] - np.vecdot(weights, self.centres)
        return np.concatenate([weights, bias[..., None]], axis=-1)
