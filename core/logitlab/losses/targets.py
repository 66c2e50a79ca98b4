"""What a softmax is compared with: a row of probabilities p, from labels of any form."""

import numpy as np

from logitlab.arrays import Flags, Floats, shape_of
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
