"""Estimates of work, in cells: one input of one row. Default lengths and spacings follow them."""

from logitlab.losses import Loss
from logitlab.training.objective import Objective

# A row's exponentials cost about this many cells, and so does the fixed part of a step.
ROW_CELLS = 8
STEP_CELLS = 4_000
# Matrix products stay in cache, so this many of their multiplications take one cell's time.
PRODUCTS_PER_CELL = 64


def loss_cost(objective: Objective, loss: Loss) -> int:
    """How many times the usual work this loss makes."""
    is_pairwise = objective.output.smoothing and loss.softmax and loss.softmax.is_pairwise
    return loss.cost * (objective.output.size if is_pairwise else 1)


def pass_cells(objective: Objective, rows: int) -> int:
    return rows * objective.output.size * (len(objective.columns) - 1 + ROW_CELLS)


def descent_step_cells(objective: Objective, batch_rows: int) -> int:
    weights = objective.output.size * (len(objective.columns) - 1)
    fixed = 4 * (STEP_CELLS + weights) if objective.output.shape else STEP_CELLS
    return pass_cells(objective, batch_rows) + fixed


def newton_step_cells(objective: Objective) -> int:
    """A few passes over the rows, the Hessian, and its eigenvectors."""
    features = len(objective.columns) - 1
    products = (objective.rows + 12 * features) * features**2
    passes = 4 * pass_cells(objective, objective.rows)
    return passes + products // PRODUCTS_PER_CELL + 25 * STEP_CELLS
