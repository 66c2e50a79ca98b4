"""What stands above a table's data: titles, then a header of one to three rows."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest

from logitlab.data.label_words import NO, YES
from logitlab.data.table import match_key
from logitlab.messages import Message, quote
from logitlab_app.readers.numbers import is_number, is_word
from logitlab_app.readers.options import Header
from logitlab_app.readers.shape import Shape, filled, has_hash, is_empty, text_of
from logitlab_app.readers.source import Cell, Row

MAX_HEADER_ROWS = 3
MAX_NAME_LENGTH = 200
# A header is looked for this far below a title, and compared with this many rows.
TITLE_REACH = 10
COMPARED_ROWS = 60
# A new value is odd in a column where at most one cell in this many is unlike all others.
MIN_REPEATS = 4
# The chance that a column is named after one of its own values, and after a value such as "yes".
NAMED_AFTER_VALUE = 0.2
NAMED_AFTER_ANSWER = 0.001


@dataclass(frozen=True)
class Heading:
    rows: int
    """How many of the file's rows it takes."""
    skipped: list[Row]
    notes: list[Message]
    names: list[str] | None = None
    """As they were written; None if the table has no header."""
    header_rows: list[list[Cell]] = field(default_factory=list)
    has_row_names: bool = False


@dataclass(frozen=True)
class _Top:
    """A row's cells, each compared with the column beneath it."""

    cells: list[Cell]
    columns: list[list[Cell]]
    depth: int

    @classmethod
    def of(cls, cells: list[Cell], below: list[Row]) -> "_Top":
        rows = [row for _, row in below[:COMPARED_ROWS]]
        # Joined files repeat their header, which is no value of the columns.
        rows = rows if rows.count(cells) > 1 else [row for row in rows if row != cells]
        columns = zip_longest(*(row[: len(cells)] for row in rows), fillvalue="")
        kept = [[c for c in column if is_number(c) or is_word(c)] for column in columns]
        return cls(cells, kept + [[]] * (len(cells) - len(kept)), len(rows))

    @property
    def over_numbers(self) -> list[Cell]:
        return [
            cell
            for cell, column in zip(self.cells, self.columns, strict=True)
            if sum(map(is_number, column)) > len(column) / 2
        ]

    @property
    def words(self) -> list[tuple[str, Counter[str]]]:
        """Each word of the row, with the values beneath it."""
        return [
            (match_key(text_of(cell)), Counter(match_key(text_of(other)) for other in column))
            for cell, column in zip(self.cells, self.columns, strict=True)
            if is_word(cell)
        ]

    @property
    def is_header(self) -> bool:
        if not any(self.columns):
            return not any(map(is_number, self.cells))
        over_numbers = self.over_numbers
        numbers = sum(map(is_number, over_numbers))
        if sum(map(is_word, over_numbers)) > numbers:
            return True
        return self._counts_up() if numbers else self._is_likelier_names()

    def _is_likelier_names(self) -> bool:
        """A data row seldom brings a new value to a column whose values all repeat."""
        as_names = as_data = 0.0
        for word, values in self.words:
            if word in values:
                is_answer = word in YES | NO
                as_names += math.log(NAMED_AFTER_ANSWER if is_answer else NAMED_AFTER_VALUE)
            else:
                seen_once = sum(count == 1 for count in values.values())
                as_data += math.log((seen_once + 0.5) / (values.total() + 1))
        return as_names > as_data

    def _counts_up(self) -> bool:
        """Numbers may be names too, such as years or pandas's 0, 1, 2, but then they count up."""
        if any(values[word] > 1 for word, values in self.words):
            return False
        numbers = [text_of(cell).strip() for cell in self.cells if is_number(cell)]
        if not all(number.isdecimal() and len(number) < 9 for number in numbers):
            return False
        last = self.columns[-1]
        is_new = self.cells[-1] not in last and len(set(last)) <= len(last) / 2
        return all(int(number) == int(numbers[0]) + at for at, number in enumerate(numbers)) and (
            any(map(is_word, self.over_numbers)) or (len(numbers) > 1 and is_new)
        )

    def signs_of_names(self, header: list[Cell]) -> float:
        """How many cells would be odd in a row of data. One counts as a doubt."""
        if set(filled(self.cells)) == {"-"}:
            return math.inf
        above = {match_key(text_of(cell)) for cell in header}
        odd, gaps, has_value, new = 0, 0, False, []
        for name, cell, column in zip(header, self.cells, self.columns, strict=False):
            word = match_key(text_of(cell))
            values = Counter(match_key(text_of(other)) for other in column)
            if is_empty(cell):
                gaps += len(column) == self.depth
            elif is_word(cell) and values.keys() <= {word} and len(column) < self.depth:
                # A survey's tick box is named after its one value.
                odd += is_empty(name)
            elif is_number(cell) or (word not in above and (word in values or word in YES | NO)):
                has_value = True
            elif is_word(cell) and word not in values:
                seen_once = sum(count == 1 for count in values.values())
                odd += len(column) >= MIN_REPEATS and seen_once <= len(column) / MIN_REPEATS
                new.append(word)
        if has_value:
            return int(odd > 1)
        # Words over numbers, such as units, settle it; but one cell alone may be a typo.
        if len(header) > 1 and any(map(is_word, self.over_numbers)):
            return math.inf
        # Too few rows show no repeats, but one new word over several columns is odd even then.
        odd = odd or int(len(set(new)) < len(new))
        return odd + bool(odd and gaps)


def find_heading(rows: list[Row], shape: Shape, header: Header, known: Collection[str]) -> Heading:
    """`rows` are the file's first. A row with one of the `known` names in it is a header."""
    keys = set(map(match_key, known))
    start = _first_of_table(rows, shape, keys)
    (line, written), below = rows[start], rows[start + 1 :]
    cells = _without_hash(written, shape)
    has_row_names = _has_row_names(cells, below, shape)
    top = _Top.of(["", *cells] if has_row_names else cells, below)
    is_hashed = has_hash(written) and bool(below) and not has_hash(below[0][1])
    is_comment = is_hashed and shape.is_comment(cells)
    is_known = not keys.isdisjoint(_keys(cells))
    if header == "no" or (header == "auto" and not is_known and (is_comment or not top.is_header)):
        start += is_comment or (is_hashed and top.is_header)
        note = Message("no_header", "No row names the columns, so they are numbered.")
        return Heading(start, rows[:start], [note])

    notes = list(_header_notes(top, line, is_hashed)) if header == "auto" else []
    if has_row_names:
        notes.append(
            Message(
                "row_names",
                "The header is one cell short, as R writes it, so the first column was taken "
                "for the rows' names.",
            )
        )
    header_rows = [shape.fitted((line, top.cells))]
    most = int(header) if header.isdecimal() else MAX_HEADER_ROWS
    for at, row in enumerate(takewhile(lambda row: shape.fits(row[1]), below[:-1][: most - 1])):
        further = _Top.of(row[1], below[at + 1 :])
        signs = math.inf if header.isdecimal() else further.signs_of_names(top.cells)
        # New rows may well have new categories, and each is owed its prediction.
        is_names = signs >= (3 if known else 2)
        if 0 < signs < math.inf:
            notes.append(_odd_row_note(*row, is_names))
        if not is_names:
            break
        header_rows.append(shape.fitted(row))
    end = start + len(header_rows)
    texts = [list(map(text_of, cells)) for cells in header_rows]
    # Columns with nothing in them need no name.
    used = [at for at, column in enumerate(top.columns[: shape.width]) if column]
    naming = next((at for at, names in enumerate(texts) if _is_complete(names, used)), None)
    if naming and texts[0][0].strip() and not texts[naming][0].strip():
        naming = None
    unused = [] if naming is None else [r for at, r in enumerate(rows[start:end]) if at != naming]
    names = _joined(texts) if naming is None else texts[naming]
    return Heading(end, rows[:start] + unused, notes, names, header_rows, has_row_names)


def _keys(cells: list[Cell]) -> set[str]:
    return set(map(match_key, filled(cells)))


def _first_of_table(rows: list[Row], shape: Shape, known: set[str]) -> int:
    """The first row that is neither a title nor plainly a comment."""
    # However many comments there are, a header below them is the table's.
    start = next((at for at, row in enumerate(rows) if not has_hash(row[1])), 0)
    for at, (_, cells) in enumerate(rows[start : start + TITLE_REACH], start):
        if known and known <= _keys(cells) and shape.filled == 1:
            # Over one column, a title is as wide as the header.
            return at
    if start and known.isdisjoint(_keys(rows[start][1])) and not _is_header(rows, start, shape):
        start = 0
    while start < len(rows) - 1 and _is_title(rows, start, shape):
        start += 1
    return start


def _header_notes(top: _Top, line: int, is_hashed: bool) -> Iterator[Message]:
    if is_hashed and top.cells[0] != "#":
        yield Message(
            "header_guessed",
            "Row {row} starts with #, but was taken for the header. If it is a comment, choose "
            "that there is no header.",
            row=line,
        )
    elif not top.over_numbers and any(word in seen for word, seen in top.words):
        yield Message(
            "header_guessed",
            "The first row was taken for the header, though a name in it is also a value "
            "of its column. If it is data, choose that there is no header.",
        )


def _odd_row_note(line: int, cells: list[Cell], is_names: bool) -> Message:
    place = {"row": line, "text": quote(" ".join(filled(cells)))}
    if is_names:
        return Message(
            "header_continued",
            "Row {row} is unlike the rows below, so it counts as part of the header: {text}. If "
            "it is data, choose how many rows the header has.",
            **place,
        )
    return Message(
        "odd_first_row",
        "Row {row} is unlike the rows below, but counts as data: {text}. If it is part of the "
        "header, choose how many rows the header has.",
        **place,
    )


def _without_hash(cells: list[Cell], shape: Shape) -> list[Cell]:
    """NumPy's savetxt writes its header as a comment."""
    return cells[1:] if len(cells) == shape.width + 1 and cells[0] == "#" else cells


def _is_header(rows: list[Row], at: int, shape: Shape) -> bool:
    return shape.fits(rows[at][1]) and _Top.of(rows[at][1], rows[at + 1 :]).is_header


def _is_title(rows: list[Row], at: int, shape: Shape) -> bool:
    cells = rows[at][1]
    texts = filled(cells)
    is_comment = has_hash(cells)
    if not (is_word(texts[0]) or is_comment):
        return False
    if len(texts) == 1 and shape.filled > 1 and (not is_empty(cells[0]) or shape.filled > 2):
        return True
    if is_comment and not shape.fits(_without_hash(cells, shape)):
        return True
    # Of several comments only the last can be the header.
    if shape.is_comment(cells) and has_hash(rows[at + 1][1]):
        return True
    if shape.fits(cells) and len(texts) > shape.filled / 2 and not is_comment:
        return False
    # An odd row with no header below it may be the header itself, or data.
    for lower in range(at + 1, min(at + 1 + TITLE_REACH, len(rows))):
        if _is_header(rows, lower, shape):
            return lower > at + 1 or is_comment or not _names_groups(cells, rows[lower][1])
    return False


def _names_groups(upper: list[Cell], lower: list[Cell]) -> bool:
    """Whether the lower row needs the upper one, to name every column or to tell them apart."""
    if len(upper) != len(lower):
        return False
    texts = [list(map(text_of, cells)) for cells in (upper, lower)]
    used = [at for at, pair in enumerate(zip(*texts, strict=True)) if "".join(pair).strip()]
    return not _is_complete(texts[1], used) and _is_complete(_joined(texts), used)


def _has_row_names(cells: list[Cell], below: list[Row], shape: Shape) -> bool:
    """R's write.table gives each row a name, and that column none."""
    if not len(filled(cells)) == len(cells) == shape.filled - 1 > 1:
        return False
    firsts = [text_of(row[0]) for _, row in below]
    is_naming = all(is_word(first) or first.isdecimal() for first in firsts)
    return is_naming and len(set(firsts)) == len(firsts)


def _is_complete(names: list[str], used: list[int]) -> bool:
    """Each column has a name of its own. The first may be an index with none."""
    given = [names[at].strip() for at in used]
    return all(given[1:]) and len(set(given)) == len(given)


def _joined(rows: list[list[str]]) -> list[str]:
    """A name in an upper row also covers the unnamed columns on its right."""
    names = rows[-1]
    for upper in reversed(rows[:-1]):
        group, joined = "", []
        for above, name in zip(map(str.strip, upper), map(str.strip, names), strict=True):
            group = above[:MAX_NAME_LENGTH] or (group if name else "")
            joined.append(name if group == name else f"{group} {name}".strip())
            # A name that stands alone in its column covers no others.
            group = group if name and name != group else ""
        names = joined
    return names
