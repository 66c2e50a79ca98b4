"""Array types, and sums that cannot overflow."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

# With inputs and parameters below this size, every square and logit stays finite.
MAX_VALUE = 1e100


def is_bounded(values: Floats) -> bool:
    """False for NaN too."""
    return bool(np.abs(values).max(initial=0) <= MAX_VALUE)


def shape_of(values: Floats) -> str:
    return " × ".join(map(str, values.shape)) or "()"


def mean(values: Floats) -> float:
    """The mean, finite whenever every value is, even if their sum is not."""
    with np.errstate(over="ignore", invalid="ignore"):
        plain = float(values.sum()) / values.size
        if math.isfinite(plain) or not np.isfinite(values).all():
            return plain
        largest = np.abs(values).max()
        return float((values / largest).mean() * largest)


def median(values: Floats) -> float:
    """Several times quicker than NumPy's, and it cannot overflow."""
    middle = len(values) // 2
    parted = np.partition(values, middle)
    below = parted[middle] if len(values) % 2 else parted[:middle].max()
    return float(below / 2 + parted[middle] / 2)


def shares(values: Floats) -> Floats:
    """Each size as a part of their total; NaN where that is 0 / 0 or ∞ / ∞."""
    sizes = np.abs(values)
    is_infinite = np.isinf(sizes)
    if is_infinite.any():
        return np.where(is_infinite, 1.0 if is_infinite.sum() == 1 else np.nan, 0.0)
    with np.errstate(invalid="ignore"):
        relative: Floats = sizes / sizes.max()
    return relative / float(relative.sum())


def times(weights: Floats, values: Floats) -> Floats:
    """Their product, in which 0 × ∞ is 0."""
    return weights * (values if np.isfinite(values).all() else np.where(weights == 0, 0.0, values))


def own_cells(classes: Integers) -> Integers:
    """Where each row's own class is in `flat` logits."""
    return classes * len(classes) + np.arange(len(classes))


def flat(logits: Floats) -> Floats:
    """From [class][row]. One index is several times quicker to look up than a class and a row."""
    return logits.reshape(*logits.shape[:-2], logits.shape[-2] * logits.shape[-1])
