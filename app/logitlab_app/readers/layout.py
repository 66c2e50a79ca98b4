"""The second stage: finding the table among a file's rows, and gathering its columns."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.encoding import Input
from logitlab.data.table import LeftOut, number_text, tidy
from logitlab.messages import InputError, Message, quote
from logitlab_app import limits
from logitlab_app.readers.footer import MAX_FOOTER_ROWS, find_footer
from logitlab_app.readers.heading import MAX_NAME_LENGTH, Heading, find_heading
from logitlab_app.readers.options import ReadOptions
from logitlab_app.readers.shape import Shape, filled, has_hash, is_empty
from logitlab_app.readers.source import Row, Source

SAMPLE_ROWS = 200
MAX_COMMENTS = 10_000
BLOCK_CELLS = 5_000
MAX_SKIPPED_NOTES = 5


@dataclass(frozen=True)
class Cells:
    """One column, before it is known what it holds."""

    name: str
    """Tidied, and unlike every other."""
    written_name: str
    texts: str
    """Joined by NUL, which takes a tenth of the memory of a list. Empty at a stored number."""
    numbers: Floats | None
    """The numbers that a workbook stores as such, with NaN between them."""
    left_out: LeftOut | None

    def as_written(self) -> Iterator[str]:
        """One at a time, so that all the columns can be written out side by side."""
        texts = chain.from_iterable(_unpacked(self.texts))
        if self.numbers is None:
            return texts
        pairs = zip(texts, self.numbers, strict=True)
        return (text if number != number else number_text(number) for text, number in pairs)


def _unpacked(texts: str) -> Iterator[list[str]]:
    start = 0
    while (end := texts.find("\0", start + BLOCK_CELLS)) >= 0:
        yield texts[start:end].split("\0")
        start = end + 1
    yield texts[start:].split("\0")


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]
    lines: Integers
    has_header: bool
    separator: str | None
    notes: list[Message]


def lay_out(source: Source, options: ReadOptions, inputs: Sequence[Input] = ()) -> Grid:
    """`inputs` are a model's, when each row is to get a prediction."""
    blanks: deque[tuple[int, int]] = deque(maxlen=None if inputs else 0)
    rows = _without_blanks(source.rows, blanks)
    comments, sample = _head(rows)
    shape = Shape.of([cells for _, cells in sample or comments])
    sample = comments + sample
    heading = find_heading(sample, shape, options.header, [one.name for one in inputs])
    notes = _skipped(heading.skipped) + heading.notes
    start, sample = sample[heading.rows - 1][0] if heading.rows else 0, sample[heading.rows :]
    if start and heading.names is None:
        # The gap under a title is no row of the table.
        start = sample[0][0]
    categories = [name for one in inputs for name in one.categories or ()] if inputs else None
    body = _body(sample, rows, heading, shape, categories, notes)
    if inputs:
        body = _with_blanks(body, blanks, start, shape)
    gathered, lines = _gather(body, shape.width)
    written = heading.names or [""] * shape.width
    # Trailing separators and margins make columns with neither a name nor a value.
    used = [
        at
        for at, (texts, numbers) in enumerate(gathered)
        if written[at].strip() or numbers is not None or re.search(r"[^\0\s]", texts)
    ]
    reasons: dict[int, LeftOut] = dict.fromkeys(source.hidden_columns, "hidden")
    if heading.has_row_names:
        reasons[0] = "id"
    columns = [
        Cells(name, written[at] if heading.names else name, *gathered[at], reasons.get(at))
        for at, name in zip(used, _unique_names([written[at] for at in used], notes), strict=True)
    ]
    return Grid(columns, lines, heading.names is not None, source.separator, source.notes + notes)


def _no_rows() -> InputError:
    return InputError("no_rows", "The file has no rows of data.")


def _without_blanks(rows: Iterator[Row], blanks: deque[tuple[int, int]]) -> Iterator[Row]:
    """`blanks` gets the number and the width of each row that has nothing in it."""
    too_long = InputError("too_large", "The file has more than {limit} rows.")
    for line, cells in rows:
        if (cells and not is_empty(cells[0])) or not all(map(is_empty, cells)):
            yield line, cells
        else:
            blanks.append((line, len(cells)))
        # Blank lines cost time too, though a file may fairly have one after every row.
        if line > 2 * limits.UPLOAD_ROWS:
            limits.require_within(line, limits.UPLOAD_ROWS, too_long)


def _with_blanks(
    rows: Iterator[Row], blanks: deque[tuple[int, int]], start: int, shape: Shape
) -> Iterator[Row]:
    """Empty rows inside the table are put back, so that predictions line up with the file."""
    for row in rows:
        while blanks and blanks[0][0] < row[0]:
            line, width = blanks.popleft()
            # A line with no separator is a row only where rows need none.
            if line > start and (width > 1 or shape.width == 1):
                yield line, [""] * shape.width
        yield row


def _head(rows: Iterator[Row]) -> tuple[list[Row], list[Row]]:
    """The opening rows that start with #, and a sample of those that follow."""
    comments: list[Row] = []
    for row in rows:
        if len(comments) == MAX_COMMENTS or not has_hash(row[1]):
            return comments, [row, *islice(rows, SAMPLE_ROWS)]
        comments.append(row)
    if not comments:
        raise _no_rows()
    return comments, []


def _skipped(rows: list[Row]) -> list[Message]:
    if len(rows) > MAX_SKIPPED_NOTES:
        return [
            Message(
                "row_skipped",
                "{count} rows from row {first} to row {last} are not data and were skipped. The "
                "first is {text}.",
                count=len(rows),
                first=rows[0][0],
                last=rows[-1][0],
                text=quote(" ".join(filled(rows[0][1]))),
            )
        ]
    return [
        Message(
            "row_skipped",
            "Row {row} is not data and was skipped: {text}",
            row=line,
            text=quote(" ".join(filled(cells))),
        )
        for line, cells in rows
    ]


def _body(
    sample: list[Row],
    rest: Iterator[Row],
    heading: Heading,
    shape: Shape,
    categories: list[str] | None,
    notes: list[Message],
) -> Iterator[Row]:
    """The last rows are held back, until it is known which of them are a footer."""
    held: deque[Row] = deque()
    repeats, comments = [], []
    for row in chain(sample, rest):
        line, cells = row
        if cells in heading.header_rows:
            repeats.append(line)
        elif isinstance(cells[0], str) and cells[0][:2] == "# " and shape.is_comment(cells):
            comments.append((line, cells[:1]))
        else:
            held.append(row)
        if len(held) > MAX_FOOTER_ROWS + 1:
            row = held.popleft()
            yield row if len(row[1]) == shape.width else (row[0], shape.fitted(row))
    footer = find_footer(list(held), sample, shape, categories)
    for row in islice(held, len(held) - len(footer)):
        yield row[0], shape.fitted(row)
    if repeats:
        notes.append(
            Message(
                "header_repeated",
                "The header stands again in row {row}; its repeats were skipped.",
                row=repeats[0],
            )
        )
    notes.extend(_skipped(comments) + _skipped(footer))


def _gather(rows: Iterator[Row], width: int) -> tuple[list[tuple[str, Floats | None]], Integers]:
    blocks: list[list[tuple[str, Floats | None]]] = [[] for _ in range(width)]
    lines: list[int] = []
    most_rows = min(limits.UPLOAD_ROWS, limits.TABLE_CELLS // width)
    too_long = InputError(
        "too_large", "A table this wide may have {limit} rows, and this one has more."
    )
    while block := list(islice(rows, max(50, BLOCK_CELLS // width))):
        numbers, records = zip(*block, strict=True)
        lines += numbers
        limits.require_within(len(lines), most_rows, too_long)
        for packed, cells in zip(blocks, zip(*records, strict=True), strict=True):
            packed.append(_pack(cells))
    if not lines:
        raise _no_rows()
    # Each column's blocks are let go as soon as they are joined.
    return [_join(blocks.pop(0)) for _ in range(width)], np.array(lines)


def _pack(cells: Sequence[Any]) -> tuple[str, Floats | None]:
    try:
        return "\0".join(cells), None
    except TypeError:
        texts = "\0".join(cell if isinstance(cell, str) else "" for cell in cells)
        return texts, np.array([np.nan if isinstance(cell, str) else cell for cell in cells])


def _join(blocks: list[tuple[str, Floats | None]]) -> tuple[str, Floats | None]:
    joined = "\0".join([texts for texts, _ in blocks])
    if all(numbers is None for _, numbers in blocks):
        return joined, None
    return joined, np.concatenate(
        [np.full(t.count("\0") + 1, np.nan) if n is None else n for t, n in blocks]
    )


def _unique_names(header: list[str], notes: list[Message]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = wanted = tidy(cell)[:MAX_NAME_LENGTH] or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        if name != wanted:
            notes.append(
                Message(
                    "column_renamed",
                    "Two columns are named {name}; the later is now {new}.",
                    name=quote(wanted),
                    new=quote(name),
                )
            )
        names.append(name)
    return names
