"""Rows of cells from a text file."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from bs4 import UnicodeDammit

from logitlab.messages import InputError, Message, quote
from logitlab_app import limits
from logitlab_app.readers.numbers import is_number
from logitlab_app.readers.source import Cell, Row, Source, unreadable

# A file with no byte order mark is read in the first of these that fits all of it.
ENCODINGS = ["utf-8", "cp949", "cp1252"]
# In a tie the earlier wins: it is less likely to occur inside a cell.
SEPARATORS = "\t;|, "
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 200_000
MAX_COMMENTS = 10_000
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")


def read_text(file: IO[bytes], encoding: str) -> Source:
    if encoding == "auto":
        encoding = str(UnicodeDammit(file.read(), user_encodings=ENCODINGS).original_encoding)
        file.seek(0)
    notes: list[Message] = []
    lines = _lines(file, codecs.lookup(encoding).name, notes)
    comments, sample = _head(lines)
    separator = _separator(sample if any(map(str.strip, sample)) else comments[:SAMPLE_LINES])
    # Spaces belong to their cell, unless they only line cells up.
    is_padded = separator == " " or any(
        f'{separator} "' in line or '  "' in line for line in sample
    )
    rows = chain(
        _comment_rows(comments, separator, is_padded),
        _rows(chain(sample, lines), separator, is_padded, notes, len(comments) + 1),
    )
    return Source(rows, separator, notes)


def _lines(file: IO[bytes], encoding: str, notes: list[Message]) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding)
    too_long = InputError("too_large", "A line has more than {limit} characters.")
    needs_note = not encoding.startswith("utf")
    try:
        while line := text.readline(limits.LINE_CHARACTERS + 1):
            if "\0" in line:
                raise unreadable()
            if len(line) > limits.LINE_CHARACTERS:
                limits.require_within(len(line), limits.LINE_CHARACTERS, too_long)
            if needs_note and (word := _FOREIGN_WORD.search(line) if not line.isascii() else None):
                needs_note = False
                notes.append(
                    Message(
                        "encoding",
                        "The file is not in UTF-8. It was read as {encoding}, which gives {text}. "
                        "If that looks wrong, choose the encoding.",
                        encoding=encoding,
                        text=quote(word[0]),
                    )
                )
            # Joined files repeat the byte order mark, and DOS programs end a file with Ctrl+Z.
            yield line.replace("\ufeff", "").removesuffix("\x1a")
    except UnicodeError as error:
        raise InputError(
            "wrong_encoding",
            "The file cannot be read as {encoding}. Choose another encoding, or save it as CSV "
            "in UTF-8.",
            encoding=encoding,
        ) from error


def _head(lines: Iterator[str]) -> tuple[list[str], list[str]]:
    """The opening lines that start with #, and a sample of those that follow."""
    comments: list[str] = []
    sample: list[str] = []
    size = 0
    for line in lines:
        if not sample and line.lstrip()[:1] in "#" and len(comments) < MAX_COMMENTS:
            comments.append(line)
            continue
        sample.append(line)
        size += len(line)
        if len(sample) == SAMPLE_LINES or size > SAMPLE_CHARACTERS:
            break
    return comments, sample


def _separator(sample: list[str]) -> str:
    fitness = {separator: _fitness(sample, separator) for separator in SEPARATORS}
    return max(fitness, key=fitness.__getitem__)


def _fitness(sample: list[str], separator: str) -> float:
    """The right separator cuts rows evenly, leaves numbers whole, and leaves no cell uncut."""
    rows: list[list[str]] = []
    with suppress(InputError):
        cut = ([str(cell) for cell in cells] for _, cells in _rows(sample, separator, True, [], 1))
        rows.extend(islice(filter(any, cut), SAMPLE_LINES))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths or widths.total() < len(rows) / 3:
        return 0
    cells = [cell for row in rows[-20:] for cell in row if cell]
    others = SEPARATORS.replace(separator, "").replace(" ", "")
    merits = (1 if is_number(cell) else -any(mark in cell for mark in others) for cell in cells)
    evenness = max(widths.values()) / len(rows)
    return 2 * evenness + (evenness == 1) / 2 + sum(merits) / len(cells)


def _comment_rows(comments: list[str], separator: str, is_padded: bool) -> Iterator[Row]:
    """They may be a header or data, so they are cut into cells; but they need not quote well."""
    for number, line in enumerate(comments, 1):
        try:
            yield from _rows([line], separator, is_padded, [], number)
        except InputError:
            yield number, [line]


def _rows(
    lines: Iterable[str], separator: str, is_padded: bool, notes: list[Message], first: int
) -> Iterator[Row]:
    lines, number, is_noted = iter(lines), first, False
    for line in lines:
        if '"' not in line and not is_padded:
            plain: list[Any] = line.removesuffix("\n").split(separator)
            yield number, plain
            number += 1
            continue
        cells, count = _quoted_row(chain([line], lines), separator, is_padded, number)
        if count > 1 and not is_noted:
            is_noted = True
            notes.append(
                Message(
                    "multiline_cell",
                    "A quoted cell runs from line {first} to line {last}; they are one row.",
                    first=number,
                    last=number + count - 1,
                )
            )
        yield number, cells
        number += count


def _quoted_row(
    lines: Iterator[str], separator: str, is_padded: bool, number: int
) -> tuple[list[Cell], int]:
    """The cells of the next row, and how many lines it takes."""
    tidied = (_tidied(line, separator) for line in lines)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=is_padded, strict=True)
    try:
        return [*next(reader)], reader.line_num
    except csv.Error as error:
        raise InputError(
            "broken_quote",
            "Row {row} has a quotation mark that is not closed where its cell ends, or a cell of "
            "over 131,072 characters. Mend that row.",
            row=number,
        ) from error


def _tidied(line: str, separator: str) -> str:
    if separator == " ":
        return line.replace("\t", " ").strip() + "\n"
    return re.sub(rf'" +(?=[{separator}\n]|$)', '"', line) if '" ' in line else line
