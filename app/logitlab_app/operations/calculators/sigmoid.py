"""Logits, odds and probabilities."""

from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from logitlab.activations import (
    logit,
    logit_of_odds,
    odds,
    sigmoid,
    sigmoid_derivative,
)
from logitlab.explain.situations import Region, Shape, region_of, shape_of
from logitlab.messages import InputError
from logitlab_app.operations.fields import (
    Array,
    Extended,
    Input,
    Output,
    Probability,
    Real,
    examples,
)


class Logits(Input):
    model_config = examples({"logits": [0.5, 0, -1000, "-Infinity"]})

    logits: Array[Extended]


class SigmoidReply(Output):
    probabilities: list[float]
    complements: list[float] = Field(description="1 − σ(x), computed without subtracting.")
    derivatives: list[float]
    odds: list[Real]


def sigmoids(request: Logits) -> SigmoidReply:
    logits = np.array(request.logits)
    return SigmoidReply(
        probabilities=sigmoid(logits).tolist(),
        complements=sigmoid(-logits).tolist(),
        derivatives=sigmoid_derivative(logits).tolist(),
        odds=odds(logits).tolist(),
    )


class NeuronRequest(Input):
    model_config = examples({"input": 1.5, "weight": 2, "bias": -2})

    input: Extended
    weight: float = 1
    bias: float = 0


class NeuronReply(Output):
    logit: Real
    region: Region = Field(description="Where on the sigmoid the logit lies.")
    shape: Shape = Field(description="Of the output against the input.")
    threshold: Real | None = Field(description="The input at which the answer flips, if any.")


def neuron(request: NeuronRequest) -> NeuronReply:
    """Which explanations fit σ(wu + b). With the defaults, the input is the logit."""
    weight, bias = request.weight, request.bias
    at = weight * request.input + bias if weight else bias
    return NeuronReply(
        logit=at,
        region=region_of(at),
        shape=shape_of(weight),
        threshold=-bias / weight if weight else None,
    )


def _not_negative(value: float) -> float:
    if value < 0:
        raise InputError("negative", "Odds cannot be negative. Give 0 or more.")
    return value


class LogitRequest(Input):
    model_config = examples({"probabilities": [0.5, 0.99, 1]}, {"odds": [20]})

    probabilities: Array[Probability] | None = None
    odds: Array[Annotated[Extended, AfterValidator(_not_negative)]] | None = Field(
        None, description="In place of `probabilities`."
    )


class LogitReply(Output):
    logits: list[Real]


def logits_of(request: LogitRequest) -> LogitReply:
    if request.probabilities and not request.odds:
        return LogitReply(logits=logit(np.array(request.probabilities)).tolist())
    if request.odds and not request.probabilities:
        return LogitReply(logits=logit_of_odds(np.array(request.odds)).tolist())
    raise InputError("missing", "Give either probabilities or odds.").at("probabilities")
