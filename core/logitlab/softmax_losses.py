"""The losses of a softmax over the last axis, against rows of probabilities called the truth.

Cross-entropy is in nats, and gradients are by the logits. Nothing is clipped.
"""

import numpy as np

from logitlab.activations import Softmax, gaps_to
from logitlab.arrays import Flags, Floats, shape_of
from logitlab.losses import LossValues
from logitlab.messages import InputError

# Rows of probabilities that were once float32 pass.
SUM_TOLERANCE = 1e-6


def are_indices(logits: Floats, labels: Floats) -> bool:
    """Whether there is one label for each row. Otherwise there must be one for each logit."""
    if labels.shape == logits.shape:
        return False
    if labels.shape in (logits.shape[:-1], (*logits.shape[:-1], 1)):
        return True
    raise InputError(
        "shape_mismatch",
        "The logits have the shape {logits} but the labels {labels}. Give labels of the same "
        "shape, or one class index for each row.",
        logits=shape_of(logits),
        labels=shape_of(labels),
    ).at("labels")


def is_class(indices: Floats, classes: int) -> Flags:
    holds: Flags = (indices >= 0) & (indices < classes) & (indices == np.floor(indices))
    return holds


def is_distribution(rows: Floats, tolerance: float = SUM_TOLERANCE) -> Flags:
    with np.errstate(all="ignore"):
        holds: Flags = (rows >= 0).all(axis=-1) & (np.abs(rows.sum(axis=-1) - 1) <= tolerance)
    return holds


def one_hot(indices: Floats, classes: int) -> Floats:
    """A row of zeros for an index that is no class."""
    rows: Floats = (indices[..., None] == np.arange(classes)).astype(np.float64)
    return rows


def read_truth(logits: Floats, labels: Floats) -> Floats:
    """From class indices or rows of probabilities; anything else is refused."""
    classes = logits.shape[-1]
    if are_indices(logits, labels):
        indices = labels.reshape(logits.shape[:-1])
        truth, is_valid = one_hot(indices, classes), is_class(indices, classes)
        error = InputError(
            "index_out_of_range", "Give a class index from 0 to {last}.", last=classes - 1
        )
    else:
        truth, is_valid = labels, is_distribution(labels)
        error = InputError(
            "labels_not_distribution", "Give a row of probabilities that sum to 1, none below 0."
        )
    if not is_valid.all():
        raise error.at("labels", *np.argwhere(~is_valid)[0].tolist())
    return truth


def smoothed(truth: Floats, smoothing: float) -> Floats:
    """(1 − ε) p + ε / K."""
    classes: int = truth.shape[-1]
    return (1 - smoothing) * truth + smoothing / classes if smoothing else truth


def floors(truth: Floats) -> Floats:
    """Each row's entropy, below which no logits can bring its cross-entropy."""
    logarithms = np.log(truth, out=np.zeros_like(truth), where=truth > 0)
    entropies: Floats = 0.0 - (truth * logarithms).sum(axis=-1)
    return entropies


def perplexity(mean_cross_entropy: float) -> float:
    """The number of equally likely classes that would cost as much."""
    with np.errstate(over="ignore"):
        return float(np.exp(mean_cross_entropy))


def errors_of(q: Softmax, truth: Floats) -> Floats:
    """q − p. The leader's q may round to 1, so its error comes from what the others hold."""
    errors = q.probabilities - truth
    missing = 1 - np.take_along_axis(truth, q.leader, axis=-1)
    np.put_along_axis(errors, q.leader, missing - q.rest / (1 + q.rest), axis=-1)
    return errors


def cross_entropy(logits: Floats, truth: Floats, temperature: float = 1.0) -> LossValues:
    """−Σ p ln q for each row, and (q − p) / T, where q is the softmax of x / T.

    A masked class costs nothing where p is 0, and ∞ where it is not.
    """
    q = Softmax.of(logits, temperature)
    surprises = -gaps_to(logits, q.highest, temperature)
    np.put_along_axis(surprises, q.leader, 0.0, axis=-1)
    with np.errstate(over="ignore", invalid="ignore"):
        surprises += np.log1p(q.rest)
        terms = np.multiply(truth, surprises, out=np.zeros_like(surprises), where=truth != 0)
        return LossValues.of(np.asarray(terms.sum(axis=-1)), errors_of(q, truth) / temperature)


def mse(logits: Floats, truth: Floats, temperature: float = 1.0) -> LossValues:
    """Σ e² for each row, where e = q − p, and 2 q (e − Σ q e) / T.

    The factor q is why a true class that has been given no chance stalls.
    """
    q = Softmax.of(logits, temperature)
    errors = errors_of(q, truth)
    # Measured from the leader's error, e − Σ q e is the same, and does not cancel as q nears 1.
    gaps = errors - np.take_along_axis(errors, q.leader, axis=-1)
    gaps -= (q.probabilities * gaps).sum(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        gradients = 2 * q.probabilities * gaps / temperature
    return LossValues.of(np.asarray((errors**2).sum(axis=-1)), gradients)
