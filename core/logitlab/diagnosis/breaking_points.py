"""Where the plain formulas break in each type, found by trying logits in turn."""

from functools import cache
from typing import Literal

import numpy as np

from logitlab.diagnosis.arithmetic import FloatType, Trace
from logitlab.diagnosis.formulas import naive_sigmoid

Break = Literal["rounds_to_one", "overflows"]

SCANNED = np.arange(80_001) / 100


@cache
def breaking_points(kind: FloatType) -> dict[Break, float]:
    """The least z, in steps of 0.01, at which σ(z) rounds to 1, and at which e^z overflows."""
    z = kind.cast(SCANNED)
    with np.errstate(all="ignore"):
        return {
            "rounds_to_one": float(SCANNED[np.argmax(naive_sigmoid(Trace(kind), z) == 1)]),
            "overflows": float(SCANNED[np.argmax(np.isinf(np.exp(z)))]),
        }
