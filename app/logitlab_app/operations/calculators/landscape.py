"""The losses of a neuron with one input, as landscapes, and descents across them."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.analysis import one_input
from logitlab.losses.loss import require_pairs
from logitlab.messages import InputError
from logitlab.training.objective import Objective
from logitlab_app import limits
from logitlab_app.operations.fields import (
    Input,
    Output,
    Probability,
    Span,
    examples,
    for_each_loss,
)
from logitlab_app.operations.replies import like

Moderate = Annotated[float, Field(ge=-1e6, le=1e6)]
_EXAMPLES = {"inputs": [-2, 1, 2], "labels": [0, 0, 1]}


class Examples(Input):
    inputs: list[Moderate] = Field(min_length=1, max_length=limits.LANDSCAPE_ROWS)
    labels: list[Probability] = Field(min_length=1, max_length=limits.LANDSCAPE_ROWS)

    def objective(self) -> Objective:
        inputs, labels = np.array(self.inputs), np.array(self.labels)
        require_pairs(inputs, labels)
        return one_input.one_input(inputs, labels)


class LandscapeRequest(Input):
    model_config = examples(
        {
            "data": _EXAMPLES,
            "x": {"min": -6, "max": 6, "points": 4},
            "y": {"min": -6, "max": 6, "points": 3},
        }
    )

    data: Examples | None = Field(
        None, description="With it, x is the weight and y the bias; without, the logit and label."
    )
    x: Span
    y: Span


@like(one_input.Landscape)
class Landscape(Output):
    pass


@for_each_loss(Landscape)
class LandscapeReply(Output):
    x: list[float]
    y: list[float]


def landscapes(request: LandscapeRequest) -> LandscapeReply:
    """`[y][x]` grids of each loss, the size of its gradient and its plateau."""
    xs, ys = request.x.values(), request.y.values()
    if request.data:
        found = one_input.over_parameters(request.data.objective(), xs, ys)
    elif request.y.min >= 0 and request.y.max <= 1:
        found = one_input.over_logit_and_label(xs, ys)
    else:
        raise InputError("label_range", "Labels lie from 0 to 1. Keep the range inside.").at("y")
    return LandscapeReply.model_validate({"x": xs, "y": ys, **found})


class DescentRequest(Input):
    model_config = examples(
        {"data": _EXAMPLES, "weight": -4, "bias": 1, "learning_rate": 1, "steps": 10}
    )

    data: Examples
    weight: Moderate
    bias: Moderate
    learning_rate: float = Field(gt=0, le=1e6)
    steps: int = Field(1000, ge=1, le=limits.DESCENT_STEPS)


@like(one_input.Path)
class Path(Output):
    pass


@for_each_loss(Path)
class DescentReply(Output):
    """One path for each loss."""


def descents(request: DescentRequest) -> DescentReply:
    """Plain gradient descent on each loss from one start, with the steps that each needed."""
    start = np.array([request.weight, request.bias])
    paths = one_input.descend(request.data.objective(), start, request.learning_rate, request.steps)
    return DescentReply.model_validate(paths)
