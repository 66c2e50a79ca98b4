"""Gradient descent on the cross-entropy H(P, Q), by Q's logits."""

import math
from dataclasses import dataclass

import numpy as np

from logitlab.activations import softmax
from logitlab.arrays import Floats
from logitlab.information.distribution import Distribution, require_same_outcomes
from logitlab.messages import InputError

# How far each stretch of the path goes, in full steps. Path slows down, so they lengthen.
STRETCHES = np.concatenate([np.geomspace(0.02, 1, 100), np.geomspace(1, 600, 40)])
ARRIVED = 1e-3


@dataclass(frozen=True)
class Path:
    path: Floats
    """Q at the end of each stretch."""
    arrived: bool
    """Whether each probability ended within 0.1% of P's. One that P makes 0 never does."""


def descend(p: Distribution, q: Distribution) -> Path:
    """Each step subtracts a multiple of the gradient, q − p, from the logits."""
    require_same_outcomes(p, q)
    stuck = p.possible & ~q.possible
    if stuck.any():
        index = int(stuck.argmax())
        raise InputError(
            "infinite_logit",
            "Value {position} of Q is 0, so its logit is −∞ and no step can move it. "
            "Give it a small positive value.",
            position=index + 1,
        ).at("q", index)
    truth, estimate, logits = p.probabilities, q.probabilities, q.logs
    path, arrived = [], False
    for stretch in STRETCHES:
        steps = math.ceil(stretch)
        for _ in range(steps):
            # The curvature is at most the largest probability, so this rate cannot overshoot.
            rate = stretch / steps / max(truth.max(), estimate.max())
            logits = logits - rate * (estimate - truth)
            estimate = softmax(logits)
        path.append(estimate)
        arrived = bool((np.abs(estimate - truth) <= ARRIVED * truth).all())
        if arrived:
            break
    return Path(np.array(path), arrived)
