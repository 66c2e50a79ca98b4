"""A softmax layer that reads digits. Its parameters are [digit][64 weights, then the bias]."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.losses import CROSS_ENTROPY
from logitlab.outputs import Softmax
from logitlab.training.objective import Objective


def logits_of(parameters: Floats, pixels: Floats) -> Floats:
    logits: Floats = parameters @ np.append(pixels, 1)
    return logits


def step_towards(parameters: Floats, pixels: Floats, label: int, learning_rate: float) -> Floats:
    """What one step of gradient descent on this one picture's cross-entropy adds."""
    columns = np.append(pixels, 1)[:, None]
    example = Objective(columns, np.array([label], float), np.ones(1), 0, Softmax(len(parameters)))
    return -learning_rate * example.gradient(CROSS_ENTROPY, parameters, example.logits(parameters))
