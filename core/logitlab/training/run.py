"""One call's worth of a training run."""

import math
from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats
from logitlab.randomness import Stream, generator
from logitlab.training.descent import Descent
from logitlab.training.newton import Newton
from logitlab.training.objective import Objective
from logitlab.training.optimizers import FIRST_ORDER
from logitlab.training.problem import Problem
from logitlab.training.recipe import ROW_CELLS, Recipe, State, Status

MOST_RECORDS = 10_000
MOST_RECORDED_WEIGHTS = 1_000_000
THINNED_RECORDS = 500
# Scoring this much is too quick to notice, so a call within it records every step.
FREE_SCORING_CELLS = 30_000_000
# Scoring costs as much as one of Newton's steps, so past this, solving records only its two ends.
FREE_SOLVING_CELLS = 100_000
TRAINING_PER_SCORING = 10


def most_records(objective: Objective) -> int:
    return min(MOST_RECORDS, MOST_RECORDED_WEIGHTS // math.prod(objective.shape))


def random_start(problem: Problem, deviation: float, seed: int) -> Floats:
    """Normal weights in the optimiser's units, and no bias. Constant columns get no weight."""
    start = np.zeros(problem.train.shape)
    if deviation:
        weights = generator(seed, Stream.START).normal(0, deviation, start[..., :-1].shape)
        start[..., :-1] = np.where(problem.constant, 0.0, weights)
    return start


def first_state(recipe: Recipe, start: Floats) -> State:
    moments = 0 if recipe.optimizer == "newton" else FIRST_ORDER[recipe.optimizer].moments
    return State(0, start, np.zeros((moments, *start.shape)))


def method_for(objective: Objective, recipe: Recipe) -> Newton | Descent:
    if recipe.optimizer == "newton":
        return Newton(objective, shortcuts=recipe.solves)
    return Descent(objective, recipe)


class Run:
    """Iterating trains, and yields the states to record. `state` and `status` are the outcome."""

    def __init__(
        self,
        problem: Problem,
        recipe: Recipe,
        state: State,
        *,
        steps: int | None = None,
        record_every: int | None = None,
    ) -> None:
        self.problem = problem
        self.recipe = recipe
        self.state = state
        self.status: Status = "paused"
        self.total_steps = recipe.total_steps(problem.train.rows)
        remaining = max(0, self.total_steps - state.step)
        self.steps = remaining if steps is None else min(steps, remaining)
        self.record_every = record_every or self._default_spacing()

    @property
    def step_cells(self) -> int:
        return self.recipe.step_cells(self.problem.train.rows, len(self.problem.features))

    @property
    def scoring_cells(self) -> int:
        logits = len(self.problem.is_test) * self.recipe.outputs
        return logits * (len(self.problem.features) + ROW_CELLS)

    @property
    def cells(self) -> int:
        """The work of this call."""
        return self.steps * self.step_cells + self.records * self.scoring_cells

    @property
    def records(self) -> int:
        return math.ceil(self.steps / self.record_every)

    @property
    def most_records(self) -> int:
        return most_records(self.problem.train)

    def _default_spacing(self) -> int:
        if self.recipe.solves and self.scoring_cells > FREE_SOLVING_CELLS:
            return self.steps
        is_cheap = self.steps * self.scoring_cells <= FREE_SCORING_CELLS
        if (is_cheap or self.recipe.optimizer == "newton") and self.steps <= self.most_records:
            return 1
        affordable = TRAINING_PER_SCORING * self.scoring_cells / self.step_cells
        return math.ceil(max(affordable, self.steps / min(THINNED_RECORDS, self.most_records)))

    def __iter__(self) -> Iterator[State]:
        method = method_for(self.problem.train, self.recipe)
        until = self.state.step + self.steps
        # A resumed call leaves out its first point, so that the histories join without a repeat.
        if self.state.step == 0:
            yield self.state
        while self.state.step < until:
            before = self.state.step
            next_record = (before // self.record_every + 1) * self.record_every
            self.state, ending = method.advance(self.state, min(next_record, until))
            if self.state.step > before:
                yield self.state
            if ending:
                self.status = ending
                return
        if self.state.step >= self.total_steps:
            self.status = "finished"
