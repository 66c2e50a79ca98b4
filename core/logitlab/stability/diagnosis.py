"""Running each recipe for the loss on a caller's logits, and finding where it goes wrong."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.losses import cross_entropy, cross_entropy_gradient, require_pairs
from logitlab.stability.arithmetic import Fault, FloatType, Trace
from logitlab.stability.recipes import RECIPES, RecipeName

Cause = Fault | Literal["nan_input", "infinite_input", "rounding"]


@dataclass(frozen=True)
class Case:
    """Logits and labels as the type holds them, and their true losses."""

    kind: FloatType
    logits: Floats
    labels: Floats
    values: Floats
    gradients: Floats

    @classmethod
    def of(cls, logits: Floats, labels: Floats, kind: FloatType) -> "Case":
        require_pairs(logits, labels)
        x, z = kind.rounded(logits), kind.rounded(labels)
        with np.errstate(all="ignore"):
            return cls(kind, x, z, cross_entropy(x, z), cross_entropy_gradient(x, z))


@dataclass(frozen=True)
class Failure:
    row: int
    operation: str
    cause: Cause
    consequence: Fault | None = None
    """What the first fault led to, if that decided the result."""


@dataclass(frozen=True)
class Outcome:
    trace: Trace
    values: Floats
    gradients: Floats | None
    is_refused: Flags
    """The library raises an error on these rows, and their values are NaN."""
    fails: Flags
    gradient_fails: Flags

    @property
    def is_clamped(self) -> Flags:
        return self.fails & np.isfinite(self.values) & self.trace.rows_with("clamped")


def run(name: RecipeName, case: Case) -> Outcome:
    recipe, kind, trace = RECIPES[name], case.kind, Trace(case.kind)
    targets = recipe.targets(case.labels)
    if not np.array_equal(targets, case.labels, equal_nan=True):
        case = Case.of(case.logits, targets, kind)
    with np.errstate(all="ignore"):
        found = recipe.from_logits(trace, kind.cast(case.logits), kind.cast(targets))
    is_refused = trace.rows_with("refused")
    values = np.where(is_refused, np.nan, found[0].astype(np.float64) + 0.0)
    fails = kind.fails(values, case.values)
    if found[1] is None:
        return Outcome(trace, values, None, is_refused, fails, np.zeros_like(fails))
    gradients = np.where(is_refused, np.nan, found[1].astype(np.float64) + 0.0)
    return Outcome(
        trace, values, gradients, is_refused, fails, kind.fails(gradients, case.gradients)
    )


def first_failure(case: Case, outcome: Outcome) -> Failure | None:
    if not outcome.fails.any():
        return None
    row = int(outcome.fails.argmax())
    inputs = np.array([case.logits[row], case.labels[row]])
    faults = outcome.trace.faults_at(row)
    if np.isnan(inputs).any():
        return Failure(row, "input", "nan_input")
    if outcome.is_refused[row]:
        return Failure(
            row, next(s.operation for s, fault in faults if fault == "refused"), "refused"
        )
    decisive = [fault for _, fault in faults if fault in ("log_of_zero", "invalid", "clamped")]
    last = decisive[-1] if decisive else None
    if np.isinf(inputs).any():
        return Failure(row, "input", "infinite_input", last)
    if not faults:
        return Failure(row, outcome.trace.steps[-1].operation, "rounding")
    step, fault = faults[0]
    return Failure(row, step.operation, fault, None if last == fault else last)
