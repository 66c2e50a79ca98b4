"""The controls and state of each page and figure, which tools/lesson_pages.py writes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from logitlab_app.lessons.faults import unknown

FILE = Path(__file__).with_name("pages.json")


@dataclass(frozen=True)
class Words:
    path: str
    controls: list[str]
    defaults: dict[str, Any]
    rules: dict[str, Any]
    """As static/shared/state/schema.js describes them."""

    def state_problems(self, state: dict[str, Any]) -> Iterator[str]:
        for key, value in state.items():
            if key not in self.defaults:
                yield unknown("key", key, self.defaults)
            elif wanted := _missed(self.rules[key], value):
                yield f"{key} needs {wanted}"


@dataclass(frozen=True)
class PageWords(Words):
    link_version: str
    examples: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class FigureWords(Words):
    parts: list[str]


@cache
def figures() -> dict[str, FigureWords]:
    listed = json.loads(FILE.read_bytes())["figures"]
    return {name: FigureWords(**words) for name, words in listed.items()}


@cache
def pages() -> dict[str, PageWords]:
    listed = json.loads(FILE.read_bytes())["pages"]
    return {name: PageWords(**words) for name, words in listed.items()}


def page_named(name: object) -> PageWords:
    """By its name or its path, which differ for Train."""
    for known, words in pages().items():
        if name in (known, words.path):
            return words
    raise ValueError(unknown("page", str(name), pages()))


def figure_named(name: str) -> FigureWords:
    if name not in figures():
        raise ValueError(unknown("figure", name, figures()))
    return figures()[name]


def _missed(rule: Any, value: Any) -> str | None:
    """What the rule asks for, if the value is not that."""
    match rule:
        case {"optional": inner}:
            return None if value is None else _missed(inner, value)
        case {"options": options}:
            if not any(value == one and (value is True) == (one is True) for one in options):
                return f"one of {json.dumps(options)}"
        case {"low": low, "high": high, "whole": whole}:
            number = float(value) if value in ("Infinity", "-Infinity") else value
            is_within = type(number) in (int, float) and float(low) <= number <= float(high)
            if not is_within or (whole and number % 1):
                return f"a {'whole ' * whole}number from {low} to {high}"
        case {"longest": longest}:
            if not isinstance(value, str) or len(value) > longest:
                return f"a text in quotes, of at most {longest} characters"
        case {"item": item, "least": least, "most": most}:
            if not isinstance(value, list) or not least <= len(value) <= most:
                return f"a list of {least} to {most} entries"
            return next(filter(None, (_missed(item, part) for part in value)), None)
        case {"items": items}:
            if not isinstance(value, list) or len(value) != len(items):
                return f"rows of {len(items)} entries"
            return next(filter(None, map(_missed, items, value)), None)
    return None
