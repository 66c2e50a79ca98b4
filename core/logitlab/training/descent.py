"""Gradient descent, on all rows or on mini-batches.

Every row counts alike, so an epoch's short last batch takes a step that is as much shorter.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import MAX_VALUE, Floats, Integers, is_bounded
from logitlab.losses import CROSS_ENTROPY
from logitlab.randomness import Stream, generator
from logitlab.training.objective import Objective, shrunk
from logitlab.training.settings import Settings, State, Status

# Rows are gathered this many at a time, so that they are still in cache when used.
GATHERED_ROWS = 4096


@dataclass(frozen=True)
class Moment:
    """A running sum of gradients. Each step makes it decay × itself + gain × gradient^power."""

    name: str
    symbol: str
    torch_name: str
    decay: float
    is_mean: bool
    power: int = 1

    @property
    def gain(self) -> float:
        return 1 - self.decay if self.is_mean else 1.0

    @property
    def reach(self) -> float:
        """What it settles at, for a steady gradient of 1."""
        return 1.0 if self.is_mean else 1 / (1 - self.decay)

    def correction(self, step: int) -> float:
        """A running mean starts at 0, so early on it has only this share of its size."""
        return 1 - self.decay**step if self.is_mean else 1.0

    def update(self, value: Floats, gradient: Floats, step: int) -> Floats:
        """Changes `value` in place, and gives it corrected."""
        value *= self.decay
        if not self.is_mean:
            value += gradient
            return value
        value += self.gain * (gradient if self.power == 1 else gradient**self.power)
        return value / self.correction(step)


class GradientDescent:
    def __init__(
        self,
        objective: Objective,
        settings: Settings,
        moments: Sequence[Moment],
        direction: Callable[..., Floats],
    ) -> None:
        self._objective, self._settings = objective, settings
        self._moments, self._direction = moments, direction
        self._batch = settings.batch_rows(objective.rows)
        self._per_epoch = settings.steps_per_epoch(objective.rows)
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

    def gradient(self, state: State) -> Floats:
        return next(self._gradients(state, state.parameters, state.step + 1))

    def direction(self, gradient: Floats, moments: Floats, step: int) -> Floats:
        """What the rate multiplies in update number `step`. It brings `moments` up to date."""
        if not self._moments:
            return self._direction(gradient)
        pairs = zip(self._moments, moments, strict=True)
        return self._direction(gradient, *[one.update(kept, gradient, step) for one, kept in pairs])

    def l1(self, step: int) -> float:
        """The penalty's strength in update number `step`."""
        rows_left = self._objective.rows - (step - 1) % self._per_epoch * self._batch
        return self._objective.l1 * min(1, rows_left / self._batch)

    def shrinkage(self, moments: Floats, step: int) -> Floats:
        """How far the L1 penalty then moves each parameter towards 0. `moments` are up to date.

        It is the step that a steady gradient of l1 would cause. So a weight rests only where the
        two gradients cancel, or at 0 if the penalty's is the stronger: at the optimum.
        """
        assert self._settings.learning_rate is not None
        pull = np.where(self._objective.corners, self.l1(step), 0.0)
        steady = [
            pull * one.reach if one.power == 1 else kept / one.correction(step)
            for one, kept in zip(self._moments, moments, strict=True)
        ]
        return self._settings.learning_rate * self._direction(pull, *steady)

    def batch(self, step: int) -> Integers:
        """The rows of the update that follows `step`."""
        if self._per_epoch == 1:
            return np.arange(self._objective.rows)
        return next(self._row_groups(step, step + 1))

    def _run(self, state: State, until: int) -> State:
        parameters, moments = state.parameters.copy(), state.moments.copy()
        rate, step = self._settings.learning_rate, state.step
        assert rate is not None
        for gradient in self._gradients(state, parameters, until):
            step += 1
            parameters -= rate * self.direction(gradient, moments, step)
            if self._objective.l1:
                parameters[...] = shrunk(parameters, self.shrinkage(moments, step))
        # The history and the next step both need the gradient on all rows here.
        whole = self._whole_gradient(parameters) if self._per_epoch == 1 else None
        return State(step, parameters, moments, whole)

    def _gradients(self, state: State, parameters: Floats, until: int) -> Iterator[Floats]:
        """One a step, from `state` on, at `parameters` as the caller has updated them by then."""
        objective = self._objective
        if self._per_epoch == 1:
            yield self._whole_gradient(parameters) if state.gradient is None else state.gradient
            for _ in range(state.step + 1, until):
                yield self._whole_gradient(parameters)
            return
        is_plain = parameters.ndim == 1 and objective.has_hard_labels
        by_margin = is_plain and self._settings.loss is CROSS_ENTROPY
        batches = self._margin_gradients if by_margin else self._general_gradients
        for chosen in self._row_groups(state.step, until):
            # The penalty shrinks with a short batch, or it would outweigh the rows.
            penalties = objective.penalties * min(1, len(chosen) / self._batch)
            for gradient in batches(parameters, chosen):
                if objective.l2:
                    gradient += penalties * parameters
                yield gradient

    def _whole_gradient(self, parameters: Floats) -> Floats:
        logits = self._objective.logits(parameters)
        return self._objective.gradient(self._settings.loss, parameters, logits)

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
            random = generator(self._settings.seed, Stream.BATCHES, epoch)
            self._shuffled = (epoch, random.permutation(self._objective.rows))
        return self._shuffled[1]

    def _general_gradients(self, parameters: Floats, chosen: Integers) -> Iterator[Floats]:
        objective, size = self._objective, min(self._batch, len(chosen))
        inputs = np.ascontiguousarray(objective.columns[:, chosen].T)
        for rows, labels, shares in zip(
            inputs.reshape(-1, size, len(objective.columns)),
            objective.labels[chosen].reshape(-1, size),
            objective.row_weights[chosen].reshape(-1, size) / self._batch,
            strict=True,
        ):
            errors = objective.output.errors(self._settings.loss, parameters @ rows.T, labels)
            yield (errors * shares) @ rows

    def _margin_gradients(self, parameters: Floats, chosen: Integers) -> Iterator[Floats]:
        """Cross-entropy with hard labels in five NumPy calls, which is what small batches cost.

        σ(z) − y is −sign / (1 + e^margin). Nothing cancels, and an overflow gives the right 0.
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
    has_sound_moments = not state.moments.size or bool(np.isfinite(state.moments).all())
    # This runs at every recorded step, and one product nearly always settles it.
    is_small = np.vdot(state.parameters, state.parameters) < MAX_VALUE
    return has_sound_moments and (bool(is_small) or is_bounded(state.parameters))
