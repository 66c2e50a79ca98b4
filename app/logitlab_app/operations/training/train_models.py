"""What /train takes and gives."""

from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from logitlab.training.conditions import Condition
from logitlab.training.fitting import Fit
from logitlab.training.options import BOUNDS, THRESHOLD_TEXT, Options
from logitlab.training.settings import Status
from logitlab_app.operations.data.dataset_models import ProblemSpec
from logitlab_app.operations.data.model_file import ModelFile
from logitlab_app.operations.fields import (
    AllDefined,
    AnyParameters,
    BiasByStep,
    ByClass,
    Classes,
    Defined,
    Input,
    ListByClass,
    LossName,
    Name,
    Notice,
    OptimizerName,
    Output,
    PerFeature,
    Probability,
    Real,
    WeightsByStep,
    examples,
    explained,
    undeclared,
)


class ResumeState(Input):
    """Send it back unchanged to go on."""

    step: int = Field(**BOUNDS["steps"])
    scaled: AnyParameters
    moments: list[ListByClass[PerFeature[float]]] = Field(
        max_length=2, description="Of the weights."
    )
    bias_moments: list[ByClass[float]] = Field(max_length=2)
    fingerprint: Name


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

    loss: LossName = Options.loss
    optimizer: OptimizerName | None = Field(
        None,
        description="Left out, `/train` and `/validate` solve for the optimum. They take `sgd` "
        "if you name a rate, batch, epochs, steps, start, state or another loss, and so do "
        "streams, explanations and scripts.",
    )
    learning_rate: float | None = Field(
        None,
        **BOUNDS["learning_rate"],
        description="By default taken from the data and the batch size: at most 0.3 for sgd, "
        "0.03 for momentum and 0.01 for adam.",
    )
    batch_size: int | None = Field(
        Options.batch_size,
        **BOUNDS["batch_size"],
        description="For gradient descent; 32 by default. `null`: all rows.",
        json_schema_extra=undeclared,
    )
    epochs: int | None = Field(
        None,
        **BOUNDS["epochs"],
        description="By default 20, or as many as make 2,000 steps, and more where the data "
        "calls for a low rate. Newton's method takes one step an epoch, "
        "100 at most by default. 0 only scores the start.",
    )
    threshold: Annotated[Probability | Literal["f1"], explained("threshold", THRESHOLD_TEXT)] = (
        Field(
            Options.threshold,
            description="Yes means a probability of at least this. `f1` chooses the one with the "
            "best F1 on the training rows; the history then uses 0.5.",
        )
    )
    start: AnyParameters | None = Field(None, description="All zeros by default.")
    start_deviation: float | None = Field(
        None,
        **BOUNDS["start_deviation"],
        description="Start from normal weights with this deviation.",
    )
    steps: int | None = Field(None, **BOUNDS["steps"], description="Pause after this many.")
    record_every: int | None = Field(
        None, **BOUNDS["record_every"], description="Steps between points of the history."
    )
    state: ResumeState | None = None

    @cached_property
    def options(self) -> Options:
        names = TrainRequest.model_fields.keys() - {"dataset"}
        return Options.read(self.model_dump(exclude_unset=True, include=names))

    @model_validator(mode="after")
    def refuse_ignored_options(self) -> Self:
        _ = self.options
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
    weights: WeightsByStep
    bias: BiasByStep
    scaled_weights: WeightsByStep = Field(description="In the optimiser's units.")
    scaled_bias: BiasByStep
    train_loss: list[Real] = Field(description="The objective, with class weights and penalty.")
    test_loss: AllDefined = Field(description="The plain mean loss.")
    gradient_norm: list[Real] = Field(description="On all training rows, in scaled units.")
    train_accuracy: list[float]
    test_accuracy: AllDefined
    train_f1: AllDefined
    test_f1: AllDefined
    condition: list[Condition] = Field(
        description="The first that holds. `overshooting`: a step of sgd on all rows would raise "
        "the loss. `stalled`: confidently wrong, with under a tenth of the gradient that "
        "cross-entropy has at the same weights. `confidently_wrong`: most training rows give "
        "their own label a probability under 0.1, or under 0.2 / K with K classes."
    )


class Progress(Output):
    step: int
    total_steps: int
    weights: ListByClass[list[float]]
    bias: ByClass[float]
    train_loss: Real
    test_loss: Defined
    gradient_norm: Real


class TrainReply(Output):
    status: Status
    message: str
    warnings: list[Notice]
    features: list[str]
    classes: Classes = None
    weights: ListByClass[list[float]] = Field(
        description="In the units of the caller's columns. With many classes, [class][feature], "
        "summing to 0 over the classes."
    )
    bias: ByClass[float]
    scaled: AnyParameters = Field(description="In the units that the optimiser steps in.")
    optimizer: OptimizerName = Field(description="The one used.")
    l2: float = Field(description="The penalty used.")
    learning_rate: float | None = Field(description="The one used. `null` for Newton's method.")
    total_steps: int
    history: History
    model: ModelFile
    train: Scores
    test: Scores | None
    state: ResumeState

    @classmethod
    def of(cls, fit: Fit) -> Self:
        scaled = AnyParameters.of(fit.scaled.vector())
        moments = [moment.tolist() for moment in fit.state.moments]
        state = vars(fit.state) | {"scaled": scaled, "moments": moments}
        # Pydantic would take an array apart far more slowly.
        history = {name: np.asarray(values).tolist() for name, values in vars(fit.history).items()}
        own = {"scaled": scaled, "state": state, "model": fit.model.document(), "history": history}
        shared = {name: getattr(fit, name) for name in cls.model_fields}
        return cls.model_validate(shared | own)
