"""The Newton direction of a softmax layer.

Adding one vector to every class changes no probability, so the Hessian is singular. Steps keep
to parameters that sum to 0 over the classes, where it is not, and where the penalty is least.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from logitlab.arrays import Floats, flat, own_cells
from logitlab.training.curvature import BLOCK_CELLS, MIN_CURVATURE, Axes
from logitlab.training.objective import Objective, Point

# With more weights and biases than this, the steps are found without forming the Hessian.
MAX_HESSIAN_WEIGHTS = 150
MAX_CONJUGATE_STEPS = 250
LOOSEST_RESIDUAL = 0.3
# A residual whose square is below this changes the loss by no more than rounding does.
UNFELT_DECREMENT = 1e-15
# A hundred times float32's rounding.
ROUGH_ERROR = 1e-5


def softmax_solver(objective: Objective, axes: Axes, point: Point) -> Callable[[Floats], Floats]:
    """From a gradient to −Hessian⁻¹ × gradient."""
    output, centred = objective.output, objective.output.centred
    # The errors are q − p, which spares another exponential.
    q = point.errors + output.smoothing / output.classes
    flat(q)[own_cells(objective.class_indices)] += 1 - output.smoothing
    # Σ q (1 − q) as the products of pairs, which does not cancel as one q nears 1.
    pairs, earlier = np.zeros(objective.rows), q[0].copy()
    for one in q[1:]:
        pairs += one * earlier
        earlier += one
    # In these units the Hessian is near the identity, whatever the columns' own units are.
    units = axes.whitening(objective, 2 * pairs / (output.classes - 1))
    if point.parameters.size <= MAX_HESSIAN_WEIGHTS:
        solve = _by_hessian(objective, units, q)
    else:
        solve = partial(_by_conjugate_gradients, _HessianProduct(objective, units, q))
    return lambda gradient: -centred(solve(centred(gradient @ units)) @ units.T)


def _by_hessian(
    objective: Objective, units: Floats, probabilities: Floats
) -> Callable[[Floats], Floats]:
    classes, width = len(probabilities), units.shape[1]
    roots = np.sqrt(objective.row_weights / objective.rows)
    hessian = np.zeros((classes * width, classes * width))
    size = BLOCK_CELLS // len(hessian)
    for rows in (slice(start, start + size) for start in range(0, objective.rows, size)):
        inputs = units.T @ objective.columns[:, rows] * roots[rows]
        block = (probabilities[:, None, rows] * inputs).reshape(len(hessian), -1)
        hessian -= block @ block.T
    # q (1 − q) is q times the others' sum, which does not cancel as q nears 1.
    blocks, each = hessian.reshape(classes, width, classes, width), np.arange(classes)
    blocks[each, :, each] = 0
    blocks[each, :, each] = (units.T * objective.penalties) @ units - blocks.sum(axis=2)
    blocks += np.eye(width)[:, None] / classes
    curvatures, axes = np.linalg.eigh(hessian)
    axes /= np.sqrt(np.maximum(curvatures, MIN_CURVATURE))
    return lambda slopes: (axes @ (slopes.ravel() @ axes)).reshape(slopes.shape)


class _HessianProduct:
    """Two passes over the rows, in float32 until a curvature is too slight for that to tell.

    Only the direction is rough. The gradient is exact, and so is the point that it leads to.
    """

    def __init__(self, objective: Objective, units: Floats, probabilities: Floats) -> None:
        self._objective, self._units, self._probabilities = objective, units, probabilities
        mean_squares = np.vecdot(objective.columns, objective.columns) / objective.rows
        self._noise = ROUGH_ERROR * (mean_squares @ units**2).max()
        self._use(objective.float32_columns)

    def _use(self, columns: Floats) -> None:
        self._columns = columns
        self._q = self._probabilities.astype(columns.dtype, copy=False)
        self._weighted = self._objective.weighted(self._q).astype(columns.dtype, copy=False)

    def __call__(self, search: Floats) -> Floats:
        objective, direction = self._objective, search @ self._units.T
        change = direction.astype(self._columns.dtype) @ self._columns
        change -= np.einsum("kn,kn->n", self._q, change)
        change *= self._weighted
        pushed = objective.penalties * direction + (self._columns @ change.T).T / np.float64(
            objective.rows
        )
        product = objective.output.centred(pushed @ self._units)
        is_clear = np.inf > np.vdot(search, product) > self._noise * np.vdot(search, search)
        if is_clear or self._columns is objective.columns:
            return product
        self._use(objective.columns)
        return self(search)


def _by_conjugate_gradients(hessian_times: _HessianProduct, slopes: Floats) -> Floats:
    step, residual, search = np.zeros_like(slopes), slopes, slopes
    size = float(np.vdot(slopes, slopes))
    # Far from the optimum a rough direction does as well as an exact one.
    enough = min(size * LOOSEST_RESIDUAL**2, max(size**1.5, UNFELT_DECREMENT))
    for _ in range(MAX_CONJUGATE_STEPS):
        if size <= enough:
            break
        product = hessian_times(search)
        least = MIN_CURVATURE * np.vdot(search, search)
        length = size / max(np.vdot(search, product), least)
        step, residual = step + length * search, residual - length * product
        before, size = size, float(np.vdot(residual, residual))
        search = residual + size / before * search
    return step
