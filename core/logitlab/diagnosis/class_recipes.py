"""The ways in which people compute softmax cross-entropy.

Each operation is done in float64 and rounded to the type, so a sum rounds only once.
tests/library/diagnosis/test_fixes.py holds the libraries' recipes to recorded outputs.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.diagnosis.arithmetic import FloatType, Trace
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.diagnosis import Case, Outcome, in_any_column
from logitlab.diagnosis.libraries import KERAS_EPSILON
from logitlab.diagnosis.recipes import Library
from logitlab.losses import cross_entropy
from logitlab.losses.targets import is_class, one_hot
from logitlab.messages import translatable


def class_case(batch: Batch) -> Case:
    """An ignored row costs 0, and a row whose index is no class has no loss."""
    kind, classes = batch.kind, batch.logits.shape[1]
    given = kind.rounded(batch.logits)
    truth = one_hot(batch.labels, classes) if batch.has_indices else kind.rounded(batch.labels)
    with np.errstate(all="ignore"):
        exact = cross_entropy.of_softmax(np.log(given) if batch.are_probabilities else given, truth)
    for results in (exact.values, exact.gradients):
        results[lacks_class(batch)] = np.nan
        results[batch.is_ignored] = 0.0
    return Case(kind, given, truth, exact.values, exact.gradients, batch.are_probabilities)


def lacks_class(batch: Batch) -> Flags:
    if not batch.has_indices:
        return np.zeros(len(batch.logits), dtype=bool)
    return ~is_class(batch.labels, batch.logits.shape[1]) & ~batch.is_ignored


class SoftmaxArithmetic:
    """Operations on rows, which note in the trace the rows where they go wrong."""

    def __init__(self, batch: Batch, truth: Floats) -> None:
        self.trace, self.round = Trace(batch.kind), batch.kind.rounded
        self.truth, self.has_indices = truth, batch.has_indices
        self.is_narrow = batch.kind.name in ("float16", "bfloat16")

    def note(self, operation: str, values: Floats, **faults: Flags) -> Floats:
        rows = {fault: in_any_column(cells) for fault, cells in faults.items()}
        self.trace.record(operation, np.zeros(len(values)), **rows)
        return values

    def total(self, values: Floats) -> Floats:
        return self.round(values.sum(axis=-1, keepdims=True))

    def normalised(self, operation: str, powers: Floats, total: Floats) -> Floats:
        q = self.round(powers / total)
        lost = (q == 0) & (self.truth != 0)
        return self.note(operation, q, invalid=np.isnan(q), rounds_to_zero=lost)

    def softmax(self, x: Floats) -> Floats:
        powers = np.exp(x - x.max(axis=-1, keepdims=True))
        return self.normalised("q = softmax(z)", powers, powers.sum(axis=-1, keepdims=True))

    def weighed(self, logarithms: Floats) -> Floats:
        """An index picks its class. A row of labels multiplies them all, even by 0."""
        terms = self.truth * logarithms
        if self.has_indices:
            terms[self.truth == 0] = 0.0
        values = -self.total(terms)[:, 0]
        return self.note("H = −Σ p · ln q", values, invalid=np.isnan(values))

    def logarithm_of(self, q: Floats) -> Floats:
        is_used = self.truth != 0 if self.has_indices else True
        return self.note("ln q", self.round(np.log(q)), log_of_zero=(q == 0) & is_used)

    def through_softmax(self, q: Floats, by_output: Floats) -> Floats:
        return self.round(q * (by_output - (by_output * q).sum(axis=-1, keepdims=True)))


Results = tuple[Floats, Floats]


def _plain_logarithm(steps: SoftmaxArithmetic, q: Floats) -> Results:
    """Automatic differentiation divides by every q, so one 0 spoils its row's gradient."""
    values = steps.weighed(steps.logarithm_of(q))
    return values, steps.through_softmax(q, steps.round(-steps.truth / q))


def _naive(steps: SoftmaxArithmetic, x: Floats) -> Results:
    powers = steps.round(np.exp(x))
    steps.note("exp(z)", powers, overflow=np.isinf(powers))
    total = steps.total(powers)
    steps.note("Σ exp(z)", total, overflow=np.isinf(total), rounds_to_zero=total == 0)
    return _plain_logarithm(steps, steps.normalised("q = exp(z) / Σ exp(z)", powers, total))


def _log_of_softmax(steps: SoftmaxArithmetic, x: Floats) -> Results:
    return _plain_logarithm(steps, steps.softmax(x))


def _stable(steps: SoftmaxArithmetic, x: Floats) -> Results:
    gaps = x - x.max(axis=-1, keepdims=True)
    powers = np.exp(gaps)
    total = powers.sum(axis=-1, keepdims=True)
    logarithms = steps.round(gaps - np.log(total))
    is_lost = np.isinf(logarithms) & np.isfinite(x) & (steps.truth != 0)
    steps.note("ln q = log_softmax(z)", logarithms, overflow=is_lost)
    weights = steps.truth.sum(axis=-1, keepdims=True)
    return steps.weighed(logarithms), steps.round(powers / total * weights - steps.truth)


def _softmax_twice(steps: SoftmaxArithmetic, q: Floats) -> Results:
    steps.note("softmax(q)", q, applied_twice=np.ones(len(q), dtype=bool))
    values, by_output = _stable(steps, q)
    return values, steps.through_softmax(q, by_output)


def _keras_clip(steps: SoftmaxArithmetic, q: Floats) -> Results:
    """Keras's losses work in float32 at least, and scale the probabilities to a sum of 1."""
    if steps.is_narrow:
        steps.round = FloatType.named("float32").rounded
    held = np.clip(q, *steps.round(np.array([KERAS_EPSILON, 1 - KERAS_EPSILON])))
    steps.note("clip(q, 1e-7, 1 − 1e-7)", held, clamped=(held > q) & (steps.truth != 0))
    total = steps.total(held)
    by_output = np.where(held == q, steps.trace.kind.rounded(1 / total - steps.truth / held), 0.0)
    by_output *= steps.truth.any(axis=-1, keepdims=True)
    return steps.weighed(steps.logarithm_of(held / total)), steps.through_softmax(q, by_output)


def _keras(steps: SoftmaxArithmetic, x: Floats) -> Results:
    """It finds the logits behind its own softmax, unless mixed precision puts a cast between."""
    return _keras_clip(steps, steps.softmax(x)) if steps.is_narrow else _stable(steps, x)


@dataclass(frozen=True)
class ClassRecipe:
    title: str
    library: Library
    from_logits: Callable[[SoftmaxArithmetic, Floats], Results]
    from_probabilities: Callable[[SoftmaxArithmetic, Floats], Results] | None = None
    call: str | None = None


CLASS_RECIPES = {
    "naive": ClassRecipe(translatable("Plain"), "numpy", _naive, _plain_logarithm),
    "log_of_softmax": ClassRecipe(translatable("Log after softmax"), "numpy", _log_of_softmax),
    "stable": ClassRecipe(translatable("Safe"), "numpy", _stable),
    "torch_cross_entropy": ClassRecipe(
        "PyTorch", "torch", _stable, _softmax_twice, "CrossEntropyLoss"
    ),
    "keras_crossentropy": ClassRecipe(
        translatable("Keras on TensorFlow"), "keras", _keras, _keras_clip, "CategoricalCrossentropy"
    ),
}


def run_classes(name: str, batch: Batch, case: Case) -> Outcome:
    recipe, steps = CLASS_RECIPES[name], SoftmaxArithmetic(batch, case.labels)
    loss = recipe.from_probabilities if batch.are_probabilities else recipe.from_logits
    assert loss is not None
    steps.note(recipe.call or "q[label]", case.values, refused=lacks_class(batch))
    with np.errstate(all="ignore"):
        values, gradients = loss(steps, case.logits)
    is_ignored = batch.is_ignored
    values[is_ignored] = 0.0
    outcome = Outcome.of(case, steps.trace, values, gradients)
    return replace(
        outcome, faults={key: rows & ~is_ignored for key, rows in outcome.faults.items()}
    )
