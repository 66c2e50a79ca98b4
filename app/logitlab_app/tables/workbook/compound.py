"""The OLE compound file that holds an xls workbook, or any Office file with a password."""

import io
import struct
from typing import IO

from olefile import STGTY_STREAM, OleFileIO

from logitlab.messages import InputError
from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.survey import password_protected

_HEADER = struct.Struct("<30xH12xI16xI")
_TABLE_SECTORS_IN_HEADER = 109


def workbook_stream(file: IO[bytes]) -> bytes:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    shift, table_sectors, mini_table_sectors = _HEADER.unpack(file.read(_HEADER.size))
    # Chains of sectors can loop, and olefile follows them for as long as the stated sizes say.
    if (
        shift not in (9, 12)
        or table_sectors > _TABLE_SECTORS_IN_HEADER + size // 2**15
        or mini_table_sectors << shift > size
    ):
        raise unreadable()
    file.seek(0)
    with OleFileIO(file) as container:
        if container.exists("EncryptedPackage"):
            raise password_protected()
        for name in filter(container.exists, ("Workbook", "Book")):
            if container.get_type(name) != STGTY_STREAM:
                raise unreadable()
            small_streams = container.root.size  # type: ignore[union-attr]
            if max(container.get_size(name), small_streams) > size:
                raise unreadable()
            return container.openstream(name).read()
    raise InputError(
        "unreadable_file",
        "This is an Office document with no workbook in it. Save the table as xlsx or CSV.",
    )
