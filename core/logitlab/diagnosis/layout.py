"""Which axis of a caller's tensors has the classes, and how the labels line up with the logits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logitlab.losses.targets import is_distribution
from logitlab.messages import InputError

# Printouts round, and so does bfloat16, so their probabilities sum to 1 only roughly.
ROUGH_SUM = 0.01

Numbers = NDArray[Any]
Arranged = tuple[Numbers, Numbers, int | None]
"""Logits, labels, and the axis that had the classes if the arrays were not already such rows."""


def aligned(logits: Numbers, labels: Numbers) -> Arranged:
    """The labels in the shape of the logits or, for class indices, without its last axis."""
    if logits.shape == labels.shape and _has_classes_second(labels):
        return np.moveaxis(logits, 1, -1), np.moveaxis(labels, 1, -1), 1
    if _squeezed(logits.shape) == _squeezed(labels.shape):
        is_plain = logits.ndim <= 2 and logits.shape == labels.shape
        return logits, labels.reshape(logits.shape), None if is_plain else -1
    # The classes are on the last axis or, as PyTorch's losses have them, on the second.
    for axis in (-1, 1)[: logits.ndim]:
        moved = np.atleast_2d(np.moveaxis(logits, axis, -1))
        has_classes = logits.ndim > 1 or labels.ndim == 0
        if has_classes and _squeezed(moved.shape[:-1]) == _squeezed(labels.shape):
            is_plain = (logits.ndim, labels.ndim) == (2, 1)
            return moved, labels.reshape(moved.shape[:-1]), None if is_plain else axis
    raise InputError(
        "shape_mismatch",
        "The logits have shape {logits} and the labels {labels}. Give one label for each logit, "
        "or one class index for each row.",
        logits=_written(logits.shape),
        labels=_written(labels.shape),
    ).at("labels")


def _has_classes_second(labels: Numbers) -> bool:
    """As the one-hot masks of a segmentation have: they sum to 1 there, and not along the last."""
    if labels.ndim < 3 or labels.shape[1] < 2:
        return False
    wide = labels.astype(np.float64)
    second, last = (is_distribution(one, ROUGH_SUM).all() for one in (wide.swapaxes(1, -1), wide))
    return bool(second and not last)


def _squeezed(shape: tuple[int, ...]) -> list[int]:
    return [size for size in shape if size != 1]


def _written(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "1"
