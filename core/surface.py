"""Both objectives over a plane of parameters."""

import numpy as np

from core.arrays import Floats
from core.losses import cross_entropy, mse
from core.objective import Objective

# Rows are taken in blocks of about this many grid cells, so the work stays in cache and memory
# does not grow with grid × rows.
BLOCK_CELLS = 16_384
# The product of two exponentials of at most this size is still a normal float64.
LARGEST_EXPONENT = 350.0


def loss_surfaces(
    objective: Objective, origin: Floats, directions: Floats, xs: Floats, ys: Floats
) -> tuple[Floats, Floats]:
    """Cross-entropy and MSE as [y][x] grids at origin + x·directions[0] + y·directions[1]."""
    base = objective.logits(origin)
    along_x, along_y = directions @ objective.columns
    reach = np.maximum(
        np.abs(base) + np.abs(along_x) * np.abs(xs).max(), np.abs(along_y) * np.abs(ys).max()
    )
    factorable = (reach <= LARGEST_EXPONENT) & (np.abs(objective.signs) == 1)
    totals = np.zeros((2, len(ys), len(xs)))
    width = max(1, BLOCK_CELLS // len(xs))
    for chosen, add in ((factorable, _add_factored), (~factorable, _add_directly)):
        rows = np.flatnonzero(chosen)
        for start in range(0, len(rows), width):
            block = rows[start : start + width]
            add(
                totals,
                base[block] + np.outer(xs, along_x[block]),
                np.outer(ys, along_y[block]),
                objective.labels[block],
                objective.row_weights[block] / objective.rows,
            )
    if objective.l2:
        for line, y in enumerate(ys):
            parameters = origin + y * directions[1] + np.outer(xs, directions[0])
            totals[:, line] += parameters**2 @ objective.penalties / 2
    return totals[0], totals[1]


def _add_factored(
    totals: Floats, by_x: Floats, by_y: Floats, labels: Floats, shares: Floats
) -> None:
    """Hard labels. With odds r against the label, the losses are ln(1 + r) and (r / (1 + r))².

    r is a factor from each axis multiplied together, so no exponential is taken per grid cell.
    """
    against = 1 - 2 * labels
    x_factors = np.exp(by_x * against)
    odds, work = np.empty_like(x_factors), np.empty_like(x_factors)
    for line, y_factors in enumerate(np.exp(by_y * against)):
        np.multiply(x_factors, y_factors, out=odds)
        totals[0, line] += np.log1p(odds, out=work) @ shares
        odds /= np.add(odds, 1, out=work)
        totals[1, line] += np.square(odds, out=odds) @ shares


def _add_directly(
    totals: Floats, by_x: Floats, by_y: Floats, labels: Floats, shares: Floats
) -> None:
    tiled = np.broadcast_to(labels, by_x.shape)
    for line, offsets in enumerate(by_y):
        logits = by_x + offsets
        totals[0, line] += cross_entropy(logits, tiled) @ shares
        totals[1, line] += mse(logits, tiled) @ shares
