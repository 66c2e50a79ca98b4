"""Arithmetic in a chosen float type, which keeps each operation and what went wrong in it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Flags, Floats
from logitlab.diagnosis import bfloat16

TypeName = Literal["float16", "bfloat16", "float32", "float64"]
Verdict = Literal["nan", "infinite", "wrong", "tiny", "imprecise", "right"]
Fault = Literal[
    "overflow",
    "rounds_to_one",
    "rounds_to_zero",
    "cancels",
    "log_of_zero",
    "invalid",
    "clamped",
    "refused",
    "applied_twice",
]
Typed = NDArray[Any]
"""An array of the chosen type."""

# The reference is itself a float64, good to this many digits.
MAX_DIGITS = 15.0


@dataclass(frozen=True)
class FloatType:
    name: TypeName
    epsilon: float
    largest: float
    smallest_normal: float

    @classmethod
    def named(cls, name: TypeName) -> "FloatType":
        if name == "bfloat16":
            return cls(name, bfloat16.EPSILON, bfloat16.LARGEST, bfloat16.SMALLEST_NORMAL)
        facts = np.finfo(name)
        return cls(name, float(facts.eps), float(facts.max), float(facts.smallest_normal))

    @property
    def tolerance(self) -> float:
        """An error this large has eaten half of the type's digits."""
        return float(np.sqrt(self.epsilon))

    @property
    def digits(self) -> float:
        return min(MAX_DIGITS, float(-np.log10(self.epsilon)))

    def cast(self, values: Typed | float) -> Typed:
        with np.errstate(all="ignore"):
            if self.name == "bfloat16":
                return bfloat16.to_bfloat16(values)
            return np.asarray(values).astype(self.name)

    def rounded(self, values: Floats) -> Floats:
        return self.cast(values).astype(np.float64)

    def correct_digits(self, results: Floats, truths: Floats) -> Floats:
        """A truth too small for the type counts as met by 0."""
        with np.errstate(all="ignore"):
            error = np.abs(results - truths) / np.maximum(np.abs(truths), self.smallest_normal)
            digits = np.where(results == truths, np.inf, -np.log10(error))
        is_tiny = np.maximum(np.abs(results), np.abs(truths)) < self.smallest_normal
        return np.where(is_tiny, self.digits, np.clip(np.nan_to_num(digits), 0, self.digits))

    def fails(self, results: Floats, truths: Floats) -> Flags:
        """NaN, wrongly infinite, or off by more than √eps · max(1, |truth|)."""
        with np.errstate(all="ignore"):
            is_near = np.abs(results - truths) <= self.tolerance * np.maximum(1, np.abs(truths))
        failing: Flags = ~((results == truths) | (is_near & np.isfinite(truths)))
        return failing

    def verdict(self, result: float, truth: float) -> Verdict:
        """The first of these that holds of one result."""
        pair = np.array(result), np.array(truth)
        fails = bool(self.fails(*pair))
        conditions: dict[Verdict, bool] = {
            "nan": bool(np.isnan(result)),
            "infinite": bool(np.isinf(result) and np.isfinite(truth)),
            "wrong": fails,
            "tiny": result != truth and max(abs(result), abs(truth)) < self.smallest_normal,
            "imprecise": bool(self.correct_digits(*pair) < self.digits / 2),
        }
        return next((name for name, holds in conditions.items() if holds), "right")


@dataclass(frozen=True)
class Operation:
    operation: str
    values: Typed
    faults: dict[Fault, Flags]

    def fault_at(self, row: int) -> Fault | None:
        return next((fault for fault, rows in self.faults.items() if rows[row]), None)


class Trace:
    """Call its operations under `np.errstate(all="ignore")`: going wrong is their purpose."""

    def __init__(self, kind: FloatType) -> None:
        self.kind = kind
        self.steps: list[Operation] = []
        # A Python number would promote some types.
        self.zero, self.one = kind.cast(0.0), kind.cast(1.0)

    def continued_in(self, name: TypeName) -> "Trace":
        """For a library that changes type midway. Its steps join these."""
        trace = Trace(FloatType.named(name))
        trace.steps = self.steps
        return trace

    def record(self, operation: str, values: Typed, *operands: Typed, **faults: Flags) -> Typed:
        """`faults` are the operation's own; overflow and a fresh NaN are found here."""
        found: dict[Any, Flags] = dict(faults)
        if operands:
            found["overflow"] = np.isinf(values)
            found["invalid"] = np.isnan(values)
            for operand in operands:
                found["overflow"] &= np.isfinite(operand)
                found["invalid"] &= ~np.isnan(operand)
        self.steps.append(Operation(operation, values, found))
        return values

    def exp(self, operation: str, power: Typed) -> Typed:
        return self.record(operation, np.exp(power), power)

    def one_plus(self, operation: str, odds: Typed, power: Typed) -> Typed:
        """1 + e^power. A 1 is rounded even if the exponential has already become 0."""
        total = self.one + odds
        return self.record(operation, total, odds, rounds_to_one=(total == 1) & np.isfinite(power))

    def log(self, operation: str, value: Typed) -> Typed:
        return self.record(operation, np.log(value), log_of_zero=value == 0)

    def times(self, operation: str, a: Typed, b: Typed) -> Typed:
        return self.record(operation, a * b, a, b)

    def over(self, operation: str, a: Typed, b: Typed) -> Typed:
        return self.record(operation, a / b, a, b)

    def plus(self, operation: str, a: Typed, b: Typed, is_exact: Flags | bool = False) -> Typed:
        """Cancelling magnifies earlier rounding, so it does no harm where `is_exact`."""
        total = a + b
        size, left = np.abs(a).astype(np.float64), np.abs(total).astype(np.float64)
        cancels = (left < self.kind.tolerance * size) & np.isfinite(size) & ~np.asarray(is_exact)
        rounds = (total == 1) & (a == 1) & (b != 0)
        return self.record(operation, total, a, b, rounds_to_one=rounds, cancels=cancels)

    def clamp(self, operation: str, value: Typed, low: Typed, high: Typed) -> Typed:
        held = np.minimum(np.maximum(value, low), high)
        return self.record(operation, held, clamped=(value < low) | (value > high))

    def rows_with(self, fault: Fault) -> Flags:
        rows = np.zeros(len(self.steps[-1].values), dtype=bool)
        for step in self.steps:
            rows |= step.faults.get(fault, False)
        return rows

    def faults_at(self, row: int) -> list[tuple[Operation, Fault]]:
        return [(step, fault) for step in self.steps if (fault := step.fault_at(row))]
