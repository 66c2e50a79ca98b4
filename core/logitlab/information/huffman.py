"""Huffman codes."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from logitlab.information.distribution import Distribution

Weight = TypeVar("Weight", int, float)


@dataclass(frozen=True)
class Merge:
    """Nodes 0 to n − 1 are the outcomes, and merge i makes node n + i."""

    zero: int
    one: int
    probability: float


@dataclass(frozen=True)
class HuffmanCode:
    codes: list[str | None]
    merges: list[Merge]


def _merges(weights: Sequence[Weight]) -> Iterator[tuple[int, int, Weight]]:
    """Join the two lightest until one is left. Ties go to an outcome, and then to the earlier."""
    leaves = deque(sorted((weight, node) for node, weight in enumerate(weights) if weight))
    joined: deque[tuple[Weight, int]] = deque()

    def lightest() -> tuple[Weight, int]:
        return (leaves if leaves and (not joined or leaves[0] < joined[0]) else joined).popleft()

    for node in range(len(weights), len(weights) + len(leaves) - 1):
        light, heavy = lightest(), lightest()
        joined.append((light[0] + heavy[0], node))
        # 0 goes to the heavier branch, or in a tie to the earlier, as textbooks draw it.
        zero, one = (light, heavy) if light[0] == heavy[0] else (heavy, light)
        yield zero[1], one[1], joined[-1][0]


def huffman(p: Distribution) -> HuffmanCode:
    # Whole numbers on one scale, so that no weight is too small to count and ties are true ties.
    ratios = [weight.as_integer_ratio() for weight in p.weights.tolist()]
    scale = max(denominator for _, denominator in ratios)
    counts = [numerator * (scale // denominator) for numerator, denominator in ratios]
    total = sum(counts)
    merges = [Merge(zero, one, weight / total) for zero, one, weight in _merges(counts)]
    # A lone outcome still needs one bit, or a message's length could not be sent.
    words = {len(p) + len(merges) - 1: ""} if merges else {int(p.weights.argmax()): "0"}
    for node, merge in reversed(list(enumerate(merges, len(p)))):
        word = words.pop(node)
        words[merge.zero], words[merge.one] = word + "0", word + "1"
    return HuffmanCode([words.get(outcome) for outcome in range(len(p))], merges)


def fixed_length(outcomes: int) -> int:
    return max(1, (outcomes - 1).bit_length())


def block_lengths(p: Distribution, longest: int) -> list[float]:
    """Huffman's bits per symbol when 1, 2, … `longest` symbols are coded at a time."""
    blocks, lengths = np.ones(1), []
    for size in range(1, longest + 1):
        blocks = np.outer(blocks, p.probabilities[p.possible]).ravel()
        # Each merge adds one bit to everything under it.
        bits = math.fsum(weight for _, _, weight in _merges(np.sort(blocks).tolist()))
        lengths.append(max(1.0, bits) / size)
    return lengths
