"""Which explanation is true of a row of logits. The Loss page chooses its sentence by the name."""

from typing import Literal

import numpy as np

from logitlab.activations import Softmax
from logitlab.arrays import Floats, Integers
from logitlab.explain.situations import FLAT_SLOPE, MATCH, first_that_holds
from logitlab.losses import cross_entropy, mse

SoftmaxSituation = Literal[
    "undefined", "certain_and_wrong", "matches", "too_sure", "ahead", "stalled", "behind"
]


def softmax_situations(
    logits: Floats, targets: Floats, true_classes: Integers, temperature: float
) -> list[SoftmaxSituation]:
    """For each row, the first of these that holds."""
    q = Softmax.of(logits, temperature)
    errors = q.minus(targets)
    entropic, squared = (
        loss.of_softmax(logits, targets, temperature) for loss in (cross_entropy, mse)
    )
    true = np.arange(len(logits)), true_classes
    conditions: dict[SoftmaxSituation, object] = {
        "undefined": np.isnan(entropic.values),
        "certain_and_wrong": np.isinf(entropic.values) & np.isinf(logits).any(axis=-1),
        "matches": np.abs(errors).max(axis=-1) < MATCH,
        "too_sure": errors[true] > 0,
        "ahead": logits[true] == q.highest[:, 0],
        # The sigmoid's yardstick: MSE's gradient is under a tenth of cross-entropy's.
        "stalled": np.abs(squared.gradients[true]) < -2 * FLAT_SLOPE * entropic.gradients[true],
        "behind": np.full(len(logits), True),
    }
    return first_that_holds(conditions)
