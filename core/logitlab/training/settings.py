"""How to train, and where a run stands."""

import math
from dataclasses import dataclass
from typing import Literal, Protocol

from logitlab.arrays import Floats
from logitlab.losses import Loss

Status = Literal["finished", "converged", "separable", "diverged", "paused"]


@dataclass(frozen=True)
class Settings:
    loss: Loss
    epochs: int
    learning_rate: float | None = None
    """None for an optimiser that finds its own step."""
    batch_size: int | None = None
    """None is all rows."""
    seed: int = 0
    solves: bool = False
    """Only the optimum is wanted, so the steps may take shortcuts."""

    def batch_rows(self, rows: int) -> int:
        return min(self.batch_size or rows, rows)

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
    gradient: Floats | None = None
    value: float | None = None
    """Of the objective here, if the step found them, to spare the history that."""


class Stepper(Protocol):
    """An optimiser at work on one objective."""

    def advance(self, state: State, until: int) -> tuple[State, Status | None]:
        """Up to step `until`, or to where the run ends, with the reason."""

    def gradient(self, state: State) -> Floats:
        """The one that the next update uses."""
