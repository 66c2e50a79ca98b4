"""A survey of an xls file's records, which are specified in [MS-XLS]."""

from collections.abc import Iterator
from itertools import pairwise
from struct import Struct, iter_unpack, unpack_from

from logitlab_app import limits
from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.survey import Survey, password_protected, require_small

_BEGIN, _END, _CONTINUE = 0x809, 0x0A, 0x3C
_PASSWORD, _SHEET, _SHARED_TEXTS = 0x2F, 0x85, 0xFC
_DIMENSIONS, _ROW, _COLUMNS, _MERGES = 0x200, 0x208, 0x7D, 0xE5
_SHARED_TEXT, _NUMBERS = 0xFD, 0xBD
_VALUES = {_SHARED_TEXT, _NUMBERS, 0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E}
_two_numbers = Struct("<HH").unpack_from


def survey_xls(stream: bytes) -> list[Survey]:
    starts: list[int] = []
    pieces: list[bytes] = []
    continued = None
    for kind, record in _records(stream):
        continued = continued if kind == _CONTINUE else kind
        if kind == _PASSWORD:
            raise password_protected()
        if kind == _SHEET:
            starts += unpack_from("<I", record)
        elif kind == _SHARED_TEXTS:
            pieces = [record]
        elif continued == _SHARED_TEXTS:
            pieces.append(record)
    sizes = _text_sizes(pieces) if pieces else []
    # Sheets may not share records, or a small file could be read a great many times.
    ends = dict(pairwise([*sorted(starts), len(stream)]))
    if len(ends) < len(starts):
        raise unreadable()
    surveys = [_survey(stream[start : ends[start]], sizes) for start in starts]
    require_small(surveys, len(stream))
    return surveys


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Up to the end of the part, without the charts that are nested in it."""
    at = depth = 0
    while True:
        kind, size = _two_numbers(stream, at)
        at += 4 + size
        if kind == _BEGIN:
            depth += 1
        elif kind == _END:
            depth -= 1
            if depth <= 0:
                return
        elif depth <= 1:
            yield kind, stream[at - size : at]


def _text_sizes(pieces: list[bytes]) -> list[int]:
    """The stored size of each shared text. A text may go on in the next piece at another width."""
    (stated,) = unpack_from("<4xI", pieces[0])
    if stated > sum(map(len, pieces)):
        raise unreadable()
    sizes: list[int] = []
    at = 8
    following = iter(pieces)
    piece = next(following)
    while True:
        while at >= len(piece):
            at -= len(piece)
            if not (piece := next(following, b"")):
                return sizes
        left, flags = unpack_from("<HB", piece, at)
        at += 3
        formatting = size = 0
        if flags & 8:
            formatting += 4 * unpack_from("<H", piece, at)[0]
            at += 2
        if flags & 4:
            formatting += unpack_from("<I", piece, at)[0]
            at += 4
        while True:
            width = 1 + (flags & 1)
            here = min(left, (len(piece) - at) // width)
            left, at, size = left - here, at + here * width, size + here * width
            if not left:
                break
            piece = next(following, b"")
            flags, at = piece[0], 1
        sizes.append(size)
        at += formatting


def _survey(stream: bytes, text_sizes: list[int]) -> Survey:
    survey = Survey()
    for kind, record in _records(stream):
        if kind in _VALUES:
            row, column = _two_numbers(record)
            count = len(record) // 6 - 1 if kind == _NUMBERS else 1
            survey.filled += count
            if row >= survey.height:
                survey.height = row + 1
            if column + count > survey.width:
                survey.width = column + count
            if kind == _SHARED_TEXT:
                survey.copied_bytes += text_sizes[unpack_from("<I", record, 6)[0]]
        elif kind == _ROW:
            row, flags = unpack_from("<H10xB", record)
            if flags & 0x20:
                survey.hidden_rows.append(range(row, row + 1))
        elif kind == _COLUMNS:
            first, last, flags = unpack_from("<HH4xB", record)
            if flags & 1:
                survey.hidden_columns.append(range(first, last + 1))
        elif kind == _MERGES:
            for top, bottom, left, _ in iter_unpack("<4H", record[2:]):
                survey.merges.append((range(top, bottom + 1), range(left, left + 1)))
        elif kind == _DIMENSIONS:
            # Calamine reserves room for the stated size, whatever the cells are.
            top, bottom, _, right = unpack_from("<4H" if len(record) == 10 else "<IIHH", record)
            if bottom and right and not 0 <= (bottom - top) * right <= limits.TABLE_CELLS:
                raise unreadable()
    return survey
