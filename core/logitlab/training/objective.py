"""What training minimises: the weighted mean loss plus the L2 penalty."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from logitlab.activations import sigmoid_derivative
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.split import is_positive
from logitlab.losses import CHANCE, CROSS_ENTROPY, Loss
from logitlab.training.terrain import Terrain

# A row is confidently wrong if its own label gets under this share of an even chance.
WRONG_SHARE = 0.2
# Rows are taken in blocks of about this many cells, which stay in cache from logit to gradient.
BLOCK_CELLS = 100_000


@dataclass(frozen=True)
class Point:
    """The objective of cross-entropy at some parameters."""

    parameters: Floats
    logits: Floats
    errors: Floats
    """Each row's gradient by its logits."""
    value: float
    gradient: Floats


@dataclass(frozen=True)
class Objective:
    """Of one neuron. `Layer` is the same for many classes."""

    columns: Floats
    """(features + 1) × rows. The last is all ones, so the bias is one more weight."""
    labels: Floats
    row_weights: Floats
    """Their mean is 1, or about that in a sample."""
    l2: float
    smoothing: float = 0.0

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the parameters."""
        return (len(self.columns),)

    @property
    def outputs(self) -> int:
        return math.prod(self.shape[:-1])

    @property
    def chance(self) -> float:
        """The cross-entropy of all-zero parameters."""
        return CHANCE

    @cached_property
    def targets(self) -> Floats:
        """The labels as the loss is given them."""
        return (1 - self.smoothing) * self.labels + self.smoothing / 2

    @cached_property
    def class_indices(self) -> Integers:
        return is_positive(self.labels).astype(np.intp)

    @property
    def rows(self) -> int:
        return len(self.labels)

    @cached_property
    def has_hard_labels(self) -> bool:
        return bool(((self.targets == 0) | (self.targets == 1)).all())

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.row_weights != 1).any())

    def weighted(self, by_row: Floats) -> Floats:
        return by_row * self.row_weights if self.is_weighted else by_row

    @cached_property
    def signs(self) -> Floats:
        """+1 for label 1 and −1 for label 0. Sign × logit is the margin: positive when right."""
        return 2 * self.labels - 1

    @cached_property
    def signed_rows(self) -> Floats:
        """Rows × (features + 1), each times its sign, laid out for picking mini-batches."""
        return np.multiply(self.columns.T, self.signs[:, None], order="C")

    @cached_property
    def penalties(self) -> Floats:
        """The L2 strength of each parameter. The bias is exempt."""
        return np.append(np.full(len(self.columns) - 1, self.l2), 0.0)

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain.of(self.columns, self.row_weights, self.l2)

    def take(self, rows: Integers) -> Self:
        columns, weights = self.columns.take(rows, axis=1), self.row_weights[rows]
        return replace(self, columns=columns, labels=self.labels[rows], row_weights=weights)

    def point(self, parameters: Floats) -> Point:
        logits, errors = np.empty((2, *self.shape[:-1], self.rows))
        total, sums = 0.0, np.zeros(self.shape)
        width = max(256, BLOCK_CELLS // (len(self.columns) + 3 * self.outputs))
        for rows in (slice(start, start + width) for start in range(0, self.rows, width)):
            inputs, weights = self.columns[:, rows], self.row_weights[rows]
            logits[..., rows] = block = parameters @ inputs
            losses, by_logit = self._cross_entropy(block, rows)
            errors[..., rows] = by_logit
            total += float(losses @ weights)
            sums += (inputs @ (by_logit * weights if self.is_weighted else by_logit).T).T
        value = total / self.rows + float(self.penalty(parameters))
        gradient = sums / self.rows + self.penalties * parameters
        return Point(parameters, logits, errors, value, gradient)

    def _cross_entropy(self, logits: Floats, rows: slice) -> tuple[Floats, Floats]:
        if self.has_hard_labels:
            # With the odds against the label, one exponential serves both.
            signs = self.signs[rows]
            against = np.exp(-signs * logits)
            if against.max() < np.inf:
                total = 1 + against
                return np.log1p(against), -signs * against / total
        targets = self.targets[rows]
        return CROSS_ENTROPY.values(logits, targets), CROSS_ENTROPY.gradients(logits, targets)

    def second_derivatives(self, point: Point) -> Floats:
        """Of each row's cross-entropy by its logit."""
        return sigmoid_derivative(point.logits)

    def centred(self, parameters: Floats) -> Floats:
        """The smallest parameters with the same outputs."""
        return parameters

    def leads(self, logits: Floats) -> Floats:
        """Of each row's label over each other answer. Any lead is against a soft label."""
        if self.has_hard_labels:
            return self.margins(logits)
        return np.where(self.targets % 1 == 0, self.margins(logits), -np.abs(logits))

    # These take one vector of parameters, or rows of them. Each row gets the bits that it would
    # get alone, which one product of matrices would not promise.

    def logits(self, parameters: Floats) -> Floats:
        logits: Floats = (parameters[..., None, :] @ self.columns)[..., 0, :]
        return logits

    def penalty(self, parameters: Floats) -> Floats:
        squares: Floats = np.vecdot(self.penalties * parameters, parameters)
        return squares / 2

    def losses(self, loss: Loss, logits: Floats) -> Floats:
        return loss.values(logits, _like(self.targets, logits))

    def errors(self, loss: Loss, logits: Floats, targets: Floats) -> Floats:
        """The gradients by the logits, for all rows or a batch."""
        return loss.gradients(logits, _like(targets, logits))

    def by_row(self, loss: Loss, logits: Floats) -> tuple[Floats, Floats]:
        """The losses and the errors."""
        return self.losses(loss, logits), self.errors(loss, logits, self.targets)

    def values(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        return self.values_from(self.losses(loss, logits), parameters)

    def values_from(self, losses: Floats, parameters: Floats) -> Floats:
        totals: Floats = np.vecdot(losses, self.row_weights)
        return totals / self.rows + self.penalty(parameters)

    def value(self, loss: Loss, parameters: Floats, logits: Floats) -> float:
        return float(self.values(loss, parameters, logits))

    def gradient(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        return self.gradient_from(self.errors(loss, logits, self.targets), parameters)

    def gradient_from(self, by_logit: Floats, parameters: Floats) -> Floats:
        return self.summed(self.weighted(by_logit)) / self.rows + self.penalties * parameters

    def summed(self, by_logit: Floats) -> Floats:
        """Over the rows, times each input."""
        totals: Floats = (self.columns @ by_logit[..., None])[..., 0]
        return totals

    def margins(self, logits: Floats) -> Floats:
        """How far each row's own class is ahead."""
        return self.signs * logits

    def confidence(self, logits: Floats) -> Floats:
        """How far each row's answer is ahead."""
        return np.abs(logits)

    def is_confidently_wrong(self, logits: Floats) -> Flags:
        """Whether most rows are."""
        return is_most(self.margins(logits) < -math.log(2 / WRONG_SHARE - 1))

    def separates(self, logits: Floats) -> bool:
        """Whether every row is strictly on its own side of the boundary."""
        return self.has_hard_labels and bool((self.margins(logits) > 0).all())

    @cached_property
    def may_lack_optimum(self) -> bool:
        """Without a penalty on some way out, the loss may fall for ever."""
        return self.smoothing == 0 and (self.l2 == 0 or self.lacks_a_class)

    @cached_property
    def lacks_a_class(self) -> bool:
        """That class's bias can then fall for ever, whatever the penalty."""
        return self.has_one_class

    @cached_property
    def has_one_class(self) -> bool:
        return self.has_hard_labels and bool(self.labels.min() == self.labels.max())


def is_most(by_row: Flags) -> Flags:
    holds: Flags = 2 * np.count_nonzero(by_row, axis=-1) > by_row.shape[-1]
    return holds


def _like(targets: Floats, logits: Floats) -> Floats:
    return targets if logits.ndim == 1 else np.broadcast_to(targets, logits.shape)


def sizes(gradients: Floats) -> Floats:
    """The length of each of many gradients."""
    lengths: Floats = np.hypot.reduce(gradients.reshape(len(gradients), -1), axis=-1)
    return lengths
