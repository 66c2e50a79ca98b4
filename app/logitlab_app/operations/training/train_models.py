"""What /train takes and gives."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from logitlab.model.model import Model
from logitlab.training.fitting import Fit
from logitlab.training.options import Options
from logitlab_app.operations.data.dataset_models import ProblemSpec
from logitlab_app.operations.data.model_file import ModelFile
from logitlab_app.operations.fields import (
    AnyParameters,
    ByClass,
    Classes,
    Defined,
    ListByClass,
    OptimizerName,
    Output,
    Real,
    examples,
)
from logitlab_app.operations.options import ResumeState, with_options
from logitlab_app.operations.replies import like, trusted


@with_options(Options)
class TrainRequest(ProblemSpec):
    model_config = examples(
        {"dataset": {"id": "iris"}},
        {
            "dataset": {"x": [[1]], "y": [0]},
            "loss": "mse",
            "start": {"weights": [2], "bias": 2},
            "learning_rate": 0.15,
            "epochs": 300,
            "standardize": False,
        },
    )

    @cached_property
    def options(self) -> Options:
        names = TrainRequest.model_fields.keys() - {"dataset"}
        return Options.read(self.model_dump(exclude_unset=True, include=names))

    @model_validator(mode="after")
    def refuse_ignored_options(self) -> Self:
        _ = self.options
        return self


class Progress(Output):
    step: int
    total_steps: int
    weights: ListByClass[list[float]]
    bias: ByClass[float]
    train_loss: Real
    test_loss: Defined
    gradient_norm: Real


@like(Fit)
class TrainReply(Output):
    """The outcome of training."""

    classes: Classes = None
    scaled: Annotated[AnyParameters, trusted()]
    optimizer: OptimizerName
    model: Annotated[ModelFile, trusted(Model.document)]
    state: Annotated[ResumeState, trusted()]
