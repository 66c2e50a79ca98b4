"""What /train takes and gives."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from logitlab.losses import LossName
from logitlab.messages import InputError
from logitlab.training.optimizers import OptimizerName
from logitlab.training.recipe import Status
from logitlab_app import limits
from logitlab_app.operations.data_models import ProblemSpec
from logitlab_app.operations.fields import (
    Input,
    Name,
    Notice,
    Output,
    Parameters,
    PerFeature,
    Probability,
    Real,
    examples,
    explained,
)
from logitlab_app.operations.model_file import ModelFile

MOST_STEPS = 2**53


class ResumeState(Input):
    """Send it back unchanged to go on."""

    step: int = Field(ge=0, le=MOST_STEPS)
    scaled: Parameters
    moments: list[PerFeature[float]] = Field(max_length=2, description="Of the weights.")
    bias_moments: list[float] = Field(max_length=2)
    fingerprint: Name


class TrainRequest(ProblemSpec):
    model_config = examples(
        {"dataset": {"id": "iris"}, "optimizer": "newton", "l2": 0.01},
        {
            "dataset": {"x": [[1]], "y": [0]},
            "loss": "mse",
            "start": {"weights": [2], "bias": 2},
            "learning_rate": 0.15,
            "epochs": 300,
            "standardize": False,
        },
    )

    loss: LossName = "cross_entropy"
    optimizer: OptimizerName = "sgd"
    learning_rate: float | None = Field(
        None,
        gt=0,
        description="By default taken from the data and the batch size: at most 0.3 for sgd, "
        "0.03 for momentum and 0.01 for adam.",
    )
    batch_size: int | None = Field(32, ge=1, le=MOST_STEPS, description="`null`: all rows.")
    epochs: int | None = Field(
        None,
        ge=0,
        le=limits.EPOCHS,
        description="By default 20, or as many as make 2,000 steps, and more where the data "
        "calls for a low rate. Newton's method takes one step an epoch, "
        "100 at most by default. 0 only scores the start.",
    )
    threshold: Annotated[
        Probability | Literal["f1"], explained("threshold", "Give a number from 0 to 1, or “f1”.")
    ] = Field(
        0.5,
        description="Yes means a probability of at least this. `f1` chooses the one with the best "
        "F1 on the training rows; the history then uses 0.5.",
    )
    start: Parameters | None = Field(None, description="All zeros by default.")
    start_deviation: float | None = Field(
        None, ge=0, le=1e6, description="Start from normal weights with this deviation."
    )
    steps: int | None = Field(None, ge=0, le=MOST_STEPS, description="Pause after this many.")
    record_every: int | None = Field(
        None, ge=1, le=MOST_STEPS, description="Steps between points of the history."
    )
    state: ResumeState | None = None

    @model_validator(mode="after")
    def refuse_ignored_options(self) -> Self:
        if self.start and self.start_deviation is not None:
            raise InputError(
                "ignored_option", "Give either start or start_deviation, not both."
            ).at("start_deviation")
        if self.optimizer != "newton":
            return self
        if self.loss != "cross_entropy":
            raise InputError(
                "newton_needs_cross_entropy",
                "Newton's method needs a convex loss. Use cross-entropy, or another optimiser.",
            ).at("loss")
        for option in ("learning_rate", "batch_size"):
            if option in self.model_fields_set and getattr(self, option) is not None:
                raise InputError(
                    "ignored_option",
                    "Newton's method uses all rows and finds its own step. Leave {option} out.",
                    option=option,
                ).at(option)
        return self


class Scores(Output):
    """Unweighted and without the penalty. `null` means undefined."""

    rows: int
    cross_entropy: Real
    mse: float
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    roc_auc: float | None


class History(Output):
    step: list[int]
    weights: list[list[float]]
    bias: list[float]
    train_loss: list[Real] = Field(description="The objective, with class weights and penalty.")
    test_loss: list[Real | None] = Field(description="The plain mean loss.")
    gradient_norm: list[Real] = Field(description="On all training rows, in scaled units.")
    train_accuracy: list[float]
    test_accuracy: list[float | None]
    train_f1: list[float | None]
    test_f1: list[float | None]


class Progress(Output):
    step: int
    total_steps: int
    weights: list[float]
    bias: float
    train_loss: Real
    test_loss: Real | None
    gradient_norm: Real


class TrainReply(Output):
    status: Status
    message: str
    warnings: list[Notice]
    features: list[str]
    weights: list[float] = Field(description="In the units of the caller's columns.")
    bias: float
    scaled: Parameters = Field(description="In the units that the optimiser steps in.")
    learning_rate: float | None = Field(description="The one used. `null` for Newton's method.")
    total_steps: int
    history: History
    model: ModelFile
    train: Scores
    test: Scores | None
    state: ResumeState
