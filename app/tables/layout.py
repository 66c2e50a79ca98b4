"""Finding the table in a file: its title, header, rows and footer."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from app import limits
from app.tables.numbers import BLANKS, is_number, is_word
from app.tables.options import ReadOptions
from app.tables.sheet import read_sheet
from app.tables.text import SAMPLE_ROWS, Row, read_text
from core.messages import InputError, Message, quote
from core.table import match_key, tidy

CHUNK_CELLS = 50_000
LONGEST_NAME = 200
MOST_FOOTER_ROWS = 10
_TOTALS = frozenset({"total", "totals", "total:", "grand total", "sum", "합계", "총계"})


@dataclass(frozen=True)
class Cells:
    """A table whose cells are still text."""

    names: list[str]
    packed: list[str]
    """Each column's cells joined by NUL, which takes a tenth of the memory of a list."""
    lines: list[int]
    has_header: bool
    separator: str | None
    notes: list[Message]


def read_cells(data: bytes, options: ReadOptions, known_names: Collection[str] = ()) -> Cells:
    """A first row with one of `known_names` in it is a header."""
    if not data.strip():
        raise _no_rows()
    source = read_sheet(data, options.sheet) if data.startswith(b"PK\x03\x04") else read_text(data)
    notes: list[Message] = []
    rows = _without_blanks(source.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise _no_rows()
    shape = _Shape.of([cells for _, cells in sample])
    while len(sample) > 1 and _is_title(sample[0][1], [cells for _, cells in sample[1:]], shape):
        notes.append(_skipped(sample.pop(0)))
    first, rest = sample[0][1], [cells for _, cells in sample[1:]]
    is_known = not set(map(match_key, known_names)).isdisjoint(map(match_key, first))
    has_header = options.header == "yes" or (
        options.header == "auto" and (is_known or _is_header(first, rest))
    )
    header = _fitted(sample.pop(0), shape) if has_header else [""] * shape.width
    if not has_header:
        notes.append(Message("no_header", "No row names the columns, so they are numbered."))
    packed, lines = _pack(_body(chain(sample, rows), header, shape, notes), shape.width)
    if not lines:
        raise _no_rows()
    # Trailing separators and margins make columns with neither a name nor a value.
    used = [at for at, name in enumerate(header) if name or packed[at].strip("\0")]
    names = _unique_names([header[at] for at in used], notes)
    return Cells(
        names,
        [packed[at] for at in used],
        lines,
        has_header,
        source.separator,
        source.notes + notes,
    )


def _no_rows() -> InputError:
    return InputError("no_rows", "The file has no rows of data.")


def _skipped(row: Row) -> Message:
    text = quote(" ".join(filter(None, row[1])))
    return Message(
        "row_skipped", "Row {row} is not data and was skipped: {text}", row=row[0], text=text
    )


def _without_blanks(rows: Iterator[Row]) -> Iterator[Row]:
    too_long = InputError("too_large", "The file has more than {limit} rows.")
    for line, cells in rows:
        if any(cells):
            yield line, cells
        # Blank lines cost time too, though a file may fairly have one after every row.
        if line > 2 * limits.UPLOAD_ROWS:
            limits.require_within(line, limits.UPLOAD_ROWS, too_long)


def _filled_width(cells: list[str]) -> int:
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)


@dataclass(frozen=True)
class _Shape:
    width: int
    filled: int
    """The width without trailing separators."""

    @classmethod
    def of(cls, rows: list[list[str]]) -> "_Shape":
        widths = Counter(map(len, rows))
        # Title lines are one cell wide, and may outnumber the rows of a short table.
        usual = max(
            widths, key=lambda width: (width > 1 and widths[width] > 1, widths[width], width)
        )
        too_wide = InputError(
            "too_large", "The table has {amount} columns, and the limit is {limit}."
        )
        limits.require_within(usual, limits.UPLOAD_COLUMNS, too_wide)
        return cls(usual, max(_filled_width(cells) for cells in rows if len(cells) == usual))

    def fits(self, cells: list[str]) -> bool:
        return len(cells) >= self.filled and not any(cells[self.width :])


def _is_title(cells: list[str], below: list[list[str]], shape: _Shape) -> bool:
    filled = [cell for cell in cells if cell]
    if not is_word(filled[0]):
        return False
    if len(filled) == 1 and shape.filled > 1 and (cells[0] or shape.filled > 2):
        return True
    is_odd = not shape.fits(cells) or len(filled) <= shape.filled / 2 or filled[0].startswith("#")
    # An odd row with no header below it may be the header itself, or data.
    headers = (
        shape.fits(row) and _is_header(row, below[at + 1 :]) for at, row in enumerate(below[:10])
    )
    return is_odd and (any(headers) or (filled[0].startswith("#") and not shape.fits(cells)))


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    if not rest:
        return not any(map(is_number, first))
    columns = [(cell, [row[at] for row in rest if at < len(row)]) for at, cell in enumerate(first)]
    columns = [
        (cell, [other for other in others if other.casefold() not in BLANKS])
        for cell, others in columns
    ]
    numeric = [cell for cell, others in columns if sum(map(is_number, others)) > len(others) / 2]
    words = [(cell, others) for cell, others in columns if is_word(cell)]
    if any(
        match_key(cell) in map(match_key, others) and others.count(cell) > 1
        for cell, others in words
    ):
        return False
    if sum(map(is_word, numeric)) > sum(map(is_number, numeric)):
        return True
    if not any(map(is_number, numeric)):
        return bool(words) and not any(cell in others for cell, others in words)
    # Numbers may be names too, such as years or pandas's 0, 1, 2, but then they count up.
    numbers = [cell for cell in first if is_number(cell)]
    counts_up = all(cell.isdecimal() and len(cell) < 9 for cell in numbers) and all(
        int(cell) == int(numbers[0]) + at for at, cell in enumerate(numbers)
    )
    is_new = columns[-1][0] not in columns[-1][1] and len(set(columns[-1][1])) <= len(rest) / 2
    return counts_up and (any(map(is_word, numeric)) or (len(numbers) > 1 and is_new))


def _fitted(row: Row, shape: _Shape) -> list[str]:
    line, cells = row
    if not shape.fits(cells):
        raise _uneven(line, cells, shape)
    return (cells + [""] * shape.width)[: shape.width]


def _uneven(line: int, cells: list[str], shape: _Shape) -> InputError:
    return InputError(
        "uneven_row",
        "Row {row} has {found} cells but the table has {expected} columns. Look for a missing or "
        "extra separator near {text}.",
        row=line,
        found=_filled_width(cells) if len(cells) > shape.width else len(cells),
        expected=shape.filled,
        text=quote(" ".join(cells[-3:])),
    )


def _is_remark(cells: list[str], shape: _Shape) -> bool:
    """Totals, or one text alone. In two columns that may be a row with a missing cell."""
    if cells[0].casefold() in _TOTALS:
        return True
    is_alone = shape.filled > 1 and not any(cells[1:])
    return is_alone and (shape.filled > 2 or not shape.fits(cells)) and is_word(cells[0])


def _body(
    rows: Iterator[Row], header: list[str], shape: _Shape, notes: list[Message]
) -> Iterator[Row]:
    """Rows that look like remarks are held back: at the end they are a footer, elsewhere data."""
    held: list[Row] = []
    has_repeated = False
    for row in rows:
        line, cells = row
        if cells == header:
            if not has_repeated:
                notes.append(
                    Message(
                        "header_repeated",
                        "The header stands again in row {row}; its repeats were skipped.",
                        row=line,
                    )
                )
            has_repeated = True
        elif len(held) < MOST_FOOTER_ROWS and _is_remark(cells, shape):
            held.append(row)
        else:
            while held:
                yield held[0][0], _fitted(held.pop(0), shape)
            yield row if len(cells) == shape.width else (line, _fitted(row, shape))
    notes.extend(map(_skipped, held))


def _pack(rows: Iterator[Row], width: int) -> tuple[list[str], list[int]]:
    parts: list[list[str]] = [[] for _ in range(width)]
    lines: list[int] = []
    most_rows = min(limits.UPLOAD_ROWS, limits.TABLE_CELLS // width)
    too_long = InputError(
        "too_large", "A table this wide may have {limit} rows, and this one has more."
    )
    while chunk := list(islice(rows, max(1, CHUNK_CELLS // width))):
        lines.extend(line for line, _ in chunk)
        limits.require_within(len(lines), most_rows, too_long)
        for part, cells in zip(
            parts, zip(*(cells for _, cells in chunk), strict=True), strict=True
        ):
            part.append("\0".join(cells))
    return ["\0".join(parts.pop(0)) for _ in range(width)], lines


def _unique_names(header: list[str], notes: list[Message]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = wanted = tidy(cell)[:LONGEST_NAME] or f"column_{position}"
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
