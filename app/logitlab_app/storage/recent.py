"""Keeps recently prepared data in memory, so that each piece of a run need not prepare it again."""

import time
from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from cachetools import TLRUCache

CACHE_BYTES = 600_000_000
# Counting small entries as this large bounds how many are kept, at more than a class needs.
MIN_ENTRY_BYTES = CACHE_BYTES // 512
MIN_IDLE_SECONDS = 5
IDLE_SECONDS_PER_BYTE = 1e-6

Kept = TypeVar("Kept")


def _expiry(_key: str, entry: tuple[Any, int], now: float) -> float:
    """Larger data takes longer to prepare again, so it may lie unused for longer."""
    return now + MIN_IDLE_SECONDS + entry[1] * IDLE_SECONDS_PER_BYTE


class Recent:
    """For one thread: a worker does one job at a time."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._entries = TLRUCache[str, tuple[Any, int]](CACHE_BYTES, _expiry, clock, itemgetter(1))

    def get(self, key: str, make: Callable[[], Kept], bytes_of: Callable[[Kept], int]) -> Kept:
        entry = self._entries.get(key)
        if entry is None:
            made = make()
            entry = made, min(CACHE_BYTES, max(MIN_ENTRY_BYTES, bytes_of(made)))
        # Storing it again renews its time, and lets go of whatever has expired.
        self._entries[key] = entry
        kept: Kept = entry[0]
        return kept
