"""What is holding a run back at one step, if anything. Explanations are chosen from this."""

from typing import Literal

import numpy as np

from logitlab.arrays import MAX_VALUE, Flags, Floats
from logitlab.losses import CROSS_ENTROPY
from logitlab.training.objective import norms, shrunk
from logitlab.training.optimizers import SGD
from logitlab.training.run import Run

Condition = Literal["overshooting", "stalled", "confidently_wrong", "ordinary"]

# A gradient has stalled below this share of cross-entropy's at the same weights.
STALLED_SHARE = 0.1
# A smaller rise of the loss, relatively, may be rounding.
MIN_RISE = 1e-9


def conditions_at(
    run: Run, parameters: Floats, logits: Floats, gradients: Floats
) -> list[Condition]:
    """One for each row of `parameters`, which `logits` and `gradients` belong to."""
    objective = run.problem.train
    is_wrong = objective.output.is_confidently_wrong(logits, objective.labels)
    is_stalled = is_wrong
    if is_wrong.any():
        undamped = objective.gradient(CROSS_ENTROPY, parameters, logits)
        is_stalled = is_wrong & (norms(gradients) < STALLED_SHARE * norms(undamped))
    found: list[Condition] = np.select(
        [_overshoots(run, parameters, logits, gradients), is_stalled, is_wrong],
        ["overshooting", "stalled", "confidently_wrong"],
        "ordinary",
    ).tolist()
    return found


def can_overshoot(run: Run) -> bool:
    """Whether a rising loss can be blamed on the rate."""
    if (rate := run.settings.learning_rate) is None:
        return False
    # Such a loss rises and falls at any rate. Only the penalty has a valley to jump across.
    return not run.settings.loss.is_mistake_driven or rate * run.problem.train.l2 > 2


def _overshoots(run: Run, parameters: Floats, logits: Floats, gradients: Floats) -> Flags:
    """Whether a step of SGD on all rows would raise the loss."""
    objective, loss, rate = run.problem.train, run.settings.loss, run.settings.learning_rate or 0
    # That takes a rate of over 2 / curvature, so the usual rates need no trial.
    is_exposed = run.optimizer is SGD and can_overshoot(run)
    if not is_exposed or rate * objective.conditioning.curvature * loss.sharpness < 1:
        return np.zeros(len(parameters), bool)
    with np.errstate(over="ignore", invalid="ignore"):
        stepped = shrunk(parameters - rate * gradients, rate * objective.corners)
        before = objective.value(loss, parameters, logits)
        after = objective.value(loss, stepped, objective.logits(stepped))
        # NaN is a rise only where the step overflows, and not where a typed loss is undefined.
        is_flung = np.isfinite(before + norms(gradients)) & (rate * norms(gradients) > MAX_VALUE)
        return np.where(np.isnan(after), is_flung, after > before + MIN_RISE * np.abs(before))
