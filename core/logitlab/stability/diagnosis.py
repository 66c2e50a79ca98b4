"""Running each recipe for the loss on a caller's logits, and finding where it goes wrong."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.activations import logit
from logitlab.arrays import Flags, Floats
from logitlab.losses import cross_entropy, cross_entropy_gradient, require_pairs
from logitlab.stability.arithmetic import Fault, FloatType, Trace
from logitlab.stability.recipes import RECIPES, RecipeName

Cause = Fault | Literal["nan_input", "infinite_input", "rounding"]


@dataclass(frozen=True)
class Case:
    """Logits and labels as the type holds them, their true losses, and the gradients by the logit.

    A binary case is flat. A multi-class one has a row of logits and of labels for each loss.
    """

    kind: FloatType
    logits: Floats
    labels: Floats
    values: Floats
    gradients: Floats
    are_probabilities: bool = False
    """Then `logits` holds the probabilities."""

    @classmethod
    def of(
        cls, logits: Floats, labels: Floats, kind: FloatType, are_probabilities: bool = False
    ) -> "Case":
        require_pairs(logits, labels)
        given, z = kind.rounded(logits), kind.rounded(labels)
        with np.errstate(all="ignore"):
            x = logit(given) if are_probabilities else given
            truths = cross_entropy(x, z), cross_entropy_gradient(x, z)
        return cls(kind, given, z, *truths, are_probabilities)


@dataclass(frozen=True)
class Failure:
    row: int
    operation: str
    cause: Cause
    consequence: Fault | None = None
    """What the first fault led to, if that decided the result."""


@dataclass(frozen=True)
class Outcome:
    """What one recipe gave. Its flags have one entry for each loss."""

    values: Floats
    gradients: Floats | None
    fails: Flags
    gradient_fails: Flags
    faults: dict[Fault, Flags]
    first_failure: Failure | None

    @classmethod
    def of(cls, case: Case, trace: Trace, values: Floats, gradients: Floats | None) -> "Outcome":
        """The trace is not kept: it is many times the size of the batch."""
        kept: tuple[Fault, ...] = ("refused", "clamped", "log_of_zero", "overflow")
        faults = {fault: trace.rows_with(fault) for fault in kept}
        values = np.where(faults["refused"], np.nan, values + 0.0)
        fails = case.kind.fails(values, case.values)
        gradient_fails = np.zeros_like(fails)
        if gradients is not None:
            gradients = gradients + 0.0
            gradients[faults["refused"]] = np.nan
            gradient_fails = in_any_column(case.kind.fails(gradients, case.gradients))
        first = _failure_at(int(fails.argmax()), case, trace) if fails.any() else None
        return cls(values, gradients, fails, gradient_fails, faults, first)

    @property
    def is_refused(self) -> Flags:
        """The library raises an error on these rows, and their values are NaN."""
        return self.faults["refused"]

    @property
    def is_clamped(self) -> Flags:
        return self.fails & np.isfinite(self.values) & self.faults["clamped"]


def in_any_column(cells: Flags) -> Flags:
    return np.asarray(cells.reshape(len(cells), -1).any(axis=-1))


def run(name: RecipeName, case: Case) -> Outcome:
    recipe, kind, trace = RECIPES[name], case.kind, Trace(case.kind)
    targets = recipe.targets(case.labels)
    # A label that the library refuses stays what it was, so that it is not taken for a NaN.
    meant = np.where(np.isnan(targets), case.labels, targets)
    if not np.array_equal(meant, case.labels, equal_nan=True):
        case = Case.of(case.logits, meant, kind, case.are_probabilities)
    loss = recipe.from_probabilities if case.are_probabilities else recipe.from_logits
    assert loss is not None
    with np.errstate(all="ignore"):
        values, gradients = loss(trace, kind.cast(case.logits), kind.cast(targets))
        wide = None if gradients is None else np.asarray(gradients, np.float64)
        return Outcome.of(case, trace, np.asarray(values, np.float64), wide)


def _failure_at(row: int, case: Case, trace: Trace) -> Failure:
    inputs = np.array([case.logits[row], case.labels[row]])
    faults = trace.faults_at(row)
    if np.isnan(inputs).any():
        return Failure(row, "input", "nan_input")
    for step, fault in faults:
        if fault == "refused":
            return Failure(row, step.operation, fault)
    decisive = [fault for _, fault in faults if fault in ("log_of_zero", "invalid", "clamped")]
    last = decisive[-1] if decisive else None
    # Among classes, −∞ is a mask and no fault.
    if np.isinf(inputs.max(axis=-1) if inputs.ndim > 1 else inputs).any():
        return Failure(row, "input", "infinite_input", last)
    if not faults:
        return Failure(row, trace.steps[-1].operation, "rounding")
    step, fault = faults[0]
    return Failure(row, step.operation, fault, None if last == fault else last)
