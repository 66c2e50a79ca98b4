"""The third stage: deciding what each column holds, and reading its cells as that."""

import re

import numpy as np

from logitlab.data.categories import category_column
from logitlab.data.table import Column
from logitlab.messages import InputError, Message, quote
from logitlab_app.tables.layout import Cells, Grid
from logitlab_app.tables.numbers import CellClass, Census, Mark
from logitlab_app.tables.options import ReadOptions
from logitlab_app.tables.units import unit_notes

# With this share of numbers, a column's words are more likely slips than categories.
MOSTLY_NUMBERS = 0.8
MOST_BOXES = 20
_MARKS: tuple[Mark, Mark] = ("point", "comma")
_LIST = re.compile(r"[1-9]\d?(?:, ?[1-9]\d?)*")


class ColumnReader:
    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self._lines = grid.lines
        self._separator = grid.separator
        self._options = options
        self._censuses = {cells.name: Census(cells.texts) for cells in grid.columns}
        self._lists = {cells.name for cells in grid.columns if self._may_be_lists(cells)}
        numeric = [
            census
            for name, census in self._censuses.items()
            if not census.is_plainly_words
            and census.numbers > census.counts["stray"]
            and name not in self._lists
        ]
        seen = [mark for mark in _MARKS if any(census.counts[mark] for census in numeric)]
        self._marks_seen: list[Mark] = seen if options.decimal == "auto" else [options.decimal]
        self.notes: list[Message] = []

    def guess(self, cells: Cells) -> Column:
        """Each column is read once, and its text is then let go."""
        column = self._guess(cells)
        del self._censuses[cells.name]
        return column

    def _guess(self, cells: Cells) -> Column:
        census = self._censuses[cells.name]
        if cells.numbers is None and census.is_plainly_words:
            return self._categories(cells)
        stored = 0 if cells.numbers is None else np.count_nonzero(~np.isnan(cells.numbers))
        numbers, strays = census.numbers + stored, census.counts["stray"]
        is_mostly = numbers >= MOSTLY_NUMBERS * (numbers + strays) or numbers > strays == 1
        if self._holds_lists(cells):
            self.notes.append(
                Message(
                    "list_column",
                    "Column {name} holds lists, such as {text} in row {row}, so each different "
                    "list is a category.",
                    **self._place(cells, "comma"),
                )
            )
        elif not strays or (is_mostly and self._options.strays != "category"):
            return self.numbers(cells)
        elif numbers:
            self.notes.append(
                Message(
                    "mixed_column",
                    "Column {name} has words among its numbers, such as {text} in row {row}, so it "
                    "is not read as numbers.",
                    **self._place(cells, "stray"),
                )
            )
        return self._categories(cells)

    def _categories(self, cells: Cells) -> Column:
        column, notes = category_column(cells.name, cells.as_written())
        self.notes += notes + unit_notes(column)
        return column

    def numbers(self, cells: Cells) -> Column:
        census = self._censuses[cells.name]
        if census.counts["stray"] and self._options.strays != "missing":
            raise InputError(
                "stray_text",
                "Row {row} of column {name} has {text}, but the column holds numbers. Mend the "
                "cell, or choose how to read words among numbers.",
                **self._place(cells, "stray"),
            )
        if census.counts["stray"]:
            self.notes.append(
                Message(
                    "strays_missing",
                    "Words in column {name}, such as {text} in row {row}, count as missing.",
                    **self._place(cells, "stray"),
                )
            )
        values = census.values(self._mark(cells))
        if cells.numbers is not None:
            values = np.fmax(values, cells.numbers)
        if np.isinf(values).any():
            raise InputError(
                "number_too_large",
                "Row {row} of column {name} has a number too large to hold. Mend the cell.",
                row=int(self._lines[np.isinf(values).argmax()]),
                name=quote(cells.name),
            )
        return Column(cells.name, values)

    def _place(self, cells: Cells, wanted: CellClass) -> dict[str, object]:
        index, text = self._censuses[cells.name].first(wanted)
        return {"row": int(self._lines[index]), "name": quote(cells.name), "text": quote(text)}

    def _may_be_lists(self, cells: Cells) -> bool:
        """A form's ticked boxes are written as 1,2: small numbers, none of them twice."""
        texts = (text.strip() for text in cells.as_written() if "," in text or "." in text)
        has_commas = "," in cells.texts and self._censuses[cells.name].counts["comma"]
        if not has_commas or not all(map(_LIST.fullmatch, texts)):
            return False
        lists = [re.findall(r"\d+", text) for text in set(cells.as_written()) if "," in text]
        return all(
            len(set(boxes)) == len(boxes) and max(map(int, boxes)) <= MOST_BOXES for boxes in lists
        )

    def _holds_lists(self, cells: Cells) -> bool:
        if cells.name not in self._lists:
            return False
        if self._marks_seen == ["point"] or re.search(r",\d+,|, \d", cells.texts):
            return True
        if self._marks_seen or self._separator not in (",", None):
            return False
        raise InputError(
            "ambiguous_number",
            "Row {row} of column {name} has {text}, which could be a number with a decimal comma "
            "or a list. Choose the decimal mark: comma for a number, point for a list.",
            **self._place(cells, "comma"),
        )

    def _mark(self, cells: Cells) -> Mark:
        """Its own cells decide; failing that the option, the other columns or the separator."""
        counts = self._censuses[cells.name].counts
        own = [mark for mark in _MARKS if counts[mark]]
        if len(own) == 2:
            raise InputError(
                "mixed_decimals",
                "Row {row} of column {name} has {text}, but other rows use the other decimal mark. "
                "Use one throughout.",
                **self._place(cells, min(own, key=counts.__getitem__)),
            )
        if own or not counts["either"]:
            return own[0] if own else "point"
        if len(self._marks_seen) == 1:
            return self._marks_seen[0]
        separator, has_comma = self._separator, "," in cells.texts
        if not self._marks_seen and (separator == "," or (separator != ";" and not has_comma)):
            return "point"
        raise InputError(
            "ambiguous_number",
            "Row {row} of column {name} has {text}, which could mean decimals or thousands. "
            "Choose the decimal mark.",
            **self._place(cells, "either"),
        )
