"""Standardising, and the change of units that it makes in the parameters.

Parameters are one vector: the weights, then the bias. A layer has one for each class.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from logitlab.arrays import Flags, Floats

BULK_ROWS = 128
# A cell this many typical deviations from the median is extreme.
EXTREME = 1e4


@dataclass(frozen=True)
class Bulk:
    """Where most of each column's values lie. A few huge cells cannot move it."""

    medians: Floats
    deviations: Floats
    """The median distance of the cells that differ from the median. 0 for a constant column."""

    @classmethod
    def of(cls, columns: Floats) -> Self:
        sample = np.sort(columns[:, :: max(1, columns.shape[1] // BULK_ROWS)])
        medians = sample[:, sample.shape[1] // 2]
        distances = np.sort(np.abs(sample - medians[:, None]))
        differing = np.count_nonzero(distances, axis=1)
        deviations = distances[np.arange(len(columns)), -1 - differing // 2]
        # The sample holds too little of a column that is nearly always the same.
        for index in np.flatnonzero(differing < 3):
            others = columns[index][columns[index] != medians[index]] - medians[index]
            deviations[index] = (
                np.sort(np.abs(others))[(len(others) - 1) // 2] if len(others) else 0
            )
        return cls(medians, deviations)

    def distances(self, columns: Floats) -> Floats:
        """Of each cell from its column's median, in typical deviations."""
        deviations = np.where(self.deviations > 0, self.deviations, np.inf)
        distances: Floats = np.abs(columns - self.medians[:, None]) / deviations[:, None]
        return distances


@dataclass(frozen=True)
class Scaling:
    """The optimiser sees (u − centre) / scale in place of each input u."""

    centres: Floats
    scales: Floats

    @classmethod
    def identity(cls, features: int) -> Self:
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def standardise(cls, columns: Floats, constant: Flags) -> Self:
        """Give each of `columns` (features × rows) mean 0 and deviation 1, in place."""
        bulk = Bulk.of(columns)
        scaling = cls(bulk.medians.copy(), np.ones(len(columns)))
        columns[constant] = 0
        for index in np.flatnonzero(~constant):
            column = columns[index]
            mean = column.mean()
            # Subtracting a mean that a huge cell has dragged away would erase the others' digits.
            if abs(mean - bulk.medians[index]) < EXTREME * bulk.deviations[index]:
                scaling.centres[index] = mean
            column -= scaling.centres[index]
            variance = column @ column / len(column) - (mean - scaling.centres[index]) ** 2
            scaling.scales[index] = np.sqrt(variance)
            column /= scaling.scales[index]
        return scaling

    def to_scaled(self, parameters: Floats) -> Floats:
        weights = parameters[..., :-1]
        bias = parameters[..., -1] + weights @ self.centres
        return np.concatenate([weights * self.scales, bias[..., None]], axis=-1)

    def to_original(self, scaled: Floats) -> Floats:
        """For one vector of parameters, or for each row of many."""
        weights = scaled[..., :-1] / self.scales
        bias = scaled[..., -1] - np.vecdot(weights, self.centres)
        return np.concatenate([weights, bias[..., None]], axis=-1)
