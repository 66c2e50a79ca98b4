"""Sending messages drawn from P in the code that was made for Q. All costs are in bits."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.information.codes import Code
from logitlab.information.distribution import Distribution
from logitlab.information.entropy import NATS_PER, cross_entropy, information
from logitlab.information.huffman import huffman
from logitlab.randomness import Stream, generator


@dataclass(frozen=True)
class Traffic:
    drawn: Integers
    code: Code
    ideal_means: Floats
    """The mean so far after each message, if a word could have −log2 q bits."""
    whole_bit_means: Floats
    ideal_limit: float
    whole_bit_limit: float


def send(p: Distribution, q: Distribution, count: int, seed: int) -> Traffic:
    ideal_limit = cross_entropy(p, q) / NATS_PER["bits"]
    code = Code(huffman(q).codes)
    drawn = generator(seed, Stream.MESSAGES).choice(len(p), count, p=p.probabilities)
    ideal, whole = (
        np.cumsum(costs[drawn]) / np.arange(1, count + 1)
        for costs in (information(q) / NATS_PER["bits"], code.lengths)
    )
    return Traffic(drawn, code, ideal, whole, ideal_limit, code.mean_length(p))
