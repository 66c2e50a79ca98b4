"""Keeps recently prepared data in memory, so that each piece of a run need not prepare it again."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from cachetools import LRUCache

CACHE_BYTES = 600_000_000
# Counting small entries as this large bounds how many are kept, at more than a class needs.
LEAST_ENTRY_BYTES = CACHE_BYTES // 512

Kept = TypeVar("Kept")


class Recent:
    """For one thread: a worker does one job at a time."""

    def __init__(self) -> None:
        self._entries: LRUCache[str, tuple[Any, int]] = LRUCache(CACHE_BYTES, itemgetter(1))

    def get(self, key: str, make: Callable[[], Kept], bytes_of: Callable[[Kept], int]) -> Kept:
        if key not in self._entries:
            made = make()
            self._entries[key] = made, min(CACHE_BYTES, max(LEAST_ENTRY_BYTES, bytes_of(made)))
        kept: Kept = self._entries[key][0]
        return kept
