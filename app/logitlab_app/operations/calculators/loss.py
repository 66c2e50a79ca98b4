"""Each loss of given logits and labels."""

import numpy as np
from pydantic import Field

from logitlab.activations import sigmoid, sigmoid_derivative
from logitlab.explain.situations import Situation, push_ratios, situations, worst_rows
from logitlab.losses import loss as library
from logitlab.messages import InputError
from logitlab_app.operations.fields import (
    Array,
    Extended,
    Input,
    Output,
    Probability,
    Real,
    WithLosses,
    examples,
    for_each_loss,
)
from logitlab_app.operations.replies import like


class Pairs(Input):
    logits: Array[Extended]
    labels: Array[Probability]


class LossRequest(WithLosses, Pairs):
    model_config = examples({"logits": [-9, 40, "-Infinity"], "labels": [1, 1, 0]})


@like(library.LossValues)
class LossValues(Output):
    pass


@for_each_loss(LossValues)
class LossReply(Output):
    """Cross-entropy is in nats. MSE is (σ(z) − y)², with no ½."""


def losses(request: LossRequest) -> LossReply:
    pairs = np.array(request.logits), np.array(request.labels)
    return LossReply.model_validate(
        {loss.name: loss.sigmoid.of(*pairs) for loss in request.chosen_losses()}
    )


class PartsRequest(LossRequest):
    inputs: Array[float] | None = Field(
        None, description="Each example's input, if the gradient by its weight is in question."
    )


@like(library.LossParts)
class LossParts(LossValues):
    by_output: list[Real] | None = Field(description="The derivative by σ(z), if it has one.")
    mean_gradient: Real


@for_each_loss(LossParts)
class PartsReply(Output):
    probabilities: list[float]
    derivatives: list[float]
    situations: list[Situation] = Field(description="Which explanation fits each example.")
    push_ratios: list[Real] = Field(description="Cross-entropy's gradient over MSE's.")
    worst_rows: list[int] = Field(
        description="Those with the largest cross-entropy; none if no row has a gradient."
    )


def loss_parts(request: PartsRequest) -> PartsReply:
    """As `/loss`, with the factors of the chain rule and each example's share."""
    logits, labels = np.array(request.logits), np.array(request.labels)
    # These come first, since they check that each logit has a label.
    parts = {loss.name: loss.sigmoid.parts(logits, labels) for loss in request.chosen_losses()}
    inputs = np.array(request.inputs or np.ones_like(logits))
    if inputs.size != logits.size:
        raise InputError("length_mismatch", "Give one input for each logit.").at("inputs")
    return PartsReply.model_validate(
        {
            "probabilities": sigmoid(logits),
            "derivatives": sigmoid_derivative(logits),
            "situations": situations(logits, labels, inputs),
            "push_ratios": push_ratios(logits),
            "worst_rows": worst_rows(logits, labels),
        }
        | parts
    )
