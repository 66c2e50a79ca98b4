"""A neuron with one input: the shape of each loss, and plain descent across them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import Flags, Floats
from logitlab.data.split import is_positive
from logitlab.losses import MSE, Loss, compared_losses
from logitlab.results import Grid
from logitlab.training.newton import MAX_STEPS, Newton
from logitlab.training.objective import Objective
from logitlab.training.settings import State

# A plateau is flat although the fit is poor.
FLAT_GRADIENT = 0.04
POOR_MARGIN = 0.15
# All descents are timed by one yardstick: squared error this near to the best fit's.
ARRIVAL_MARGIN = 0.01

Outcome = Literal["left", "side_then_fit", "fit", "side", "neither"]


@dataclass(frozen=True)
class Landscape:
    values: Grid
    gradient_sizes: Grid
    plateau: Grid
    """Positive where it is flat but the fit is poor. Continuous, for a smooth outline."""


@dataclass(frozen=True)
class Path:
    weights: Floats
    biases: Floats
    values: Floats
    gradient_sizes: Floats
    outputs: Floats
    """For each example, at the last step."""
    steps_to_side: int | None
    """Until as many examples are on the right side as the best fit has."""
    steps_to_arrive: int | None
    """Until the squared error is within 0.01 of that at cross-entropy's optimum."""
    outcome: Outcome
    """Which of the two the path ends with."""


def one_input(inputs: Floats, labels: Floats) -> Objective:
    return Objective(np.array([inputs, np.ones_like(inputs)]), labels, np.ones_like(labels), 0.0)


def _measure(objective: Objective, loss: Loss, parameters: Floats) -> tuple[Floats, Floats]:
    """The loss and the size of its gradient for each row of `parameters`."""
    logits = parameters @ objective.columns
    labels = objective.labels
    gradients = loss.sigmoid.gradients(logits, labels) @ objective.columns.T / objective.rows
    return loss.sigmoid.values(logits, labels).mean(axis=1), np.hypot(*gradients.T)


def _with_plateaus(grids: dict[str, Floats], best_mse: float) -> dict[str, Landscape]:
    poorness = (grids[MSE.name][0] - best_mse) / POOR_MARGIN - 1
    return {
        name: Landscape(values, sizes, np.minimum(poorness, 1 - sizes / FLAT_GRADIENT))
        for name, (values, sizes) in grids.items()
    }


def over_parameters(objective: Objective, weights: Floats, biases: Floats) -> dict[str, Landscape]:
    lines = [np.column_stack([weights, np.full_like(weights, bias)]) for bias in biases]
    grids = {
        loss.name: np.stack([_measure(objective, loss, line) for line in lines], axis=1)
        for loss in compared_losses()
    }
    return _with_plateaus(grids, _best_fit(objective)[0])


def over_logit_and_label(logits: Floats, labels: Floats) -> dict[str, Landscape]:
    z, y = np.meshgrid(logits, labels)
    grids = {
        loss.name: np.array([loss.sigmoid.values(z, y), np.abs(loss.sigmoid.gradients(z, y))])
        for loss in compared_losses()
    }
    return _with_plateaus(grids, 0.0)


def _best_fit(objective: Objective) -> tuple[float, int]:
    """The squared error, and the examples on the right side, at cross-entropy's optimum."""
    state, _ = Newton(objective).advance(State(0, np.zeros(2), np.zeros(0)), MAX_STEPS)
    logits = objective.logits(state.parameters)
    error = (
        0.0
        if objective.separates(logits)
        else float(MSE.sigmoid.values(logits, objective.labels).mean())
    )
    return error, int(((logits >= 0) == is_positive(objective.labels)).sum())


def _first(reached: Flags) -> int | None:
    return int(reached.argmax()) if reached.any() else None


def _outcome(has_arrived: Flags, is_all_right: Flags) -> Outcome:
    """A side is spoken of only if every example ends on the right one."""
    if not has_arrived[-1]:
        return "left" if has_arrived.any() else "side" if is_all_right[-1] else "neither"
    is_side_first = is_all_right[-1] and is_all_right.argmax() <= has_arrived.argmax()
    return "side_then_fit" if is_side_first else "fit"


def descend(objective: Objective, start: Floats, rate: float, steps: int) -> dict[str, Path]:
    best_error, best_count = _best_fit(objective)
    paths = {}
    for loss in compared_losses():
        trail = np.empty((steps + 1, 2))
        trail[0] = here = start
        for step in range(1, steps + 1):
            trail[step] = here = here - rate * objective.gradient(
                loss, here, objective.logits(here)
            )
        logits = trail @ objective.columns
        errors, _ = _measure(objective, MSE, trail)
        counts = ((logits >= 0) == is_positive(objective.labels)).sum(axis=1)
        has_arrived = errors <= best_error + ARRIVAL_MARGIN
        # A label of ½ has no right side, and the step is that of the best fit's count.
        has_sides = best_count == objective.rows and 0.5 not in objective.labels
        paths[loss.name] = Path(
            trail[:, 0],
            trail[:, 1],
            *_measure(objective, loss, trail),
            sigmoid(logits[-1]),
            _first(counts >= best_count),
            _first(has_arrived),
            _outcome(has_arrived, (counts == objective.rows) & has_sides),
        )
    return paths
