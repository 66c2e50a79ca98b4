"""The learning rate and the length of a run, taken from the data."""

import math
from dataclasses import replace

from logitlab.losses import LossName
from logitlab.training.objective import Objective
from logitlab.training.optimizers import FIRST_ORDER, OptimizerName
from logitlab.training.recipe import Recipe

NEWTON_STEPS = 100
LEAST_EPOCHS = 20
# Small data needs more than 20 epochs to get anywhere.
LEAST_STEPS = 2_000
# Making up for a low rate stops at this much work, which takes about a second.
MOST_EXTRA_CELLS = 1_000_000_000


def default_recipe(
    objective: Objective,
    loss: LossName,
    optimizer: OptimizerName,
    batch_size: int | None,
    seed: int,
) -> Recipe:
    """Rate and length are the same for both losses, so that a race between them is fair."""
    recipe = Recipe(loss, optimizer, 1.0, batch_size, NEWTON_STEPS, seed)
    if optimizer == "newton":
        return recipe
    method, rows = FIRST_ORDER[optimizer], objective.rows
    safe = method.safe_rate(objective.terrain, 1 / recipe.batch_rows(rows) - 1 / rows)
    # Two digits can be read off a page and typed in again, for the same run.
    rate = float(f"{min(method.highest_rate, safe):.2g}")
    # A lower rate needs more steps to go as far, and such data has longer valleys besides.
    slowness = method.highest_rate / rate
    wanted = LEAST_STEPS * slowness * math.sqrt(slowness)
    affordable = MOST_EXTRA_CELLS / recipe.step_cells(rows, len(objective.columns) - 1)
    steps = max(LEAST_STEPS, round(min(wanted, affordable)))
    epochs = max(LEAST_EPOCHS, math.ceil(steps / recipe.steps_per_epoch(rows)))
    return replace(recipe, learning_rate=rate, epochs=epochs)
