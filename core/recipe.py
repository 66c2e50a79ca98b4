"""How to train, and where a run stands."""

import math
from dataclasses import dataclass
from typing import Literal

from core.arrays import Floats
from core.losses import LossName
from core.optimizers import OptimizerName

Status = Literal["finished", "converged", "separable", "diverged", "paused"]


@dataclass(frozen=True)
class Recipe:
    """Newton's method takes one step an epoch, and reads neither the rate nor the batch size."""

    loss: LossName
    optimizer: OptimizerName
    learning_rate: float
    batch_size: int | None
    epochs: int
    seed: int = 0

    def batch_rows(self, rows: int) -> int:
        if self.batch_size is None or self.optimizer == "newton":
            return rows
        return min(self.batch_size, rows)

    def steps_per_epoch(self, rows: int) -> int:
        return math.ceil(rows / self.batch_rows(rows))

    def total_steps(self, rows: int) -> int:
        return self.epochs * self.steps_per_epoch(rows)


@dataclass(frozen=True)
class State:
    """All that a run needs to go on. The order of batches follows from the seed and the step."""

    step: int
    parameters: Floats
    moments: Floats
