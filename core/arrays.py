"""Array types, and a mean that cannot overflow."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


def mean(values: Floats) -> float:
    """The mean, finite whenever every value is, even if their sum is not."""
    with np.errstate(over="ignore", invalid="ignore"):
        plain = float(values.mean())
        if np.isfinite(plain) or not np.isfinite(values).all():
            return plain
        largest = np.abs(values).max()
        return float((values / largest).mean() * largest)
