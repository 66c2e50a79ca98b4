"""Everything that judges a classifier: first from its logits alone, then with its model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logitlab.activations import logit, sigmoid
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.encoding import logits_of
from logitlab.data.split import is_positive
from logitlab.data.table import Column
from logitlab.evaluation import curves
from logitlab.evaluation.curves import Calibration, Curves, Histogram
from logitlab.evaluation.metrics import Confusion, Scores, roc_auc, score
from logitlab.losses import cross_entropy
from logitlab.models.model import Model
from logitlab.results import Readable

MOST_CURVE_POINTS = 2_000
SWEEP = np.arange(1001) / 1000
WORST_ROWS = 10

Part = Literal["test", "train", "all"]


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
    cross_entropy: float


@dataclass(frozen=True, repr=False)
class Assessment(Readable):
    scores: Scores
    baseline_accuracy: float
    """Of always saying no."""
    at_threshold: Operating
    sweep: list[Operating]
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
    losses = cross_entropy(logits, labels)
    at_threshold, *sweep = _operating(probabilities, actual, np.append(threshold, SWEEP))
    scores = score(logits, labels, threshold)
    if given is not None:
        decided = {n: getattr(at_threshold, n) for n in ("accuracy", "precision", "recall", "f1")}
        scores = replace(scores, **decided, roc_auc=roc_auc(ranked, actual))
    return Assessment(
        scores,
        float(np.mean(~actual)),
        at_threshold,
        sweep,
        curves.curves(ranked, actual, MOST_CURVE_POINTS),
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


@dataclass(frozen=True)
class Evaluation(Assessment):
    part: Part
    best_f1_threshold: float
    """Chosen on the training rows only."""
    features: list[str]
    effects: Floats
    """Each weight times its feature's standard deviation."""


def rows_of(part: Part, is_test: Flags) -> tuple[Part, Integers]:
    """With no test rows, the training rows stand in for them."""
    part = "train" if part == "test" and not is_test.any() else part
    return part, np.flatnonzero({"test": is_test, "train": ~is_test, "all": is_test | True}[part])


def effects_of(model: Model, features: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        effects: Floats = np.array([feature.std() for feature in features]) * model.weights
    return effects


def worst_of(losses: Floats) -> Integers:
    return np.argsort(-losses, kind="stable")[:WORST_ROWS]


def evaluate(
    model: Model, columns: Sequence[Column], labels: Floats, is_test: Flags, part: Part
) -> Evaluation:
    assert model.threshold is not None
    features = model.encoding.encode(columns)
    logits = logits_of(features, model.parameters)
    part, rows = rows_of(part, is_test)
    best = curves.best_f1_threshold(sigmoid(logits[~is_test]), is_positive(labels[~is_test]))
    return Evaluation(
        **vars(assess(logits, labels, rows, model.threshold)),
        part=part,
        best_f1_threshold=best,
        features=model.features,
        effects=effects_of(model, features),
    )
