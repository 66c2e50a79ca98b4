"""One refusal for the many ways in which libraries fail on a damaged file."""

import lzma
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import CalamineError, PasswordError

from logitlab.messages import InputError
from logitlab_app.tables.source import unreadable
from logitlab_app.tables.workbook.survey import password_protected

_DAMAGE = (
    BadZipFile,
    CalamineError,
    EOFError,
    ExpatError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    struct.error,
    zlib.error,
)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except PasswordError as error:
        raise password_protected() from error
    except BaseException as error:
        # A panic in Rust has a class that cannot be imported, and is not an Exception.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise unreadable() from error
        raise
