"""Rows of cells from an xlsx file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from app import limits
from app.lanes import workload
from app.tables.text import Row, Source, unreadable
from core.messages import InputError, Message, quote, quote_some

_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
_ROW = re.compile(rb"<(?:\w+:)?row[\s/>]")
_COLUMN_LETTERS = re.compile(rb"\sr\s*=\s*[\"']([A-Za-z]+)\d")
_ROW_NUMBER = re.compile(rb"\sr\s*=\s*[\"'][A-Za-z]*(\d+)")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_USE = re.compile(rb"\st\s*=\s*[\"']s[\"'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})")


def read_sheet(data: bytes, wanted: str | None) -> Source:
    # However small the file, what it unpacks to may be large.
    workload.expect(workload.HEAVY)
    try:
        _require_small(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
        if wanted and wanted not in workbook.sheet_names:
            raise InputError(
                "unknown_sheet",
                "There is no sheet {name}. Choose one of {names}.",
                name=quote(wanted),
                names=quote_some(visible),
            )
        sheets = (
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in ([wanted] if wanted else visible)
        )
        sheet = max(sheets, key=lambda candidate: candidate.height * candidate.width)
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise unreadable() from error
    notes = []
    if len(visible) > 1:
        notes.append(
            Message(
                "sheet_chosen",
                "Only sheet {name} was read. The file has {names}.",
                name=quote(sheet.name),
                names=quote_some(visible),
            )
        )
    return Source(_rows(sheet), None, notes)


def _require_small(archive: zipfile.ZipFile) -> None:
    """The reader lays a sheet out whole in memory, and a tiny file can describe an enormous one."""
    too_large = InputError(
        "too_large",
        "This file unpacks to {amount} bytes, and the limit is {limit}. Save it as CSV.",
    )
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.require_within(unpacked, limits.UNPACKED_BYTES, too_large)
    names = archive.namelist()
    # Other formats also come as zip files, and their size is not checked here.
    if "xl/workbook.xml" not in names or {"xl/workbook.bin", "content.xml"} & set(names):
        raise unreadable()
    shared = b"".join(archive.read(name) for name in names if "sharedstrings" in name.lower())
    text_sizes = [len(text) for text in _SHARED_TEXT.split(shared)[1:]]
    cells = 0
    for xml in map(archive.read, names):
        if b"sheetData" not in xml:
            continue
        cells += _area(xml)
        uses = (int(use[1]) for use in _SHARED_USE.finditer(xml))
        unpacked += sum(text_sizes[use] for use in uses if use < len(text_sizes))
    limits.require_within(unpacked, limits.UNPACKED_BYTES, too_large)
    too_wide = InputError(
        "too_large",
        "The sheets span {amount} cells, and the limit is {limit}. Delete far-off cells, or "
        "save as CSV.",
    )
    limits.require_within(cells, limits.TABLE_CELLS, too_wide)


def _area(xml: bytes) -> int:
    """At least rows × columns from A1 to the furthest cell."""
    letters = _COLUMN_LETTERS.findall(xml)
    width = max((_column_number(name) for name in set(letters)), default=0)
    height = max((int(number[:12]) for number in set(_ROW_NUMBER.findall(xml))), default=0)
    if len(_CELL.findall(xml)) > len(letters):
        # A cell or row with no address follows the one before it.
        rows = _ROW.split(xml)
        width += max(len(_CELL.findall(row)) for row in rows)
        height += len(rows)
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:8].upper()[::-1]))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.height:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield number, list(map(_text, cells))


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).replace("\0", "").strip()
    text = repr(cell).removesuffix(".0")
    # With a fourth decimal, 1.234 can no longer be taken for a number of thousands.
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
