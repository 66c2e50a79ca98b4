"""What training minimises: the weighted mean loss plus the penalties.

Parameters are the weights and then the bias, with a row of them for each logit of a softmax. The
methods take one set of parameters, or one for each of many steps.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.losses import CROSS_ENTROPY, Loss
from logitlab.outputs import Output, Sigmoid
from logitlab.training.conditioning import Conditioning

# Rows are taken in blocks of about this many cells, which stay in cache from logit to gradient.
BLOCK_CELLS = 100_000
FIRST_ROWS = 1_000


@dataclass(frozen=True)
class Point:
    """The objective of cross-entropy at some parameters."""

    parameters: Floats
    logits: Floats
    errors: Floats
    """Each row's gradient by its logits."""
    value: float
    gradient: Floats
    """Like every gradient here it leaves out the L1 penalty, which has none at 0."""


@dataclass(frozen=True)
class Objective:
    columns: Floats
    """(features + 1) × rows. The last is all ones, so the bias is one more weight."""
    labels: Floats
    row_weights: Floats
    """Their mean is 1, or about that in a sample."""
    l2: float = 0.0
    output: Output = field(default_factory=Sigmoid)
    l1: float = 0.0

    def logits(self, parameters: Floats) -> Floats:
        return self.output.logits(parameters, self.columns)

    def value(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        losses = self.output.losses(loss, logits, self.labels)
        totals: Floats = np.vecdot(losses, self.row_weights)
        return totals / self.rows + self.penalty(parameters)

    def gradient(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        errors = self.weighted(self.output.errors(loss, logits, self.labels))
        # Summing each input times the errors is the product that gave the logits, turned round.
        return self.output.logits(errors, self.columns.T) / self.rows + self.penalties * parameters

    def penalty(self, parameters: Floats) -> Floats:
        axes = tuple(range(-len(self.shape), 0))
        squares: Floats = (self.penalties * parameters * parameters).sum(axis=axes)
        if not self.l1:
            return squares / 2
        sizes: Floats = (self.corners * np.abs(parameters)).sum(axis=axes)
        return squares / 2 + sizes

    def centred(self, parameters: Floats) -> Floats:
        """As the output's. An L1 penalty has its own centre for the weights, with zeros in it."""
        centred = self.output.centred(parameters)
        return np.where(self.corners, parameters, centred) if self.l1 else centred

    def point(self, parameters: Floats) -> Point:
        """The logits, the value and the gradient, in one pass over the rows."""
        logits, errors = np.empty((2, *self.output.shape, self.rows))
        total, sums = 0.0, np.zeros(self.shape)
        width = max(256, BLOCK_CELLS // (len(self.columns) + 3 * self.output.size))
        for rows in (slice(start, start + width) for start in range(0, self.rows, width)):
            inputs, weights = self.columns[:, rows], self.row_weights[rows]
            logits[..., rows] = block = parameters @ inputs
            losses, by_logit = self.output.by_row(CROSS_ENTROPY, block, self.labels[rows])
            errors[..., rows] = by_logit
            total += float(losses @ weights)
            sums += (inputs @ (by_logit * weights if self.is_weighted else by_logit).T).T
        value = total / self.rows + float(self.penalty(parameters))
        gradient = sums / self.rows + self.penalties * parameters
        return Point(parameters, logits, errors, value, gradient)

    def take(self, rows: Integers) -> Self:
        columns, weights = self.columns.take(rows, axis=1), self.row_weights[rows]
        return replace(self, columns=columns, labels=self.labels[rows], row_weights=weights)

    def weighted(self, by_row: Floats) -> Floats:
        return by_row * self.row_weights if self.is_weighted else by_row

    def separates(self, logits: Floats) -> bool:
        """Whether every row is strictly on its own side of the boundary."""
        # One wrong row rules it out, so the first rows mostly settle it.
        return self.has_hard_labels and all(
            (self.output.margins(logits[..., :end], self.labels[:end]) > 0).all()
            for end in (FIRST_ROWS, None)
        )

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the parameters."""
        return *self.output.shape, len(self.columns)

    @property
    def rows(self) -> int:
        return len(self.labels)

    @cached_property
    def penalties(self) -> Floats:
        """The L2 strength of each parameter. The bias is exempt."""
        return np.append(np.full(len(self.columns) - 1, self.l2), 0.0)

    @cached_property
    def corners(self) -> Floats:
        """And the L1 strength."""
        return np.append(np.full(len(self.columns) - 1, self.l1), 0.0)

    @property
    def is_penalised(self) -> bool:
        return bool(self.l1 or self.l2)

    @cached_property
    def conditioning(self) -> Conditioning:
        return Conditioning.of(self.columns, self.row_weights, self.l2, self.output)

    @cached_property
    def class_indices(self) -> Integers:
        return self.output.class_indices(self.labels)

    @cached_property
    def counts(self) -> Integers:
        """Of each class's rows."""
        return np.bincount(self.class_indices, minlength=self.output.classes)

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.row_weights != 1).any())

    @cached_property
    def has_hard_labels(self) -> bool:
        return not self.output.smoothing and bool((self.labels == self.class_indices).all())

    @property
    def has_one_class(self) -> bool:
        return self.has_hard_labels and np.count_nonzero(self.counts) == 1

    @property
    def lacks_a_class(self) -> bool:
        """That class's bias can then fall for ever, whatever the penalty."""
        return self.has_hard_labels and not self.counts.all()

    @property
    def may_lack_optimum(self) -> bool:
        """Without a penalty on some way out, the loss may fall for ever."""
        return not self.output.smoothing and (not self.is_penalised or self.lacks_a_class)

    # Copies of the inputs, laid out for the methods that need them.

    @cached_property
    def signed_rows(self) -> Floats:
        """Rows × (features + 1), each times +1 for a yes and −1 for a no."""
        return np.multiply(self.columns.T, 2 * self.labels[:, None] - 1, order="C")

    @cached_property
    def float32_columns(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.columns.astype(np.float32)


def shrunk(values: Floats, amounts: Floats) -> Floats:
    """Each moved towards 0 by its amount, and no further than 0: the soft threshold."""
    return values - np.clip(values, -amounts, amounts)


def steepest(parameters: Floats, gradient: Floats, corners: Floats) -> Floats:
    """The slope with an L1 penalty. At 0 the penalty cancels as much of a gradient as it can."""
    sloping = gradient + corners * np.sign(parameters)
    return np.where(parameters == 0, shrunk(gradient, corners), sloping)


def norms(gradients: Floats) -> Floats:
    """The length of each of many gradients."""
    lengths: Floats = np.hypot.reduce(gradients.reshape(len(gradients), -1), axis=-1)
    return lengths
