"""The S-curve through examples with one input."""

import numpy as np
from pydantic import Field

from logitlab.analysis import s_curve
from logitlab_app import limits
from logitlab_app.operations.calculators.landscape import Examples, Moderate
from logitlab_app.operations.fields import Input, LossChoice, Output, Real, chosen_loss, examples

MAX_STEPS = 600
_CURVE = {"weight": 1.5, "bias": -4.5}
_DATA = {"inputs": [1, 4, 7], "labels": [0, 1, 0]}


class CurveRequest(Input):
    model_config = examples({"data": _DATA, **_CURVE})

    data: Examples
    weight: Moderate
    bias: Moderate
    threshold: float = Field(0.5, gt=0, lt=1)


class Curve(Output):
    weight: float
    bias: float
    outputs: list[float]
    losses: dict[str, list[float]] = Field(description="Of each example, by the loss's name.")
    totals: dict[str, float]
    decisions: list[bool]
    boundary: Real | None = Field(description="The input whose output is the threshold.")
    line: list[float] = Field(description="The slope and intercept of least squares.")


def _curves(request: CurveRequest, path: list[tuple[float, float]]) -> list[Curve]:
    objective = request.data.objective()
    data = objective.columns[0], objective.labels
    line = s_curve.straight_line(*data)
    return [
        Curve.model_validate({**vars(s_curve.measure(*data, *at, request.threshold)), "line": line})
        for at in path
    ]


def curve(request: CurveRequest) -> Curve:
    """Each example's output, losses and decision under σ(weight · input + bias)."""
    return _curves(request, [(request.weight, request.bias)])[0]


class CurveDescentRequest(CurveRequest):
    model_config = examples({"data": _DATA, **_CURVE, "learning_rate": 0.3, "steps": 2})

    loss: LossChoice = "cross_entropy"
    learning_rate: float = Field(gt=0, le=1e3)
    steps: int = Field(ge=1, le=MAX_STEPS)


class CurveDescentReply(Output):
    curves: list[Curve] = Field(description="At the start, and after each step.")


def curve_descent(request: CurveDescentRequest) -> CurveDescentReply:
    """Gradient descent from a curve, on the standardised input."""
    objective = request.data.objective()
    path = s_curve.descend(
        objective.columns[0],
        objective.labels,
        request.weight,
        request.bias,
        chosen_loss(request.loss),
        request.learning_rate,
        request.steps,
    )
    return CurveDescentReply(curves=_curves(request, path))


class DrawnLabelsRequest(Input):
    model_config = examples({"inputs": [1, 4, 7], **_CURVE, "seed": 1})

    inputs: list[Moderate] = Field(min_length=1, max_length=limits.LANDSCAPE_ROWS)
    weight: Moderate
    bias: Moderate
    seed: int = Field(0, ge=0, lt=2**32)


class DrawnLabelsReply(Output):
    labels: list[float]


def drawn_labels(request: DrawnLabelsRequest) -> DrawnLabelsReply:
    """Random labels, each 1 with the chance σ(weight · input + bias)."""
    inputs = np.array(request.inputs)
    labels = s_curve.draw_labels(inputs, request.weight, request.bias, request.seed)
    return DrawnLabelsReply(labels=labels.tolist())
