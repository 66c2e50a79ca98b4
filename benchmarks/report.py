"""One line of the benchmark table."""

from dataclasses import dataclass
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
