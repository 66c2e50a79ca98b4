"""Update rules. Each changes `parameters` and its own `moments` in place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats

OptimizerName = Literal["sgd", "momentum", "adam", "newton"]

MOMENTUM = 0.9
ADAM_DECAY = 0.999
ADAM_EPSILON = 1e-8


def sgd(parameters: Floats, gradient: Floats, moments: Floats, rate: float, step: int) -> None:
    gradient *= rate
    parameters -= gradient


def momentum(parameters: Floats, gradient: Floats, moments: Floats, rate: float, step: int) -> None:
    """Heavy ball. The velocity holds gradients, so a new rate applies to all of it at once."""
    velocity = moments[0]
    velocity *= MOMENTUM
    velocity += gradient
    parameters -= rate * velocity


def adam(parameters: Floats, gradient: Floats, moments: Floats, rate: float, step: int) -> None:
    """Kingma and Ba's algorithm 1; `step` counts from 1."""
    average, squares = moments
    average += (1 - MOMENTUM) * (gradient - average)
    squares += (1 - ADAM_DECAY) * (gradient * gradient - squares)
    spread = np.sqrt(squares / (1 - ADAM_DECAY**step)) + ADAM_EPSILON
    parameters -= rate / (1 - MOMENTUM**step) * average / spread


@dataclass(frozen=True)
class Optimizer:
    update: Callable[[Floats, Floats, Floats, float, int], None]
    moments: int
    default_rate: float


FIRST_ORDER: dict[OptimizerName, Optimizer] = {
    "sgd": Optimizer(sgd, 0, 0.3),
    "momentum": Optimizer(momentum, 1, 0.03),
    "adam": Optimizer(adam, 2, 0.01),
}
