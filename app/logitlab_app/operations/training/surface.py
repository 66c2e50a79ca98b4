"""The objective over two parameters."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from logitlab.analysis.surfaces import loss_surfaces
from logitlab.arrays import Floats
from logitlab.messages import InputError
from logitlab.training.problem import Problem
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import ProblemSpec
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.fields import (
    Index,
    Output,
    Parameters,
    Real,
    Span,
    WithLosses,
    examples,
    explained,
    for_each_loss,
)
from logitlab_app.storage import Storage


class Axis(Span):
    parameter: Annotated[
        Index | Literal["bias"], explained("parameter", "Give a weight's index from 0, or “bias”.")
    ]


class SurfaceRequest(WithLosses, ProblemSpec):
    model_config = examples(
        {
            "dataset": {"id": "blobs"},
            "x": {"parameter": 0, "min": -4, "max": 4, "points": 5},
            "y": {"parameter": "bias", "min": -4, "max": 4, "points": 5},
        }
    )

    x: Axis
    y: Axis
    at: Parameters | None = Field(
        None, description="The other parameters, in the caller's units. Zeros by default."
    )
    scaled: bool = Field(False, description="Axes in the units that the optimiser steps in.")


@for_each_loss(list[list[Real]])
class SurfaceReply(Output):
    """Each loss's grid is indexed [y][x]."""

    x: list[float]
    y: list[float]
    directions: list[Parameters] = Field(
        description="What one unit along x, and one along y, adds to the caller's parameters."
    )


def surface(request: SurfaceRequest, storage: Storage) -> SurfaceReply:
    """Grids of the very objective that `/train` minimises, for each loss."""
    problem = prepared_for(request, storage).problem
    if problem.classes:
        raise InputError(
            "two_classes_only", "A loss surface is for one neuron. Choose a positive class."
        ).at("dataset")
    too_much = InputError(
        "too_large", "Grid × rows is {amount}, and the limit is {limit}. Use fewer points."
    )
    losses = request.chosen_losses()
    cells = (
        request.x.points * request.y.points * problem.train.rows * max(one.cost for one in losses)
    )
    limits.require_within(cells, limits.SURFACE_CELLS, too_much.at("x", "points"))
    limits.expect_work(cells * len(losses) * 2)
    origin, directions = _plane(request, problem)
    xs, ys = request.x.values(), request.y.values()
    grids = loss_surfaces(problem.train, losses, origin, directions, xs, ys)
    units = [Parameters.of(one) for one in problem.scaling.to_original(directions)]
    return SurfaceReply.model_validate({"x": xs, "y": ys, "directions": units, **grids})


def _plane(request: SurfaceRequest, problem: Problem) -> tuple[Floats, Floats]:
    """The origin and the two directions of the slice, in the optimiser's units."""
    features = len(problem.features)
    directions = np.zeros((2, features + 1))
    for direction, name, axis in zip(directions, "xy", (request.x, request.y), strict=True):
        if axis.parameter != "bias" and axis.parameter >= features:
            raise InputError(
                "unknown_parameter",
                "There is no such weight. Count from 0 to {last}.",
                last=features - 1,
            ).at(name, "parameter")
        direction[-1 if axis.parameter == "bias" else axis.parameter] = 1
    if request.x.parameter == request.y.parameter:
        raise InputError("same_parameter", "Choose two different parameters.").at("y", "parameter")
    at = request.at.vector() if request.at else np.zeros(features + 1)
    scaled_at = problem.scale_parameters(at, "at")
    held = 1 - directions.sum(axis=0)
    if request.scaled:
        return scaled_at * held, directions
    for direction, name, axis in zip(directions, "xy", (request.x, request.y), strict=True):
        problem.scale_parameters(direction * max(-axis.min, axis.max), name)
    to_scaled = problem.scaling.to_scaled
    return to_scaled(at * held), np.array([to_scaled(direction) for direction in directions])
