"""Scores of a classifier. A score that is undefined is None, never 0."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logitlab import layer_losses
from logitlab.activations import sigmoid
from logitlab.arrays import Flags, Floats, Integers, mean
from logitlab.data.split import is_positive
from logitlab.losses import cross_entropy, mse
from logitlab.results import Readable


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, predicted: Flags, actual: Flags) -> "Confusion":
        hits = int(np.count_nonzero(predicted & actual))
        alarms = int(np.count_nonzero(predicted)) - hits
        misses = int(np.count_nonzero(actual)) - hits
        return cls(hits, alarms, misses, len(actual) - hits - alarms - misses)

    @property
    def accuracy(self) -> float:
        right = self.true_positives + self.true_negatives
        return right / (right + self.false_positives + self.false_negatives)

    @property
    def precision(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def false_positive_rate(self) -> float | None:
        return _ratio(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def f1(self) -> float | None:
        doubled = 2 * self.true_positives
        return _ratio(doubled, doubled + self.false_positives + self.false_negatives)


@dataclass(frozen=True)
class Ranking:
    """For each distinct score, highest first, the rows that score at least that much."""

    scores: Floats
    true_positives: Integers
    false_positives: Integers

    @classmethod
    def of(cls, scores: Floats, actual: Flags) -> "Ranking":
        order = np.argsort(-scores)
        ranked = scores[order]
        last_of_tie = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
        hits = np.cumsum(actual[order], dtype=np.intp)[last_of_tie]
        return cls(ranked[last_of_tie], hits, last_of_tie + 1 - hits)


def roc_auc(scores: Floats, actual: Flags) -> float | None:
    """The share of pairs of a yes and a no that are ranked rightly. A tie counts half."""
    yes, no = np.sort(scores.compress(actual)), np.sort(scores.compress(~actual))
    below = not_above = np.searchsorted(no, yes)
    if len(no) and (no.take(below, mode="clip") == yes).any():
        not_above = np.searchsorted(no, yes, "right")
    return _ratio(int(np.sum([below, not_above], dtype=np.int64)), 2 * len(yes) * len(no))


@dataclass(frozen=True, repr=False)
class Scores(Readable):
    rows: int
    cross_entropy: float
    mse: float
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    roc_auc: float | None


def decide(logits: Floats, threshold: float | None) -> Integers:
    """Yes when the probability is at least the threshold; with none, the first highest logit."""
    if threshold is None:
        return layer_losses.leaders(logits.mT)
    if threshold == 0.5 and np.abs(logits).min(initial=1) > 1e-15:
        # The sigmoid rounds to ½ only next to 0, so elsewhere the sign tells.
        return (logits > 0).astype(np.intp)
    return (sigmoid(logits) >= threshold).astype(np.intp)


def confusion_matrix(logits: Floats, labels: Floats) -> Integers:
    """Counts of rows, by [true class][answer]."""
    classes = logits.shape[1]
    cells = labels.astype(np.intp) * classes + decide(logits, None)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def against_the_rest(matrix: Integers) -> list[Confusion]:
    """Each class in turn as yes."""
    hits = matrix.diagonal()
    alarms, misses = matrix.sum(axis=0) - hits, matrix.sum(axis=1) - hits
    counts = np.column_stack([hits, alarms, misses, matrix.sum() - hits - alarms - misses])
    return [Confusion(*row) for row in counts.tolist()]


def _macro(scores: Iterable[float | None]) -> float:
    """An undefined score counts as 0, or never naming a class would raise the mean precision."""
    return float(np.mean([one or 0 for one in scores]))


def _score_classes(logits: Floats, labels: Floats) -> Scores:
    matrix = confusion_matrix(logits, labels)
    # As in scikit-learn, the means are over the classes that are a label or an answer.
    each = [one for one in against_the_rest(matrix) if one.f1 is not None]
    with np.errstate(over="ignore"):
        losses, errors = layer_losses.cross_entropy(logits.T, labels.astype(np.intp), 0.0)
    return Scores(
        len(labels),
        mean(losses),
        mean(np.einsum("kn,kn->n", errors, errors)),
        int(matrix.trace()) / len(labels),
        _macro(one.precision for one in each),
        _macro(one.recall for one in each),
        _macro(one.f1 for one in each),
        None,
    )


def score(logits: Floats, labels: Floats, threshold: float | None) -> Scores:
    """With no threshold, logits are [row][class] and labels are class indices."""
    if threshold is None:
        return _score_classes(logits, labels)
    actual = is_positive(labels)
    confusion = Confusion.of(decide(logits, threshold) == 1, actual)
    return Scores(
        len(labels),
        mean(cross_entropy(logits, labels)),
        mean(mse(logits, labels)),
        confusion.accuracy,
        confusion.precision,
        confusion.recall,
        confusion.f1,
        # Logits still rank rows whose probabilities have rounded to 0 or 1.
        roc_auc(logits, actual),
    )
