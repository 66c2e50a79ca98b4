"""The whole diagnosis of a batch: one answer, its true loss, and what each recipe gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from logitlab.activations import odds
from logitlab.arrays import Flags, Floats, mean
from logitlab.losses import LossValues
from logitlab.messages import Message, gettext
from logitlab.results import Block, Notice, Readable, Source, Table
from logitlab.stability.arithmetic import TypeName
from logitlab.stability.batch import Batch, Task
from logitlab.stability.diagnosis import Outcome, in_any_column
from logitlab.stability.examination import AnyRecipe, Examination
from logitlab.stability.explanations import explain
from logitlab.stability.findings import Finding
from logitlab.stability.fixes import Fix, words_of

LISTED_ROWS = 100

Verdict = Literal["right", "wrong", "wrong_gradient", "refused", "bad_input"]


@dataclass(frozen=True, repr=False)
class Answer(Readable):
    type: str
    msg: str
    row: int | None
    column: int | None
    fix: str | None
    library: str

    @classmethod
    def of(cls, finding: Finding, batch: Batch) -> "Answer":
        row, column, *_ = *finding.place, None, None
        fix = finding.fix.code(batch, batch.library) if finding.fix else None
        message = finding.message
        return cls(message.code, str(message), row, column, fix, words_of(batch.library))


@dataclass(frozen=True, repr=False)
class FirstFailure(Readable):
    row: int
    column: int | None
    operation: str
    reason: str
    type: str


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
    supported: bool
    verdict: Verdict
    values: Floats
    gradients: Floats
    mean: float | None = None
    first_failure: FirstFailure | None = None
    failing: Failing = Failing()
    failing_gradients: Failing = Failing()
    fix: str | None = None


@dataclass(frozen=True, repr=False)
class Diagnosis(Readable):
    answer: Answer
    task: Task
    shape: list[int]
    dtype: TypeName
    perplexity: float | None
    exact: LossValues
    recipes: dict[str, RecipeResult]
    causes: list[Notice]

    @classmethod
    def of(cls, batch: Batch) -> "Diagnosis":
        found = Examination.of(batch)
        root = found.findings[0] if found.findings else _nothing_wrong(batch)
        loss = _mean(batch, found.case.values)
        values = found.case.values.reshape(_loss_shape(batch))
        return cls(
            Answer.of(root, batch),
            batch.task,
            list(batch.shape),
            batch.kind.name,
            float(odds(np.array(loss))) if batch.task == "multiclass" else None,
            LossValues(values, found.case.gradients.reshape(batch.shape), loss),
            _results(batch, found.recipes, found.outcomes, root),
            [Notice.of(finding.message) for finding in found.findings],
        )

    def _blocks(self) -> Iterator[Block]:
        yield from (self.answer.msg, Source(self.answer.fix or ""))
        yield from (cause.msg for cause in self.causes[1:])
        rows = [
            (name, one.mean, one.failing.count, one.verdict) for name, one in self.recipes.items()
        ]
        exact = ("exact", self.exact.mean, "", "")
        yield Table(["", "mean loss", "wrong rows", "verdict"], [exact, *rows])
        if self.perplexity is not None:
            yield f"perplexity {self.perplexity:.6g}"


def _nothing_wrong(batch: Batch) -> Finding:
    message = Message(
        "nothing_wrong",
        "Nothing in this batch breaks the loss in {dtype}. If yours is NaN, diagnose the first "
        "batch where it is, in the type that the model runs in.",
        dtype=batch.kind.name,
    )
    return Finding(message, None)


def _loss_shape(batch: Batch) -> tuple[int, ...]:
    return (len(batch.logits),) if batch.task == "multiclass" else batch.shape


def _mean(batch: Batch, values: Floats) -> float:
    counted = values[~batch.is_ignored] if batch.has_indices else values
    return mean(np.asarray(counted, np.float64)) if counted.size else np.nan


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
            results[name] = RecipeResult(title, False, "refused", nothing[0], nothing[1])
            continue
        verdict = _verdict(outcome, root)
        results[name] = RecipeResult(
            title=title,
            supported=True,
            verdict=verdict,
            values=_shown(outcome.values, outcome.is_refused, shapes[0]),
            gradients=_shown(outcome.gradients, outcome.is_refused, shapes[1]),
            mean=None if outcome.is_refused.any() else _mean(batch, outcome.values),
            first_failure=_first_failure(batch, outcome),
            failing=Failing.of(outcome.fails.reshape(batch.loss_places)),
            failing_gradients=Failing.of(outcome.gradient_fails.reshape(batch.loss_places)),
            fix=None if verdict == "right" else fix.line(batch, recipe.library),
        )
    return results
