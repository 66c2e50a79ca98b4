"""One call's worth of a training run."""

import math
from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats
from logitlab.randomness import Stream, generator
from logitlab.training.cost import loss_cost, pass_cells
from logitlab.training.objective import Objective
from logitlab.training.optimizers import Optimizer
from logitlab.training.problem import Problem
from logitlab.training.settings import Settings, State, Status

MAX_RECORDS = 10_000
MAX_RECORDED_WEIGHTS = 1_000_000
THINNED_RECORDS = 500
# Scoring this much is too quick to notice, so a call within it records every step.
FREE_SCORING_CELLS = 30_000_000
# Scoring costs as much as one of Newton's steps, so past this, solving records only its two ends.
FREE_SOLVING_CELLS = 100_000
TRAINING_PER_SCORING = 10


def max_records(objective: Objective) -> int:
    return min(MAX_RECORDS, MAX_RECORDED_WEIGHTS // math.prod(objective.shape))


def random_start(problem: Problem, deviation: float, seed: int) -> Floats:
    """Normal weights in the optimiser's units, and no bias. Constant columns get no weight."""
    start = np.zeros(problem.train.shape)
    if deviation:
        weights = generator(seed, Stream.START).normal(0, deviation, start[..., :-1].shape)
        start[..., :-1] = np.where(problem.constant, 0.0, weights)
    return start


def first_state(optimizer: Optimizer, start: Floats) -> State:
    return State(0, start, np.zeros((len(optimizer.moments), *start.shape)))


class Run:
    """Iterating trains, and yields the states to record. `state` and `status` are the outcome."""

    def __init__(
        self,
        problem: Problem,
        optimizer: Optimizer,
        settings: Settings,
        state: State,
        *,
        steps: int | None = None,
        record_every: int | None = None,
    ) -> None:
        self.problem = problem
        self.optimizer = optimizer
        self.settings = settings
        self.state = state
        self.status: Status = "paused"
        self.total_steps = settings.total_steps(problem.train.rows)
        remaining = max(0, self.total_steps - state.step)
        self.steps = remaining if steps is None else min(steps, remaining)
        self.record_every = record_every or self._default_spacing()

    @property
    def step_cells(self) -> int:
        return self.optimizer.step_cells(self.problem.train, self.settings)

    @property
    def scoring_cells(self) -> int:
        train = self.problem.train
        return pass_cells(train, len(self.problem.is_test)) * loss_cost(train, self.settings.loss)

    def _default_spacing(self) -> int:
        if self.settings.solves and self.scoring_cells > FREE_SOLVING_CELLS:
            return self.steps
        is_cheap = self.steps * self.scoring_cells <= FREE_SCORING_CELLS
        room = max_records(self.problem.train)
        if (is_cheap or not self.optimizer.has_rate) and self.steps <= room:
            return 1
        affordable = TRAINING_PER_SCORING * self.scoring_cells / self.step_cells
        return math.ceil(max(affordable, self.steps / min(THINNED_RECORDS, room)))

    def __iter__(self) -> Iterator[State]:
        stepper = self.optimizer.stepper(self.problem.train, self.settings)
        until = self.state.step + self.steps
        # A resumed call leaves out its first point, so that the histories join without a repeat.
        if self.state.step == 0:
            yield self.state
        while self.state.step < until:
            before = self.state.step
            next_record = (before // self.record_every + 1) * self.record_every
            self.state, ending = stepper.advance(self.state, min(next_record, until))
            if self.state.step > before:
                yield self.state
            if ending:
                self.status = ending
                return
        if self.state.step >= self.total_steps:
            self.status = "finished"
