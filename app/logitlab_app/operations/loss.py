"""Each loss of given logits and labels."""

import numpy as np
from pydantic import Field

from logitlab.activations import sigmoid, sigmoid_derivative
from logitlab.losses import compared_losses
from logitlab_app.operations.fields import (
    AllDefined,
    Array,
    Extended,
    Input,
    Output,
    Probability,
    Real,
    examples,
    for_each_loss,
)


class LossRequest(Input):
    model_config = examples({"logits": [-9, 40, "-Infinity"], "labels": [1, 1, 0]})

    logits: Array[Extended]
    labels: Array[Probability]


class LossValues(Output):
    values: list[Real]
    gradients: list[Real] = Field(description="Of each example's loss, by its logit.")
    mean: Real


@for_each_loss(LossValues)
class LossReply(Output):
    """Cross-entropy is in nats. MSE is (σ(x) − z)², with no ½."""


def losses(request: LossRequest) -> LossReply:
    pairs = np.array(request.logits), np.array(request.labels)
    return LossReply.model_validate({loss.name: loss.of(*pairs) for loss in compared_losses()})


class LossParts(LossValues):
    by_output: list[Real] = Field(description="The loss's derivative by σ(x).")
    shares: AllDefined = Field(description="Of the total loss.")
    gradient_shares: AllDefined = Field(description="Of the total gradient size.")
    mean_gradient: float


@for_each_loss(LossParts)
class PartsReply(Output):
    probabilities: list[float]
    derivatives: list[float]


def loss_parts(request: LossRequest) -> PartsReply:
    """As `/loss`, with the factors of the chain rule and each example's share."""
    logits, labels = np.array(request.logits), np.array(request.labels)
    return PartsReply.model_validate(
        {"probabilities": sigmoid(logits), "derivatives": sigmoid_derivative(logits)}
        | {loss.name: loss.parts(logits, labels) for loss in compared_losses()}
    )
