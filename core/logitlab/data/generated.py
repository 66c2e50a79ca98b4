"""Generated data: classes of points in the plane, within about ±5."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from logitlab.arrays import Floats
from logitlab.randomness import Stream, generator

Shape = Callable[[Generator, Floats, float], Floats]
"""Takes the labels and the noise in [0, 1], and gives 2 × rows coordinates."""


def _clouds(distance: float, deviation: float) -> Shape:
    def draw(random: Generator, labels: Floats, noise: float) -> Floats:
        spread = random.normal(0, deviation + 1.5 * noise, (2, len(labels)))
        return distance * (2 * labels - 1) + spread

    return draw


def _outliers(random: Generator, labels: Floats, noise: float) -> Floats:
    points = _clouds(1.2, 0.3)(random, labels, noise)
    strays = np.flatnonzero(labels == 0)[: max(1, len(labels) // 16)]
    points[:, strays] = np.array([[4.5], [1.0]]) + random.normal(0, 0.3, (2, len(strays)))
    return points


def _xor(random: Generator, labels: Floats, noise: float) -> Floats:
    # Quadrants are dealt out in turn, so that no line gains from an uneven draw.
    across = 1 - 2 * (np.arange(len(labels)) // 2 % 2)
    quadrants = np.array([across, across * (1 - 2 * labels)])
    points: Floats = quadrants * random.uniform(0.6, 4.0, quadrants.shape)
    return points + random.normal(0, noise, quadrants.shape)


def _circle(random: Generator, labels: Floats, noise: float) -> Floats:
    angles = random.uniform(0, 2 * np.pi, len(labels))
    depths = random.uniform(0, 1, len(labels))
    radii = np.where(labels == 1, 1.9 * np.sqrt(depths), 3.2 + depths)
    points: Floats = radii * np.array([np.cos(angles), np.sin(angles)])
    return points + random.normal(0, noise, points.shape)


def _moons(random: Generator, labels: Floats, noise: float) -> Floats:
    angles = random.uniform(0, np.pi, len(labels))
    arc = np.array([2.8 * np.cos(angles) + 1.4, 2.8 * np.sin(angles) - 0.7])
    points: Floats = arc * (2 * labels - 1)
    return points + random.normal(0, 1.2 * noise, points.shape)


# Each shape with how often a row is positive: one in this many.
SHAPES: dict[str, tuple[Shape, int]] = {
    "blobs": (_clouds(2.0, 0.45), 2),
    "overlap": (_clouds(0.9, 1.0), 2),
    "imbalanced": (_clouds(1.0, 0.7), 10),
    "outliers": (_outliers, 2),
    "xor": (_xor, 2),
    "circle": (_circle, 2),
    "moons": (_moons, 2),
}


def _ring_of_clouds(radius: float, deviation: float) -> Shape:
    def draw(random: Generator, labels: Floats, noise: float) -> Floats:
        classes = max(3.0, labels.max() + 1)
        angles = np.pi / 2 + 2 * np.pi * labels / classes
        # More clouds stand closer together, so each is as much tighter.
        tightness = np.sin(np.pi / classes) / np.sin(np.pi / 3)
        spread = random.normal(0, tightness * (deviation + 1.5 * noise), (2, len(labels)))
        points: Floats = radius * np.array([np.cos(angles), np.sin(angles)]) + spread
        return points

    return draw


def _rings(random: Generator, labels: Floats, noise: float) -> Floats:
    angles = random.uniform(0, 2 * np.pi, len(labels))
    gap = 4.8 / (labels.max() + 1)
    radii = gap * (labels + random.uniform(0.3, 0.7, len(labels)))
    points: Floats = radii * np.array([np.cos(angles), np.sin(angles)])
    return points + random.normal(0, noise * gap / 2.5, points.shape)


MAX_GENERATED_CLASSES = 6
# The shapes that take more than two classes, with the first class's rows for one of each other's.
MANY_CLASS_SHAPES: dict[str, tuple[Shape, int]] = {
    "blobs": (_ring_of_clouds(3.0, 0.4), 1),
    "overlap": (_ring_of_clouds(1.7, 0.9), 1),
    "imbalanced": (_ring_of_clouds(1.9, 0.7), 8),
    "circle": (_rings, 1),
}


def generate(
    name: str, size: int, noise: float, seed: int, classes: int = 2
) -> tuple[Floats, Floats]:
    """2 × size coordinates and their labels."""
    if classes == 2:
        shape, period = SHAPES[name]
        labels = (np.arange(size) % period == 1).astype(np.float64)
    else:
        shape, share = MANY_CLASS_SHAPES[name]
        turns = np.arange(size) % (classes + share - 1)
        labels = np.where(turns < classes, turns, 0.0)
    # Two decimals, so that a link can carry edited points exactly and stay short.
    return shape(generator(seed, Stream.DATA), labels, noise).round(2), labels
