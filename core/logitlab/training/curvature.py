"""Second derivatives of cross-entropy, and the Newton direction that they give."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.training.objective import Objective

# A direction in which the inputs vary less than this, relatively, is a repeated column.
RANK_TOLERANCE = 1e-13
LEAST_CURVATURE = 1e-15
BLOCK_CELLS = 196_608


def _hessian(objective: Objective, by_row: Floats, centres: Floats) -> Floats:
    roots = np.sqrt(objective.weighted(by_row))
    total = np.zeros((len(centres), len(centres)))
    width = max(256, BLOCK_CELLS // len(total))
    for start in range(0, objective.rows, width):
        block = objective.columns[:, start : start + width]
        if centres.any():
            block = block - centres[:, None]
        block = block * roots[start : start + width]
        total += block @ block.T
    return total / objective.rows + np.diag(objective.penalties)


@dataclass(frozen=True)
class Axes:
    """Directions that change the logits, scaled alike. Repeats and constants drop out."""

    centres: Floats
    """Curvature is taken about these, or a column's offset would drown its variation."""
    basis: Floats

    @classmethod
    def of(cls, objective: Objective) -> "Axes":
        inputs = objective.columns[:-1]
        lowest, highest = inputs.min(axis=1), inputs.max(axis=1)
        means = np.where(lowest == highest, lowest, inputs.mean(axis=1))
        # Standardised columns are centred already, and subtracting would cost a pass.
        is_offset = np.abs(means) > 0.05 * (highest - lowest)
        centres = np.append(np.where(is_offset, means, 0.0), 0.0)
        spread = _hessian(objective, np.ones(objective.rows), centres)
        sizes = np.sqrt(np.diag(spread))
        inverse = np.divide(1, sizes, out=np.zeros_like(sizes), where=sizes > 0)
        variances, axes = np.linalg.eigh(spread * inverse * inverse[:, None])
        kept = variances > RANK_TOLERANCE * variances[-1]
        basis = inverse[:, None] * axes[:, kept] / np.sqrt(variances[kept])
        return cls(centres, basis)

    def newton_direction(self, objective: Objective, gradient: Floats, by_row: Floats) -> Floats:
        """`by_row` is each row's second derivative by its logit."""
        (curvatures, axes), centres = self._bends(objective, by_row), self.centres
        slopes = (gradient - centres * gradient[-1]) @ axes
        direction: Floats = -axes @ (slopes / curvatures)
        direction[-1] -= centres @ direction
        return direction

    def whitening(self, objective: Objective, by_row: Floats) -> Floats:
        """Directions, one a column, along each of which that curvature is 1."""
        curvatures, axes = self._bends(objective, by_row)
        axes[-1] -= self.centres @ axes
        return axes / np.sqrt(curvatures)

    def _bends(self, objective: Objective, by_row: Floats) -> tuple[Floats, Floats]:
        hessian = self.basis.T @ _hessian(objective, by_row, self.centres) @ self.basis
        curvatures, axes = np.linalg.eigh(hessian)
        return np.maximum(curvatures, LEAST_CURVATURE), self.basis @ axes
