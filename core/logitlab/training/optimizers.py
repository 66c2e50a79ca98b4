"""Update rules. Each changes `parameters` and its own `moments` in place."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.arrays import Floats
from logitlab.training.terrain import Terrain

OptimizerName = Literal["sgd", "momentum", "adam", "newton"]

MOMENTUM = 0.9
ADAM_DECAY = 0.999
ADAM_EPSILON = 1e-8
# Batches jolt the weights, which keeps the loss above its lowest. Default rates allow this much.
JITTER = 1 / 100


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


def sgd_rate(terrain: Terrain, sampling: float) -> float:
    """Steps overshoot past 2 / curvature, and cost rate · sampling · noise / 4 in jitter."""
    return 1 / (terrain.curvature + sampling * float(terrain.noise.sum()) / (4 * JITTER))


def momentum_rate(terrain: Terrain, sampling: float) -> float:
    """The velocity adds up ten gradients."""
    return (1 - MOMENTUM) * sgd_rate(terrain, sampling)


def adam_rate(terrain: Terrain, sampling: float) -> float:
    """Each step is divided by its gradient's deviation, so jitter grows with that instead."""
    deviations = float(np.sqrt(terrain.noise).sum())
    # Even without noise all weights move by the whole rate at once. The 4 holds what that does
    # to a usual logit to ½.
    return 1 / (deviations * (4 + math.sqrt(sampling) / (4 * JITTER)))


@dataclass(frozen=True)
class Memory:
    """What an update keeps in one moment: decay × itself + gain × gradient^power."""

    name: str
    decay: float
    is_mean: bool
    power: int = 1

    @property
    def gain(self) -> float:
        return 1 - self.decay if self.is_mean else 1.0

    def correction(self, step: int) -> float:
        """A running mean starts at 0, so early on it has only this share of its size."""
        return 1 - self.decay**step if self.is_mean else 1.0


VELOCITY = Memory("velocity", MOMENTUM, is_mean=False)
AVERAGE = Memory("average", MOMENTUM, is_mean=True)
SQUARES = Memory("squares", ADAM_DECAY, is_mean=True, power=2)


@dataclass(frozen=True)
class Optimizer:
    update: Callable[[Floats, Floats, Floats, float, int], None]
    memories: tuple[Memory, ...]
    safe_rate: Callable[[Terrain, float], float]
    """The number is the share of one row's noise that is left in a batch."""
    highest_rate: float
    """The default, where the data allows it."""

    @property
    def moments(self) -> int:
        return len(self.memories)


FIRST_ORDER: dict[OptimizerName, Optimizer] = {
    "sgd": Optimizer(sgd, (), sgd_rate, 0.3),
    "momentum": Optimizer(momentum, (VELOCITY,), momentum_rate, 0.03),
    "adam": Optimizer(adam, (AVERAGE, SQUARES), adam_rate, 0.01),
}
