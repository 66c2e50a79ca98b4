"""A probability distribution whose logarithms are exact at both extremes."""

import math
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.messages import InputError

SUM_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Distribution:
    weights: Floats
    """As given, before rescaling."""
    probabilities: Floats
    logs: Floats
    """Natural. Finite for every positive weight, even one whose probability underflows."""

    @property
    def possible(self) -> Flags:
        return self.weights > 0

    def __len__(self) -> int:
        return len(self.weights)


def distribution(weights: Floats, *, normalize: bool, name: str = "p") -> Distribution:
    """`name` is the field that a refusal points to."""
    if (weights < 0).any():
        index = int(np.argmax(weights < 0))
        raise InputError(
            "negative",
            "Value {position} of {name} is negative. Probabilities and counts must be 0 or more.",
            position=index + 1,
            name=name.upper(),
        ).at(name, index)
    if not weights.any():
        raise InputError(
            "all_zero", "Every value of {name} is 0. Make at least one positive.", name=name.upper()
        ).at(name)
    top = int(weights.argmax())
    # Scaling by a power of two is exact, and keeps the sum from overflowing.
    exponent = math.frexp(weights[top])[1]
    scaled = np.ldexp(weights, -exponent)
    rest = float(np.delete(scaled, top).sum())
    total = scaled[top] + rest
    with np.errstate(over="ignore", divide="ignore"):
        given_total = float(np.ldexp(total, exponent))
        probabilities = scaled / total
        tiny_logs = np.log(weights) - (math.log(total) + exponent * math.log(2))
        logs = np.where(probabilities > 1e-300, np.log(probabilities), tiny_logs)
    if not normalize and abs(given_total - 1) > SUM_TOLERANCE * (1 + 1e-9):
        raise InputError(
            "not_normalized",
            "{name} sums to {total}, not 1. Mend it, or set normalize to true if these are counts.",
            name=name.upper(),
            total=f"{given_total:.10g}",
        ).at(name)
    if probabilities[top] > 0.5:
        logs[top] = math.log1p(-rest / total)
    return Distribution(weights, probabilities, logs)


def require_same_outcomes(p: Distribution, q: Distribution) -> None:
    if len(p) != len(q):
        raise InputError(
            "length_mismatch",
            "P has {p} values but Q has {q}. Give both the same outcomes.",
            p=len(p),
            q=len(q),
        ).at("q")
