"""The losses and scores along a run. Many steps are scored at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.split import is_positive
from logitlab.evaluation.metrics import decide
from logitlab.losses import LOSSES, Loss
from logitlab.results import Readable
from logitlab.training.conditions import Condition, conditions_at
from logitlab.training.objective import Objective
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
        scaled = np.reshape([state.parameters for state in states], (-1, len(problem.features) + 1))
        train, test = np.full((2, 3, len(states)), np.nan)
        gradient_norm = np.empty(len(states))
        condition: list[Condition] = []
        size = max(1, BLOCK_LOGITS // problem.train.rows)
        for block in (slice(start, start + size) for start in range(0, len(states), size)):
            parameters = scaled[block]
            logits = problem.train.logits(parameters)
            train[:, block] = _scores(problem.train, loss, parameters, logits, threshold)
            gradients = problem.train.gradient(loss, parameters, logits)
            gradient_norm[block] = np.hypot.reduce(gradients, axis=-1)
            condition += conditions_at(problem.train, recipe, parameters, logits, gradients)
            if problem.test:
                logits = problem.test.logits(parameters)
                test[:, block] = _scores(problem.test, loss, parameters, logits, threshold)
        original = problem.scaling.to_original(scaled)
        return cls(
            step=np.array([state.step for state in states], np.intp),
            weights=original[:, :-1],
            bias=original[:, -1],
            scaled_weights=scaled[:, :-1],
            scaled_bias=scaled[:, -1],
            train_loss=train[0],
            test_loss=test[0],
            gradient_norm=gradient_norm,
            train_accuracy=train[1],
            test_accuracy=test[1],
            train_f1=train[2],
            test_f1=test[2],
            condition=condition,
        )


def _scores(
    part: Objective, loss: Loss, parameters: Floats, logits: Floats, threshold: float
) -> tuple[Floats, Floats, Floats]:
    """The loss, the accuracy and the F1 for each row of `parameters`."""
    answers, actual = decide(logits, threshold), is_positive(part.labels)
    hits = np.count_nonzero(answers & actual, axis=-1)
    errors = np.count_nonzero(answers != actual, axis=-1)
    with np.errstate(invalid="ignore"):
        f1 = 2 * hits / (2 * hits + errors)
    return part.values(loss, parameters, logits), (part.rows - errors) / part.rows, f1
