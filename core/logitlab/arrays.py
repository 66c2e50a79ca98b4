"""Array types, and sums that cannot overflow."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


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
