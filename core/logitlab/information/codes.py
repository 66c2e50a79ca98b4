"""Any binary code: its cost, whether it can be read back, and reading it."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from logitlab.arrays import Floats
from logitlab.information.distribution import Distribution
from logitlab.messages import InputError, quote

Reading = list[int]
"""A message, as the indices of its outcomes."""


@dataclass(frozen=True)
class Ambiguity:
    bits: str
    readings: tuple[Reading, Reading]


class Code:
    def __init__(self, words: Sequence[str | None]) -> None:
        """One word of 0s and 1s for each outcome; None for an outcome that cannot be sent."""
        self.words = words
        self._sorted = sorted((word, outcome) for outcome, word in enumerate(words) if word)
        self._sizes = sorted({len(word) for word, _ in self._sorted})
        self._outcomes_of: dict[str, list[int]] = {}
        for word, outcome in self._sorted:
            self._outcomes_of.setdefault(word, []).append(outcome)

    @property
    def longest(self) -> int:
        return max(self._sizes, default=0)

    @property
    def lengths(self) -> Floats:
        return np.array([len(word) if word else np.inf for word in self.words])

    @property
    def kraft_sum(self) -> float:
        return math.fsum(2.0 ** -len(word) for word, _ in self._sorted)

    def mean_length(self, p: Distribution) -> float:
        """Infinite if a possible outcome has no word."""
        lengths = self.lengths[p.possible]
        if np.isinf(lengths).any():
            return math.inf
        return math.fsum(lengths * p.probabilities[p.possible])

    @cached_property
    def prefix_clash(self) -> tuple[int, int] | None:
        """Two outcomes, of which the first's word begins the second's."""
        neighbours = pairwise(self._sorted)
        return next(
            ((a, b) for (short, a), (long, b) in neighbours if long.startswith(short)), None
        )

    def _starting(self, bits: str, at: int = 0) -> Iterator[tuple[str, int]]:
        """The words that `bits` has at that position."""
        if self.prefix_clash is None:
            # Only the word that sorts just before can match, however many lengths there are.
            after = bisect_right(self._sorted, (bits[at : at + self.longest], len(self.words)))
            if after and bits.startswith(self._sorted[after - 1][0], at):
                yield self._sorted[after - 1]
            return
        for size in self._sizes:
            if at + size <= len(bits) and (word := bits[at : at + size]) in self._outcomes_of:
                # Two outcomes are enough to show that a shared word is ambiguous.
                yield from ((word, outcome) for outcome in self._outcomes_of[word][:2])

    def _extending(self, bits: str) -> list[tuple[str, int]]:
        """The words that begin with `bits`."""
        start, end = (bisect_left(self._sorted, (edge,)) for edge in (bits, bits + "2"))
        return self._sorted[start:end]

    def ambiguity(self) -> Ambiguity | None:
        """Sardinas and Patterson's test: follow the bits by which one reading leads another."""
        if self.prefix_clash is None:
            return None
        # Each entry is the lead, and all the bits of the reading that is ahead.
        queue = deque(
            (long[len(short) :], long)
            for long, b in self._sorted
            for short, a in self._starting(long)
            if a != b
        )
        seen = set()
        while queue:
            lead, bits = queue.popleft()
            if not lead:
                first, second = self.decode(bits)
                return Ambiguity(bits, (first, second))
            if lead in seen:
                continue
            seen.add(lead)
            queue.extend((lead[len(word) :], bits) for word, _ in self._starting(lead))
            overtaking = (word[len(lead) :] for word, _ in self._extending(lead))
            queue.extend((rest, bits + rest) for rest in overtaking)
        return None

    def encode(self, message: Reading) -> str:
        for position, outcome in enumerate(message):
            if not self.words[outcome]:
                raise InputError(
                    "no_code",
                    "Symbol {position} of the message has no code word, so it cannot be sent.",
                    position=position + 1,
                ).at("message", position)
        return "".join(self.words[outcome] or "" for outcome in message)

    def decode(self, bits: str) -> list[Reading]:
        """The reading, or two of them if there are more."""
        # For each position, up to two ways to get there: (earlier position, its way, outcome).
        ways: dict[int, list[tuple[int, int, int]]] = {0: [(0, 0, 0)]}
        for at in range(len(bits)):
            for word, outcome in self._starting(bits, at) if at in ways else ():
                arriving = ways.setdefault(at + len(word), [])
                for way in range(min(len(ways[at]), 2 - len(arriving))):
                    arriving.append((at, way, outcome))
        if len(bits) not in ways:
            raise InputError(
                "undecodable",
                "No code word fits from bit {position} on. Check the bits from there.",
                position=max(ways) + 1,
            ).at("bits")
        readings = []
        for last_way in range(len(ways[len(bits)])):
            reading, at, way = [], len(bits), last_way
            while at:
                at, way, outcome = ways[at][way]
                reading.append(outcome)
            readings.append(reading[::-1])
        return readings


def require_one_each(field: str, given: int, outcomes: int) -> None:
    if given != outcomes:
        raise InputError(
            "length_mismatch",
            "There are {outcomes} outcomes but {field} has {given}. Give one for each.",
            outcomes=outcomes,
            field=field,
            given=given,
        ).at(field)


def name_symbols(symbols: Sequence[str] | None, outcomes: int) -> list[str]:
    """The caller's names, checked, or else A to Z and then 27, 28, …"""
    if symbols is None:
        return [*ascii_uppercase[:outcomes], *map(str, range(27, outcomes + 1))]
    require_one_each("symbols", len(symbols), outcomes)
    name, count = Counter(symbols).most_common(1)[0]
    if count > 1:
        raise InputError(
            "duplicate_symbol",
            "{name} names two outcomes. Make the names differ.",
            name=quote(name),
        ).at("symbols")
    return list(symbols)
