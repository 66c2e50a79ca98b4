"""Newton's direction under an L1 penalty, whose corner at 0 no Hessian describes.

It leads to the lowest point of the loss's parabola plus the penalty itself, so some weights land
exactly on 0. This is the proximal Newton method of Lee, Sun and Saunders (2014).
"""

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.training.curvature import BLOCK_CELLS, MIN_CURVATURE, Axes
from logitlab.training.objective import Objective, Point, steepest

# A step may free this many weights from 0, or as many as are free already. The rest cost nothing.
MIN_FREED = 32
MAX_SOLVES = 50
# Repeated columns and a softmax have directions with no curvature. This share gives them some.
MIN_DAMPING = 1e-11
LENGTHS = 0.5 ** np.arange(8)


def lasso_direction(objective: Objective, axes: Axes, point: Point) -> Floats:
    start, corners = point.parameters, np.broadcast_to(objective.corners, objective.shape)
    gradient = point.gradient - axes.centres * point.gradient[..., -1:]
    slopes = np.abs(steepest(start, gradient, corners)) / axes.units
    is_free = (start != 0) | (corners == 0)
    strongest = np.argsort(np.where(is_free, 0, -slopes), axis=None)
    strongest = strongest[: max(MIN_FREED, np.count_nonzero(is_free))]
    is_free.flat[strongest] |= slopes.flat[strongest] > 0
    hessian = _hessian(objective, axes, point, is_free)
    least = MIN_CURVATURE * np.broadcast_to(axes.units, start.shape)[is_free] ** 2
    hessian += np.diag(MIN_DAMPING * hessian.diagonal() + least)
    direction = np.zeros(start.shape)
    direction[is_free] = _lowest(hessian, gradient[is_free], start[is_free], corners[is_free])
    direction[..., -1] -= direction @ axes.centres
    return direction


def _hessian(objective: Objective, axes: Axes, point: Point, is_free: Flags) -> Floats:
    output = objective.output
    classes, inputs = np.nonzero(np.atleast_2d(is_free))
    own, shared = np.zeros((2, len(inputs), len(inputs)))
    width = max(256, BLOCK_CELLS // len(inputs))
    for rows in (slice(start, start + width) for start in range(0, objective.rows, width)):
        logits, shares = point.logits[..., rows], objective.row_weights[rows] / objective.rows
        columns = objective.columns[inputs, rows] - axes.centres[inputs, None]
        roots = np.sqrt(np.atleast_2d(output.slopes(logits)) * shares)
        block = columns * roots[classes]
        own += block @ block.T
        if output.shape:
            block = columns * (output.probabilities(logits) * np.sqrt(shares))[classes]
            shared -= block @ block.T
    return np.where(classes == classes[:, None], own, shared) + np.diag(objective.penalties[inputs])


def _lowest(hessian: Floats, gradient: Floats, start: Floats, corners: Floats) -> Floats:
    """The step to it. While no weight changes sign the penalty is a plane, and one solve does."""
    here, is_settled = start, False
    for _ in range(MAX_SOLVES):
        smooth = gradient + hessian @ (here - start)
        slopes = steepest(here, smooth, corners)
        is_moving = (here != 0) | (corners == 0)
        if is_settled and not slopes[~is_moving].any():
            break
        signs = np.sign(np.where(is_moving, here, -slopes)) * (corners > 0)
        is_moving |= slopes != 0
        while True:
            step = np.zeros(len(here))
            step[is_moving] = np.linalg.solve(hessian[is_moving][:, is_moving], -slopes[is_moving])
            # A weight may leave 0 only on the side that its slope points to.
            if not (is_blocked := (here == 0) & (step * signs < 0)).any():
                break
            is_moving &= ~is_blocked
        to_zero = np.divide(-here, step, out=np.full(len(here), np.inf), where=step * signs < 0)
        is_settled = to_zero.min() > 1
        # Going as far as the first 0 always gains. Going further, and stopping each at 0, may too.
        lengths = np.append(LENGTHS, np.minimum(1, to_zero.min() / LENGTHS))[:, None]
        moves = np.where(lengths < to_zero, lengths * step, -here)
        here = here + moves[np.vecdot(moves, slopes + moves @ hessian / 2).argmin()]
    return here - start
