"""Mini-batch gradient descent.

Every row counts alike, so an epoch's short last batch takes a step that is as much shorter.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.losses import LOSSES
from logitlab.randomness import Stream, generator
from logitlab.training.objective import Objective
from logitlab.training.optimizers import FIRST_ORDER
from logitlab.training.problem import is_bounded
from logitlab.training.recipe import Recipe, State, Status

# Rows are gathered this many at a time, so that they are still in cache when used.
GATHERED_ROWS = 4096


@dataclass(frozen=True)
class Batch:
    rows: Integers
    divisor: int
    """The size of a full batch."""

    @classmethod
    def whole(cls, objective: Objective) -> Self:
        return cls(np.arange(objective.rows), objective.rows)

    @property
    def share(self) -> float:
        """The penalty shrinks by this with a short batch, or it would outweigh the rows."""
        return min(1, len(self.rows) / self.divisor)


class Descent:
    def __init__(self, objective: Objective, recipe: Recipe) -> None:
        self._objective = objective
        self._recipe = recipe
        self._loss = LOSSES[recipe.loss]
        self._batch = recipe.batch_rows(objective.rows)
        self._per_epoch = recipe.steps_per_epoch(objective.rows)
        self._shuffled: tuple[int, Integers] | None = None

    def advance(self, state: State, until: int) -> tuple[State, Status | None]:
        """Step up to `until`, or stop as diverged on the last step that stayed in range."""
        with np.errstate(over="ignore", invalid="ignore"):
            ahead = self._run(state, until)
            if _is_sound(ahead):
                return ahead, None
            # Checking every step would slow them all, so bisect for the first bad one.
            while until - state.step > 1:
                middle = self._run(state, (state.step + until) // 2)
                if _is_sound(middle):
                    state = middle
                else:
                    until = middle.step
        return state, "diverged"

    def batch(self, step: int) -> Batch:
        """The rows of the update that follows `step`."""
        if self._per_epoch == 1:
            return Batch.whole(self._objective)
        return Batch(next(self._row_groups(step, step + 1)), self._batch)

    def gradient(self, state: State) -> Floats:
        """The one that the next update uses."""
        return next(self._gradients(state.parameters, state.step, state.step + 1))

    def _run(self, state: State, until: int) -> State:
        parameters, moments = state.parameters.copy(), state.moments.copy()
        update = FIRST_ORDER[self._recipe.optimizer].update
        rate, step = self._recipe.learning_rate, state.step
        for gradient in self._gradients(parameters, state.step, until):
            step += 1
            update(parameters, gradient, moments, rate, step)
        return State(step, parameters, moments)

    def _gradients(self, parameters: Floats, step: int, until: int) -> Iterator[Floats]:
        """One gradient a step, each at `parameters` as the caller has updated them by then."""
        objective = self._objective
        if self._per_epoch == 1:
            for _ in range(step, until):
                yield objective.gradient(self._loss, parameters, objective.logits(parameters))
            return
        is_plain = objective.outputs == 1 and objective.has_hard_labels
        by_margin = is_plain and self._recipe.loss == "cross_entropy"
        batches = self._margin_gradients if by_margin else self._general_gradients
        for chosen in self._row_groups(step, until):
            penalties = objective.penalties * Batch(chosen, self._batch).share
            for gradient in batches(parameters, chosen):
                if objective.l2:
                    gradient += penalties * parameters
                yield gradient

    def _row_groups(self, step: int, until: int) -> Iterator[Integers]:
        """The rows of successive batches, in groups whose batches are all the same size."""
        batch, whole_batches = self._batch, self._objective.rows // self._batch
        while step < until:
            epoch, position = divmod(step, self._per_epoch)
            count = max(1, min(until - step, whole_batches - position, GATHERED_ROWS // batch))
            yield self._order(epoch)[position * batch : (position + count) * batch]
            step += count

    def _order(self, epoch: int) -> Integers:
        if self._shuffled is None or self._shuffled[0] != epoch:
            random = generator(self._recipe.seed, Stream.BATCHES, epoch)
            self._shuffled = (epoch, random.permutation(self._objective.rows))
        return self._shuffled[1]

    def _general_gradients(self, parameters: Floats, chosen: Integers) -> Iterator[Floats]:
        objective, size = self._objective, min(self._batch, len(chosen))
        inputs = np.ascontiguousarray(objective.columns[:, chosen].T)
        for rows, labels, shares in zip(
            inputs.reshape(-1, size, len(objective.columns)),
            objective.targets[chosen].reshape(-1, size),
            objective.row_weights[chosen].reshape(-1, size) / self._batch,
            strict=True,
        ):
            logits = rows @ parameters if parameters.ndim == 1 else parameters @ rows.T
            yield (objective.errors(self._loss, logits, labels) * shares) @ rows

    def _margin_gradients(self, parameters: Floats, chosen: Integers) -> Iterator[Floats]:
        """Cross-entropy with hard labels in five NumPy calls, which is what small batches cost.

        σ(x) − z is −sign / (1 + e^margin). Nothing cancels, and an overflow gives the right 0.
        """
        objective, size = self._objective, min(self._batch, len(chosen))
        ones = np.ones(size)
        for rows, shares in zip(
            objective.signed_rows.take(chosen, axis=0).reshape(-1, size, len(parameters)),
            objective.row_weights.take(chosen).reshape(-1, size) / -self._batch,
            strict=True,
        ):
            work = rows.dot(parameters)
            np.exp(work, work)
            work += ones
            yield np.divide(shares, work, work).dot(rows)


def _is_sound(state: State) -> bool:
    return is_bounded(state.parameters) and bool(np.isfinite(state.moments).all())
