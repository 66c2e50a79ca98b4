"""Why a loss is NaN, infinite or stuck."""

import numpy as np
from pydantic import Field

from logitlab.stability.arithmetic import FloatType, TypeName
from logitlab.stability.diagnosis import RecipeName
from logitlab.stability.report import Diagnosis
from logitlab_app.operations.fields import AnyNumber, Array, Input, Notice, Output, Real, examples
from logitlab_app.operations.loss import LossValues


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


def diagnose(request: DiagnoseRequest) -> DiagnoseReply:
    """A row fails if it is NaN, wrongly infinite, or off by more than √eps · max(1, true value)."""
    pairs = np.array(request.logits), np.array(request.labels)
    return DiagnoseReply.model_validate(Diagnosis.of(*pairs, FloatType.named(request.dtype)))
