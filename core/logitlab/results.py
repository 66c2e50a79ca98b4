"""What the library's results share: one description, shown as plain text or as HTML."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from html import escape
from typing import Annotated, Self

import numpy as np

from logitlab.arrays import Floats
from logitlab.messages import Message

SHOWN_ITEMS = 6
SHOWN_ROWS = 30
SHOWN_COLUMNS = 10
SHOWN_CHARACTERS = 120

# Types for the fields of results. An array's second argument is its type as plain lists, which is
# how the API sends it. Plain `Floats` is one list of finite numbers.
Real = Annotated[float, "may be infinite or NaN"]
Reals = Annotated[Floats, list[Real]]
Partial = Annotated[Floats, "NaN is undefined"]
Grid = Annotated[Floats, list[list[Real]]]
# With many classes, these have one more axis.
RealByClass = Annotated[float | Floats, Real | list[Real]]
ListByClass = Annotated[Floats, list[float] | list[list[float]]]
GridByClass = Annotated[Floats, list[list[float]] | list[list[list[float]]]]


@dataclass(frozen=True)
class Notice:
    type: str
    """A stable code."""
    msg: str

    @classmethod
    def of(cls, message: Message) -> Self:
        return cls(message.code, str(message))


class Source(str):
    """Lines of code."""


@dataclass(frozen=True)
class Table:
    """Each row starts with its name. A table with no titles is a list, and is aligned left."""

    titles: Sequence[str]
    rows: Sequence[Sequence[object]]

    def cells(self) -> list[list[str]]:
        """The titles and the rows. A long table keeps its last row, which is often the bias."""
        rows = self.rows
        if len(rows) > SHOWN_ROWS + 2:
            gap = [f"… {len(rows):,} rows in all", *[""] * (len(rows[0]) - 1)]
            rows = [*rows[:SHOWN_ROWS], gap, rows[-1]]
        cells = [
            [shortened(shown(cell)) for cell in row[: SHOWN_COLUMNS + 1]]
            for row in (self.titles, *rows)
            if row
        ]
        if len(self.titles) > SHOWN_COLUMNS + 1:
            cells = [[*row, "…"] for row in cells]
            cells[0][-1] = f"… {len(self.titles) - 1:,} in all"
        return cells


Block = str | Table
"""A paragraph or a table. An empty text is a blank line in plain text."""


class Readable:
    """A dataclass with `repr=False` that shows its `_blocks`: by default, a row for each field."""

    def _blocks(self) -> Iterable[Block]:
        return [type(self).__name__, Table([], list(_flattened(_parts(self))))]

    def __repr__(self) -> str:
        return "\n".join(line.rstrip() for block in self._blocks() for line in _lines(block))

    def _repr_html_(self) -> str:
        # The classes keep MathJax from reading "$5 to $9" as a formula. Colours are the notebook's.
        body = "".join(_html(block) for block in self._blocks() if block)
        return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{body}</div>'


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


def shortened(text: str, length: int = SHOWN_CHARACTERS) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def table(
    rows: Sequence[Sequence[object]], align: Callable[[str, int], str] = str.rjust
) -> list[str]:
    """Names to the left, and values in aligned columns."""
    cells = [[shown(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(align, values, widths)]) for name, *values in cells]


def _lines(block: Block) -> list[str]:
    if isinstance(block, Table):
        return table(block.cells(), str.rjust if block.titles else str.ljust)
    return [f"    {line}" for line in block.splitlines()] if isinstance(block, Source) else [block]


def _html(block: Block) -> str:
    if not isinstance(block, Table):
        tag = "pre" if isinstance(block, Source) else "p"
        return f"<{tag}>{escape(block)}</{tag}>"

    def row(cells: list[str], tag: str) -> str:
        sides = ["left", *["right" if block.titles else "left"] * (len(cells) - 1)]
        return "<tr>{}</tr>".format(
            "".join(
                f'<{tag} style="text-align:{side};padding:.2em .6em">{escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
        )

    cells = block.cells()
    head = f"<thead>{row(cells.pop(0), 'th')}</thead>" if block.titles else ""
    body = "".join(row(one, "td") for one in cells)
    return (
        f'<table style="margin:.5em 0 1em;white-space:nowrap">{head}<tbody>{body}</tbody></table>'
    )


def _parts(value: object) -> Mapping[str, object]:
    if is_dataclass(value):
        return {part.name: getattr(value, part.name) for part in fields(value) if part.repr}
    return value if isinstance(value, Mapping) else {}


def _flattened(parts: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in parts.items():
        if inner := _parts(value):
            yield from _flattened(inner, f"{prefix}{name}.")
        else:
            yield prefix + name, value
