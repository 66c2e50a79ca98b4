"""Which kind of workbook a file is."""

from typing import IO
from zipfile import ZipFile

from logitlab.messages import InputError, quote_some
from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.compound import workbook_stream
from logitlab_app.tables.workbook.ods import survey_ods
from logitlab_app.tables.workbook.survey import Survey, password_protected, require_unpacked_within
from logitlab_app.tables.workbook.xls import survey_xls
from logitlab_app.tables.workbook.xlsx import survey_xlsx

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_OTHER_FORMATS = {
    "xl/workbook.bin": "Excel xlsb",
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "Index/Document.iwa": "Apple Numbers/Pages",
    "content.xml": "OpenDocument",
}


def is_workbook(head: bytes) -> bool:
    return head.startswith((*_ZIP, _OLE))


def survey_file(file: IO[bytes]) -> tuple[str, list[Survey]]:
    """The format's extension and a survey of each sheet, if the file is safe to read."""
    file.seek(0)
    if file.read(len(_OLE)) == _OLE:
        return "xls", survey_xls(workbook_stream(file))
    with ZipFile(file) as archive:
        names = archive.namelist()
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise password_protected()
        # Of two members with one name, calamine might read the one that was not surveyed.
        if not names or len({name.lower().replace("\\", "/") for name in names}) < len(names):
            raise unreadable()
        unpacked = sum(member.file_size for member in archive.infolist())
        require_unpacked_within(unpacked)
        if "xl/workbook.xml" in names:
            return "xlsx", survey_xlsx(archive, unpacked)
        if "mimetype" in names and archive.read("mimetype").startswith(_ODS):
            return "ods", survey_ods(archive, unpacked)
    raise _other_zip(names)


def _other_zip(names: list[str]) -> InputError:
    for member, kind in _OTHER_FORMATS.items():
        if member in names:
            return InputError(
                "unreadable_file",
                "This {kind} file cannot be read. Save the table as xlsx or CSV.",
                kind=kind,
            )
    return InputError(
        "unreadable_file",
        "This is a zip archive with {names}. Unpack it, and choose the table's own file.",
        names=quote_some(names),
    )
