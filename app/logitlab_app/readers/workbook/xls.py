"""A survey of an xls file's records, which are specified in [MS-XLS]."""

import io
import struct
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, dropwhile, takewhile
from struct import unpack_from
from typing import IO

from olefile import OleFileIO

from logitlab.messages import InputError
from logitlab_app.readers.workbook.survey import Survey, password_protected

_BEGIN, _END, _CONTINUE, _PASSWORD, _SHEET, _TEXTS = 0x809, 0x0A, 0x3C, 0x2F, 0x85, 0xFC
_ROW, _COLUMNS, _SHARED_TEXT, _NUMBERS = 0x208, 0x7D, 0xFD, 0xBD
_VALUES = {_SHARED_TEXT, _NUMBERS, 0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E}


def survey_xls(file: IO[bytes]) -> list[Survey]:
    stream = _workbook_stream(file)
    records = list(_records(stream))
    if any(kind == _PASSWORD for kind, _ in records):
        raise password_protected()
    starts = [unpack_from("<I", record)[0] for kind, record in records if kind == _SHEET]
    ends = dict(zip(sorted(starts), [*sorted(starts)[1:], len(stream)], strict=True))
    texts = takewhile(
        lambda r: r[0] in (_TEXTS, _CONTINUE), dropwhile(lambda r: r[0] != _TEXTS, records)
    )
    sizes = list(_text_sizes([record for _, record in texts]))
    return list(map(cache(lambda start: _survey(stream[start : ends[start]], sizes)), starts))


def _workbook_stream(file: IO[bytes]) -> bytes:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    shift, tables, mini_tables = unpack_from("<30xH12xI16xI", file.read(68))
    # Chains of sectors can loop, and olefile follows them for as long as the stated sizes say.
    if shift not in (9, 12) or tables > 109 + size // 2**15 or mini_tables << shift > size:
        raise ValueError("The header overstates a size")
    container = OleFileIO(file)
    if container.exists("EncryptedPackage"):
        raise password_protected()
    for name in filter(container.exists, ("Workbook", "Book")):
        if max(container.get_size(name), container.root.size) > size:  # type: ignore[union-attr]
            raise ValueError("The directory overstates a size")
        return container.openstream(name).read()
    raise InputError(
        "unreadable_file",
        "This is an Office document with no workbook in it. Save the table as xlsx or CSV.",
    )


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Up to the end of the part, without the charts that are nested in it."""
    at = depth = 0
    while at + 4 <= len(stream) and (depth or not at):
        kind, size = unpack_from("<HH", stream, at)
        at += 4 + size
        depth += (kind == _BEGIN) - (kind == _END)
        if depth == 1:
            yield kind, stream[at - size : at]


def _text_sizes(pieces: list[bytes]) -> Iterator[int]:
    """The size of each shared text. A text may go on in the next piece at another width."""
    data, ends, at = b"".join(pieces), list(accumulate(map(len, pieces))), 8
    while at + 3 <= len(data):
        left, flags = unpack_from("<HB", data, at)
        yield left << (flags & 1)
        runs_end = at + 3 + 2 * bool(flags & 8)
        phonetic_end = runs_end + 4 * bool(flags & 4)
        formatting = 4 * int.from_bytes(data[at + 3 : runs_end], "little")
        formatting += int.from_bytes(data[runs_end:phonetic_end], "little")
        at, end = phonetic_end, ends[bisect(ends, at)]
        while left > (here := (end - at) >> (flags & 1)) and end < len(data):
            left, flags, at, end = left - here, data[end], end + 1, ends[bisect(ends, end)]
        at += (left << (flags & 1)) + formatting


def _survey(stream: bytes, text_sizes: list[int]) -> Survey:
    survey = Survey(complete=True)
    for kind, record in _records(stream):
        try:
            if kind in _VALUES:
                row, column = unpack_from("<HH", record)
                count = len(record) // 6 - 1 if kind == _NUMBERS else 1
                survey.add(count, row + 1, column + count)
                if kind == _SHARED_TEXT:
                    survey.copied_bytes += text_sizes[unpack_from("<6xI", record)[0]]
            elif kind == _ROW and record[12] & 0x20:
                (row,) = unpack_from("<H", record)
                survey.hidden_rows.append(range(row, row + 1))
            elif kind == _COLUMNS and record[8] & 1:
                first, last = unpack_from("<HH", record)
                survey.hidden_columns.append(range(first, last + 1))
        except (IndexError, struct.error):
            # One odd record must not hide the size of the rest.
            survey.complete = False
    return survey
