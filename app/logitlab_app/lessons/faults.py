"""What is wrong with a lesson, in words for its author."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

Problem = tuple[int | None, str]
"""The step, counted from 1, and the cause."""


@dataclass(frozen=True)
class Fault:
    file: str
    step: int | None
    cause: str

    def __post_init__(self) -> None:
        # A file's name may hold bytes that no page can encode.
        object.__setattr__(self, "file", _printable(self.file))

    def __str__(self) -> str:
        place = f"{self.file}, step {self.step}" if self.step else self.file
        return f"{place}: {_printable(self.cause)}"


class Broken(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    if close := get_close_matches(name, known, 1, 0.7):
        return f"unknown {kind} {name!r}. Did you mean {close[0]!r}?"
    return f"unknown {kind} {name!r}. Use one of: {', '.join(sorted(known)) or '(none)'}"


def unknowns(kind: str, names: Collection[str], known: Collection[str]) -> Iterator[str]:
    return (unknown(kind, name, known) for name in names if name not in known)
