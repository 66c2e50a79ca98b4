"""A bet on the next letter, made with chips."""

import numpy as np

from logitlab.arrays import Floats

MAX_CHIPS = 9


def bet_probabilities(size: int) -> list[Floats]:
    """[chips placed][chips on this letter]. One more is spread evenly, so no letter has 0."""
    return [(np.arange(chips + 1) + 1 / size) / (chips + 1) for chips in range(MAX_CHIPS + 1)]
