"""Three guesses at the next letter that need only counting."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers

SMOOTHING = 0.1


@dataclass(frozen=True)
class Surprises:
    """−log₂ of the probability of each letter after the first."""

    uniform: Floats
    frequency: Floats
    pairs: Floats


def surprises(train: Integers, text: Integers, size: int, smoothing: float) -> Surprises:
    """Both texts are indices into an alphabet of `size`. `smoothing` is added to every count."""

    def bits(counts: Integers, totals: Integers | int) -> Floats:
        # After a letter that nothing ever followed, any smoothing gives a uniform guess.
        added = np.where(totals == 0, 1.0, smoothing)
        with np.errstate(divide="ignore"):
            costs: Floats = np.log2(totals + size * added) - np.log2(counts + added)
        return costs

    # Only the pairs that occur are counted: a table for Chinese would have millions of cells.
    seen = np.sort(train[:-1] * size + train[1:])
    asked = text[:-1] * size + text[1:]
    pairs = np.searchsorted(seen, asked, "right") - np.searchsorted(seen, asked, "left")
    return Surprises(
        uniform=np.full(len(asked), np.log2(size)),
        frequency=bits(np.bincount(train[1:], minlength=size)[text[1:]], len(seen)),
        pairs=bits(pairs, np.bincount(train[:-1], minlength=size)[text[:-1]]),
    )
