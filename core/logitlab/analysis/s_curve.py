"""The S-curve of a neuron with one input, measured against its examples."""

from dataclasses import dataclass

import numpy as np

from logitlab.activations import logit, sigmoid
from logitlab.analysis.one_input import one_input
from logitlab.arrays import Flags, Floats
from logitlab.losses import Loss, compared_losses
from logitlab.randomness import Stream, generator


@dataclass(frozen=True)
class Curve:
    weight: float
    bias: float
    outputs: Floats
    losses: dict[str, Floats]
    """Of each example, by the name of the loss."""
    totals: dict[str, float]
    decisions: Flags
    boundary: float | None
    """The input at which the output is the threshold. A flat curve has none."""


def measure(inputs: Floats, labels: Floats, weight: float, bias: float, threshold: float) -> Curve:
    logits = weight * inputs + bias
    cut = float(logit(np.array(threshold)))
    losses = {loss.name: loss.sigmoid.values(logits, labels) for loss in compared_losses()}
    totals = {name: float(values.sum()) for name, values in losses.items()}
    boundary = (cut - bias) / weight if weight else None
    return Curve(weight, bias, sigmoid(logits), losses, totals, logits >= cut, boundary)


def descend(
    inputs: Floats, labels: Floats, weight: float, bias: float, loss: Loss, rate: float, steps: int
) -> list[tuple[float, float]]:
    """The weight and bias at the start and after each step of gradient descent.

    It steps on the standardised input. On the raw one, the weight would zigzag and the bias crawl.
    """
    centre, scale = inputs.mean(), inputs.std() if np.ptp(inputs) > 1e-9 else 1.0
    objective = one_input((inputs - centre) / scale, labels)
    here = np.array([weight * scale, bias + weight * centre])
    path = [(weight, bias)]
    for _ in range(steps):
        here = here - rate * objective.gradient(loss, here, objective.logits(here))
        path.append((float(here[0] / scale), float(here[1] - here[0] * centre / scale)))
    return path


def straight_line(inputs: Floats, labels: Floats) -> tuple[float, float]:
    """The slope and intercept of least squares. The line is flat if all inputs are alike."""
    offsets = inputs - inputs.mean()
    slope = float(offsets @ labels / (offsets @ offsets)) if np.ptp(inputs) > 1e-9 else 0.0
    return slope, float(labels.mean() - slope * inputs.mean())


def draw_labels(inputs: Floats, weight: float, bias: float, seed: int) -> Floats:
    """Each label is 1 with the chance that the curve gives its input."""
    chances = sigmoid(weight * inputs + bias)
    return (generator(seed, Stream.DATA).random(len(inputs)) < chances).astype(np.float64)
