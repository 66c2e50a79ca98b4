"""Newton's method for cross-entropy, safeguarded so that it ends well from any start.

It backtracks until the loss falls, and restarts from zero while that beats a saturated start. It
has converged only when the logits stop moving and the gradient is small for typical inputs, so one
huge cell cannot fake that. It reports `separable` for weights that separate the rows, or for a
direction that helps some rows for ever and harms none. When only the optimum is wanted, it starts
from a fit on a sample of the rows, and reuses a Hessian while that works.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from logitlab.arrays import Flags, Floats, is_bounded
from logitlab.randomness import Stream, generator
from logitlab.training.curvature import Axes
from logitlab.training.lasso import lasso_direction
from logitlab.training.objective import Objective, Point, steepest
from logitlab.training.settings import State, Status
from logitlab.training.softmax_hessian import softmax_solver

MAX_STEPS = 100
SUFFICIENT_DECREASE = 1e-4
MAX_HALVINGS = 60
# The decrement is about twice the distance from the lowest loss.
SMALL_DECREMENT = 1e-10
SMALL_LOGIT_CHANGE = 1e-2
SMALL_GRADIENT = 1e-5
# A step that moves the logits and gains less than this is on a slope with no bottom.
FLAT_DECREMENT = 1e-13
# The shortcuts: a sample of one row in eight, if that leaves this many rows for each parameter…
SAMPLE_STEP = 8
SAMPLE_ROWS = 25
# …and the last Hessian again, corrected, while each step shrinks the decrement to this share.
REUSE_SHARE = 0.1

Solver = Callable[[Floats], Floats]
"""From a gradient to −Hessian⁻¹ × gradient."""


@dataclass(frozen=True)
class Update:
    point: Point
    decrement: float = math.inf
    ending: Status | None = None


class Newton:
    """With `shortcuts`, many rows reach the optimum sooner, by steps that cannot be resumed."""

    def __init__(self, objective: Objective, *, shortcuts: bool = False) -> None:
        self._objective = objective
        sampled = objective.rows // SAMPLE_STEP
        self._shortcuts = shortcuts and sampled >= SAMPLE_ROWS * max(math.prod(objective.shape), 20)
        self._last: Update | None = None
        self._solve: Solver | None = None

    def advance(self, state: State, until: int) -> tuple[State, Status | None]:
        ending = None
        for update in islice(self.updates(state.parameters), until - state.step):
            point, ending = update.point, update.ending
            state = State(
                state.step + 1, point.parameters, state.moments, point.gradient, point.value
            )
        return state, ending

    def gradient(self, state: State) -> Floats:
        return self._objective.point(state.parameters).gradient

    def updates(self, parameters: Floats, enough: float = 0.0) -> Iterator[Update]:
        """Until the run ends, or the decrement is under `enough`."""
        if self._last and self._last.point.parameters is not parameters:
            self._last = self._solve = None
        while True:
            with np.errstate(over="ignore", invalid="ignore"):
                if self._last is None and self._shortcuts and not parameters.any():
                    self._last = self._or_zero(self._from_sample())
                else:
                    last = self._last or Update(self._objective.point(parameters))
                    self._last = self._or_zero(self._step(last))
            yield self._last
            if self._last.ending or self._last.decrement < enough:
                return

    def near_optimum(self, start: Floats, enough: float) -> Floats:
        """Parameters whose loss is within about `enough` of the lowest."""
        for update in islice(self.updates(start, enough), MAX_STEPS):
            start = update.point.parameters
        return start

    def separated_rows(self, parameters: Floats) -> Flags:
        """Those that ever larger weights make certain, once a run has ended as separable."""
        point = self._objective.point(parameters)
        if self._objective.separates(point.logits):
            return np.ones(self._objective.rows, bool)
        gains = self._gains(self._solver(point)(point.gradient))
        is_gaining: Flags = gains > 1e-6 * gains.max()
        return is_gaining

    def _from_sample(self) -> Update:
        """A fit on few of the rows is near the optimum, and costs less than one step on all."""
        count = self._objective.rows // SAMPLE_STEP
        # One at random from each group, since a table's rows may repeat a pattern.
        offsets = generator(0, Stream.SAMPLE).integers(SAMPLE_STEP, size=count)
        sample = self._objective.take(SAMPLE_STEP * np.arange(count) + offsets)
        newton, zeros = Newton(sample, shortcuts=True), np.zeros(sample.shape)
        # Going on would only fit the sample's own noise.
        fit = newton.near_optimum(zeros, 4 * zeros.size / count)
        # Its Hessian serves too, unless it lacks something, such as a rare category.
        if not sample.l1 and newton._axes.idle.shape == self._axes.idle.shape:
            self._solve = newton._solver(sample.point(fit))
        return Update(self._objective.point(fit))

    def _or_zero(self, update: Update) -> Update:
        """Saturated rows have no curvature to steer by, so all-zero weights are a better start."""
        if update.point.value <= self._objective.output.chance * (1 + 1e-9):
            return update
        self._solve = None
        return Update(self._objective.point(np.zeros(self._objective.shape)))

    def _step(self, last: Update) -> Update:
        here, is_reused = last.point, self._shortcuts and self._solve is not None
        if self._solve and is_reused:
            direction = self._solve(here.gradient)
            is_reused = -float(np.vdot(here.gradient, direction)) < REUSE_SHARE * last.decrement
        growth = 0.0
        if self._objective.l1:
            direction = lasso_direction(self._objective, self._axes, here)
            sizes = np.abs(here.parameters + direction) - np.abs(here.parameters)
            growth = float((self._objective.corners * sizes).sum())
        elif not is_reused:
            self._solve = self._solver(here)
            direction = self._solve(here.gradient)
        decrement = -float(np.vdot(here.gradient, direction)) - growth
        there = self._search(here, direction, decrement)
        if self._shortcuts and self._solve:
            self._solve = _corrected(self._solve, here, there)
        is_near = decrement <= SMALL_DECREMENT
        if is_reused and last.decrement < math.inf:
            # An old Hessian gains the same number of digits with each step.
            is_near = decrement * (decrement / last.decrement) <= SMALL_DECREMENT / 5
        if self._objective.may_lack_optimum and self._objective.separates(there.logits):
            return Update(there, decrement, "separable")
        if is_near or there is here:
            return Update(there, decrement, self._ending(here, there, direction, decrement))
        return Update(there, decrement)

    def _solver(self, point: Point) -> Solver:
        if self._objective.output.shape:
            return softmax_solver(self._objective, self._axes, point)
        axes = self._axes.whitening(self._objective, self._objective.output.slopes(point.logits))
        return lambda gradient: -axes @ (gradient @ axes)

    def _search(self, here: Point, direction: Floats, decrement: float) -> Point:
        # The last steps gain less than rounding blurs, and must not be turned down for it.
        slack = SMALL_DECREMENT if decrement <= SMALL_DECREMENT else 1e-14 * here.value
        start = self._objective.centred(here.parameters)
        for halvings in range(MAX_HALVINGS):
            length = 0.5**halvings
            there = self._objective.point(start + length * direction)
            wanted = here.value + slack - SUFFICIENT_DECREASE * length * decrement
            if there.value <= wanted and is_bounded(there.parameters):
                return there
        return here

    def _ending(
        self, here: Point, there: Point, direction: Floats, decrement: float
    ) -> Status | None:
        """The loss has stopped falling. That is an optimum only if the logits have stopped too."""
        objective = self._objective
        change = there.logits - here.logits
        is_settled = np.abs(change).max() < SMALL_LOGIT_CHANGE
        if not is_settled:
            leads = self._leads(there.logits)
            # A huge logit may still move, by a tiny share of itself.
            allowed = SMALL_LOGIT_CHANGE + 1e-6 * np.abs(leads)
            is_settled = (np.abs(self._leads(change)) < allowed).all()
        if is_settled:
            slopes = steepest(there.parameters, there.gradient, objective.corners)
            if self._axes.steepness(slopes) < SMALL_GRADIENT:
                return "converged"
            return "finished" if there is here else None
        if not objective.may_lack_optimum:
            return None
        gains = self._gains(direction)
        if gains.min() >= -1e-9 * gains.max():
            return "separable"
        # The steps no longer feel a class that has no chance left, and may help it a little.
        is_felt = leads < -math.log(10 * FLAT_DECREMENT * objective.rows)
        is_harmless = gains.min(initial=0, where=is_felt) >= -1e-4 * gains.max()
        return "separable" if decrement < FLAT_DECREMENT and is_harmless else None

    def _gains(self, direction: Floats) -> Floats:
        """What `direction` adds to each row's leads. Rows count alike, however huge their cells."""
        sizes = self._axes.bulk.distances(self._objective.columns[:-1]).max(axis=0, initial=1)
        gains: Floats = self._leads(self._objective.logits(direction)) / sizes
        return gains

    def _leads(self, logits: Floats) -> Floats:
        return self._objective.output.leads(logits, self._objective.labels)

    @cached_property
    def _axes(self) -> Axes:
        return Axes.of(self._objective)


def _corrected(solve: Solver, here: Point, there: Point) -> Solver | None:
    """The BFGS update: the least change to a Hessian that fits how the gradient has changed."""
    step, change = there.parameters - here.parameters, there.gradient - here.gradient
    if not (curvature := np.vdot(step, change)) > 0:
        return None

    def corrected(gradient: Floats) -> Floats:
        along = np.vdot(step, gradient) / curvature
        direction = solve(gradient - along * change)
        return direction - (along + np.vdot(change, direction) / curvature) * step

    return corrected
