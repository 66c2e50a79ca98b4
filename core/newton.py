"""Newton's method for cross-entropy, safeguarded so that it ends well from any start."""

from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.losses import CHANCE, CROSS_ENTROPY
from core.objective import Objective
from core.problem import is_bounded
from core.recipe import State, Status
from core.sigmoid import sigmoid_derivative

# A direction in which the inputs vary less than this, relatively, is a repeated column.
RANK_TOLERANCE = 1e-13
LEAST_CURVATURE = 1e-15
# The decrement is about twice the distance from the lowest loss.
SMALL_DECREMENT = 1e-10
SMALL_LOGIT_CHANGE = 1e-2
SUFFICIENT_DECREASE = 1e-4
MOST_HALVINGS = 60
BLOCK_CELLS = 32_768


class Newton:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        # Without a penalty on some way out, the loss may fall for ever.
        self._may_escape = objective.l2 == 0 or objective.has_one_class

    def advance(self, state: State, until: int) -> tuple[State, Status | None]:
        status: Status | None = None
        with np.errstate(over="ignore", invalid="ignore"):
            while state.step < until and status is None:
                parameters, status = self._step(state.parameters)
                state = State(state.step + 1, parameters, state.moments)
        return state, status

    def _step(self, parameters: Floats) -> tuple[Floats, Status | None]:
        objective = self._objective
        logits = objective.logits(parameters)
        value = objective.value(CROSS_ENTROPY, parameters, logits)
        gradient = objective.gradient(CROSS_ENTROPY, parameters, logits)
        direction = self._direction(logits, gradient)
        decrement = -float(gradient @ direction)
        change = objective.logits(direction)

        length, reached = 1.0, value
        for _ in range(MOST_HALVINGS):
            moved = parameters + length * direction
            reached = objective.value(CROSS_ENTROPY, moved, logits + length * change)
            # The slack lets through last steps whose gain is below rounding.
            wanted = value * (1 + 1e-14) - SUFFICIENT_DECREASE * length * decrement
            if reached <= wanted and is_bounded(moved):
                break
            length /= 2
        else:
            length, moved, reached = 0.0, parameters, value

        if reached > CHANCE * (1 + 1e-9):
            # Saturated rows have no curvature to steer by, and all-zero weights do better.
            return np.zeros_like(parameters), None
        if self._may_escape and objective.separates(logits + length * change):
            return moved, "separable"
        if length == 0:
            return moved, "converged"
        if decrement > SMALL_DECREMENT:
            return moved, None
        if np.abs(change).max() < SMALL_LOGIT_CHANGE:
            return moved, "converged"
        return moved, "separable" if self._may_escape and self._harms_no_row(change) else None

    def _harms_no_row(self, change: Floats) -> bool:
        """Whether going on along `change` helps some rows for ever and leaves the rest alone."""
        labels = self._objective.labels
        slack = 1e-9 * np.abs(change).max()
        return bool((change[labels > 0] >= -slack).all() and (change[labels < 1] <= slack).all())

    def _direction(self, logits: Floats, gradient: Floats) -> Floats:
        basis, centres = self._basis, self._centres
        hessian = self._curvature(sigmoid_derivative(logits))
        curvatures, axes = np.linalg.eigh(basis.T @ hessian @ basis)
        axes = basis @ axes
        slopes = (gradient - centres * gradient[-1]) @ axes
        direction: Floats = -axes @ (slopes / np.maximum(curvatures, LEAST_CURVATURE))
        direction[-1] -= centres @ direction
        return direction

    @cached_property
    def _centres(self) -> Floats:
        """Curvature is taken about these, or a column's offset would drown its variation."""
        inputs = self._objective.columns[:-1]
        constant = inputs.min(axis=1) == inputs.max(axis=1)
        return np.append(np.where(constant, inputs[:, 0], inputs.mean(axis=1)), 0.0)

    def _curvature(self, by_row: Floats) -> Floats:
        objective = self._objective
        roots = np.sqrt(by_row * objective.row_weights / objective.rows)
        total = np.diag(objective.penalties)
        width = max(256, BLOCK_CELLS // len(total))
        for start in range(0, objective.rows, width):
            block = objective.columns[:, start : start + width] - self._centres[:, None]
            block *= roots[start : start + width]
            total += block @ block.T
        return total

    @cached_property
    def _basis(self) -> Floats:
        """Directions that change the logits, scaled alike. Repeats and constants drop out."""
        spread = self._curvature(np.ones(self._objective.rows))
        sizes = np.sqrt(np.diag(spread))
        inverse = np.divide(1, sizes, out=np.zeros_like(sizes), where=sizes > 0)
        variances, axes = np.linalg.eigh(spread * inverse * inverse[:, None])
        kept = variances > RANK_TOLERANCE * variances[-1]
        basis: Floats = inverse[:, None] * axes[:, kept] / np.sqrt(variances[kept])
        return basis
