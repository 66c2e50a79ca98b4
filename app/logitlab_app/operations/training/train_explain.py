"""One update of training, with its working."""

from typing import Annotated

from pydantic import Field

from logitlab.explain.step import LISTED_BOUNDS, LISTED_ROWS, MAX_NAMED_ROWS, Formulas, explain
from logitlab.training.fitting import Training
from logitlab.training.settings import Status
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.fields import (
    ByClass,
    Classes,
    ListByClass,
    OptimizerName,
    Output,
    Real,
    examples,
)
from logitlab_app.operations.training.train_models import TrainRequest
from logitlab_app.storage import Storage


class ExplainRequest(TrainRequest):
    model_config = examples(
        {
            "dataset": {"x": [[1, 2], [-1, 0.5]], "y": [1, 0]},
            "start": {"weights": [0.5, -1], "bias": 0},
            "learning_rate": 0.1,
            "standardize": False,
            "test_fraction": 0,
        }
    )

    most_rows: int = Field(
        LISTED_ROWS,
        **LISTED_BOUNDS,
        description="How many of the rows that pull hardest to list. Wide tables list fewer.",
    )
    show_rows: list[Annotated[int, Field(ge=0)]] = Field(
        [], max_length=MAX_NAMED_ROWS, description="Rows to list too, if the batch has them."
    )


class ByParameter(Output):
    weights: ListByClass[list[Real]]
    bias: ByClass[Real]


class RowWorking(Output):
    row: int = Field(description="Its place in the data, from 0, counting test rows too.")
    inputs: list[float]
    label: float
    logit: ByClass[Real]
    output: ByClass[float]
    miss: ByClass[float] = Field(description="output − label, without the cancellation.")
    slope: ByClass[float] = Field(description="σ′ at the logit; q (1 − q) for a softmax.")
    mean_miss: float = Field(description="Σ output × miss over the classes.")
    error: ByClass[float] = Field(description="The loss's gradient by the logit.")
    class_weight: float
    term: ByParameter = Field(description="class_weight × error × input. The bias's input is 1.")
    pull: Real = Field(description="The length of `term`.")


class OtherRows(Output):
    rows: int
    term: ByParameter


class MomentWorking(Output):
    """after = decay × before + gain × gradient^power. It is divided by `correction` for use."""

    name: str
    symbol: str
    decay: float
    gain: float
    power: int
    correction: float
    before: ByParameter
    after: ByParameter


class ExplainReply(Output):
    """Inputs and parameters are in the units that the optimiser steps in."""

    step: int = Field(description="How many updates came before this one.")
    loss: str
    optimizer: OptimizerName
    learning_rate: float | None
    formulas: Formulas
    features: list[str]
    classes: Classes = None
    before: ByParameter
    batch_rows: int
    rows: list[RowWorking] = Field(description="The strongest pull comes first.")
    rest: OtherRows = Field(description="The batch's other rows, summed.")
    largest_pull: Real
    total: ByParameter = Field(description="The sum of all the batch's terms.")
    divisor: int = Field(description="The size of a full batch, even for a short last one.")
    l2: float = Field(description="The penalty's strength in this step.")
    gradient: ByParameter = Field(description="total / divisor, plus l2 × each weight.")
    moments: list[MomentWorking]
    direction: ByParameter | None = Field(description="What the learning rate multiplies.")
    change: ByParameter
    distance: Real = Field(description="The length of `change`.")
    after: ByParameter = Field(description="Bit for bit, `scaled` after one step of `/train`.")
    ending: Status | None = Field(description="Why the run stops here, if this update stops it.")


def explain_step(request: ExplainRequest, storage: Storage) -> ExplainReply:
    """The next update of `/train`, from its start or its `state`, with the working of each row."""
    run = Training(prepared_for(request, storage), request.options.stepwise()).run
    return ExplainReply.model_validate(explain(run, request.most_rows, request.show_rows))
