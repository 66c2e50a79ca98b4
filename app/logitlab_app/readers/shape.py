"""How wide a table is, and whether a row belongs to it."""

from collections import Counter
from dataclasses import dataclass

from logitlab.data.table import number_text
from logitlab.messages import InputError, quote
from logitlab_app import limits
from logitlab_app.readers.source import Cell, Row


def is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else number_text(cell)


def filled(cells: list[Cell]) -> list[str]:
    return [text_of(cell).strip() for cell in cells if not is_empty(cell)]


def has_hash(cells: list[Cell]) -> bool:
    return filled(cells)[0].startswith("#")


def _is_spaced(cells: list[Cell]) -> bool:
    return any(text_of(cell).startswith(" ") and not is_empty(cell) for cell in cells[1:])


def _filled_width(cells: list[Cell]) -> int:
    return next((at for at in range(len(cells), 0, -1) if not is_empty(cells[at - 1])), 0)


@dataclass(frozen=True)
class Shape:
    width: int
    filled: int
    """The width without trailing separators."""
    is_spaced: bool
    """Whether spaces follow its separators."""

    @classmethod
    def of(cls, rows: list[list[Cell]]) -> "Shape":
        widths = Counter(map(len, rows))
        # Title lines are one cell wide, and may outnumber the rows of a short table.
        usual = max(
            widths, key=lambda width: (width > 1 and widths[width] > 1, widths[width], width)
        )
        too_wide = InputError(
            "too_large", "The table has {amount} columns, and the limit is {limit}."
        )
        limits.require_within(usual, limits.UPLOAD_COLUMNS, too_wide)
        rows = [cells for cells in rows if len(cells) == usual]
        is_spaced = sum(map(_is_spaced, rows)) > len(rows) / 2
        return cls(usual, max(map(_filled_width, rows)), is_spaced)

    def is_comment(self, cells: list[Cell]) -> bool:
        """A line that starts with #, and whose commas are a sentence's and not the table's."""
        is_spaced = _is_spaced(cells) if len(cells) > 1 else ", " in text_of(cells[0])
        return has_hash(cells) and (is_spaced > self.is_spaced or not self.fits(cells))

    def fits(self, cells: list[Cell]) -> bool:
        return len(cells) >= self.filled and all(map(is_empty, cells[self.width :]))

    def fitted(self, row: Row) -> list[Cell]:
        """Just `width` cells."""
        line, cells = row
        if len(cells) == self.width:
            return cells
        if self.fits(cells):
            return [*cells, *[""] * self.width][: self.width]
        raise InputError(
            "uneven_row",
            "Row {row} has {found} cells but the table has {expected} columns. Look for a missing "
            "or extra separator near {text}.",
            row=line,
            found=_filled_width(cells) if len(cells) > self.width else len(cells),
            expected=self.filled,
            text=quote(" ".join(filled(cells)[-3:])),
        )
