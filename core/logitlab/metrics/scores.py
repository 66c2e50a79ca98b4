"""Scores of a classifier. A score that is undefined is None, never 0."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Flags, Floats, Integers, mean
from logitlab.losses import CROSS_ENTROPY
from logitlab.outputs import Output
from logitlab.results import Readable, Real

RATES = ("precision", "recall", "f1")


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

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
    """Unweighted and without the penalty. None means undefined."""

    rows: int
    cross_entropy: Real
    mse: float
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    roc_auc: float | None


def confusion_matrix(answers: Integers, actual: Integers, classes: int) -> Integers:
    """Counts of rows, by [true class][answer]."""
    return np.bincount(actual * classes + answers, minlength=classes**2).reshape(classes, classes)


def against_the_rest(matrix: Integers) -> list[Confusion]:
    """Each class in turn as yes."""
    hits = matrix.diagonal()
    alarms, misses = matrix.sum(axis=0) - hits, matrix.sum(axis=1) - hits
    counts = np.column_stack([hits, alarms, misses, matrix.sum() - hits - alarms - misses])
    return [Confusion(*row) for row in counts.tolist()]


def _macro(scores: Iterable[float | None]) -> float:
    """An undefined score counts as 0, or never naming a class would raise the mean precision."""
    return float(np.mean([one or 0 for one in scores]))


def score(output: Output, logits: Floats, labels: Floats, threshold: float | None) -> Scores:
    """A softmax's logits are [row][class] here, as callers have them."""
    answers, actual = output.answers(logits.T, threshold), output.class_indices(labels)
    matrix = confusion_matrix(answers, actual, output.classes)
    with np.errstate(over="ignore"):
        losses, misses = output.by_row(CROSS_ENTROPY, logits.T, labels)
    each, area = against_the_rest(matrix), None
    if output.shape:
        # As in scikit-learn, the means are over the classes that are a label or an answer.
        each = [one for one in each if one.f1 is not None]
        rates = [_macro(getattr(one, name) for one in each) for name in RATES]
    else:
        # Logits still rank rows whose probabilities have rounded to 0 or 1.
        rates, area = [getattr(each[1], name) for name in RATES], roc_auc(logits, actual == 1)
    return Scores(
        rows=len(labels),
        cross_entropy=mean(losses),
        mse=output.size * mean(misses**2),
        accuracy=int(matrix.trace()) / len(labels),
        **dict(zip(RATES, rates, strict=True)),
        roc_auc=area,
    )
