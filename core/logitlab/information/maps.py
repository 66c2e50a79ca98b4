"""Entropy and cross-entropy over every distribution of two or three outcomes, for drawing."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.information.distribution import Distribution, distribution
from logitlab.information.entropy import NATS_PER, Unit, cross_entropy_of_many, entropy
from logitlab.messages import InputError

CURVE_POINTS = 201
TRIANGLE_POINTS = 81


def two_outcome_entropies(unit: Unit) -> tuple[Floats, Floats]:
    """p from 0 to 1, and the entropy of (p, 1 − p)."""
    firsts = np.linspace(0, 1, CURVE_POINTS)
    pairs = (distribution(np.array([p, 1 - p]), normalize=True) for p in firsts)
    return firsts, np.array([entropy(p) for p in pairs]) / NATS_PER[unit]


def cross_entropy_map(p: Distribution, unit: Unit) -> tuple[Floats, Floats, Floats]:
    """The axes, and a [y][x] grid that is NaN outside the triangle where Q can lie."""
    if len(p) not in (2, 3):
        raise InputError("outcome_count", "Only two or three outcomes can be mapped.").at("p")
    xs = np.linspace(0, 1, CURVE_POINTS if len(p) == 2 else TRIANGLE_POINTS)
    ys = np.zeros(1) if len(p) == 2 else xs
    x, y = np.meshgrid(xs, ys)
    estimates = np.stack([x, 1 - x] if len(p) == 2 else [1 - x - y / 2, x - y / 2, y], axis=-1)
    inside = (estimates >= 0).all(axis=-1)
    heights = np.full(x.shape, np.nan)
    heights[inside] = cross_entropy_of_many(p, estimates[inside]) / NATS_PER[unit]
    return xs, ys, heights
