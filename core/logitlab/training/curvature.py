"""The Hessian of cross-entropy, in a form that any columns can be solved with."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.scaling import EXTREME, Bulk
from logitlab.training.objective import Objective

# A direction in which the inputs vary less than this, relatively, is a repeated column.
RANK_TOLERANCE = 1e-13
RANK_ROWS = 256
MIN_CURVATURE = 1e-15
BLOCK_CELLS = 65_536
# Curvature is taken about a median this many deviations from 0, which would drown the variation.
OFFSET = 10


def _gram(columns: Floats, weights: Floats, centres: Floats) -> Floats:
    """The mean over the rows of weight × x xᵀ, in blocks that stay in cache."""
    roots, total = np.sqrt(weights), np.zeros((len(columns), len(columns)))
    width = max(256, BLOCK_CELLS // len(total))
    for start in range(0, len(weights), width):
        block = columns[:, start : start + width]
        if centres.any():
            block = block - centres[:, None]
        block = block * roots[start : start + width]
        total += block @ block.T
    return total / len(weights)


def _eigen(matrix: Floats, least: Floats | float) -> tuple[Floats, Floats]:
    """With the diagonal scaled to 1 first, so that no column's units can hide another's."""
    inverse = np.maximum(matrix.diagonal(), least) ** -0.5
    values, vectors = np.linalg.eigh(matrix * inverse * inverse[:, None])
    return values, inverse[:, None] * vectors


@dataclass(frozen=True)
class Axes:
    """The directions that change the logits. Repeated and constant columns add none."""

    bulk: Bulk
    centres: Floats
    units: Floats
    """A typical size of each input, with the penalty's share."""
    idle: Floats
    """Directions, one a column, that change no logit."""
    independent: Integers
    """Inputs from which the others follow."""
    basis: Floats
    """A column for each of those: the least change of parameters that acts as its weight does."""

    @classmethod
    def of(cls, objective: Objective) -> Self:
        columns, size = objective.columns, len(objective.columns)
        bulk = Bulk.of(columns[:-1])
        is_offset = np.abs(bulk.medians) > OFFSET * bulk.deviations
        centres = np.append(np.where(is_offset, bulk.medians, 0.0), 0.0)
        # Columns that are independent on some rows are so on all, which spares a pass.
        for step in dict.fromkeys([max(1, objective.rows // (RANK_ROWS + 4 * size)), 1]):
            rows = columns[:, ::step]
            shrinking = np.maximum(bulk.distances(rows[:-1]).max(axis=0) / EXTREME, 1) ** -2
            spread = _gram(rows, shrinking, centres) + np.diag(objective.penalties)
            variances, axes = _eigen(spread, np.where(spread.diagonal() > 0, 0, 1))
            idle = axes[:, variances <= RANK_TOLERANCE * variances[-1]]
            if not idle.size:
                break
        independent, basis = _without(idle, spread)
        for directions in (idle, basis):
            directions[-1] -= centres @ directions
        units = np.append(np.sqrt(bulk.deviations**2 + objective.l2), 1.0)
        return cls(bulk, centres, np.where(units > 0, units, 1.0), idle, independent, basis)

    def whitening(self, objective: Objective, second_derivatives: Floats) -> Floats:
        """Directions, one a column, in which the Hessian is the identity. The flattest is first."""
        hessian = _gram(objective.columns, objective.weighted(second_derivatives), self.centres)
        hessian += np.diag(objective.penalties)
        kept = self.independent
        curvatures, axes = _eigen(hessian[kept][:, kept], MIN_CURVATURE * self.units[kept] ** 2)
        directions: Floats = self.basis @ axes / np.sqrt(np.maximum(curvatures, MIN_CURVATURE))
        return directions

    def steepness(self, gradient: Floats) -> float:
        """The gradient's largest part, for typical changes of the inputs."""
        return float(np.abs((gradient - self.centres * gradient[..., -1:]) / self.units).max())


def _without(idle: Floats, spread: Floats) -> tuple[Integers, Floats]:
    """`independent` and `basis`, from the directions that change no logit."""
    identity = np.eye(len(spread))
    if not idle.size:
        return np.arange(len(spread)), identity
    # Of all the weights that give the same logits, take the smallest in standardised units.
    variances = spread.diagonal() - spread[-1] ** 2 / spread[-1, -1]
    sizes = np.sqrt(np.where(variances > 0, variances, 1.0))[:-1, None]
    standardised = sizes * idle[:-1]
    basis = identity - idle @ np.linalg.pinv(standardised) @ (sizes * identity[:-1])
    is_kept = np.ones(len(spread), bool)
    while standardised.size:
        # Gaussian elimination: each idle direction does away with the input that it moves most.
        row, column = np.unravel_index(np.abs(standardised).argmax(), standardised.shape)
        is_kept[row] = False
        pivot = standardised[:, [column]] / standardised[row, column]
        standardised = np.delete(standardised - pivot * standardised[row], column, axis=1)
    return np.flatnonzero(is_kept), basis[:, is_kept]
