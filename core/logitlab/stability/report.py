"""The whole diagnosis of a batch: its true loss, what each recipe gives, and the likely causes."""

from dataclasses import dataclass, field

import numpy as np

from logitlab.arrays import Flags, Floats, mean
from logitlab.losses import LossValues
from logitlab.results import Notice, Readable, table
from logitlab.stability.arithmetic import FloatType
from logitlab.stability.causes import find_causes
from logitlab.stability.diagnosis import Case, Outcome, first_failure, run
from logitlab.stability.explanations import explain, fix_for
from logitlab.stability.recipes import RECIPES, RecipeName, supports

LISTED_ROWS = 100


@dataclass(frozen=True, repr=False)
class FirstFailure(Readable):
    row: int
    operation: str
    reason: str
    type: str


@dataclass(frozen=True)
class Failing:
    count: int = 0
    rows: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, fails: Flags) -> "Failing":
        rows = np.flatnonzero(fails)
        return cls(len(rows), rows[:LISTED_ROWS].tolist())


@dataclass(frozen=True, repr=False)
class RecipeResult(Readable):
    """A value is None where the library gives none: it raises an error, or has no gradient."""

    supported: bool
    values: list[float | None]
    gradients: list[float | None]
    mean: float | None = None
    first_failure: FirstFailure | None = None
    failing: Failing = Failing()
    failing_gradients: Failing = Failing()
    fix: str | None = None


@dataclass(frozen=True, repr=False)
class Diagnosis:
    exact: LossValues
    recipes: dict[RecipeName, RecipeResult]
    causes: list[Notice]

    @classmethod
    def of(cls, logits: Floats, labels: Floats, kind: FloatType) -> "Diagnosis":
        case = Case.of(logits, labels, kind)
        outcomes = {name: run(name, case) for name in RECIPES if supports(name, kind)}
        return cls(
            LossValues.of(case.values, case.gradients),
            {name: _result(name, case, outcomes.get(name)) for name in RECIPES},
            [Notice.of(cause) for cause in find_causes(logits, case, outcomes)],
        )

    def __repr__(self) -> str:
        rows = [(name, found.mean, found.failing.count) for name, found in self.recipes.items()]
        scores = table([("", "mean loss", "wrong rows"), ("exact", self.exact.mean, ""), *rows])
        return "\n".join([*(cause.msg for cause in self.causes), *scores])


def _listed(values: Floats | None, is_refused: Flags) -> list[float | None]:
    listed: list[float | None] = [None] * len(is_refused) if values is None else values.tolist()
    for row in np.flatnonzero(is_refused).tolist():
        listed[row] = None
    return listed


def _result(name: RecipeName, case: Case, outcome: Outcome | None) -> RecipeResult:
    if outcome is None:
        nothing: list[float | None] = [None] * len(case.logits)
        return RecipeResult(supported=False, values=nothing, gradients=nothing)
    first = fix = None
    if failure := first_failure(case, outcome):
        causes = filter(None, (failure.cause, failure.consequence))
        reason = " ".join(explain(cause, case.kind) for cause in causes)
        first = FirstFailure(failure.row, failure.operation, reason, failure.cause)
        fix = fix_for(name, failure.cause, case.labels[failure.row])
    elif outcome.gradient_fails.any():
        fix = fix_for(name, None, case.labels[outcome.gradient_fails.argmax()])
    return RecipeResult(
        supported=True,
        values=_listed(outcome.values, outcome.is_refused),
        gradients=_listed(outcome.gradients, outcome.is_refused),
        mean=None if outcome.is_refused.any() else mean(outcome.values),
        first_failure=first,
        failing=Failing.of(outcome.fails),
        failing_gradients=Failing.of(outcome.gradient_fails),
        fix=fix,
    )
