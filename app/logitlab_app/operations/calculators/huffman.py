"""Huffman codes, and what they cost in use."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.information import huffman
from logitlab.information.distribution import Distribution, distribution
from logitlab.information.entropy import NATS_PER, entropy
from logitlab.information.sending import send
from logitlab.information.summaries import Huffman
from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.operations.calculators.codes import PerOutcome
from logitlab_app.operations.calculators.entropy import Normalize
from logitlab_app.operations.fields import Input, Name, Output, Real, Seed, examples
from logitlab_app.operations.replies import like

DEFAULT_BLOCK_LENGTH = 8
SHOWN_MESSAGES = 24
SHOWN_MEANS = 300


class Source(Input):
    p: PerOutcome[float]
    normalize: Normalize = False

    def truth(self) -> Distribution:
        return distribution(np.array(self.p), normalize=self.normalize)


class HuffmanRequest(Source):
    model_config = examples({"p": [0.5, 0.25, 0.25], "symbols": ["sun", "rain", "snow"]})

    symbols: PerOutcome[Name] | None = None


@like(Huffman)
class HuffmanReply(Output):
    pass


def huffman_code(request: HuffmanRequest) -> HuffmanReply:
    """In bits. Ties go to a plain outcome before a merged one, and then to the earlier."""
    return HuffmanReply.model_validate(Huffman.of(request.truth(), request.symbols))


class BlocksRequest(Source):
    model_config = examples({"p": [0.9, 0.1], "block_length": 4})

    block_length: Annotated[int, Field(ge=1, le=limits.BLOCK_LENGTH)] | None = Field(
        None, description="By default 8, or as long as the limit on distinct blocks allows."
    )


class BlocksReply(Output):
    lengths: list[float] = Field(description="Bits per symbol with blocks of 1, 2, … symbols.")
    entropy: float


def huffman_blocks(request: BlocksRequest) -> BlocksReply:
    p = request.truth()
    outcomes = int(p.possible.sum())
    longest = request.block_length or max(
        size for size in range(1, DEFAULT_BLOCK_LENGTH + 1) if outcomes**size <= limits.BLOCKS
    )
    too_many = InputError(
        "too_large",
        "That makes {amount} distinct blocks, and the limit is {limit}. Use shorter ones.",
    )
    limits.require_within(outcomes**longest, limits.BLOCKS, too_many.at("block_length"))
    return BlocksReply(
        lengths=huffman.block_lengths(p, longest), entropy=entropy(p) / NATS_PER["bits"]
    )


class MessagesRequest(Source):
    model_config = examples({"p": [0.6, 0.4], "q": [0.9, 0.1], "count": 10})

    q: PerOutcome[float]
    count: int = Field(5000, ge=1, le=limits.ARRAY_LENGTH)
    seed: Seed = 0


class MessagesReply(Output):
    codes: list[str | None] = Field(description="Huffman's code for Q.")
    first: list[int] = Field(description="The outcomes of the first few messages.")
    sent: list[int]
    ideal: list[Real] = Field(description="Mean cost after `sent` messages, at −log2 q bits each.")
    whole_bits: list[Real] = Field(description="The same with `codes`.")
    ideal_limit: Real = Field(description="H(P, Q).")
    whole_bit_limit: Real
    entropy: float


def messages(request: MessagesRequest) -> MessagesReply:
    """Send messages drawn from P in the code made for Q. Costs are in bits."""
    p, q = request.truth(), distribution(np.array(request.q), normalize=request.normalize, name="q")
    traffic = send(p, q, request.count, request.seed)
    sent = np.unique(np.geomspace(1, request.count, SHOWN_MEANS).round().astype(int))
    return MessagesReply(
        codes=list(traffic.code.words),
        first=traffic.drawn[:SHOWN_MESSAGES].tolist(),
        sent=sent.tolist(),
        ideal=traffic.ideal_means[sent - 1].tolist(),
        whole_bits=traffic.whole_bit_means[sent - 1].tolist(),
        ideal_limit=traffic.ideal_limit,
        whole_bit_limit=traffic.whole_bit_limit,
        entropy=entropy(p) / NATS_PER["bits"],
    )
