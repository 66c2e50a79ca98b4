"""Judging a classifier of yes and no by its logits."""

from dataclasses import dataclass, replace

import numpy as np

from logitlab.activations import logit, sigmoid
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.split import is_positive
from logitlab.losses import cross_entropy
from logitlab.metrics import curves
from logitlab.metrics.curves import Calibration, Curves, Histogram
from logitlab.metrics.scores import Confusion, Scores, roc_auc, score
from logitlab.outputs import Sigmoid
from logitlab.results import Readable, Real

MAX_CURVE_POINTS = 2_000
SWEEP = np.arange(1001) / 1000
WORST_ROWS = 10


@dataclass(frozen=True)
class Operating(Confusion):
    """What the classifier does at one threshold."""

    threshold: float
    logit: float


@dataclass(frozen=True)
class WrongRow:
    index: int
    label: float
    probability: float
    cross_entropy: Real


@dataclass(frozen=True, repr=False)
class Assessment(Readable):
    scores: Scores
    baseline_accuracy: float
    """Of always saying no."""
    at_threshold: Operating
    sweep: list[Operating]
    """At thresholds 0, 0.001, … 1."""
    curves: Curves
    histogram: Histogram
    calibration: Calibration
    worst: list[WrongRow]
    """The rows with the highest cross-entropy."""


def assess(
    all_logits: Floats,
    all_labels: Floats,
    rows: Integers,
    threshold: float,
    given: Floats | None = None,
) -> Assessment:
    """Probabilities that were `given` decide and rank: σ(logit(p)) can fall just short of p."""
    logits, labels = all_logits[rows], all_labels[rows]
    probabilities = sigmoid(logits) if given is None else given[rows]
    ranked, actual = logits if given is None else probabilities, is_positive(labels)
    losses = cross_entropy.values(logits, labels)
    at_threshold, *sweep = _operating(probabilities, actual, np.append(threshold, SWEEP))
    scores = score(Sigmoid(), logits, labels, threshold)
    if given is not None:
        decided = {n: getattr(at_threshold, n) for n in ("accuracy", "precision", "recall", "f1")}
        scores = replace(scores, **decided, roc_auc=roc_auc(ranked, actual))
    return Assessment(
        scores,
        float(np.mean(~actual)),
        at_threshold,
        sweep,
        curves.curves(ranked, actual, MAX_CURVE_POINTS),
        curves.histogram(logits, actual),
        curves.calibration(probabilities, actual),
        [
            WrongRow(int(rows[at]), labels[at], probabilities[at], losses[at])
            for at in worst_of(losses)
        ],
    )


def _operating(probabilities: Floats, actual: Flags, thresholds: Floats) -> list[Operating]:
    found = curves.confusions(probabilities, actual, thresholds)
    return [
        Operating(**vars(confusion), threshold=threshold, logit=cut)
        for confusion, threshold, cut in zip(
            found, thresholds.tolist(), logit(thresholds).tolist(), strict=True
        )
    ]


def worst_of(losses: Floats) -> Integers:
    return np.argsort(-losses, kind="stable")[:WORST_ROWS]
