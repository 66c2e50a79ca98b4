"""The learning rate and the length of a run, taken from the data.

The rate is low enough for the steepest curvature and for the noise of a batch, and a lower rate
gets more steps. It is constant through a run, so every update is the textbook's.
"""

import math
from dataclasses import replace

from logitlab.losses import loss_of
from logitlab.training import newton
from logitlab.training.objective import Objective
from logitlab.training.optimizers.optimizer import FirstOrder, Optimizer
from logitlab.training.options import Options
from logitlab.training.run import max_records
from logitlab.training.settings import Settings

MIN_EPOCHS = 20
# Small data needs more than 20 epochs to get anywhere.
MIN_STEPS = 2_000
# Making up for a low rate stops at this much work, which takes about a second.
MAX_EXTRA_CELLS = 1_000_000_000
MAX_DEFAULT_CELLS = 16 * MAX_EXTRA_CELLS


def settings_for(objective: Objective, optimizer: Optimizer, options: Options) -> Settings:
    """The caller's options, with the rate and the length filled in where they are left out."""
    usual = Settings(
        loss_of(options.loss), newton.MAX_STEPS, seed=options.seed, solves=not options.optimizer
    )
    if isinstance(optimizer, FirstOrder):
        usual = replace(usual, batch_size=options.batch_size)
        usual = _for_descent(objective, optimizer, usual, options.record_every)
    return replace(
        usual,
        learning_rate=options.learning_rate or usual.learning_rate,
        epochs=usual.epochs if options.epochs is None else options.epochs,
    )


def _for_descent(
    objective: Objective, optimizer: FirstOrder, settings: Settings, record_every: int | None
) -> Settings:
    """Rate and length are the same for every built-in loss, so that a race between them is fair."""
    rows, cells = objective.rows, optimizer.step_cells(objective, settings)
    safe = optimizer.safe_rate(objective.conditioning, 1 / settings.batch_rows(rows) - 1 / rows)
    # Two digits can be read off a page and typed in again, for the same run.
    usual, rate = (
        float(f"{min(optimizer.max_rate, safe / sharpness):.2g}")
        for sharpness in (1, settings.loss.sharpness)
    )
    # A lower rate needs more steps to go as far, and such data has longer valleys besides.
    slowness = optimizer.max_rate / usual
    wanted = MIN_STEPS * slowness * math.sqrt(slowness)
    steps = max(MIN_STEPS, round(min(wanted, MAX_EXTRA_CELLS / cells)))
    per_epoch = settings.steps_per_epoch(rows)
    epochs = max(MIN_EPOCHS, math.ceil(steps / per_epoch))
    epochs = min(epochs, max(1, MAX_DEFAULT_CELLS // (per_epoch * cells)))
    if record_every:
        # The extra steps for a low rate must not overfill the history that was asked for.
        epochs = min(epochs, max(MIN_EPOCHS, max_records(objective) * record_every // per_epoch))
    return replace(settings, learning_rate=rate, epochs=epochs)
