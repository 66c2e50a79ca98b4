"""What the library's results share: they print readably, and carry notices for people."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Self

import numpy as np

from logitlab.messages import Message

SHOWN_ITEMS = 6


@dataclass(frozen=True)
class Notice:
    type: str
    """A stable code."""
    msg: str

    @classmethod
    def of(cls, message: Message) -> Self:
        return cls(message.code, str(message))


class Readable:
    """A dataclass with `repr=False` that prints as one line for each field."""

    def __repr__(self) -> str:
        return "\n".join([type(self).__name__, *_lines(_parts(self) or {}, "  ")])


def shown(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "–" if value is None else "NaN"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, np.ndarray | list | tuple):
        rest = [f"… {len(value):,} in all"] * (len(value) > SHOWN_ITEMS)
        return f"[{', '.join([*map(shown, value[:SHOWN_ITEMS]), *rest])}]"
    if parts := _parts(value):
        return f"({', '.join(map(shown, parts.values()))})"
    return str(value)


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Names to the left, and values in right-aligned columns."""
    cells = [[shown(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, values, widths)]) for name, *values in cells
    ]


def _parts(value: object) -> Mapping[str, object] | None:
    if is_dataclass(value):
        return {part.name: getattr(value, part.name) for part in fields(value) if part.repr}
    return value if isinstance(value, Mapping) else None


def _lines(parts: Mapping[str, object], indent: str) -> Iterator[str]:
    width = max(map(len, parts), default=0)
    for name, value in parts.items():
        if inner := _parts(value):
            yield indent + name
            yield from _lines(inner, indent + "  ")
        elif isinstance(value, list) and value and isinstance(value[0], Notice):
            yield indent + name
            yield from (f"{indent}  {notice.msg}" for notice in value)
        else:
            yield f"{indent}{name:{width}}  {shown(value)}"
