"""What limits the size of a step, measured on the inputs before any is taken."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats
from logitlab.outputs import Output
from logitlab.randomness import Stream, generator

# Enough to come within about a tenth of the largest eigenvalue, which is all that a rate needs.
POWER_ITERATIONS = 10


@dataclass(frozen=True)
class Conditioning:
    curvature: float
    """Of cross-entropy, in its steepest direction and where it bends most: at zero."""
    variances: Floats
    """For each parameter, the variance of one row's gradient there."""

    @classmethod
    def of(cls, columns: Floats, row_weights: Floats, l2: float, output: Output) -> "Conditioning":
        shares = row_weights / len(row_weights)
        direction = generator(0, Stream.SAMPLE).normal(size=len(columns))
        for _ in range(POWER_ITERATIONS):
            # Dividing by the largest first keeps the squares of huge inputs in range.
            direction /= np.abs(direction).max()
            direction /= np.linalg.norm(direction)
            logits = direction @ columns
            direction = columns @ (shares * logits)
        squares = np.einsum("ij,ij,j->i", columns, columns, shares * row_weights)
        # At zero every class has the same probability, and so the same variance.
        variances = np.tile(squares * (output.classes - 1) / output.classes**2, (*output.shape, 1))
        return cls(output.max_curvature * float(logits * logits @ shares) + l2, variances)
