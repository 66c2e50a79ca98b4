"""Deciding what each column of texts holds, and reading its cells as that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Protocol, Self

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.categories import category_column
from logitlab.data.numbers import CellClass, Mark, NumberFormats, Parser, is_among, joined
from logitlab.data.table import Column
from logitlab.data.units import unit_notes
from logitlab.messages import InputError, Message, quote

Strays = Literal["refuse", "missing", "category"]

# With this share of numbers, a column's words are more likely typos than categories.
MOSTLY_NUMBERS = 0.8
MAX_BOXES = 20
_MARKS: tuple[Mark, Mark] = ("point", "comma")
_LIST = re.compile(r"[1-9]\d?(?:, ?[1-9]\d?)*")


class Cells(Protocol):
    """One column, before it is known what it holds."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def name(self) -> str: ...

    @property
    def texts(self) -> str:
        """Joined by NUL. Empty at a stored number."""

    @property
    def numbers(self) -> Floats | None:
        """The numbers that are stored as such, with NaN between them."""

    def as_written(self) -> Iterator[str]: ...


@dataclass(frozen=True)
class Texts:
    name: str
    texts: str
    numbers: None = None

    @classmethod
    def of(cls, name: str, cells: Sequence[str]) -> Self:
        return cls(name, joined(cells))

    def as_written(self) -> Iterator[str]:
        return iter(self.texts.split("\0"))


def read_categories(cells: Cells) -> tuple[Column, list[Message]]:
    column, notes = category_column(cells.name, cells.as_written())
    return column, notes + unit_notes(column)


def read_marks(column: Column) -> tuple[Column, list[Message]]:
    """One number or a blank is a ticked box. Filling the blanks would leave nothing to learn."""
    head = column.values[:1000]
    if np.fmin.reduce(head) < np.fmax.reduce(head):
        return column, []
    present = column.values[~column.is_missing]
    if not 1 < len(present) < len(column.values) or present.min() < present.max():
        return column, []
    note = Message(
        "mark_column",
        "Column {name} holds only {text} and blanks, so it is read as those two categories.",
        name=quote(column.name),
        text=quote(column.text(present[0]) or ""),
    )
    return column.as_category(), [note]


class ColumnReader:
    def __init__(
        self,
        columns: Sequence[Cells],
        lines: Integers,
        *,
        separator: str | None = None,
        marks: Sequence[Mark] = (),
        strays: Strays = "refuse",
        parse: Parser | None = None,
    ) -> None:
        """`marks` are the decimal marks that the table is known to use."""
        self._lines = lines
        self._separator = separator
        self._strays = strays
        self._formats = {cells.name: NumberFormats(cells.texts, parse) for cells in columns}
        self._lists = {cells.name for cells in columns if self._may_be_lists(cells)}
        numeric = [
            formats
            for name, formats in self._formats.items()
            if not formats.is_plainly_words
            and formats.numbers > formats.counts["stray"]
            and name not in self._lists
        ]
        seen = [mark for mark in _MARKS if any(formats.counts[mark] for formats in numeric)]
        self._marks_seen = list(marks) or seen
        self.notes: list[Message] = []

    def guess(self, cells: Cells, missing: Sequence[str] = ()) -> Column:
        """Each column is read once, and its text is then let go."""
        column = self._guess(self._without(cells, missing))
        del self._formats[cells.name]
        return column

    def _without(self, cells: Cells, missing: Sequence[str]) -> Cells:
        """Words that are declared missing have no say in what the column holds."""
        if not missing or not self._formats[cells.name].counts["stray"]:
            return cells
        texts = cells.texts.split("\0")
        distinct = list(set(texts))
        kept = dict(zip(distinct, ~is_among(distinct, missing), strict=True))
        cells = replace(cells, texts=joined([text if kept[text] else "" for text in texts]))
        self._formats[cells.name] = NumberFormats(cells.texts)
        return cells

    def _guess(self, cells: Cells) -> Column:
        formats = self._formats[cells.name]
        if cells.numbers is None and formats.is_plainly_words:
            return self._categories(cells)
        stored = 0 if cells.numbers is None else np.count_nonzero(~np.isnan(cells.numbers))
        numbers, strays = formats.numbers + stored, formats.counts["stray"]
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
        elif code := formats.first_code():
            self.notes.append(
                Message(
                    "code_column",
                    "Column {name} has leading zeros, as {text} in row {row} does, so it is read "
                    "as codes. If they are amounts, set its kind to number.",
                    **self._at(cells, *code),
                )
            )
        elif mixed := self._mixed_units(cells):
            self.notes.append(mixed)
        elif not strays or (is_mostly and self._strays != "category"):
            column, notes = read_marks(self.numbers(cells))
            self.notes += notes
            return column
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
        column, notes = read_categories(cells)
        self.notes += notes
        return column

    def _mixed_units(self, cells: Cells) -> Message | None:
        if not (found := self._formats[cells.name].second_unit()):
            return None
        index, text, other = found
        return Message(
            "mixed_units",
            "Column {name} has both {other} and, in row {row}, {text}. They are not one quantity, "
            "so it cannot be read as numbers. Convert them to one unit.",
            other=quote(other),
            **self._at(cells, index, text),
        )

    def numbers(self, cells: Cells, missing: Sequence[str] = ()) -> Column:
        cells = self._without(cells, missing)
        formats = self._formats[cells.name]
        if mixed := self._mixed_units(cells):
            raise InputError(mixed.code, mixed.template, **mixed.values)
        if formats.counts["stray"] and self._strays != "missing":
            raise InputError(
                "stray_text",
                "Row {row} of column {name} has {text}, but the column holds numbers. Mend the "
                "cell, or choose how to read words among numbers.",
                **self._place(cells, "stray"),
            )
        if formats.counts["stray"]:
            self.notes.append(
                Message(
                    "strays_missing",
                    "Words in column {name}, such as {text} in row {row}, count as missing.",
                    **self._place(cells, "stray"),
                )
            )
        values = formats.values(self._mark(cells))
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
        return self._at(cells, *self._formats[cells.name].first(wanted))

    def _at(self, cells: Cells, index: int, text: str) -> dict[str, object]:
        return {"row": int(self._lines[index]), "name": quote(cells.name), "text": quote(text)}

    def _may_be_lists(self, cells: Cells) -> bool:
        """A form's ticked boxes are written as 1,2: small numbers, none of them twice."""
        texts = (text.strip() for text in cells.as_written() if "," in text or "." in text)
        has_commas = "," in cells.texts and self._formats[cells.name].counts["comma"]
        if not has_commas or not all(map(_LIST.fullmatch, texts)):
            return False
        lists = [re.findall(r"\d+", text) for text in set(cells.as_written()) if "," in text]
        return all(
            len(set(boxes)) == len(boxes) and max(map(int, boxes)) <= MAX_BOXES for boxes in lists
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
        counts = self._formats[cells.name].counts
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
