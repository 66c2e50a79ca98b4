"""Measuring, and one line of the benchmark table."""

import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from timeit import timeit
from typing import Literal


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    """Our figure and the peer's, with their units."""
    ratio: float
    target: tuple[Literal["≥", "≤"], float] | None = None

    def __str__(self) -> str:
        verdict = ""
        if self.target:
            sign, bound = self.target
            is_met = self.ratio >= bound if sign == "≥" else self.ratio <= bound
            verdict = f"{sign} {bound:g}: {'met' if is_met else 'MISSED'}"
        return f"| {self.work} | {self.measured} | {self.ratio:.2f} | {verdict} |"


def best_seconds(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """The least time of each work. They take turns, so that a busy moment hits all alike."""
    times = [[timeit(work, number=1) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
