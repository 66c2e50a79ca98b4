"""The learning rate and the length of a run, taken from the data."""

import math
from dataclasses import replace

from logitlab.training import newton
from logitlab.training.objective import Objective
from logitlab.training.optimizers import FIRST_ORDER
from logitlab.training.options import Options
from logitlab.training.recipe import Recipe
from logitlab.training.run import most_records

LEAST_EPOCHS = 20
# Small data needs more than 20 epochs to get anywhere.
LEAST_STEPS = 2_000
# Making up for a low rate stops at this much work, which takes about a second.
MOST_EXTRA_CELLS = 1_000_000_000
# A run of the default length, with its scoring, stays within what the API allows one call.
MOST_DEFAULT_CELLS = 16_000_000_000


def recipe_for(objective: Objective, options: Options) -> Recipe:
    """The caller's options, with the rate and the length filled in where they are left out."""
    usual = _usual_recipe(objective, options)
    if usual.optimizer == "newton":
        return usual if options.epochs is None else replace(usual, epochs=options.epochs)
    rows, features = objective.rows, len(objective.columns) - 1
    epoch_cells = usual.steps_per_epoch(rows) * usual.step_cells(rows, features)
    epochs = min(usual.epochs, max(1, MOST_DEFAULT_CELLS // epoch_cells))
    if options.record_every:
        # The extra steps for a low rate must not overfill the history that was asked for.
        recordable = most_records(objective) * options.record_every // usual.steps_per_epoch(rows)
        epochs = min(epochs, max(LEAST_EPOCHS, recordable))
    return replace(
        usual,
        learning_rate=options.learning_rate or usual.learning_rate,
        epochs=epochs if options.epochs is None else options.epochs,
    )


def _usual_recipe(objective: Objective, options: Options) -> Recipe:
    """Rate and length are the same for every loss, so that a race between them is fair."""
    optimizer = options.optimizer or "newton"
    recipe = Recipe(
        options.loss,
        optimizer,
        1.0,
        options.batch_size,
        newton.MAX_STEPS,
        options.seed,
        objective.outputs,
        solves=options.optimizer is None,
    )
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
