"""A neuron with one input: the shape of each loss, and plain descent across them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import MAX_VALUE, Flags, Floats
from logitlab.data.split import is_positive
from logitlab.losses import MSE, Loss
from logitlab.results import Grid, Reals
from logitlab.training.newton import MAX_STEPS, Newton
from logitlab.training.objective import Objective
from logitlab.training.settings import State

# A plateau is flat although the fit is poor.
FLAT_GRADIENT = 0.04
POOR_MARGIN = 0.15
# A descent has arrived once every output is this near to the best fit's. A margin on the mean
# loss would not do: it lets a few badly wrong outputs hide among the right ones.
ARRIVAL_MARGIN = 0.05
ROUNDING = 1e-9

Outcome = Literal["left", "side_then_fit", "fit", "other_fit", "side", "neither", "diverged"]
Goal = Literal["side", "fit"]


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
    values: Reals
    gradient_sizes: Reals
    outputs: Floats
    """For each example, at the last step."""
    steps_to_side: int | None
    """Until as many examples are on the right side as the best fit has."""
    steps_to_arrive: int | None
    """Until every output is within 0.05 of that at cross-entropy's optimum."""
    outcome: Outcome
    """What the path ends with. `other_fit` is away from that optimum, at a lower loss. One that
    has `diverged` ends early, at the last place from which no finite step could be taken."""


@dataclass(frozen=True)
class Cut:
    values: Reals
    """The loss at even steps along a straight line."""
    is_above_chord: bool
    """Somewhere between the ends, which a convex loss never is."""


@dataclass(frozen=True)
class BestFit:
    """Cross-entropy's optimum, which is the yardstick for every loss."""

    labels: Floats
    logits: Floats

    @classmethod
    def of(cls, objective: Objective) -> "BestFit":
        state, _ = Newton(objective).advance(State(0, np.zeros(2), np.zeros(0)), MAX_STEPS)
        logits = objective.logits(state.parameters)
        # Separable examples are fitted ever better as the logits grow.
        return cls(objective.labels, logits * np.inf if objective.separates(logits) else logits)

    def value(self, loss: Loss) -> float:
        return float(loss.sigmoid.values(self.logits, self.labels).mean())

    def has_as_many_right(self, logits: Floats) -> Flags:
        counts, best = (
            ((each >= 0) == is_positive(self.labels)).sum(axis=-1) for each in (logits, self.logits)
        )
        return np.asarray(counts >= best)

    def is_near(self, logits: Floats) -> Flags:
        gaps = np.abs(sigmoid(logits) - sigmoid(self.logits))
        return np.asarray(gaps.max(axis=-1) <= ARRIVAL_MARGIN)

    def is_beaten(self, loss: Loss, logits: Floats) -> Flags:
        values = loss.sigmoid.values(logits, self.labels).mean(axis=-1)
        return np.asarray(values < self.value(loss) - ROUNDING)


def one_input(inputs: Floats, labels: Floats) -> Objective:
    return Objective(np.array([inputs, np.ones_like(inputs)]), labels, np.ones_like(labels), 0.0)


def _is_in_range(parameters: Floats) -> Flags:
    return np.asarray((np.abs(parameters) <= MAX_VALUE).all(axis=-1))


# A typed loss may be infinite or NaN anywhere. That is a result, and needs no warning.
@np.errstate(all="ignore")
def _measure(objective: Objective, loss: Loss, parameters: Floats) -> tuple[Floats, Floats]:
    """The loss and the size of its gradient for each row of `parameters`."""
    logits = parameters @ objective.columns
    labels = objective.labels
    gradients = loss.sigmoid.gradients(logits, labels) @ objective.columns.T / objective.rows
    return loss.sigmoid.values(logits, labels).mean(axis=1), np.hypot(*gradients.T)


@np.errstate(all="ignore")
def _with_plateaus(
    grids: dict[Loss, Floats], losses: Sequence[Loss], best_mse: float
) -> dict[str, Landscape]:
    """MSE's grid says where the fit is poor, so `grids` has it even if `losses` does not."""
    poorness = (grids[MSE][0] - best_mse) / POOR_MARGIN - 1
    landscapes = {}
    for loss in losses:
        values, sizes = grids[loss]
        flatness = np.nan_to_num(1 - sizes / FLAT_GRADIENT, nan=-1, neginf=-1)
        landscapes[loss.name] = Landscape(values, sizes, np.minimum(poorness, flatness))
    return landscapes


def over_parameters(
    objective: Objective, losses: Sequence[Loss], weights: Floats, biases: Floats
) -> dict[str, Landscape]:
    lines = [np.column_stack([weights, np.full_like(weights, bias)]) for bias in biases]
    grids = {
        loss: np.stack([_measure(objective, loss, line) for line in lines], axis=1)
        for loss in {MSE, *losses}
    }
    return _with_plateaus(grids, losses, BestFit.of(objective).value(MSE))


def over_logit_and_label(
    losses: Sequence[Loss], logits: Floats, labels: Floats
) -> dict[str, Landscape]:
    z, y = np.meshgrid(logits, labels)
    grids = {
        loss: np.array([loss.sigmoid.values(z, y), np.abs(loss.sigmoid.gradients(z, y))])
        for loss in {MSE, *losses}
    }
    return _with_plateaus(grids, losses, 0.0)


@np.errstate(all="ignore")
def cut(
    objective: Objective, losses: Sequence[Loss], first: Floats, last: Floats, points: int
) -> dict[str, Cut]:
    cuts = {}
    for loss in losses:
        values, _ = _measure(objective, loss, np.linspace(first, last, points))
        chord = np.linspace(values[0], values[-1], points)
        cuts[loss.name] = Cut(values, bool((values > chord + ROUNDING * (1 + abs(chord))).any()))
    return cuts


def _first(reached: Flags) -> int | None:
    return int(reached.argmax()) if reached.any() else None


def _outcome(has_arrived: Flags, is_all_right: Flags, ends_lower: bool) -> Outcome:
    """A side is spoken of only if every example ends on the right one."""
    if not has_arrived[-1]:
        if ends_lower:
            return "other_fit"
        return "left" if has_arrived.any() else "side" if is_all_right[-1] else "neither"
    is_side_first = is_all_right[-1] and is_all_right.argmax() <= has_arrived.argmax()
    return "side_then_fit" if is_side_first else "fit"


@np.errstate(all="ignore")
def descend(
    objective: Objective, losses: Sequence[Loss], start: Floats, rate: float, steps: int
) -> dict[str, Path]:
    best = BestFit.of(objective)
    paths = {}
    for loss in losses:
        trail = np.empty((steps + 1, 2))
        trail[0] = here = start
        for step in range(1, steps + 1):
            trail[step] = here = here - rate * objective.gradient(
                loss, here, objective.logits(here)
            )
        trail = trail[: _first(~_is_in_range(trail))]
        logits = trail @ objective.columns
        has_arrived = best.is_near(logits)
        # Neither a label nor an output of ½ has a side.
        is_all_right = np.asarray((logits * (objective.labels - 0.5) > 0).all(axis=1))
        has_sides = bool(((best.logits >= 0) == is_positive(objective.labels)).all())
        ends_lower = bool(best.is_beaten(loss, logits[-1]))
        outcome = _outcome(has_arrived, is_all_right & has_sides, ends_lower)
        paths[loss.name] = Path(
            trail[:, 0],
            trail[:, 1],
            *_measure(objective, loss, trail),
            sigmoid(logits[-1]),
            _first(best.has_as_many_right(logits)),
            _first(has_arrived),
            outcome if len(trail) > steps else "diverged",
        )
    return paths


@np.errstate(all="ignore")
def steps_needed(
    objective: Objective,
    losses: Sequence[Loss],
    weights: Floats,
    biases: Floats,
    rate: float,
    steps: int,
    goal: Goal,
) -> dict[str, Grid]:
    """From each start, [bias][weight], the steps until descent has as many examples right as the
    best fit (`side`), or is near it or below it (`fit`). Infinite where `steps` are too few."""
    best = BestFit.of(objective)
    starts = np.stack(np.meshgrid(weights, biases), axis=-1).reshape(-1, 2)
    maps = {}
    for loss in losses:
        needed = np.full(len(starts), np.inf)
        running, here = np.arange(len(starts)), starts
        for step in range(steps + 1):
            logits = here @ objective.columns
            if goal == "side":
                done = best.has_as_many_right(logits)
            else:
                done = best.is_near(logits) | best.is_beaten(loss, logits)
            is_lost = ~_is_in_range(here)
            needed[running[done & ~is_lost]] = step
            done |= is_lost
            if done.all():
                break
            errors = loss.sigmoid.gradients(logits[~done], objective.labels)
            here = here[~done] - rate * (errors @ objective.columns.T / objective.rows)
            running = running[~done]
        maps[loss.name] = needed.reshape(len(biases), len(weights))
    return maps
