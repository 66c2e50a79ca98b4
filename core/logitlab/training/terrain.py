"""What limits the size of a step, measured on the inputs before any is taken."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.randomness import Stream, generator

# σ′ is at most this, and so is a label's variance.
STEEPEST_SLOPE = 0.25
# Enough to come within about a tenth of the largest eigenvalue, which is all that a rate needs.
POWER_ITERATIONS = 10


@dataclass(frozen=True)
class Terrain:
    curvature: float
    """Of cross-entropy, in its steepest direction and where it bends most: at zero."""
    noise: Floats
    """For each parameter, the variance of one row's gradient there."""

    @classmethod
    def of(cls, columns: Floats, row_weights: Floats, l2: float, classes: int = 1) -> "Terrain":
        shares = STEEPEST_SLOPE * row_weights / len(row_weights)
        direction = generator(0, Stream.SAMPLE).normal(size=len(columns))
        for _ in range(POWER_ITERATIONS):
            # Dividing by the largest first keeps the squares of huge inputs in range.
            direction /= np.abs(direction).max()
            direction /= np.linalg.norm(direction)
            logits = direction @ columns
            direction = columns @ (shares * logits)
        noise = np.einsum("ij,ij,j->i", columns, columns, shares * row_weights)
        curvature = float(logits * logits @ shares)
        if classes == 1:
            return cls(curvature + l2, noise)
        # A softmax bends most where two classes share the lead, and then twice as much.
        variance = (classes - 1) / classes**2
        return cls(2 * curvature + l2, np.tile(noise * variance / STEEPEST_SLOPE, (classes, 1)))
