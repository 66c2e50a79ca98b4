"""Curves and tables for judging a classifier."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Flags, Floats, Integers
from logitlab.metrics.scores import Confusion, Ranking
from logitlab.results import Partial

HISTOGRAM_BINS = 40
CALIBRATION_BINS = 10
MIN_HISTOGRAM_REACH = 4.0
MAX_HISTOGRAM_REACH = 20.0


def best_f1_threshold(probabilities: Floats, actual: Flags) -> float:
    """Halfway to the next row below, so that rounding cannot change any row's answer."""
    if not actual.any():
        return 0.5
    ranking = Ranking.of(probabilities, actual)
    hits, scores = ranking.true_positives, np.append(ranking.scores, 0.0)
    best = int(np.argmax(hits / (hits + ranking.false_positives + hits[-1])))
    middle = float(scores[best] + scores[best + 1]) / 2
    return middle if middle > scores[best + 1] else float(scores[best])


def confusions(probabilities: Floats, actual: Flags, thresholds: Floats) -> list[Confusion]:
    yes, no = np.sort(probabilities[actual]), np.sort(probabilities[~actual])
    below = (np.searchsorted(side, thresholds).tolist() for side in (yes, no))
    return [
        Confusion(len(yes) - misses, len(no) - rejections, misses, rejections)
        for misses, rejections in zip(*below, strict=True)
    ]


@dataclass(frozen=True)
class Curves:
    """One point for each distinct logit, highest first. NaN where a class is absent."""

    false_positive_rate: Partial
    recall: Partial
    precision: Floats
    average_precision: float


def curves(logits: Floats, actual: Flags, most_points: int) -> Curves:
    ranking = Ranking.of(logits, actual)
    hits, alarms = ranking.true_positives, ranking.false_positives
    with np.errstate(invalid="ignore"):
        rate, recall, precision = alarms / alarms[-1], hits / hits[-1], hits / (hits + alarms)
    shown = np.arange(len(hits))
    if len(hits) > most_points:
        # Even steps along the ROC curve keep detail where a rare class makes it steep.
        length = np.nan_to_num(rate) + np.nan_to_num(recall)
        shown = np.unique(np.searchsorted(length, np.linspace(0, length[-1], most_points)))
    average = float(np.diff(recall, prepend=0) @ precision)
    return Curves(rate[shown], recall[shown], precision[shown], average)


@dataclass(frozen=True)
class Histogram:
    """The end bins also take all that lies beyond them."""

    edges: Floats
    """Logits."""
    negative: Integers
    positive: Integers


def histogram(logits: Floats, actual: Flags) -> Histogram:
    usual = np.quantile(np.nan_to_num(np.abs(logits), posinf=0), 0.98, method="higher")
    reach = np.clip(np.ceil(usual), MIN_HISTOGRAM_REACH, MAX_HISTOGRAM_REACH)
    edges, inside = np.linspace(-reach, reach, HISTOGRAM_BINS + 1), np.clip(logits, -reach, reach)
    return Histogram(edges, *(np.histogram(inside[side], edges)[0] for side in (~actual, actual)))


@dataclass(frozen=True)
class Calibration:
    """For each tenth of probability that has rows."""

    predicted: Floats
    observed: Floats
    rows: Integers


def calibration(probabilities: Floats, actual: Flags) -> Calibration:
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], probabilities)
    rows = np.bincount(bins)
    used = rows > 0
    predicted, observed = (
        np.bincount(bins, values)[used] / rows[used] for values in (probabilities, actual)
    )
    return Calibration(predicted, observed, rows[used])
