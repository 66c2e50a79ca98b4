"""Why a loss is NaN, infinite or stuck."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import IGNORE_INDEX, INDEX_BOUNDS, Batch, Inputs, Task
from logitlab.diagnosis.recipes import Library
from logitlab.diagnosis.report import Diagnosis, Verdict
from logitlab.messages import translatable
from logitlab_app import limits
from logitlab_app.operations.fields import AnyNumber, Array, Input, Notice, Output, Real, examples
from logitlab_app.operations.number_rows import flat_or_rows

_TOO_LARGE = translatable(
    "These rows hold more than {most} numbers. Send them as a .npy or .npz file."
)


def _listed(results: Any) -> Any:
    """Left out if they are more than a request could hold, as they are for a large file."""
    if isinstance(results, np.ndarray):
        is_listed = results.size <= limits.ARRAY_LENGTH and results.ndim <= 2
        return results.tolist() if is_listed else None
    return results


Numbers = Annotated[
    Array[AnyNumber] | Array[Array[AnyNumber]],
    flat_or_rows(Array[AnyNumber], Array[Array[AnyNumber]], _TOO_LARGE),
]
Results = Annotated[
    list[Real | None] | list[list[Real | None]] | None,
    Field(union_mode="left_to_right"),
    BeforeValidator(_listed),
]


class DiagnoseOptions(Input):
    loss: float | Annotated[str, Field(max_length=200)] | None = Field(
        None,
        description="What your own code gave for this batch. It is matched to its last digit, "
        'so send text to keep zeros at the end: "0.5040". "NaN" and "Infinity" are text too.',
    )
    dtype: TypeName = "float32"
    task: Task | None = Field(None, description="Left out, it follows from shapes and labels.")
    inputs: Inputs | None = Field(
        None, description="Left out, they are logits, unless `loss` shows them to be probabilities."
    )
    ignore_index: int = Field(
        IGNORE_INDEX, description="A class index that marks a row to leave out.", **INDEX_BOUNDS
    )
    library: Library = "numpy"


class DiagnoseRequest(DiagnoseOptions):
    model_config = examples({"logits": [0.5, 17, -120, "NaN"], "labels": [1, 0, 1, 0]})

    logits: Numbers
    labels: Numbers
    class_axis: Literal[-1, 0, 1] | None = Field(
        None,
        description="Where your own tensors have the classes, if you made these rows out of "
        "another shape. The fix then begins by making them too.",
    )


class Answer(Notice):
    """The root cause. Its `type` is `nothing_wrong` if there is none."""

    row: int | None = Field(description="Counted from 0; null if it is about the whole batch.")
    column: int | None = Field(description="Null unless the logits are rows.")
    fix: str | None = Field(description="Lines of Python, for `logits` and `labels`.")
    library: str = Field(description="In whose words the fix is.")
    conditional: bool = Field(description="Whether it is a guess that `loss` would settle.")


class FirstFailure(Output):
    row: int = Field(description="Counted from 0.")
    column: int | None = Field(None, description="Of a multi-label batch.")
    operation: str
    reason: str
    type: str


class Failing(Output):
    count: int
    rows: list[int] = Field(description="The first 100.")


class Exact(Output):
    values: Results = Field(description="One for each logit; for `multiclass`, for each row.")
    gradients: Results = Field(description="Of each loss by its logits, in their shape.")
    mean: Real = Field(description="Ignored rows do not count.")


class RecipeReply(Output):
    """A value is `null` where the library gives none: it raises an error, or has no gradient."""

    title: str
    library: Library
    supported: bool = Field(description="Whether the library has this type.")
    verdict: Verdict = Field(
        description="`bad_input`: the logits or labels are at fault, so no result is right."
    )
    values: Results
    gradients: Results
    mean: Real | None
    first_failure: FirstFailure | None = Field(None, description="Of the loss.")
    failing: Failing
    failing_gradients: Failing
    fix: str | None = Field(
        None, description="Python in its own library, for logits x and labels z."
    )


class DiagnoseReply(Output):
    answer: Answer
    task: Task
    shape: list[int] = Field(description="Of the logits.")
    dtype: TypeName
    inputs: Inputs
    loss: Real | None = Field(description="Your own, as it was read.")
    perplexity: Real | None = Field(description="e to the mean loss, for `multiclass`.")
    exact: Exact = Field(description="For the inputs as cast to `dtype`.")
    recipes: dict[str, RecipeReply] = Field(description="Those that suit the task and inputs.")
    causes: list[Notice] = Field(description="All that were found; the root cause is first.")


def diagnose(request: DiagnoseRequest) -> DiagnoseReply:
    """A row fails if it is NaN, wrongly infinite, or off by more than √eps · max(1, true value)."""
    logits = checks.any_numbers(request.logits, "logits")
    labels = checks.any_numbers(request.labels, "labels")
    return diagnose_arrays(logits, labels, request, request.class_axis)


def diagnose_arrays(
    logits: Floats, labels: Floats, options: DiagnoseOptions, class_axis: int | None = None
) -> DiagnoseReply:
    chosen = options.model_dump(include=set(DiagnoseOptions.model_fields) - {"loss"})
    batch = Batch.of(logits, labels, class_axis=class_axis, **chosen)
    return DiagnoseReply.model_validate(Diagnosis.of(batch, options.loss))
