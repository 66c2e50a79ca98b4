"""Judging a model on the test or training rows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import Flags, Floats
from logitlab.data.encoding import logits_of
from logitlab.data.split import is_positive
from logitlab.data.table import Column
from logitlab.metrics.assessment import Assessment, assess
from logitlab.metrics.classes import ClassAssessment, assess_classes
from logitlab.metrics.curves import best_f1_threshold
from logitlab.model.model import Model

Part = Literal["test", "train", "all"]


@dataclass(frozen=True)
class OfModel:
    part: Part
    features: list[str]
    effects: Floats
    """Each weight times its feature's standard deviation."""


@dataclass(frozen=True)
class Evaluation(OfModel, Assessment):
    best_f1_threshold: float
    """Chosen on the training rows only."""


@dataclass(frozen=True)
class ClassEvaluation(OfModel, ClassAssessment):
    pass


def evaluate(
    model: Model, columns: Sequence[Column], labels: Floats, is_test: Flags, part: Part
) -> Evaluation | ClassEvaluation:
    """With no test rows, the training rows stand in for them."""
    part = "train" if part == "test" and not is_test.any() else part
    rows = np.flatnonzero({"test": is_test, "train": ~is_test, "all": is_test | True}[part])
    features = model.encoding.encode(columns)
    logits = logits_of(features, model.parameters)
    with np.errstate(over="ignore", invalid="ignore"):
        effects = np.array([feature.std() for feature in features]) * model.weights
    own = vars(OfModel(part, model.features, effects))
    if model.threshold is None:
        return ClassEvaluation(**vars(assess_classes(logits, labels, rows)), **own)
    best = best_f1_threshold(sigmoid(logits[~is_test]), is_positive(labels[~is_test]))
    found = assess(logits, labels, rows, model.threshold)
    return Evaluation(**vars(found), **own, best_f1_threshold=best)
