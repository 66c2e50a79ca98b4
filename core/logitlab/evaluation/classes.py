"""Judging a model of many classes."""

from collections.abc import Sequence
from dataclasses import dataclass

from logitlab import softmax_losses
from logitlab.activations import softmax
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.encoding import logits_of
from logitlab.data.table import Column
from logitlab.evaluation.assessment import Part, WrongRow, effects_of, rows_of, worst_of
from logitlab.evaluation.curves import Calibration, calibration
from logitlab.evaluation.metrics import (
    Confusion,
    Scores,
    against_the_rest,
    confusion_matrix,
    decide,
    score,
)
from logitlab.models.model import Model
from logitlab.results import Readable


@dataclass(frozen=True)
class MistakenRow(WrongRow):
    """Its probability is that of its true class."""

    prediction: int


@dataclass(frozen=True, repr=False)
class ClassAssessment(Readable):
    scores: Scores
    baseline_accuracy: float
    """Of always naming the commonest class."""
    confusion: Integers
    per_class: list[Confusion]
    """Each class against the rest."""
    calibration: Calibration
    """The answer's probability, against the share of answers that are right."""
    worst: list[MistakenRow]


def assess_classes(all_logits: Floats, all_labels: Floats, rows: Integers) -> ClassAssessment:
    logits, labels = all_logits[rows], all_labels[rows]
    truth = softmax_losses.one_hot(labels, logits.shape[1])
    losses = softmax_losses.cross_entropy(logits, truth).values
    probabilities, answers = softmax(logits), decide(logits, None)
    matrix = confusion_matrix(logits, labels)
    return ClassAssessment(
        score(logits, labels, None),
        int(matrix.sum(axis=1).max()) / len(rows),
        matrix,
        against_the_rest(matrix),
        calibration(probabilities.max(axis=1), answers == labels),
        [
            MistakenRow(
                int(rows[at]), labels[at], probabilities[at] @ truth[at], losses[at], answers[at]
            )
            for at in worst_of(losses)
        ],
    )


@dataclass(frozen=True)
class ClassEvaluation(ClassAssessment):
    part: Part
    features: list[str]
    effects: Floats


def evaluate_classes(
    model: Model, columns: Sequence[Column], all_labels: Floats, is_test: Flags, part: Part
) -> ClassEvaluation:
    """Labels are places in the model's classes."""
    features = model.encoding.encode(columns)
    part, rows = rows_of(part, is_test)
    found = assess_classes(logits_of(features, model.parameters), all_labels, rows)
    return ClassEvaluation(
        **vars(found), part=part, features=model.features, effects=effects_of(model, features)
    )
