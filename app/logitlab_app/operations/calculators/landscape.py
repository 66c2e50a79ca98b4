"""The losses of a neuron with one input, as landscapes, and descents across them."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.analysis import one_input
from logitlab.losses.loss import require_pairs
from logitlab.messages import InputError
from logitlab.training.cost import ROW_CELLS, STEP_CELLS
from logitlab.training.objective import Objective
from logitlab_app import limits
from logitlab_app.operations.fields import (
    Input,
    Output,
    Probability,
    Real,
    Span,
    WithLosses,
    examples,
    for_each_loss,
)
from logitlab_app.operations.replies import like

Moderate = Annotated[float, Field(ge=-1e6, le=1e6)]
Place = Annotated[list[Moderate], Field(min_length=2, max_length=2)]
_SPAN = {"min": -6, "max": 6, "points": 3}
_EXAMPLES = {"inputs": [-2, 1, 2], "labels": [0, 0, 1]}


class Examples(Input):
    inputs: list[Moderate] = Field(min_length=1, max_length=limits.LANDSCAPE_ROWS)
    labels: list[Probability] = Field(min_length=1, max_length=limits.LANDSCAPE_ROWS)

    def objective(self) -> Objective:
        inputs, labels = np.array(self.inputs), np.array(self.labels)
        require_pairs(inputs, labels)
        return one_input.one_input(inputs, labels)


class LandscapeRequest(WithLosses):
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
    losses = request.chosen_losses()
    logits = xs.size * ys.size * (len(request.data.inputs) if request.data else 1)
    too_much = InputError(
        "too_large", "Grid × rows is {amount}, and the limit is {limit}. Use fewer points."
    )
    cells = logits * max(loss.cost for loss in losses)
    limits.require_within(cells, limits.SURFACE_CELLS, too_much.at("x", "points"))
    limits.expect_losses(losses, logits)
    if request.data:
        found = one_input.over_parameters(request.data.objective(), losses, xs, ys)
    elif request.y.min >= 0 and request.y.max <= 1:
        found = one_input.over_logit_and_label(losses, xs, ys)
    else:
        raise InputError("label_range", "Labels lie from 0 to 1. Keep the range inside.").at("y")
    return LandscapeReply.model_validate({"x": xs, "y": ys, **found})


class DescentRequest(WithLosses):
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
    objective, losses = request.data.objective(), request.chosen_losses()
    limits.expect_losses(losses, request.steps * (objective.rows + STEP_CELLS // ROW_CELLS))
    paths = one_input.descend(objective, losses, start, request.learning_rate, request.steps)
    return DescentReply.model_validate(paths)


class CutRequest(WithLosses):
    model_config = examples({"data": _EXAMPLES, "first": [-6, 2], "last": [2, 0], "points": 5})

    data: Examples
    first: Place = Field(description="A weight and a bias.")
    last: Place
    points: int = Field(128, ge=3, le=limits.GRID_POINTS)


@like(one_input.Cut)
class Cut(Output):
    pass


@for_each_loss(Cut)
class CutReply(Output):
    """One profile for each loss."""


def cuts(request: CutRequest) -> CutReply:
    """Each loss along a straight line between two points, and whether it rises above its chord."""
    first, last = np.array([request.first, request.last])
    objective, losses = request.data.objective(), request.chosen_losses()
    limits.expect_losses(losses, request.points * objective.rows)
    found = one_input.cut(objective, losses, first, last, request.points)
    return CutReply.model_validate(found)


class StepsRequest(WithLosses):
    model_config = examples(
        {"data": _EXAMPLES, "x": _SPAN, "y": _SPAN, "learning_rate": 1, "steps": 50}
    )

    data: Examples
    x: Span = Field(description="The starting weights.")
    y: Span = Field(description="The starting biases.")
    learning_rate: float = Field(gt=0, le=1e6)
    steps: int = Field(1000, ge=1, le=limits.DESCENT_STEPS)

    goal: one_input.Goal = Field(
        "side", description="As many examples right as the best fit has, or that fit itself."
    )


@for_each_loss(list[list[Real]])
class StepsReply(Output):
    """Each loss's grid is indexed [y][x], and is infinite where the steps were too few."""

    x: list[float]
    y: list[float]


def steps_maps(request: StepsRequest) -> StepsReply:
    """The steps that plain gradient descent needs on each loss, from every start of a grid."""
    objective, losses = request.data.objective(), request.chosen_losses()
    logits = request.x.points * request.y.points * objective.rows * request.steps
    cells = logits * max(loss.cost for loss in losses)
    too_much = InputError(
        "too_large", "Grid × rows × steps is {amount}, and the limit is {limit}. Use fewer points."
    )
    limits.require_within(cells, limits.STEPS_MAP_CELLS, too_much.at("x", "points"))
    xs, ys = request.x.values(), request.y.values()
    maps = one_input.steps_needed(
        objective, losses, xs, ys, request.learning_rate, request.steps, request.goal
    )
    return StepsReply.model_validate({"x": xs, "y": ys, **maps})
