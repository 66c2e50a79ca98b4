"""What every file format gives: numbered rows of typed cells."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from logitlab.messages import InputError, Message

Cell = str | float
"""A float is a number that the file stores as one. All else is text, exactly as it was written."""
Row = tuple[int, list[Cell]]
"""The row's number in the file, counted from 1, and its cells."""


@dataclass
class Source:
    rows: Iterator[Row]
    separator: str | None
    """None for a workbook."""
    notes: list[Message] = field(default_factory=list)
    """More may be added while the rows are read."""
    hidden_columns: frozenset[int] = frozenset()
    """Positions in a row's cells."""


def unreadable() -> InputError:
    return InputError(
        "unreadable_file",
        "This file is neither text nor a workbook, or is damaged. Save it as xlsx, or as CSV in "
        "UTF-8.",
    )
