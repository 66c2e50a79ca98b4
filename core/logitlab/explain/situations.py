"""Which explanation is true of a neuron. The calculators choose their sentences by these names."""

import math
from typing import Literal, TypeVar

import numpy as np

from logitlab.activations import SATURATION, sigmoid_derivative
from logitlab.arrays import Floats
from logitlab.losses import cross_entropy

# An output this near its label matches it.
MATCH = 0.01
# Below this σ′, MSE's gradient is under a tenth of cross-entropy's.
FLAT_SLOPE = 0.05
STEP_LIKE_WEIGHT = 8

Region = Literal["certain", "beyond_floats", "saturated", "even", "yes", "no"]
Shape = Literal["level", "step", "gradual"]
Situation = Literal[
    "no_input",
    "certain_and_wrong",
    "matches",
    "steep",
    "beyond_floats",
    "confidently_wrong",
    "too_sure",
    "nearly_right",
]


Name = TypeVar("Name")


def first_that_holds(conditions: dict[Name, object]) -> list[Name]:
    """For each example, given each name's flags for all of them."""
    names = list(conditions)
    return [names[first] for first in np.array(list(conditions.values())).argmax(axis=0)]


def region_of(logit: float) -> Region:
    """Where on the sigmoid a logit lies."""
    if math.isinf(logit):
        return "certain"
    if abs(logit) > SATURATION:
        return "saturated" if sigmoid_derivative(np.array(logit)) else "beyond_floats"
    if logit == 0:
        return "even"
    return "yes" if logit > 0 else "no"


def shape_of(weight: float) -> Shape:
    """How σ(wx + b) looks against x."""
    if weight == 0:
        return "level"
    return "step" if abs(weight) >= STEP_LIKE_WEIGHT else "gradual"


def push_ratios(logits: Floats) -> Floats:
    """Cross-entropy's gradient over MSE's, which is 1 / 2σ′ whatever the label."""
    with np.errstate(divide="ignore", over="ignore"):
        return 0.5 / sigmoid_derivative(logits)


def situations(logits: Floats, labels: Floats, inputs: Floats) -> list[Situation]:
    """For each example, the first of these that holds."""
    errors = cross_entropy.gradients(logits, labels)
    side = np.sign(logits)
    conditions: dict[Situation, object] = {
        "no_input": inputs == 0,
        "certain_and_wrong": np.isinf(cross_entropy.values(logits, labels)),
        "matches": np.abs(errors) < MATCH,
        "steep": sigmoid_derivative(logits) >= FLAT_SLOPE,
        "beyond_floats": np.isinf(push_ratios(logits)),
        "confidently_wrong": side * (labels - 0.5) < 0,
        "too_sure": side * errors > 0,
        "nearly_right": np.full(logits.shape, True),
    }
    return first_that_holds(conditions)


def worst_rows(logits: Floats, labels: Floats) -> list[int]:
    """The rows with the largest cross-entropy; none if no row has a gradient.

    The gradient cannot rank them: it rounds to ±1 for every logit that is wrong by more than 37.
    """
    if not cross_entropy.gradients(logits, labels).any():
        return []
    values = cross_entropy.values(logits, labels)
    return [int(row) for row in np.flatnonzero(values == values.max())]
