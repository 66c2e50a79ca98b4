"""The objective of each loss over a plane of parameters."""

from collections.abc import Sequence

import numpy as np

from logitlab.arrays import Floats
from logitlab.losses import CROSS_ENTROPY, MSE, Loss
from logitlab.training.objective import Objective

# Rows are taken in blocks of about this many grid cells, so the work stays in cache and memory
# does not grow with grid × rows.
BLOCK_CELLS = 16_384
# The product of two exponentials of at most this size is still a normal float64.
MAX_EXPONENT = 350.0
MAX_FOLDS = 4


# A typed loss may be infinite or undefined anywhere.
@np.errstate(over="ignore", invalid="ignore")
def loss_surfaces(
    objective: Objective,
    losses: Sequence[Loss],
    origin: Floats,
    directions: Floats,
    xs: Floats,
    ys: Floats,
) -> dict[str, Floats]:
    """For each loss, a [y][x] grid at origin + x·directions[0] + y·directions[1]."""
    base = objective.logits(origin)
    along_x, along_y = directions @ objective.columns
    reach = np.maximum(
        np.abs(base) + np.abs(along_x) * np.abs(xs).max(), np.abs(along_y) * np.abs(ys).max()
    )
    targets = objective.output.targets(objective.labels)
    factorable = (reach <= MAX_EXPONENT) & np.isin(targets, (0, 1))
    totals = np.zeros((len(losses), len(ys), len(xs)))
    width = max(1, BLOCK_CELLS // len(xs))
    for weight in np.unique(objective.row_weights):
        for chosen, summed in ((factorable, _sum_quickly), (~factorable, _sum_directly)):
            rows = np.flatnonzero(chosen & (objective.row_weights == weight))
            # Far-out rows then share a block, and do not keep the others from being folded.
            rows = rows[np.argsort(reach[rows], kind="stable")]
            for start in range(0, len(rows), width):
                block = rows[start : start + width]
                by_x = base[block, None] + np.outer(along_x[block], xs)
                by_y = np.outer(ys, along_y[block])[:, :, None]
                sums = summed(losses, by_x, by_y, targets[block, None])
                totals += sums * (weight / objective.rows)
    if objective.is_penalised:
        for line, y in enumerate(ys):
            parameters = origin + y * directions[1] + np.outer(xs, directions[0])
            totals[:, line] += objective.penalty(parameters)
    return {loss.name: grid for loss, grid in zip(losses, totals, strict=True)}


def _sum_quickly(losses: Sequence[Loss], by_x: Floats, by_y: Floats, labels: Floats) -> Floats:
    known = dict(zip((CROSS_ENTROPY, MSE), _sum_factored(by_x, by_y, labels), strict=True))
    return np.array(
        [
            known[loss] if loss in known else _sum_directly([loss], by_x, by_y, labels)[0]
            for loss in losses
        ]
    )


def _sum_factored(by_x: Floats, by_y: Floats, labels: Floats) -> Floats:
    """Cross-entropy and MSE for hard labels. With odds r against the label, they are
    ln(1 + r) and (r / (1 + r))².

    r is a factor from each axis multiplied together, so no exponential is taken per grid cell.
    Pairs of rows are folded by ln(1 + a) + ln(1 + b) = ln(1 + (a + b + ab)), which cancels nothing
    and saves most of the logarithms.
    """
    against = 1 - 2 * labels
    by_x, by_y = by_x * against, by_y * against
    largest_log = max(0.0, by_x.max() + by_y.max()) + 1
    folds = max(0, min(MAX_FOLDS, int(np.log2(min(len(labels), 2 * MAX_EXPONENT / largest_log)))))
    # Rows with odds 0 cost nothing, and make the count divisible.
    padding = (0, -len(labels) % 2**folds)
    x_factors = np.pad(np.exp(by_x), (padding, (0, 0)))
    odds, work = np.empty_like(x_factors), np.empty_like(x_factors)
    sums, ones = np.empty((2, len(by_y), by_x.shape[1])), np.ones(len(odds))
    for line, y_factors in enumerate(np.pad(np.exp(by_y), ((0, 0), padding, (0, 0)))):
        np.multiply(x_factors, y_factors, out=odds)
        np.divide(odds, np.add(odds, 1, out=work), out=work)
        sums[1, line] = ones @ np.square(work, out=work)
        count = len(odds)
        for _ in range(folds):
            count //= 2
            first, second = odds[:count], odds[count : 2 * count]
            second += np.multiply(first, second, out=work[:count])
            first += second
        sums[0, line] = ones[:count] @ np.log1p(odds[:count])
    return sums


def _sum_directly(losses: Sequence[Loss], by_x: Floats, by_y: Floats, labels: Floats) -> Floats:
    lines = [
        [loss.sigmoid.values(by_x + offsets, labels).sum(axis=0) for offsets in by_y]
        for loss in losses
    ]
    return np.array(lines)
