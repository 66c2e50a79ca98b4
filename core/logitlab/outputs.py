"""What turns logits into answers: a sigmoid for yes and no, or a softmax for many classes.

A sigmoid has one logit for each row, and labels in [0, 1]. A softmax has logits [class][row], and
labels that are class indices. Either may have more axes in front, one entry for each step of a run.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from logitlab.activations import sigmoid, sigmoid_derivative, softmax
from logitlab.arrays import Flags, Floats, Integers, flat, own_cells
from logitlab.losses import CROSS_ENTROPY, Loss
from logitlab.losses.loss import Form, SigmoidForm, SoftmaxForm
from logitlab.losses.targets import smoothed
from logitlab.messages import InputError

# A row is confidently wrong if its own label gets under this share of an even chance.
WRONG_SHARE = 0.2


@dataclass(frozen=True)
class Output(ABC):
    classes: int = 2
    smoothing: float = 0.0
    """The losses see (1 − smoothing) × the label + smoothing / classes."""

    max_curvature: ClassVar[float]
    """Of a row's cross-entropy by its logits."""
    symbols: ClassVar[tuple[str, str, str]]
    """How the output, the label and the output's slope are printed."""
    step_symbol: ClassVar[str]
    """How a hard threshold in its place is printed."""

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """Of one row's logits."""

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def chance(self) -> float:
        """The cross-entropy of all-zero logits."""
        return math.log(self.classes)

    @abstractmethod
    def form(self, loss: Loss) -> Form: ...

    @abstractmethod
    def logits(self, parameters: Floats, columns: Floats) -> Floats:
        """Each step gets the bits that it would get alone, so a run can be cut anywhere."""

    @abstractmethod
    def by_row(self, loss: Loss, logits: Floats, labels: Floats) -> tuple[Floats, Floats]:
        """Each row's loss, and its errors: the gradients by its logits."""

    def targets(self, labels: Floats) -> Floats:
        """The labels, smoothed if they are not indices."""
        return labels

    def losses(self, loss: Loss, logits: Floats, labels: Floats) -> Floats:
        return self.by_row(loss, logits, labels)[0]

    def errors(self, loss: Loss, logits: Floats, labels: Floats) -> Floats:
        return self.by_row(loss, logits, labels)[1]

    @abstractmethod
    def probabilities(self, logits: Floats) -> Floats: ...

    @abstractmethod
    def slopes(self, logits: Floats) -> Floats:
        """Of each probability by its own logit, which is also cross-entropy's second derivative."""

    @abstractmethod
    def answers(self, logits: Floats, threshold: float | None = None) -> Integers:
        """Each row's class."""

    @abstractmethod
    def indicators(self, classes: Integers) -> Floats:
        """The probabilities of being certain of these classes."""

    @abstractmethod
    def class_indices(self, labels: Floats) -> Integers: ...

    @abstractmethod
    def leads(self, logits: Floats, labels: Floats) -> Floats:
        """Of each row's label over each other answer."""

    @abstractmethod
    def margins(self, logits: Floats, labels: Floats) -> Floats:
        """How far each row's own class is ahead of its best rival."""

    @abstractmethod
    def is_confidently_wrong(self, logits: Floats, labels: Floats) -> Flags:
        """For each step, whether most rows are."""

    @abstractmethod
    def f1(self, answers: Integers, classes: Integers) -> Floats:
        """For each step's answers. NaN where it is undefined."""

    @abstractmethod
    def logits_for(self, log_weights: Floats) -> Floats:
        """The logits that favour the classes in the ratio of these weights."""

    def centred(self, parameters: Floats) -> Floats:
        """The smallest parameters with the same probabilities."""
        return parameters


class Sigmoid(Output):
    max_curvature = 1 / 4
    symbols = "σ(z)", "y", "σ′(z)"
    step_symbol = "[z ≥ 0]"
    shape = ()

    def form(self, loss: Loss) -> SigmoidForm:
        return loss.sigmoid

    def logits(self, parameters: Floats, columns: Floats) -> Floats:
        logits: Floats = (parameters[..., None, :] @ columns)[..., 0, :]
        return logits

    def by_row(self, loss: Loss, logits: Floats, labels: Floats) -> tuple[Floats, Floats]:
        if loss is CROSS_ENTROPY and not self.smoothing and (labels == (labels > 0)).all():
            # With the odds against a hard label, one exponential serves both.
            away = 1 - 2 * labels
            with np.errstate(over="ignore"):
                against = np.exp(away * logits)
            if against.max(initial=0) < np.inf:
                return np.log1p(against), away * against / (1 + against)
        return self.losses(loss, logits, labels), self.errors(loss, logits, labels)

    def losses(self, loss: Loss, logits: Floats, labels: Floats) -> Floats:
        return loss.sigmoid.values(logits, self.targets(labels))

    def errors(self, loss: Loss, logits: Floats, labels: Floats) -> Floats:
        return loss.sigmoid.gradients(logits, self.targets(labels))

    def targets(self, labels: Floats) -> Floats:
        return (1 - self.smoothing) * labels + self.smoothing / 2 if self.smoothing else labels

    def probabilities(self, logits: Floats) -> Floats:
        return sigmoid(logits)

    def slopes(self, logits: Floats) -> Floats:
        return sigmoid_derivative(logits)

    def answers(self, logits: Floats, threshold: float | None = None) -> Integers:
        """Yes where the probability is at least the threshold, or with none, from logit 0 on."""
        # The sigmoid rounds to ½ only next to 0, so elsewhere the sign tells.
        if threshold is None or (threshold == 0.5 and np.abs(logits).min(initial=1) > 1e-15):
            return (logits >= 0).astype(np.intp)
        return (sigmoid(logits) >= threshold).astype(np.intp)

    def indicators(self, classes: Integers) -> Floats:
        return classes.astype(np.float64)

    def class_indices(self, labels: Floats) -> Integers:
        """A soft label counts as the nearer class."""
        return (labels >= 0.5).astype(np.intp)

    def leads(self, logits: Floats, labels: Floats) -> Floats:
        """A soft label is against a lead on either side."""
        return np.where(labels == (labels > 0), self.margins(logits, labels), -np.abs(logits))

    def margins(self, logits: Floats, labels: Floats) -> Floats:
        return (2 * labels - 1) * logits

    def is_confidently_wrong(self, logits: Floats, labels: Floats) -> Flags:
        return _is_most(self.margins(logits, labels) < -math.log(2 / WRONG_SHARE - 1))

    def f1(self, answers: Integers, classes: Integers) -> Floats:
        """Of the class yes."""
        with np.errstate(invalid="ignore"):
            f1: Floats = 2 * (answers & classes).sum(-1) / (answers.sum(-1) + classes.sum())
        return f1

    def logits_for(self, log_weights: Floats) -> Floats:
        return np.asarray(log_weights[1] - log_weights[0])


class Softmax(Output):
    # It bends most where two classes share the lead.
    max_curvature = 1 / 2
    symbols = "q", "p", "q (1 − q)"
    step_symbol = "[argmax z]"

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.classes,)

    def form(self, loss: Loss) -> SoftmaxForm:
        if loss.softmax is None:
            raise InputError(
                "two_classes_only", "This loss is for two classes. Choose a positive class."
            ).at("loss")
        return loss.softmax

    def logits(self, parameters: Floats, columns: Floats) -> Floats:
        return parameters @ columns

    def by_row(self, loss: Loss, logits: Floats, labels: Floats) -> tuple[Floats, Floats]:
        form, classes = self.form(loss), self.class_indices(labels)
        if form.by_class:
            return form.by_class(logits, classes, self.smoothing)
        targets = smoothed(self.indicators(classes).T, self.smoothing)
        found = form.of(logits.mT, np.broadcast_to(targets, logits.mT.shape))
        return found.values, np.ascontiguousarray(found.gradients.mT)

    def probabilities(self, logits: Floats) -> Floats:
        return softmax(logits.mT).mT

    def slopes(self, logits: Floats) -> Floats:
        q = self.probabilities(logits)
        # The others' sum is 1 − q, and does not cancel as q nears 1.
        slopes: Floats = q * ((1 - np.eye(self.classes)) @ q)
        return slopes

    def answers(self, logits: Floats, threshold: float | None = None) -> Integers:
        """The first highest class. NumPy's `argmax` is eight times slower along this axis."""
        ranks = np.arange(self.classes, 0, -1, dtype=np.min_scalar_type(self.classes))[:, None]
        first = ((logits == logits.max(axis=-2, keepdims=True)) * ranks).max(axis=-2)
        argmax: Integers = self.classes - first.astype(np.intp)
        return argmax

    def indicators(self, classes: Integers) -> Floats:
        one_hot: Floats = (classes == np.arange(self.classes)[:, None]).astype(np.float64)
        return one_hot

    def class_indices(self, labels: Floats) -> Integers:
        return labels.astype(np.intp)

    def leads(self, logits: Floats, labels: Floats) -> Floats:
        own = flat(logits).take(own_cells(self.class_indices(labels)), axis=-1)
        leads: Floats = own[..., None, :] - logits
        return leads

    def margins(self, logits: Floats, labels: Floats) -> Floats:
        leads = self.leads(logits, labels)
        leads[..., self.class_indices(labels), np.arange(len(labels))] = np.inf
        margins: Floats = leads.min(axis=-2)
        return margins

    def is_confidently_wrong(self, logits: Floats, labels: Floats) -> Flags:
        # A row within this of the highest has more than that share, which mostly settles it.
        is_behind = _is_most(self.leads(logits, labels).min(axis=-2) < math.log(WRONG_SHARE))
        if not is_behind.any():
            return is_behind
        surprises = Softmax(self.classes).losses(CROSS_ENTROPY, logits, labels)
        return _is_most(surprises > math.log(self.classes / WRONG_SHARE))

    def f1(self, answers: Integers, classes: Integers) -> Floats:
        """The mean over the classes that occur, as a label or as an answer."""
        cells = (answers + self.classes * np.arange(len(answers))[:, None]).ravel()
        answered, hits = (
            np.bincount(cells, counted, len(answers) * self.classes).reshape(-1, self.classes)
            for counted in (None, (answers == classes).ravel())
        )
        occurrences = answered + np.bincount(classes, minlength=self.classes)
        each = 2 * hits / np.maximum(occurrences, 1)
        f1: Floats = each.sum(axis=1) / np.count_nonzero(occurrences, axis=1)
        return f1

    def logits_for(self, log_weights: Floats) -> Floats:
        return self.centred(log_weights)

    def centred(self, parameters: Floats) -> Floats:
        """Adding one vector to every class changes nothing, so these sum to 0 over them."""
        total: Floats = parameters.sum(axis=0)
        return parameters - total / self.classes


def output_for(classes: tuple[str, ...] | None, smoothing: float = 0.0) -> Output:
    """A softmax where classes are named, and otherwise a sigmoid."""
    return Softmax(len(classes), smoothing) if classes else Sigmoid(2, smoothing)


def _is_most(by_row: Flags) -> Flags:
    holds: Flags = 2 * np.count_nonzero(by_row, axis=-1) > by_row.shape[-1]
    return holds
