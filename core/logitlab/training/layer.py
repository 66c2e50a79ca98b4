"""The objective of a softmax layer. Its parameters are [class][input], and logits [class][row]."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Flags, Floats, Integers
from logitlab.layer_losses import LAYER_LOSSES, cross_entropy, flat, leaders, own_cells
from logitlab.losses import Loss
from logitlab.training.objective import WRONG_SHARE, Objective, Point, is_most
from logitlab.training.terrain import Terrain


@dataclass(frozen=True)
class Layer(Objective):
    classes: int = field(kw_only=True)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.classes, len(self.columns)

    @property
    def chance(self) -> float:
        return math.log(self.classes)

    @cached_property
    def targets(self) -> Floats:
        """Indices cannot be smoothed, so the losses do that."""
        return self.labels

    @cached_property
    def class_indices(self) -> Integers:
        return self.labels.astype(np.intp)

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.class_indices, minlength=self.classes)

    @cached_property
    def has_hard_labels(self) -> bool:
        return self.smoothing == 0

    @cached_property
    def lacks_a_class(self) -> bool:
        return self.has_hard_labels and not self.counts.all()

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain.of(self.columns, self.row_weights, self.l2, self.classes)

    @cached_property
    def rough_columns(self) -> NDArray[np.float32]:
        with np.errstate(over="ignore"):
            return self.columns.astype(np.float32)

    @cached_property
    def mean_squares(self) -> Floats:
        """Of each input."""
        squares: Floats = np.vecdot(self.columns, self.columns)
        return squares / self.rows

    def logits(self, parameters: Floats) -> Floats:
        return parameters @ self.columns

    def penalty(self, parameters: Floats) -> Floats:
        total: Floats = super().penalty(parameters).sum(axis=-1)
        return total

    def errors(self, loss: Loss, logits: Floats, targets: Floats) -> Floats:
        return LAYER_LOSSES[loss.name](logits, targets.astype(np.intp), self.smoothing)[1]

    def by_row(self, loss: Loss, logits: Floats) -> tuple[Floats, Floats]:
        return LAYER_LOSSES[loss.name](logits, self.class_indices, self.smoothing)

    def losses(self, loss: Loss, logits: Floats) -> Floats:
        return self.by_row(loss, logits)[0]

    def _cross_entropy(self, logits: Floats, rows: slice) -> tuple[Floats, Floats]:
        return cross_entropy(logits, self.class_indices[rows], self.smoothing)

    def centred(self, parameters: Floats) -> Floats:
        total: Floats = parameters.sum(axis=0)
        return parameters - total / len(parameters)

    def leads(self, logits: Floats) -> Floats:
        leads: Floats = flat(logits).take(own_cells(self.class_indices)) - logits
        return leads

    def probabilities(self, point: Point) -> Floats:
        """q from cross-entropy's q − p, without another exponential."""
        outputs = point.errors + self.smoothing / self.classes
        flat(outputs)[own_cells(self.class_indices)] += 1 - self.smoothing
        return outputs

    def summed(self, by_logit: Floats) -> Floats:
        return (self.columns @ by_logit.mT).mT

    def margins(self, logits: Floats) -> Floats:
        own, rivals = (..., self.class_indices, np.arange(self.rows)), logits.copy()
        rivals[own] = -np.inf
        margins: Floats = logits[own] - rivals.max(axis=-2)
        return margins

    def separates(self, logits: Floats) -> bool:
        # Any wrong answer rules it out, so the first rows mostly settle it.
        is_right = leaders(logits[:, :1000]) == self.class_indices[:1000]
        return bool(is_right.all()) and super().separates(logits)

    def confidence(self, logits: Floats) -> Floats:
        second, first = np.partition(logits, -2, axis=0)[-2:]
        lead: Floats = first - second
        return lead

    def is_confidently_wrong(self, logits: Floats) -> Flags:
        own = flat(logits).take(own_cells(self.class_indices), axis=-1)
        # A row within this of the leader has more than that share, which mostly settles it.
        behind = np.count_nonzero(logits.max(axis=-2) - own > -math.log(WRONG_SHARE), axis=-1)
        if (2 * behind <= self.rows).all():
            return np.zeros(logits.shape[:-2], bool)
        surprises, _ = cross_entropy(logits, self.class_indices, 0.0)
        return is_most(surprises > math.log(self.classes / WRONG_SHARE))
