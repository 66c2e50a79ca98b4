"""What is holding a run back at one step, if anything. Explanations are chosen from this."""

from typing import Literal

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.losses import CROSS_ENTROPY, LOSSES
from logitlab.training.objective import Objective, sizes
from logitlab.training.recipe import Recipe

Condition = Literal["overshooting", "stalled", "confidently_wrong", "ordinary"]

# A gradient has stalled below this share of cross-entropy's at the same weights.
STALLED_SHARE = 0.1
# A smaller rise of the loss, relatively, may be rounding.
LEAST_RISE = 1e-9


def conditions_at(
    objective: Objective, recipe: Recipe, parameters: Floats, logits: Floats, gradients: Floats
) -> list[Condition]:
    """One for each row of `parameters`, which `logits` and `gradients` belong to."""
    is_wrong = objective.is_confidently_wrong(logits)
    is_stalled = is_wrong
    if is_wrong.any():
        undamped = objective.gradient(CROSS_ENTROPY, parameters, logits)
        is_stalled = is_wrong & (sizes(gradients) < STALLED_SHARE * sizes(undamped))
    found: list[Condition] = np.select(
        [_overshoots(objective, recipe, parameters, logits, gradients), is_stalled, is_wrong],
        ["overshooting", "stalled", "confidently_wrong"],
        "ordinary",
    ).tolist()
    return found


def can_overshoot(objective: Objective, recipe: Recipe) -> bool:
    """Whether a rising loss can be blamed on the rate."""
    if LOSSES[recipe.loss].is_mistake_driven:
        # Its loss rises and falls at any rate. Only the penalty has a valley to jump across.
        return recipe.learning_rate * objective.l2 > 2
    return recipe.optimizer != "newton"


def _overshoots(
    objective: Objective, recipe: Recipe, parameters: Floats, logits: Floats, gradients: Floats
) -> Flags:
    """Whether a step of SGD on all rows would raise the loss."""
    # That takes a rate of over 2 / curvature, so the usual rates need no trial.
    is_exposed = recipe.optimizer == "sgd" and can_overshoot(objective, recipe)
    if not is_exposed or recipe.learning_rate * objective.terrain.curvature < 1:
        return np.zeros(len(parameters), bool)
    loss = LOSSES[recipe.loss]
    with np.errstate(over="ignore", invalid="ignore"):
        stepped = parameters - recipe.learning_rate * gradients
        after = objective.values(loss, stepped, objective.logits(stepped))
    return ~(after <= objective.values(loss, parameters, logits) * (1 + LEAST_RISE))
