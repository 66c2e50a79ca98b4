"""A softmax layer whose input is the previous letter, one-hot.

That input picks one row of the weights as the logits. So the loss depends on a text only through
the shares of its pairs, and a step takes as long for a book as for a word.
"""

from dataclasses import dataclass

import numpy as np

from logitlab.activations import softmax
from logitlab.arrays import Floats, Integers
from logitlab.randomness import Stream, generator
from logitlab.training.optimizers.adam import ADAM

STEPS = 360
KEPT_EVERY = 6
# The rate grows, so that the first steps can be watched and the last ones still arrive.
RATES = np.geomspace(0.01, 0.3, STEPS)


def pair_shares(text: Integers, size: int) -> Floats:
    """[previous][next], adding up to 1."""
    counts = np.bincount(text[:-1] * size + text[1:], minlength=size * size)
    return counts.reshape(size, size) / (len(text) - 1)


@dataclass(frozen=True)
class Run:
    train_loss: Floats
    """Bits a letter, at each step from 0."""
    new_loss: Floats
    weights: Floats
    """[moment][previous][next], at step 0 and after every KEPT_EVERY steps."""


def train_layer(train: Integers, new: Integers, size: int) -> Run:
    shares, new_shares = pair_shares(train, size), pair_shares(new, size)
    previous_shares = shares.sum(axis=1, keepdims=True)
    weights = np.zeros((size, size))
    moments = [(moment, np.zeros_like(weights)) for moment in ADAM.moments]
    losses, kept = np.empty((2, STEPS + 1)), np.empty((STEPS // KEPT_EVERY + 1, size, size))
    for step in range(STEPS + 1):
        q = softmax(weights)
        bits = 0 - np.log2(q)
        losses[:, step] = (shares * bits).sum(), (new_shares * bits).sum()
        if step % KEPT_EVERY == 0:
            kept[step // KEPT_EVERY] = weights
        if step < STEPS:
            gradient = previous_shares * q - shares
            corrected = [moment.update(value, gradient, step + 1) for moment, value in moments]
            weights -= RATES[step] * ADAM.direction(gradient, *corrected)
    return Run(losses[0], losses[1], kept)


def sample(run: Run, first: int, length: int, temperature: float, seed: int) -> Integers:
    """[moment][letter]. All moments have the same luck, so only learning changes the text."""
    moments, size, _ = run.weights.shape
    waits = generator(seed, Stream.SAMPLE).exponential(size=(length, size))
    letters = np.full((moments, length + 1), first)
    for at in range(length):
        q = softmax(run.weights[np.arange(moments), letters[:, at]], temperature)
        # In a race of exponential waits, each divided by its q, a letter wins with probability q.
        letters[:, at + 1] = (q / waits[at]).argmax(axis=1)
    return letters[:, 1:]
