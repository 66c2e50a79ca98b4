"""The losses and scores along a run. Many steps are scored at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.split import is_positive
from logitlab.evaluation.metrics import decide
from logitlab.layer_losses import leaders
from logitlab.losses import LOSSES
from logitlab.results import Readable
from logitlab.training.conditions import Condition, conditions_at
from logitlab.training.layer import Layer
from logitlab.training.objective import Objective, sizes
from logitlab.training.problem import Problem
from logitlab.training.recipe import Recipe, State

# Steps are taken in blocks of about this many logits, so that the work stays in cache.
BLOCK_LOGITS = 8_192


@dataclass(frozen=True, repr=False)
class History(Readable):
    """One entry for each recorded step. NaN is undefined, as a test score is with no test rows."""

    step: Integers
    weights: Floats
    bias: Floats
    scaled_weights: Floats
    scaled_bias: Floats
    """In the units that the optimiser steps in."""
    train_loss: Floats
    """With class weights and the penalty."""
    test_loss: Floats
    gradient_norm: Floats
    train_accuracy: Floats
    test_accuracy: Floats
    train_f1: Floats
    test_f1: Floats
    condition: list[Condition]

    @classmethod
    def of(
        cls, problem: Problem, recipe: Recipe, states: Sequence[State], threshold: float
    ) -> "History":
        loss = LOSSES[recipe.loss]
        scaled = np.reshape([state.parameters for state in states], (-1, *problem.train.shape))
        train, test = np.full((2, 3, len(states)), np.nan)
        gradient_norm = np.empty(len(states))
        condition: list[Condition] = []
        size = max(1, BLOCK_LOGITS // (problem.train.rows * recipe.outputs))
        for block in (slice(start, start + size) for start in range(0, len(states), size)):
            parameters = scaled[block]
            logits = problem.train.logits(parameters)
            if all(known := [state.measured or () for state in states[block]]):
                values, gradients = map(np.array, zip(*known, strict=True))
            else:
                losses, errors = problem.train.by_row(loss, logits)
                values = problem.train.values_from(losses, parameters)
                gradients = problem.train.gradient_from(errors, parameters)
            train[:, block] = values, *_scores(problem.train, logits, threshold)
            gradient_norm[block] = sizes(gradients)
            condition += conditions_at(problem.train, recipe, parameters, logits, gradients)
            if problem.test:
                logits = problem.test.logits(parameters)
                values = problem.test.values(loss, parameters, logits)
                test[:, block] = values, *_scores(problem.test, logits, threshold)
        original = problem.scaling.to_original(scaled)
        return cls(
            step=np.array([state.step for state in states], np.intp),
            weights=original[..., :-1],
            bias=original[..., -1],
            scaled_weights=scaled[..., :-1],
            scaled_bias=scaled[..., -1],
            train_loss=train[0],
            test_loss=test[0],
            gradient_norm=gradient_norm,
            train_accuracy=train[1],
            test_accuracy=test[1],
            train_f1=train[2],
            test_f1=test[2],
            condition=condition,
        )


def _scores(part: Objective, logits: Floats, threshold: float) -> tuple[Floats, Floats]:
    """The accuracy and the F1 at each of the steps that `logits` are from."""
    if isinstance(part, Layer):
        return _class_scores(part, leaders(logits))
    answers, actual = decide(logits, threshold) == 1, is_positive(part.labels)
    hits = np.count_nonzero(answers & actual, axis=-1)
    errors = np.count_nonzero(answers != actual, axis=-1)
    with np.errstate(invalid="ignore"):
        f1 = 2 * hits / (2 * hits + errors)
    return (part.rows - errors) / part.rows, f1


def _class_scores(part: Layer, answers: Integers) -> tuple[Floats, Floats]:
    """F1 is the mean over the classes that occur, as a label or as an answer."""
    cells = answers + part.classes * np.arange(len(answers))[:, None]
    answered, hits = (
        np.bincount(cells.ravel(), counted, len(answers) * part.classes).reshape(-1, part.classes)
        for counted in (None, (answers == part.class_indices).ravel())
    )
    occurrences = answered + part.counts
    f1 = (2 * hits / np.maximum(occurrences, 1)).sum(axis=1) / np.count_nonzero(occurrences, axis=1)
    return hits.sum(axis=1) / part.rows, f1
