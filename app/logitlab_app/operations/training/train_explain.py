"""One update of training, with its working."""

from typing import Annotated

from pydantic import Field

from logitlab.explain.step import (
    LISTED_BOUNDS,
    LISTED_ROWS,
    MAX_NAMED_ROWS,
    Moment,
    Rest,
    Row,
    Shrinking,
    Step,
    explain,
)
from logitlab.model.parameters import Parameters
from logitlab.training.fitting import Training
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.fields import (
    Classes,
    OptimizerName,
    Output,
    Real,
    examples,
)
from logitlab_app.operations.replies import like, trusted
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


@like(Parameters)
class ByParameter(Output):
    weights: Annotated[list[Real] | list[list[Real]], trusted()]
    bias: Annotated[Real | list[Real], trusted()]


@like(Row)
class RowWorking(Output):
    pass


@like(Rest)
class OtherRows(Output):
    pass


@like(Moment)
class MomentWorking(Output):
    """after = decay × before + gain × gradient^power. It is divided by `correction` for use."""


@like(Shrinking)
class ShrinkingWorking(Output):
    """After the move, each weight goes `amount` towards 0, or stops at 0."""


@like(Step)
class ExplainReply(Output):
    """Inputs and parameters are in the units that the optimiser steps in."""

    optimizer: OptimizerName
    classes: Classes = None


def explain_step(request: ExplainRequest, storage: Storage) -> ExplainReply:
    """The next update of `/train`, from its start or its `state`, with the working of each row."""
    run = Training(prepared_for(request, storage), request.options.stepwise()).run
    return ExplainReply.model_validate(explain(run, request.most_rows, request.show_rows))
