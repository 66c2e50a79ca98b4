"""Why a loss is NaN, infinite or stuck."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.arrays import Flags, Floats, mean
from logitlab.stability import diagnosis
from logitlab.stability.arithmetic import FloatType, TypeName
from logitlab.stability.causes import find_causes
from logitlab.stability.diagnosis import RECIPES, Case, Outcome, RecipeName
from logitlab.stability.explanations import explain, fix_for
from logitlab_app import limits
from logitlab_app.operations.fields import AnyNumber, Array, Input, Notice, Output, Real, examples
from logitlab_app.operations.loss import LossValues, loss_values
from logitlab_app.tables.pasted import read_pasted

LISTED_ROWS = 100


class DiagnoseRequest(Input):
    model_config = examples({"logits": [0.5, 17, -120, "NaN"], "labels": [1, 0, 1, 0]})

    logits: Array[AnyNumber]
    labels: Array[AnyNumber]
    dtype: TypeName = "float32"


class FirstFailure(Output):
    row: int = Field(description="Counted from 0.")
    operation: str
    reason: str
    type: str


class Failing(Output):
    count: int = 0
    rows: list[int] = Field([], description="The first 100.")

    @classmethod
    def of(cls, fails: Flags) -> "Failing":
        rows = np.flatnonzero(fails)
        return cls(count=len(rows), rows=rows[:LISTED_ROWS].tolist())


class RecipeReply(Output):
    """A value is `null` where the library gives none: it raises an error, or has no gradient."""

    supported: bool = Field(description="Whether the library has this type.")
    values: list[Real | None]
    gradients: list[Real | None]
    mean: Real | None = None
    first_failure: FirstFailure | None = Field(None, description="Of the loss.")
    failing: Failing = Failing()
    failing_gradients: Failing = Failing()
    fix: str | None = Field(None, description="A line of Python, for logits x and labels z.")


class DiagnoseReply(Output):
    exact: LossValues = Field(description="For the inputs as cast to `dtype`.")
    recipes: dict[RecipeName, RecipeReply]
    causes: list[Notice]


def _listed(values: Floats | None, is_refused: Flags) -> list[float | None]:
    listed: list[float | None] = [None] * len(is_refused) if values is None else values.tolist()
    for row in np.flatnonzero(is_refused).tolist():
        listed[row] = None
    return listed


def _reply(name: RecipeName, case: Case, outcome: Outcome | None) -> RecipeReply:
    if outcome is None:
        nothing: list[float | None] = [None] * len(case.logits)
        return RecipeReply(supported=False, values=nothing, gradients=nothing)
    first = fix = None
    if failure := diagnosis.first_failure(case, outcome):
        causes = filter(None, (failure.cause, failure.consequence))
        reason = " ".join(explain(cause, case.kind) for cause in causes)
        first = FirstFailure(
            row=failure.row, operation=failure.operation, reason=reason, type=failure.cause
        )
        fix = fix_for(name, failure.cause, case.labels[failure.row])
    elif outcome.gradient_fails.any():
        fix = fix_for(name, None, case.labels[outcome.gradient_fails.argmax()])
    return RecipeReply(
        supported=True,
        values=_listed(outcome.values, outcome.is_refused),
        gradients=_listed(outcome.gradients, outcome.is_refused),
        mean=None if outcome.is_refused.any() else mean(outcome.values),
        first_failure=first,
        failing=Failing.of(outcome.fails),
        failing_gradients=Failing.of(outcome.gradient_fails),
        fix=fix,
    )


def diagnose(request: DiagnoseRequest) -> DiagnoseReply:
    """A row fails if it is NaN, wrongly infinite, or off by more than √eps · max(1, true value)."""
    kind, logits = FloatType.named(request.dtype), np.array(request.logits)
    case = Case.of(logits, np.array(request.labels), kind)
    outcomes = {
        name: diagnosis.run(name, case) for name in RECIPES if diagnosis.supports(name, kind)
    }
    return DiagnoseReply(
        exact=loss_values(case.values, case.gradients),
        recipes={name: _reply(name, case, outcomes.get(name)) for name in RECIPES},
        causes=[Notice.of(cause) for cause in find_causes(logits, case, outcomes)],
    )


Pasted = Annotated[str, Field(max_length=limits.PASTED_CHARACTERS)]


class ReadRequest(Input):
    model_config = examples({"logits": "tensor([17., -2.], dtype=torch.float16)", "labels": "0 1"})

    logits: Pasted
    labels: Pasted = Field("", description="Empty if `logits` holds both, as two columns.")


class ReadReply(Output):
    logits: list[Real]
    labels: list[Real]
    dtype: TypeName | None = Field(description="The type that the logits' printout names.")


def read(request: ReadRequest) -> ReadReply:
    """Numbers from columns, a list, or a printed array or tensor, ready for `/diagnose`."""
    return ReadReply.model_validate(read_pasted(request.logits, request.labels))
