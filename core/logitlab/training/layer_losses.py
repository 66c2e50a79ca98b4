"""The losses of a softmax layer, laid out for training: logits are [class][row].

Sums over the classes then run along whole rows of memory, which is several times quicker than
`softmax_losses` is on [row][class]. Each gives every row's loss, and its gradients by the logits.
"""

from collections.abc import Callable

import numpy as np

from logitlab import softmax_losses
from logitlab.arrays import Floats, Integers

LayerLoss = Callable[[Floats, Integers, float], tuple[Floats, Floats]]
"""Takes the logits, each row's class and the label smoothing."""


def truth_of(classes: Integers, count: int, smoothing: float) -> Floats:
    """[row][class]."""
    return softmax_losses.smoothed(np.eye(count)[classes], smoothing)


def cross_entropy(logits: Floats, classes: Integers, smoothing: float) -> tuple[Floats, Floats]:
    """A row's own class is kept out of the sum, so that a tiny loss keeps its digits."""
    own = ..., classes, np.arange(len(classes))
    gaps = logits - logits.max(axis=-2, keepdims=True)
    own_gap = gaps[own]
    by_smoothing = smoothing * (own_gap - gaps.mean(axis=-2)) if smoothing else 0.0
    errors = np.exp(gaps, out=gaps)
    errors[own] = 0
    others, own_ratio = errors.sum(axis=-2), np.exp(own_gap)
    total = others + own_ratio
    errors[own] = smoothing * total - others
    errors /= total[..., None, :]
    if smoothing:
        errors -= smoothing / logits.shape[-2]
    return np.log1p(others + (own_ratio - 1)) - own_gap + by_smoothing, errors


def mse(logits: Floats, classes: Integers, smoothing: float) -> tuple[Floats, Floats]:
    truth = truth_of(classes, logits.shape[-2], smoothing)
    found = softmax_losses.mse(logits.mT, np.broadcast_to(truth, logits.mT.shape))
    return found.values, np.ascontiguousarray(found.gradients.mT)


def perceptron(logits: Floats, classes: Integers, _smoothing: float) -> tuple[Floats, Floats]:
    """A wrong row lowers the class that won, the first of equals, and raises its own."""
    own = ..., classes, np.arange(len(classes))
    errors = (logits.argmax(axis=-2, keepdims=True) == np.arange(logits.shape[-2])[:, None]) * 1.0
    errors[own] -= 1
    return logits.max(axis=-2) - logits[own], errors


LAYER_LOSSES: dict[str, LayerLoss] = {
    "cross_entropy": cross_entropy,
    "mse": mse,
    "perceptron": perceptron,
}
