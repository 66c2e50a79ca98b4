"""Newton's method for cross-entropy, safeguarded so that it ends well from any start."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitlab.activations import sigmoid_derivative
from logitlab.arrays import Floats
from logitlab.losses import CROSS_ENTROPY
from logitlab.training.curvature import Axes
from logitlab.training.layer import Layer
from logitlab.training.layer_curvature import layer_direction
from logitlab.training.objective import Objective
from logitlab.training.problem import is_bounded
from logitlab.training.recipe import State, Status

# The decrement is about twice the distance from the lowest loss.
SMALL_DECREMENT = 1e-10
SMALL_LOGIT_CHANGE = 1e-2
SUFFICIENT_DECREASE = 1e-4
MOST_HALVINGS = 60
# A step that moves the logits and gains less than this is on a slope with no bottom.
FLAT_DECREMENT = 1e-13


@dataclass
class _Point:
    parameters: Floats
    logits: Floats
    value: float
    slopes: Floats
    bends: Floats
    """Each row's first and second derivative by its logit. A layer's bends are its outputs."""
    known_gradient: Floats | None = None

    def gradient(self, objective: Objective) -> Floats:
        if self.known_gradient is None:
            self.known_gradient = objective.gradient_from(self.slopes, self.parameters)
        return self.known_gradient


class Newton:
    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        # Without a penalty on some way out, the loss may fall for ever.
        self._may_escape = objective.l2 == 0 or objective.lacks_a_class
        self._reached: _Point | None = None

    def advance(self, state: State, until: int) -> tuple[State, Status | None]:
        status: Status | None = None
        with np.errstate(over="ignore", invalid="ignore"):
            while state.step < until and status is None:
                point, status, _ = self._step(self._point_at(state.parameters))
                self._reached = point
                state = State(
                    state.step + 1, point.parameters, state.moments, self._measured(point)
                )
        return state, status

    def gradient(self, state: State) -> Floats:
        """The one that the next update uses."""
        self._reached = self._point_at(state.parameters)
        return self._reached.gradient(self._objective)

    def improvements(self, parameters: Floats, enough: float) -> Iterator[tuple[Floats, Floats]]:
        """Ever better parameters with their logits, until the decrement is under `enough`."""
        point, status, decrement = None, None, math.inf
        while status is None and decrement >= enough:
            with np.errstate(over="ignore", invalid="ignore"):
                point, status, decrement = self._step(point or self._point_at(parameters))
            yield point.parameters, point.logits

    def _measured(self, point: _Point) -> tuple[float, Floats] | None:
        """A neuron's value is good only for comparing."""
        return None

    def _point_at(self, parameters: Floats) -> _Point:
        """It follows from the parameters alone, so a resumed run goes on bit for bit."""
        if self._reached and self._reached.parameters is parameters:
            return self._reached
        return self._measure(parameters)

    def _measure(self, parameters: Floats) -> _Point:
        objective = self._objective
        logits = objective.logits(parameters)
        if objective.has_hard_labels:
            # One exponential serves all three. The value is only compared, so it needs no log1p.
            against = np.exp(logits * objective.opposite_signs)
            total = against + 1
            value = float(np.log(total) @ objective.row_weights) / objective.rows
            if math.isfinite(value):
                against /= total
                slopes, bends = against * objective.opposite_signs, np.divide(against, total, total)
                return _Point(
                    parameters, logits, value + float(objective.penalty(parameters)), slopes, bends
                )
        value = objective.value(CROSS_ENTROPY, parameters, logits)
        slopes = CROSS_ENTROPY.gradients(logits, objective.targets)
        return _Point(parameters, logits, value, slopes, sigmoid_derivative(logits))

    def _step(self, here: _Point) -> tuple[_Point, Status | None, float]:
        """The next point, whether the run ends there, and the decrement."""
        objective = self._objective
        gradient = here.gradient(objective)
        direction = self._direction(here, gradient)
        decrement = -float(gradient.ravel() @ direction.ravel())
        there = self._search(here, direction, decrement)
        if there.value > objective.chance * (1 + 1e-9):
            # Saturated rows have no curvature to steer by, and all-zero weights do better.
            return self._point_at(np.zeros_like(direction)), None, math.inf
        return there, self._ending(here, there, direction, decrement), decrement

    def _direction(self, here: _Point, gradient: Floats) -> Floats:
        return self._axes.newton_direction(self._objective, gradient, here.bends)

    def _search(self, here: _Point, direction: Floats, decrement: float) -> _Point:
        # The last steps gain less than rounding blurs, and must not be turned down for it.
        slack = SMALL_DECREMENT if decrement <= SMALL_DECREMENT else 1e-14 * here.value
        for halvings in range(MOST_HALVINGS):
            length = 0.5**halvings
            there = self._point_at(here.parameters + length * direction)
            wanted = here.value + slack - SUFFICIENT_DECREASE * length * decrement
            if there.value <= wanted and is_bounded(there.parameters):
                return there
        return here

    def _ending(
        self, here: _Point, there: _Point, direction: Floats, decrement: float
    ) -> Status | None:
        if self._may_escape and self._objective.separates(there.logits):
            return "separable"
        if there is here:
            return "converged"
        if decrement > SMALL_DECREMENT:
            return None
        change = self._objective.logits(direction)
        if np.abs(change).max() < SMALL_LOGIT_CHANGE:
            return "converged"
        return "separable" if self._may_escape and self._escapes(change, decrement) else None

    def _escapes(self, change: Floats, decrement: float) -> bool:
        """Whether going on along `change` helps some rows for ever and leaves the rest alone."""
        labels = self._objective.targets
        slack = 1e-9 * np.abs(change).max()
        return bool((change[labels > 0] >= -slack).all() and (change[labels < 1] <= slack).all())

    @cached_property
    def _axes(self) -> Axes:
        return Axes.of(self._objective)


class LayerNewton(Newton):
    _objective: Layer

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer)
        self._may_escape &= layer.has_hard_labels

    def _measure(self, parameters: Floats) -> _Point:
        logits = self._objective.logits(parameters)
        losses, errors = self._objective.by_row(CROSS_ENTROPY, logits)
        value = float(self._objective.values_from(losses, parameters))
        return _Point(parameters, logits, value, errors, self._objective.outputs_from(errors))

    def _measured(self, point: _Point) -> tuple[float, Floats]:
        return point.value, point.gradient(self._objective)

    def _direction(self, here: _Point, gradient: Floats) -> Floats:
        return layer_direction(self._objective, self._axes, here.parameters, gradient, here.bends)

    def _escapes(self, change: Floats, decrement: float) -> bool:
        """A class with no chance left may gain on a row's own unfelt, so flatness counts too."""
        harm = -self._objective.margins(change).min()
        return decrement < FLAT_DECREMENT or bool(harm <= 1e-9 * np.abs(change).max())


def newton_for(objective: Objective) -> Newton:
    return LayerNewton(objective) if isinstance(objective, Layer) else Newton(objective)
