"""How to train, and where a run stands."""

import math
from dataclasses import dataclass
from typing import Literal

from logitlab.arrays import Floats
from logitlab.training.optimizers import OptimizerName

Status = Literal["finished", "converged", "separable", "diverged", "paused"]

# Work is counted in cells (one input of one row). A row's exponentials cost about this many
# cells, and so does the fixed part of a step.
ROW_CELLS = 8
STEP_CELLS = 4_000
# Matrix products stay in cache, so this many of their multiplications take one cell's time.
PRODUCTS_PER_CELL = 64
# A layer with more weights and biases than this takes Newton's steps without forming the Hessian.
MOST_HESSIAN_WEIGHTS = 150


@dataclass(frozen=True)
class Recipe:
    """Newton's method takes one step an epoch, and reads neither the rate nor the batch size."""

    loss: str
    optimizer: OptimizerName
    learning_rate: float
    batch_size: int | None
    epochs: int
    seed: int = 0
    outputs: int = 1
    """Logits for each row: 1, or one for each of many classes."""
    solves: bool = False
    """Only the optimum is wanted, so Newton's method may take shortcuts."""

    def batch_rows(self, rows: int) -> int:
        if self.batch_size is None or self.optimizer == "newton":
            return rows
        return min(self.batch_size, rows)

    def steps_per_epoch(self, rows: int) -> int:
        return math.ceil(rows / self.batch_rows(rows))

    def total_steps(self, rows: int) -> int:
        return self.epochs * self.steps_per_epoch(rows)

    def step_cells(self, rows: int, features: int) -> int:
        if self.optimizer == "newton":
            return newton_step_cells(rows, features, self.outputs)
        fixed = STEP_CELLS if self.outputs == 1 else 4 * STEP_CELLS + 4 * self.outputs * features
        return self.batch_rows(rows) * self.outputs * (features + ROW_CELLS) + fixed


def newton_step_cells(rows: int, features: int, outputs: int = 1) -> int:
    """A few passes over the rows, the Hessian, and its eigenvectors."""
    products = (rows + 12 * features) * features**2
    return (
        4 * rows * outputs * (features + ROW_CELLS)
        + products // PRODUCTS_PER_CELL
        + 25 * STEP_CELLS
    )


@dataclass(frozen=True)
class State:
    """All that a run needs to go on. The order of batches follows from the seed and the step."""

    step: int
    parameters: Floats
    moments: Floats
    measured: tuple[float, Floats] | None = None
    """The objective and its gradient here, if the step found them, to spare the history that."""
