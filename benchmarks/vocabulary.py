"""A language model's batch of 32 × 50,257 logits, beside SciPy's loss and gradient."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import special

import logitlab
from benchmarks.growth import Work, growth
from benchmarks.report import Figure, best_seconds
from logitlab.arrays import Floats, Integers
from logitlab.losses import cross_entropy
from logitlab.losses.targets import one_hot

ROWS, CLASSES = 32, 50_257


def _batch(classes: int) -> tuple[Floats, Integers]:
    random = np.random.default_rng(0)
    return random.normal(0, 4, (ROWS, classes)), random.integers(0, classes, ROWS)


def _diagnosis(classes: int) -> Work:
    return partial(logitlab.diagnose, *_batch(classes), dtype="float32")


def measure() -> Iterator[Figure]:
    logits, labels = _batch(CLASSES)
    truth = one_hot(labels.astype(float), CLASSES)

    def with_scipy() -> object:
        logarithms = special.log_softmax(logits, axis=-1)
        return -(truth * logarithms).sum(axis=-1), np.exp(logarithms) - truth

    works = with_scipy, partial(cross_entropy.of_softmax, logits, truth), _diagnosis(CLASSES)
    peer, *ours = best_seconds(*works, rounds=3)
    names = "Softmax cross-entropy and its gradient", "`diagnose`, with five recipes"
    for name, own in zip(names, ours, strict=True):
        measured = f"{own * 1e3:,.0f} ms; SciPy's loss and gradient {peer * 1e3:,.0f} ms"
        yield Figure(f"{name}, {ROWS} × {CLASSES:,}", measured, peer / own)
    yield from growth(f"`diagnose`, {ROWS} rows, classes", CLASSES, _diagnosis)
