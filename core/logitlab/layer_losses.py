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


def own_cells(classes: Integers) -> Integers:
    """Where each row's own class is in `flat` logits."""
    return classes * len(classes) + np.arange(len(classes))


def flat(logits: Floats) -> Floats:
    """One index is several times quicker to look up than a class and a row."""
    return logits.reshape(*logits.shape[:-2], logits.shape[-2] * logits.shape[-1])


def leaders(logits: Floats) -> Integers:
    """Each row's first highest class. `argmax` is eight times slower along this axis."""
    count = logits.shape[-2]
    ranks = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))[:, None]
    first = ((logits == logits.max(axis=-2, keepdims=True)) * ranks).max(axis=-2)
    places: Integers = count - first.astype(np.intp)
    return places


def cross_entropy(logits: Floats, classes: Integers, smoothing: float) -> tuple[Floats, Floats]:
    """A row's own class is kept out of the sum, so that a tiny loss keeps its digits."""
    own = own_cells(classes)
    logits = np.ascontiguousarray(logits)
    gaps = logits - logits.max(axis=-2, keepdims=True)
    own_gap = flat(gaps).take(own, axis=-1)
    by_smoothing = smoothing * (own_gap - gaps.mean(axis=-2)) if smoothing else 0.0
    errors = np.exp(gaps, out=gaps)
    flat(errors).T[own] = 0
    others, own_ratio = errors.sum(axis=-2), np.exp(own_gap)
    total = others + own_ratio
    flat(errors).T[own] = (smoothing * total - others).T
    errors *= (1 / total)[..., None, :]
    if smoothing:
        errors -= smoothing / logits.shape[-2]
    return np.log1p(others + (own_ratio - 1)) - own_gap + by_smoothing, errors


def mse(logits: Floats, classes: Integers, smoothing: float) -> tuple[Floats, Floats]:
    truth = truth_of(classes, logits.shape[-2], smoothing)
    found = softmax_losses.mse(logits.mT, np.broadcast_to(truth, logits.mT.shape))
    return found.values, np.ascontiguousarray(found.gradients.mT)


def perceptron(logits: Floats, classes: Integers, _smoothing: float) -> tuple[Floats, Floats]:
    """A wrong row lowers the class that won, the first of equals, and raises its own."""
    each = np.arange(logits.shape[-2])[:, None]
    errors = 1.0 * (leaders(logits)[..., None, :] == each) - (classes == each)
    return logits.max(axis=-2) - flat(logits).take(own_cells(classes), axis=-1), errors


LAYER_LOSSES: dict[str, LayerLoss] = {
    "cross_entropy": cross_entropy,
    "mse": mse,
    "perceptron": perceptron,
}
