"""What training minimises: the weighted mean loss plus the L2 penalty."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitlab.arrays import Floats
from logitlab.losses import Loss
from logitlab.training.terrain import Terrain


@dataclass(frozen=True)
class Objective:
    columns: Floats
    """(features + 1) × rows. The last is all ones, so the bias is one more weight."""
    labels: Floats
    row_weights: Floats
    """Their mean is 1."""
    l2: float

    @property
    def rows(self) -> int:
        return len(self.labels)

    @cached_property
    def has_hard_labels(self) -> bool:
        return bool(((self.labels == 0) | (self.labels == 1)).all())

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
    def opposite_signs(self) -> Floats:
        return -self.signs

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

    # These take one vector of parameters, or rows of them. Each row gets the bits that it would
    # get alone, which one product of matrices would not promise.

    def logits(self, parameters: Floats) -> Floats:
        logits: Floats = np.vecmat(parameters, self.columns)
        return logits

    def penalty(self, parameters: Floats) -> Floats:
        squares: Floats = np.vecdot(self.penalties * parameters, parameters)
        return squares / 2

    def values(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        losses = loss.values(logits, self._labels_like(logits))
        totals: Floats = np.vecdot(losses, self.row_weights)
        return totals / self.rows + self.penalty(parameters)

    def value(self, loss: Loss, parameters: Floats, logits: Floats) -> float:
        return float(self.values(loss, parameters, logits))

    def gradient(self, loss: Loss, parameters: Floats, logits: Floats) -> Floats:
        return self.gradient_from(loss.gradients(logits, self._labels_like(logits)), parameters)

    def gradient_from(self, by_logit: Floats, parameters: Floats) -> Floats:
        totals: Floats = np.matvec(self.columns, self.weighted(by_logit))
        return totals / self.rows + self.penalties * parameters

    def _labels_like(self, logits: Floats) -> Floats:
        return self.labels if logits.ndim == 1 else np.broadcast_to(self.labels, logits.shape)

    def separates(self, logits: Floats) -> bool:
        """Whether every row is strictly on its own side of the boundary."""
        return self.has_hard_labels and bool((self.signs * logits > 0).all())

    @cached_property
    def has_one_class(self) -> bool:
        return self.has_hard_labels and bool(self.labels.min() == self.labels.max())
