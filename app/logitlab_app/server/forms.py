"""From the bytes of a multipart form to its fields and files."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from python_multipart import multipart

from logitlab_app import limits
from logitlab_app.operations.payloads import File, Form

PIECE_BYTES = 1 << 20


class UnreadableForm(Exception):
    pass


def is_form(media_type: str) -> bool:
    return media_type.lower().startswith("multipart/form-data")


def read_form(media_type: str, source: IO[bytes], folder: Path, open_files: ExitStack) -> Form:
    """Large files are kept in `folder`, until `open_files` closes them."""
    parts: list[tuple[str, str | File]] = []

    def add(name: bytes | None, part: str | File) -> None:
        if len(parts) == limits.OBJECT_FIELDS:
            raise UnreadableForm
        parts.append((_text(name), part))

    def add_field(field: multipart.Field) -> None:
        add(field.field_name, _text(field.value))

    def add_file(file: multipart.File) -> None:
        open_files.callback(_discard, file)
        file.file_object.seek(0)
        add(file.field_name, File(_text(file.file_name), file.file_object))

    try:
        parser = multipart.FormParser(
            "multipart/form-data",
            add_field,
            add_file,
            boundary=multipart.parse_options_header(media_type)[1].get(b"boundary"),
            config={"UPLOAD_DIR": str(folder), "MAX_FIELD_SIZE": PIECE_BYTES},
        )
        while piece := source.read(PIECE_BYTES):
            parser.write(piece)
        parser.finalize()
    except OSError:
        # The parser's error for a file that it cannot make is a ValueError too.
        raise
    except ValueError:
        raise UnreadableForm from None
    return dict(parts)


def _discard(file: multipart.File) -> None:
    # On a full disk, closing tries the failed write again.
    with suppress(OSError):
        file.close()


def _text(written: bytes | None) -> str:
    try:
        return (written or b"").decode()
    except UnicodeDecodeError:
        return (written or b"").decode("latin-1")
