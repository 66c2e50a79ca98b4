"""Judging a classifier of many classes by its logits."""

from dataclasses import dataclass

from logitlab.activations import softmax
from logitlab.arrays import Floats, Integers
from logitlab.losses import cross_entropy
from logitlab.metrics.assessment import WrongRow, worst_of
from logitlab.metrics.curves import Calibration, calibration
from logitlab.metrics.scores import Confusion, Scores, against_the_rest, confusion_matrix, score
from logitlab.outputs import Softmax
from logitlab.results import Readable


@dataclass(frozen=True)
class MistakenRow(WrongRow):
    """Its probability is that of its true class."""

    prediction: int


@dataclass(frozen=True, repr=False)
class ClassAssessment(Readable):
    scores: Scores
    """Precision, recall and F1 are means over the classes."""
    baseline_accuracy: float
    """Of always naming the commonest class."""
    confusion: Integers
    """Rows counted by [true class][answer]."""
    per_class: list[Confusion]
    """Each class against the rest."""
    calibration: Calibration
    """The answer's probability, against the share of answers that are right."""
    worst: list[MistakenRow]
    """The rows with the highest cross-entropy."""


def assess_classes(all_logits: Floats, all_labels: Floats, rows: Integers) -> ClassAssessment:
    logits, labels = all_logits[rows], all_labels[rows]
    output = Softmax(logits.shape[1])
    classes, answers = output.class_indices(labels), output.answers(logits.T)
    truth, probabilities = output.indicators(classes).T, softmax(logits)
    losses = cross_entropy.of_softmax(logits, truth).values
    matrix = confusion_matrix(answers, classes, output.classes)
    return ClassAssessment(
        score(output, logits, labels, None),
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
