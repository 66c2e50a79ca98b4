"""Refuse a file that is past the limits or of another format, and hand any other to calamine."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from logitlab.messages import InputError, quote_some
from logitlab_app import limits
from logitlab_app.readers.source import unreadable
from logitlab_app.readers.workbook.ods import survey_ods
from logitlab_app.readers.workbook.survey import Survey, password_protected
from logitlab_app.readers.workbook.xls import survey_xls
from logitlab_app.readers.workbook.xlsx import survey_xlsx

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OTHER_FORMATS = {
    "xl/workbook.bin": "Excel xlsb",
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "index/document.iwa": "Apple Numbers/Pages",
    "content.xml": "OpenDocument",
}


def is_workbook(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLE))


def open_workbook(file: IO[bytes]) -> tuple[CalamineWorkbook, dict[str, Survey]]:
    unpacked, surveys = 0, list[Survey]()
    with _if_possible():
        if file.read(len(_OLE)) == _OLE:
            surveys = survey_xls(file)
        else:
            archive = ZipFile(file)
            unpacked = sum(part.file_size for part in archive.infolist())
            _require_unpacked_within(unpacked)
            surveys = _survey_zip(archive)
    # Calamine would take gigabytes: it lays a sheet out whole, up to 100 million cells.
    too_large = InputError(
        "too_large",
        "The sheets span {amount} cells, and the limit is {limit}. Delete far-off cells, or "
        "save as CSV.",
    )
    limits.require_within(sum(s.height * s.width for s in surveys), limits.TABLE_CELLS, too_large)
    _require_unpacked_within(unpacked + sum(survey.copied_bytes for survey in surveys))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    if not len(surveys) == len(book.sheet_names) == len(set(book.sheet_names)):
        surveys = [Survey() for _ in book.sheet_names]
    return book, dict(zip(book.sheet_names, surveys, strict=True))


def _survey_zip(archive: ZipFile) -> list[Survey]:
    parts = {part.filename.lower().replace("\\", "/"): part for part in archive.infolist()}

    def read(name: str) -> bytes:
        if name in parts and parts[name].flag_bits & 1:
            raise password_protected()
        # With no size given, a part that understates its own would be unpacked whole.
        return archive.open(parts[name]).read(parts[name].file_size) if name in parts else b""

    if surveys := survey_xlsx(read):
        return surveys
    if b"encryption-data" in read("meta-inf/manifest.xml"):
        raise password_protected()
    if b"opendocument.spreadsheet" in read("mimetype"):
        return survey_ods(read("content.xml"))
    if kinds := [kind for name, kind in _OTHER_FORMATS.items() if name in parts]:
        raise InputError(
            "unreadable_file",
            "This {kind} file cannot be read. Save the table as xlsx or CSV.",
            kind=kinds[0],
        )
    if parts and not any(name.endswith(".rels") for name in parts):
        raise InputError(
            "unreadable_file",
            "This is a zip archive with {names}. Unpack it, and choose the table's own file.",
            names=quote_some(archive.namelist()),
        )
    return []


def _require_unpacked_within(size: int) -> None:
    refusal = InputError(
        "too_large",
        "This file unpacks to {amount} bytes, and the limit is {limit}. Save it as CSV.",
    )
    limits.require_within(size, limits.UNPACKED_BYTES, refusal)


@contextmanager
def _if_possible() -> Iterator[None]:
    """A survey may fail. It is for calamine to say that a file is damaged."""
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError | MemoryError):
            raise


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        # A panic in Rust has a class that cannot be imported, and is not an Exception.
        is_panic = type(error).__name__ == "PanicException"
        if is_panic or isinstance(error, CalamineError | OSError | OverflowError | ValueError):
            raise unreadable() from error
        raise
