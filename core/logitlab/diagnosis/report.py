"""The whole diagnosis of a batch: one answer, its true loss, and what each recipe gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from logitlab.activations import odds
from logitlab.arrays import Flags, Floats
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import Batch, Inputs, Task
from logitlab.diagnosis.diagnosis import Outcome, in_any_column
from logitlab.diagnosis.examination import (
    FORMULA_FAULTS,
    HINTS,
    AnyRecipe,
    Examination,
    as_the_loss_shows,
)
from logitlab.diagnosis.explanations import explain
from logitlab.diagnosis.findings import Finding
from logitlab.diagnosis.fixes import Fix, words_of
from logitlab.diagnosis.mistakes import CLAMP, MISTAKES, RIGHT, Comparison
from logitlab.diagnosis.printed import ReportedLoss
from logitlab.losses.loss import LossValues
from logitlab.messages import Message, gettext
from logitlab.results import Block, Notice, Readable, Source, Table

LISTED_ROWS = 100

Verdict = Literal["right", "wrong", "wrong_gradient", "refused", "bad_input"]


@dataclass(frozen=True, repr=False)
class Answer(Readable):
    type: str
    msg: str = field(repr=False)
    row: int | None
    column: int | None
    fix: str | None = field(repr=False)
    library: str
    conditional: bool

    @classmethod
    def of(cls, finding: Finding, batch: Batch, msg: str, conditional: bool) -> "Answer":
        row, column, *_ = *finding.place, None, None
        fix = finding.fix.code(batch, batch.library) if finding.fix else None
        library = words_of(batch.library)
        return cls(finding.message.code, msg, row, column, fix, library, conditional)

    def _blocks(self) -> list[Block]:
        return [*super()._blocks(), self.msg, Source(self.fix or "")]


@dataclass(frozen=True, repr=False)
class FirstFailure(Readable):
    row: int
    column: int | None
    operation: str
    reason: str = field(repr=False)
    type: str

    def _blocks(self) -> list[Block]:
        return [*super()._blocks(), self.reason]


@dataclass(frozen=True)
class Failing:
    count: int = 0
    rows: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, fails: Flags) -> "Failing":
        rows = np.flatnonzero(in_any_column(fails))
        return cls(len(rows), rows[:LISTED_ROWS].tolist())


@dataclass(frozen=True, repr=False)
class RecipeResult(Readable):
    """A value is masked where the library gives none: it raises an error, or has no gradient."""

    title: str
    library: str
    supported: bool
    verdict: Verdict
    values: Floats
    gradients: Floats
    mean: float | None = None
    first_failure: FirstFailure | None = None
    failing: Failing = Failing()
    failing_gradients: Failing = Failing()
    fix: str | None = field(default=None, repr=False)

    def _blocks(self) -> list[Block]:
        reason = self.first_failure.reason if self.first_failure else ""
        return [*super()._blocks(), reason, Source(self.fix or "")]


@dataclass(frozen=True, repr=False)
class Diagnosis(Readable):
    answer: Answer
    task: Task
    shape: list[int]
    dtype: TypeName
    inputs: Inputs
    loss: float | None
    perplexity: float | None
    exact: LossValues
    recipes: dict[str, RecipeResult]
    causes: list[Notice]

    @classmethod
    def of(cls, batch: Batch, loss: object = None) -> "Diagnosis":
        reported = None if loss is None else ReportedLoss.of(loss)
        batch = as_the_loss_shows(batch, reported) if reported else batch
        found = Examination.of(batch, reported)
        root, *others = found.findings or [_nothing_wrong(batch, found.comparison)]
        mean = batch.mean(found.case.values)
        # With soft labels, the KL divergence is as true a loss as the cross-entropy.
        truth = found.comparison.matches.get(RIGHT, mean) if found.comparison else mean
        msg = _sentences([root, *others], batch, reported, truth)
        causes = [Notice(root.message.code, msg), *(Notice.of(one.message) for one in others)]
        values = found.case.values.reshape(_loss_shape(batch))
        return cls(
            Answer.of(root, batch, msg, _is_conditional(root, reported)),
            batch.task,
            list(batch.shape),
            batch.kind.name,
            "probabilities" if batch.are_probabilities else "logits",
            reported.value if reported else None,
            float(odds(np.array(mean))) if batch.task == "multiclass" else None,
            LossValues(values, found.case.gradients.reshape(batch.shape), mean),
            _results(batch, found.recipes, found.outcomes, root),
            causes if found.findings else [],
        )

    def _blocks(self) -> Iterator[Block]:
        yield from (self.answer.msg, Source(self.answer.fix or ""))
        yield from (cause.msg for cause in self.causes[1:] if cause.msg not in self.answer.msg)
        rows = [
            (name, one.mean, one.failing.count, one.verdict)
            for name, one in self.recipes.items()
            if self.answer.library == "numpy" or one.library in ("numpy", self.answer.library)
        ]
        exact = ("exact", self.exact.mean, "", "")
        yield Table(["", "mean loss", "wrong rows", "verdict"], [exact, *rows])
        if self.perplexity is not None:
            yield f"perplexity {self.perplexity:.6g}"


def _nothing_wrong(batch: Batch, comparison: Comparison | None) -> Finding:
    if comparison is None:
        message = Message(
            "nothing_wrong",
            "The numbers, labels and masks are sound, the logits are neither huge nor constant, "
            "and the usual formulas hold in {dtype}. Give your own loss to check for an activation "
            "applied twice, shape N × 1 against N, and other mistakes in its formula.",
            dtype=batch.kind.name,
        )
    elif np.isinf(comparison.matches[RIGHT]):
        message = Message(
            "nothing_wrong",
            "A probability was printed as 0 or 1, which hides its true loss. Yours may well be "
            "right. Give the logits, or a saved file, to be sure.",
        )
    elif rivals := [one for one in comparison.mistakes(batch) if one.message.code != CLAMP]:
        message = Message(
            "nothing_wrong",
            "They agree, but this batch cannot rule out a mistake. Give more digits, or another "
            "batch. {mistake}",
            mistake=str(rivals[0].message),
        )
    else:
        message = Message(
            "nothing_wrong",
            "They agree to within rounding, so your formula is not to blame. If training still "
            "fails, look at what one batch cannot show: the learning rate, zero_grad, and whether "
            "the labels belong to their rows.",
        )
    return Finding(message, None)


def _is_conditional(finding: Finding, loss: ReportedLoss | None) -> bool:
    return not (loss or finding.blames_input) and finding.message.code in FORMULA_FAULTS | HINTS


def _sentences(
    findings: list[Finding], batch: Batch, loss: ReportedLoss | None, true_loss: float
) -> str:
    """The root cause, after the two losses or else the condition under which it holds."""
    root = findings[0]
    if loss is None:
        if root.blames_input or root.message.code not in FORMULA_FAULTS:
            return str(root.message)
        condition = gettext(
            "If your loss is written by hand or takes probabilities, this batch breaks it. "
            "{cause} Give your own loss to be sure."
        )
        return condition.format(cause=root.message)
    both = gettext("Yours is {yours} and the true loss {true}.")
    if batch.are_probabilities and not batch.are_inputs_known:
        both = gettext("Yours is {yours} and, if these are probabilities, the true loss {true}.")
    both = both.format(yours=loss.written(loss.value), true=loss.written(true_loss))
    rivals = [one for one in findings[1:] if {one.message.code, root.message.code} <= {*MISTAKES}]
    return " ".join([both, *(str(one.message) for one in (root, *rivals))])


def _loss_shape(batch: Batch) -> tuple[int, ...]:
    return (len(batch.logits),) if batch.task == "multiclass" else batch.shape


def _shown(values: Floats | None, is_refused: Flags, shape: tuple[int, ...]) -> Floats:
    if values is None:
        return np.ma.masked_array(np.broadcast_to(np.nan, shape), mask=True)
    if not is_refused.any():
        return values.reshape(shape)
    is_masked = np.repeat(is_refused, values.size // len(is_refused))
    return np.ma.masked_array(values.reshape(shape), is_masked.reshape(shape))


def _verdict(outcome: Outcome, root: Finding) -> Verdict:
    conditions: dict[Verdict, object] = {
        "bad_input": root.blames_input,
        "refused": outcome.is_refused.any(),
        "wrong": outcome.fails.any(),
        "wrong_gradient": outcome.gradient_fails.any(),
    }
    return next((verdict for verdict, holds in conditions.items() if holds), "right")


def _first_failure(batch: Batch, outcome: Outcome) -> FirstFailure | None:
    if (failure := outcome.first_failure) is None:
        return None
    row, column, *_ = *map(int, np.unravel_index(failure.row, batch.loss_places)), None
    causes = filter(None, (failure.cause, failure.consequence))
    reason = " ".join(explain(cause, batch.kind) for cause in causes)
    return FirstFailure(row or 0, column, failure.operation, reason, failure.cause)


def _results(
    batch: Batch, recipes: Mapping[str, AnyRecipe], outcomes: Mapping[str, Outcome], root: Finding
) -> dict[str, RecipeResult]:
    # No formula mends bad input.
    fix = root.fix if root.fix and root.blames_input else Fix.of_formula(batch)
    shapes = _loss_shape(batch), batch.shape
    results = {}
    for name, recipe in recipes.items():
        title = " ".join(filter(None, [gettext(recipe.title), recipe.call and f"({recipe.call})"]))
        if (outcome := outcomes.get(name)) is None:
            nothing = [_shown(None, batch.is_ignored, shape) for shape in shapes]
            results[name] = RecipeResult(
                title, recipe.library, False, "refused", nothing[0], nothing[1]
            )
            continue
        verdict = _verdict(outcome, root)
        results[name] = RecipeResult(
            title=title,
            library=recipe.library,
            supported=True,
            verdict=verdict,
            values=_shown(outcome.values, outcome.is_refused, shapes[0]),
            gradients=_shown(outcome.gradients, outcome.is_refused, shapes[1]),
            mean=None if outcome.is_refused.any() else batch.mean(outcome.values),
            first_failure=_first_failure(batch, outcome),
            failing=Failing.of(outcome.fails.reshape(batch.loss_places)),
            failing_gradients=Failing.of(outcome.gradient_fails.reshape(batch.loss_places)),
            fix=None if verdict == "right" else fix.line(batch, recipe.library),
        )
    return results
