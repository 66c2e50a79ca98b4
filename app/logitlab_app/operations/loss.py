"""Both losses of given logits and labels."""

import numpy as np
from pydantic import Field

from logitlab.activations import sigmoid, sigmoid_derivative
from logitlab.arrays import Floats, mean, shares
from logitlab.losses import CROSS_ENTROPY, MSE, Loss
from logitlab_app.operations.fields import (
    Array,
    Extended,
    Input,
    Output,
    Probability,
    Real,
    defined,
    examples,
)


class LossRequest(Input):
    model_config = examples({"logits": [-9, 40, "-Infinity"], "labels": [1, 1, 0]})

    logits: Array[Extended]
    labels: Array[Probability]


class LossValues(Output):
    values: list[Real]
    gradients: list[Real] = Field(description="Of each example's loss, by its logit.")
    mean: Real


class LossReply(Output):
    cross_entropy: LossValues = Field(description="In nats.")
    mse: LossValues = Field(description="(σ(x) − z)², with no ½.")


def loss_values(values: Floats, gradients: Floats) -> LossValues:
    return LossValues(values=values.tolist(), gradients=gradients.tolist(), mean=mean(values))


def losses(request: LossRequest) -> LossReply:
    pairs = np.array(request.logits), np.array(request.labels)
    return LossReply(
        cross_entropy=loss_values(CROSS_ENTROPY.values(*pairs), CROSS_ENTROPY.gradients(*pairs)),
        mse=loss_values(MSE.values(*pairs), MSE.gradients(*pairs)),
    )


class LossParts(LossValues):
    by_output: list[Real] = Field(description="The loss's derivative by σ(x).")
    shares: list[float | None] = Field(description="Of the total loss.")
    gradient_shares: list[float | None] = Field(description="Of the total gradient size.")
    mean_gradient: float


class PartsReply(Output):
    probabilities: list[float]
    derivatives: list[float]
    cross_entropy: LossParts
    mse: LossParts


def loss_parts(request: LossRequest) -> PartsReply:
    """As `/loss`, with the factors of the chain rule and each example's share."""
    logits, labels = np.array(request.logits), np.array(request.labels)

    def parts(loss: Loss) -> LossParts:
        values, gradients = loss.values(logits, labels), loss.gradients(logits, labels)
        return LossParts(
            **dict(loss_values(values, gradients)),
            by_output=loss.by_output(logits, labels).tolist(),
            shares=defined(shares(values)),
            gradient_shares=defined(shares(gradients)),
            mean_gradient=mean(gradients),
        )

    return PartsReply(
        probabilities=sigmoid(logits).tolist(),
        derivatives=sigmoid_derivative(logits).tolist(),
        cross_entropy=parts(CROSS_ENTROPY),
        mse=parts(MSE),
    )
