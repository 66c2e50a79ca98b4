"""Running each recipe for the loss on a caller's logits, and finding where it goes wrong."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logitlab.activations import logit
from logitlab.arrays import Flags, Floats
from logitlab.diagnosis.arithmetic import Fault, FloatType, Trace, Typed
from logitlab.diagnosis.recipes import RECIPES, Recipe, RecipeName
from logitlab.losses import cross_entropy
from logitlab.losses.loss import require_pairs

Cause = Fault | Literal["nan_input", "infinite_input", "rounding"]

# A trace keeps every operation's result, so a large batch is run this many logits at a time.
PIECE = 65_536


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
            truths = cross_entropy.values(x, z), cross_entropy.gradients(x, z)
        return cls(kind, given, z, *truths, are_probabilities)

    def part(self, rows: slice) -> "Case":
        arrays = (one[rows] for one in (self.logits, self.labels, self.values, self.gradients))
        logits, labels, values, gradients = arrays
        return replace(self, logits=logits, labels=labels, values=values, gradients=gradients)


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

    @classmethod
    def joined(cls, pieces: "list[Outcome]") -> "Outcome":
        """Each piece but the last has `PIECE` rows."""
        gradients = [one.gradients for one in pieces if one.gradients is not None]
        failures = (
            replace(failure, row=at * PIECE + failure.row)
            for at, one in enumerate(pieces)
            if (failure := one.first_failure)
        )
        return cls(
            np.concatenate([one.values for one in pieces]),
            np.concatenate(gradients) if gradients else None,
            np.concatenate([one.fails for one in pieces]),
            np.concatenate([one.gradient_fails for one in pieces]),
            {key: np.concatenate([one.faults[key] for one in pieces]) for key in pieces[0].faults},
            next(failures, None),
        )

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
    recipe = RECIPES[name]
    targets = recipe.targets(case.labels)
    pieces = (slice(start, start + PIECE) for start in range(0, len(targets), PIECE))
    return Outcome.joined([_run_piece(recipe, case.part(rows), targets[rows]) for rows in pieces])


def _run_piece(recipe: Recipe, case: Case, targets: Floats) -> Outcome:
    kind, trace = case.kind, Trace(case.kind)
    # A label that the library refuses stays what it was, so that it is not taken for a NaN.
    meant = np.where(np.isnan(targets), case.labels, targets)
    if not np.array_equal(meant, case.labels, equal_nan=True):
        case = Case.of(case.logits, meant, kind, case.are_probabilities)
    loss = recipe.from_probabilities if case.are_probabilities else recipe.from_logits
    assert loss is not None
    with np.errstate(all="ignore"):
        values, gradients = loss(trace, kind.cast(case.logits), kind.cast(targets))
        kept = None if gradients is None else _plain(gradients)
        return Outcome.of(case, trace, _plain(values), kept)


def _plain(results: Typed) -> Typed:
    """Float32 holds a narrower type exactly, in half the memory of float64."""
    return np.asarray(results, np.float64 if results.dtype == np.float64 else np.float32)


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
