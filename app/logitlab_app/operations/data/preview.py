"""What a page needs in order to draw a problem."""

from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.split import is_positive
from logitlab.randomness import Stream, generator
from logitlab.training.cost import newton_step_cells
from logitlab.training.newton import MAX_STEPS, Newton
from logitlab.training.objective import Objective
from logitlab.training.problem import Problem
from logitlab.training.settings import State

WRONG_LOGIT = 8.0
# Enough for anything that can be drawn by hand, and quick enough to follow a dragged point.
MAX_FIT_CELLS = 300_000


@dataclass(frozen=True)
class BestFit:
    separates: bool
    """Whether any weights put every training row strictly on its own side."""
    accuracy: float
    curved_accuracy: float | None = None
    """With the squares and the product of two features added. None unless there are just two."""


def best_fit(problem: Problem) -> BestFit | None:
    """Cross-entropy's best fit with no penalty. None if the problem is too large to ask."""
    if newton_step_cells(problem.train) > problem.train.output.size * MAX_FIT_CELLS:
        return None
    objective = replace(
        problem.train, l1=0.0, l2=0.0, output=replace(problem.train.output, smoothing=0)
    )
    fit = _fit(objective)
    if fit is None or len(problem.features) != 2:
        return fit
    if fit.separates:
        return replace(fit, curved_accuracy=fit.accuracy)
    # Brought within ±1 first, so that the squares of large inputs stay in range.
    u1, u2 = (column / (np.abs(column).max() or 1.0) for column in objective.columns[:2])
    columns = np.vstack([u1 * u1, u1 * u2, u2 * u2, objective.columns])
    curved = _fit(replace(objective, columns=columns))
    return replace(fit, curved_accuracy=curved.accuracy if curved else None)


def _fit(objective: Objective) -> BestFit | None:
    zeros = State(0, np.zeros(objective.shape), np.empty(0))
    state, status = Newton(objective).advance(zeros, MAX_STEPS)
    if status in (None, "finished"):
        return None
    logits = objective.logits(state.parameters)
    is_right = objective.output.answers(logits) == objective.class_indices
    return BestFit(objective.separates(logits), float(is_right.mean()))


def sample_rows(rows: int, most: int) -> Integers:
    """Every row, or the same random choice of `most` each time, in the table's order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(generator(0, Stream.SAMPLE).choice(rows, most, replace=False))


def confidently_wrong(problem: Problem) -> Floats:
    """Parameters, in the caller's units, that give each class's mean row the wrong answer."""
    objective = problem.train
    if problem.classes:
        return problem.scaling.to_original(_wrong_layer(objective, problem.constant))
    positive = is_positive(objective.labels)
    inputs, scaled = objective.columns[:-1], np.zeros(len(objective.columns))
    if positive.all() or not positive.any():
        scaled[-1] = -WRONG_LOGIT if positive.any() else WRONG_LOGIT
        return problem.scaling.to_original(scaled)
    yes, no = (inputs @ members / members.sum() for members in (positive, ~positive))
    direction = (no - yes) / np.where(problem.constant, np.inf, inputs.var(axis=1))
    if (gap := direction @ (no - yes)) > 1e-6:
        scaled[:-1] = 2 * WRONG_LOGIT * direction / gap
        scaled[-1] = -scaled[:-1] @ (yes + no) / 2
    return problem.scaling.to_original(scaled)


def _class_means(layer: Objective) -> Floats:
    """[class][feature], about the mean of all rows. A class with no rows has zeros."""
    inputs = layer.columns[:-1]
    sums = [np.bincount(layer.class_indices, one - one.mean(), len(layer.counts)) for one in inputs]
    means: Floats = np.transpose(sums) / np.maximum(layer.counts, 1)[:, None]
    return means


def _wrong_layer(layer: Objective, constant: Flags) -> Floats:
    """Each class takes the rows nearest to the next one's mean, and is sure of them."""
    inputs, means = layer.columns[:-1], _class_means(layer)
    weights = means / np.where(constant, np.inf, inputs.var(axis=1))
    bias = -np.vecdot(weights, means / 2 + inputs.mean(axis=1))
    wrong = np.roll(np.column_stack([weights, bias]), -1, axis=0)
    behind = -float(np.median(layer.output.margins(layer.logits(wrong), layer.labels)))
    return (
        layer.output.centred(wrong * WRONG_LOGIT / behind)
        if behind > 1e-6
        else np.zeros_like(wrong)
    )


def telling_features(problem: Problem) -> list[int]:
    """The two features that a plane should show: far apart by class, and not just 0 or 1."""
    between = problem.train.counts @ _class_means(problem.train) ** 2

    def merit(index: int) -> tuple[bool, float]:
        if problem.constant[index]:
            return False, -1.0
        column = problem.train.columns[index]
        is_spread = bool(((column > column.min()) & (column < column.max())).any())
        return is_spread, float(between[index] / column.var())

    best = sorted(range(len(problem.features)), key=merit, reverse=True)
    return [best[0], best[min(1, len(best) - 1)]]
