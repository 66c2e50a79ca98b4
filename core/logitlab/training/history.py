"""The losses and scores along a run. Many steps are scored at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.results import GridByClass, ListByClass, Partial, Readable, Reals
from logitlab.training.conditions import Condition, conditions_at
from logitlab.training.objective import Objective, norms, steepest
from logitlab.training.run import Run
from logitlab.training.settings import State

# Steps are taken in blocks of about this many logits, so that the work stays in cache.
BLOCK_LOGITS = 8_192


@dataclass(frozen=True, repr=False)
class History(Readable):
    """One entry for each recorded step. NaN is undefined, as a test score is with no test rows."""

    step: Integers
    weights: GridByClass
    bias: ListByClass
    scaled_weights: GridByClass
    """In the units that the optimiser steps in."""
    scaled_bias: ListByClass
    train_loss: Reals
    """With class weights and the penalty."""
    test_loss: Partial
    """The plain mean loss."""
    gradient_norm: Reals
    """On all training rows, in scaled units."""
    train_accuracy: Floats
    test_accuracy: Partial
    train_f1: Partial
    test_f1: Partial
    condition: list[Condition]
    """The first that holds. `overshooting`: a step of sgd on all rows would raise the loss.
    `stalled`: confidently wrong, with under a tenth of the gradient that cross-entropy has at the
    same weights. `confidently_wrong`: most training rows give their own label a probability under
    0.1, or under 0.2 / K with K classes."""

    @classmethod
    # A typed loss may be infinite or undefined anywhere.
    @np.errstate(over="ignore", invalid="ignore")
    def of(cls, run: Run, states: Sequence[State], threshold: float) -> "History":
        problem, loss = run.problem, run.settings.loss
        scaled = np.reshape([state.parameters for state in states], (-1, *problem.train.shape))
        train, test = np.full((2, 3, len(states)), np.nan)
        gradient_norm = np.empty(len(states))
        condition: list[Condition] = []
        size = max(1, BLOCK_LOGITS // (problem.train.rows * problem.train.output.size))
        for block in (slice(start, start + size) for start in range(0, len(states), size)):
            parameters = scaled[block]
            logits = problem.train.logits(parameters)
            values: Any = [state.value for state in states[block]]
            if None in values:
                values = problem.train.value(loss, parameters, logits)
            known = [state.gradient for state in states[block] if state.gradient is not None]
            gradients = np.array(known)
            if len(known) < len(parameters):
                gradients = problem.train.gradient(loss, parameters, logits)
            train[:, block] = values, *_scores(problem.train, logits, threshold)
            gradient_norm[block] = norms(steepest(parameters, gradients, problem.train.corners))
            condition += conditions_at(run, parameters, logits, gradients)
            if problem.test:
                logits = problem.test.logits(parameters)
                values = problem.test.value(loss, parameters, logits)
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
    answers = part.output.answers(logits, threshold)
    right = np.count_nonzero(answers == part.class_indices, axis=-1)
    return right / part.rows, part.output.f1(answers, part.class_indices)
