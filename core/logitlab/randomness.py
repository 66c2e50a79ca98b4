"""One seed gives each use its own stream, so that no use shifts the numbers of another."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    DATA = 1
    SPLIT = 2
    START = 3
    BATCHES = 4
    SAMPLE = 5
    MESSAGES = 6
    FOLDS = 7


def generator(seed: int, stream: Stream, index: int = 0) -> np.random.Generator:
    return np.random.default_rng([seed, int(stream), index])
