"""Rows of cells from a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from charset_normalizer import from_bytes

from app import limits
from app.tables.numbers import is_number
from core.messages import InputError, Message

Row = tuple[int, list[str]]
"""The row's number in the file, and its cells without surrounding spaces."""

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
# In a tie the earlier wins: it is less likely to occur inside a cell.
SEPARATORS = "\t;|, "
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 200_000


@dataclass
class Source:
    rows: Iterator[Row]
    separator: str | None
    notes: list[Message]


def unreadable() -> InputError:
    return InputError(
        "unreadable_file",
        "This file is neither text nor xlsx, or is damaged. Save it as xlsx, or as CSV in UTF-8.",
    )


def read_text(data: bytes) -> Source:
    # Tables are not prose, so no reading is ruled out as too odd; and valid UTF-8 is no accident.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    as_utf8 = (reading for reading in readings if "utf_8" in reading.could_be_from_charset)
    text = str(next(as_utf8, readings.best()) or "\0")
    if "\0" in text:
        raise unreadable()
    # Old DOS programs end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    separator = max(SEPARATORS, key=lambda candidate: _fitness(text[:SAMPLE_CHARACTERS], candidate))
    if _fitness(text[:SAMPLE_CHARACTERS], separator) == 0:
        separator = "\t"
    notes: list[Message] = []
    return Source(_rows(text, separator, notes), separator, notes)


def _fitness(sample: str, separator: str) -> float:
    """The right separator cuts rows evenly, and leaves numbers whole."""
    rows: list[list[str]] = []
    with suppress(InputError):
        rows.extend(
            cells for _, cells in islice(_rows(sample, separator, []), SAMPLE_ROWS) if any(cells)
        )
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths or widths.total() < len(rows) / 3:
        return 0
    cells = [cell for row in rows[-20:] for cell in row if cell]
    return 2 * max(widths.values()) / len(rows) + sum(map(is_number, cells)) / len(cells)


def _lines(text: str, separator: str) -> Iterable[str]:
    if separator != " " and '" ' in text:
        text = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    file = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    while line := file.readline(limits.LINE_CHARACTERS + 1):
        too_long = InputError("too_large", "A line has more than {limit} characters.")
        limits.require_within(len(line), limits.LINE_CHARACTERS, too_long)
        yield line.replace("\t", " ").strip() + "\n" if separator == " " else line


def _rows(text: str, separator: str, notes: list[Message]) -> Iterator[Row]:
    reader = csv.reader(
        _lines(text, separator), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and not notes:
                notes.append(
                    Message(
                        "multiline_cell",
                        "A quoted cell runs from line {first} to line {last}; they are one row.",
                        first=line,
                        last=reader.line_num,
                    )
                )
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            "broken_quote",
            "Row {row} has a quotation mark that is not closed where its cell ends, or a cell of "
            "over 131,072 characters. Mend that row.",
            row=line,
        ) from error
