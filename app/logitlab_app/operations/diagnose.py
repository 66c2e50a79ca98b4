"""Why a loss is NaN, infinite or stuck."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from logitlab.stability.arithmetic import FloatType, TypeName
from logitlab.stability.report import Diagnosis
from logitlab_app.operations.fields import AnyNumber, Array, Input, Notice, Output, Real, examples

Task = Literal["binary", "multilabel", "multiclass"]
Numbers = Array[AnyNumber] | Array[Array[AnyNumber]]
Results = list[Real | None] | list[list[Real | None]] | None


class DiagnoseOptions(Input):
    dtype: TypeName = "float32"
    task: Task | None = Field(None, description="Left out, it follows from shapes and labels.")
    inputs: Literal["logits", "probabilities"] = "logits"
    ignore_index: int = Field(-100, description="A class index that marks a row to leave out.")
    library: Literal["torch", "keras", "sklearn", "numpy"] = "numpy"


class DiagnoseRequest(DiagnoseOptions):
    model_config = examples({"logits": [0.5, 17, -120, "NaN"], "labels": [1, 0, 1, 0]})

    logits: Numbers
    labels: Numbers


class Answer(Notice):
    """The root cause. Its `type` is `nothing_wrong` if there is none."""

    row: int | None = Field(description="Counted from 0; null if it is about the whole batch.")
    column: int | None = Field(description="Null unless the logits are rows.")
    fix: str | None = Field(description="Lines of Python, for `logits` and `labels`.")
    library: str = Field(description="In whose words the fix is.")


class FirstFailure(Output):
    row: int = Field(description="Counted from 0.")
    column: int | None = Field(None, description="Of a multi-label batch.")
    operation: str
    reason: str
    type: str


class Failing(Output):
    count: int = 0
    rows: list[int] = Field([], description="The first 100.")


class Exact(Output):
    values: Results = Field(description="One for each logit; for `multiclass`, for each row.")
    gradients: Results = Field(description="Of each loss by its logits, in their shape.")
    mean: Real = Field(description="Ignored rows do not count.")


class RecipeReply(Output):
    """A value is `null` where the library gives none: it raises an error, or has no gradient."""

    title: str
    supported: bool = Field(description="Whether the library has this type.")
    verdict: Literal["right", "wrong", "wrong_gradient", "refused", "bad_input"] = Field(
        description="`bad_input`: the logits or labels are at fault, so no result is right."
    )
    values: Results
    gradients: Results
    mean: Real | None = None
    first_failure: FirstFailure | None = Field(None, description="Of the loss.")
    failing: Failing = Failing()
    failing_gradients: Failing = Failing()
    fix: str | None = Field(None, description="A line of Python, for logits x and labels z.")


class DiagnoseReply(Output):
    answer: Answer
    task: Task
    shape: list[int] = Field(description="Of the logits.")
    dtype: TypeName
    perplexity: Real | None = Field(description="e to the mean loss, for `multiclass`.")
    exact: Exact = Field(description="For the inputs as cast to `dtype`.")
    recipes: dict[str, RecipeReply] = Field(description="Those that suit the task and inputs.")
    causes: list[Notice] = Field(description="All that were found; the root cause is first.")


def diagnose(request: DiagnoseRequest) -> DiagnoseReply:
    """A row fails if it is NaN, wrongly infinite, or off by more than √eps · max(1, true value)."""
    pairs = np.array(request.logits), np.array(request.labels)
    return DiagnoseReply.model_validate(Diagnosis.of(*pairs, FloatType.named(request.dtype)))
