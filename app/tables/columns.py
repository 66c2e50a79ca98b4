"""Deciding what each column holds, and reading its cells as that."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

import numpy as np

from app.tables.layout import Cells, read_cells
from app.tables.numbers import BLANKS, CellClass, Census, Mark
from app.tables.options import ReadOptions
from core.labelling import suggest_label
from core.messages import InputError, Message, quote
from core.table import LONGEST_CATEGORY, Column, LeftOut, Table, match_key, tidy

MOST_CATEGORIES = 100
# With this share of numbers, a column's words are more likely slips than categories.
MOSTLY_NUMBERS = 0.8
_ID_NAME = re.compile(
    r"(?i:(^|[\s_.-])(id|uuid|key|index|idx)$|^(id[\s_.-]|unnamed|#$|no\.?$|row[\s_]?(number)?$))"
    r"|[a-z](Id|ID)$|번호$|^(순번|연번|학번|사번|아이디)$"
)
_DATE = re.compile(r"\d{4}[-./년] ?\d\d?[-./월] ?\d|\d\d?[-./]\d\d?[-./]\d\d|\d\d?:\d\d")
_MARKS: tuple[Mark, Mark] = ("point", "comma")


def read_table(data: bytes, file_name: str, options: ReadOptions) -> Table:
    cells = read_cells(data, options)
    reader = ColumnReader(cells, options)
    columns = [reader.guess(at) for at in range(len(cells.names))]
    columns = [replace(column, left_out=_left_out(column, at)) for at, column in enumerate(columns)]
    return Table(
        PureWindowsPath(file_name.encode(errors="replace").decode()).name[:200],
        tuple(columns),
        np.array(cells.lines),
        suggest_label(columns),
        tuple(cells.notes + reader.notes),
    )


def category_column(name: str, cells: Sequence[str]) -> Column:
    """Levels are sorted, so that neither row order nor case changes the model."""
    key_of = {cell: match_key(cell) for cell in dict.fromkeys(cells)}
    spelling = {key: tidy(cell) for cell, key in reversed(key_of.items()) if key not in BLANKS}
    keys = sorted(spelling)
    code_of_key = {key: code for code, key in enumerate(keys)}
    code_of = {cell: code_of_key.get(key, np.nan) for cell, key in key_of.items()}
    values = np.fromiter(map(code_of.__getitem__, cells), np.float64, len(cells))
    present = int((~np.isnan(values)).sum())
    is_text = (
        len(keys) > MOST_CATEGORIES
        or (len(keys) > 4 and len(keys) > 0.8 * present)
        or max(map(len, keys), default=0) > LONGEST_CATEGORY
    )
    return Column(
        name, values, "text" if is_text else "category", tuple(spelling[key] for key in keys)
    )


class ColumnReader:
    def __init__(self, cells: Cells, options: ReadOptions) -> None:
        self._cells = cells
        self._options = options
        self._censuses = [Census.of(packed) for packed in cells.packed]
        self.notes: list[Message] = []
        numeric = [census for census in self._censuses if census.numbers > census.counts["stray"]]
        self._marks_seen = [
            mark for mark in _MARKS if any(census.counts[mark] for census in numeric)
        ]

    def guess(self, at: int) -> Column:
        census = self._censuses[at]
        strays = census.counts["stray"]
        is_mostly = (
            census.numbers >= MOSTLY_NUMBERS * (census.numbers + strays)
            or census.numbers > strays == 1
        )
        if not strays or (is_mostly and self._options.strays != "category"):
            return self.numbers(at)
        if census.numbers:
            self.notes.append(
                Message(
                    "mixed_column",
                    "Column {name} has words among its numbers, such as {text} in row {row}, so it "
                    "is not read as numbers.",
                    **self._place(at, "stray"),
                )
            )
        column = self.categories(at)
        spellings = {
            tidy(cell) for cell in set(census.packed.split("\0")) if match_key(cell) not in BLANKS
        }
        if column.kind == "category" and len(spellings) > len(column.levels):
            self.notes.append(
                Message(
                    "case_merged",
                    "In column {name}, values that differ only in case count as one.",
                    name=quote(column.name),
                )
            )
        return column

    def categories(self, at: int) -> Column:
        return category_column(self._cells.names[at], self._cells.packed[at].split("\0"))

    def numbers(self, at: int) -> Column:
        census = self._censuses[at]
        if census.counts["stray"] and self._options.strays != "missing":
            raise InputError(
                "stray_text",
                "Row {row} of column {name} has {text}, but the column holds numbers. Mend the "
                "cell, or choose how to read words among numbers.",
                **self._place(at, "stray"),
            )
        if census.counts["stray"]:
            self.notes.append(
                Message(
                    "strays_missing",
                    "Words in column {name}, such as {text} in row {row}, count as missing.",
                    **self._place(at, "stray"),
                )
            )
        values = census.values(self._mark(at))
        if np.isinf(values).any():
            row = self._cells.lines[int(np.isinf(values).argmax())]
            raise InputError(
                "number_too_large",
                "Row {row} of column {name} has a number too large to hold. Mend the cell.",
                row=row,
                name=quote(self._cells.names[at]),
            )
        return Column(self._cells.names[at], values)

    def _place(self, at: int, wanted: CellClass) -> dict[str, object]:
        index, text = self._censuses[at].first(wanted)
        return {
            "row": self._cells.lines[index],
            "name": quote(self._cells.names[at]),
            "text": quote(text),
        }

    def _mark(self, at: int) -> Mark:
        """Its own cells decide; failing that the option, the other columns or the separator."""
        counts = self._censuses[at].counts
        own = [mark for mark in _MARKS if counts[mark]]
        if len(own) == 2:
            raise InputError(
                "mixed_decimals",
                "Row {row} of column {name} has {text}, but other rows use the other decimal mark. "
                "Use one throughout.",
                **self._place(at, min(own, key=counts.__getitem__)),
            )
        if own or not counts["either"]:
            return own[0] if own else "point"
        if self._options.decimal != "auto":
            return self._options.decimal
        if len(self._marks_seen) == 1:
            return self._marks_seen[0]
        separator, has_comma = self._cells.separator, "," in self._cells.packed[at]
        if not self._marks_seen and (separator == "," or (separator != ";" and not has_comma)):
            return "point"
        raise InputError(
            "ambiguous_number",
            "Row {row} of column {name} has {text}, which could mean decimals or thousands. "
            "Choose the decimal mark.",
            **self._place(at, "either"),
        )


def _left_out(column: Column, position: int) -> LeftOut | None:
    present = column.values[~column.is_missing]
    is_named_id = bool(_ID_NAME.search(column.name))
    if len(present) == 0:
        return "empty"
    if column.kind == "text" or (column.levels and all(map(_DATE.match, column.levels))):
        return "id" if is_named_id else "text"
    if not (is_named_id or position == 0) or (present != np.floor(present)).any():
        return None
    distinct = len(np.unique(present))
    if is_named_id:
        return "id" if distinct > min(len(present) / 2, MOST_CATEGORIES) and distinct > 2 else None
    # A first column of whole numbers: a row counter or, with no name to go by, long serial numbers.
    is_unnamed = column.name == "column_1"
    counts_up = (
        column.kind == "number"
        and present[0] in (0, 1)
        and bool((present[1:] == present[:-1] + 1).all())
    )
    is_serial = is_unnamed and distinct > 0.8 * len(present) and np.mean(present >= 1e5) > 0.5
    return "id" if is_serial or (counts_up and len(present) >= (5 if is_unnamed else 30)) else None
