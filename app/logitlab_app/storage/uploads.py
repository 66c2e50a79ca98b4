"""The store of uploaded tables: one file each, shared by every worker.

A file is an npz archive. `about` is JSON, `lines` the row numbers and `0`, `1`, … the columns.
Tables are stored as read, so that no later change to the reader can alter one.
"""

import errno
import hashlib
import io
import json
import os
import re
import secrets
import shutil
import stat
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from logitlab.data.table import Column, Kind, LeftOut, Table
from logitlab.messages import InputError, Message, quote
from logitlab_app import limits

Lock = Callable[[Path], AbstractContextManager[object]]
"""Keeps other processes out while it is held. It is given the file to lock."""

FORMAT_VERSION = 1
READER_WAIT_SECONDS = 10
_SHARING_VIOLATION = 32
_ID = re.compile(r"[0-9a-f]{32}")
_FAULTS = {
    "damaged_upload": "damaged",
    "newer_upload": "newer format",
    "unreadable_upload": "unreadable",
}


@dataclass(frozen=True)
class Stored:
    id: str
    size: int
    saved: datetime
    name: str = ""
    fault: str | None = None
    """Why it cannot be used, in a word or two."""


class _ColumnAbout(BaseModel):
    name: str
    kind: Kind
    levels: tuple[str, ...]
    left_out: LeftOut | None


class _About(BaseModel):
    name: str
    token_sha256: str
    label: str | None
    notes: list[tuple[str, str, dict[str, Any]]]
    columns: list[_ColumnAbout]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _unknown(upload_id: str) -> InputError:
    return InputError(
        "unknown_id",
        "There is no data set {id}. An upload may have been deleted, or be on another server.",
        id=quote(upload_id),
    ).at("dataset", "id")


def _damaged() -> InputError:
    return InputError(
        "damaged_upload",
        "The server's copy of this upload is damaged. Delete it, and upload the file again.",
    ).at("dataset", "id")


def _newer() -> InputError:
    return InputError(
        "newer_upload",
        "This upload was stored by a newer version of logitlab. Upload the file again, or ask "
        "whoever runs the server to update it.",
    ).at("dataset", "id")


def _unreadable() -> InputError:
    return InputError(
        "unreadable_upload",
        "The server cannot read from its data folder. Ask whoever runs the server to check the "
        "permissions and the disk.",
    ).at("dataset", "id")


def _unwritable() -> InputError:
    return InputError(
        "store_unwritable",
        "The server cannot write to its data folder. Ask whoever runs the server to check the "
        "permissions and the disk.",
    )


def _array(archive: ZipFile, name: str) -> NDArray[Any]:
    # np.load trusts the array's header, and checks the checksum only if that leads it to the end.
    return np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")))


def _table(archive: ZipFile, about: _About) -> Table:
    lines = _array(archive, "lines")
    columns = tuple(
        Column(c.name, _array(archive, str(at)), c.kind, c.levels, c.left_out)
        for at, c in enumerate(about.columns)
    )
    if lines.dtype.kind != "i" or not columns or not all(_fits(c, len(lines)) for c in columns):
        raise _damaged()
    notes = tuple(Message(code, template, **values) for code, template, values in about.notes)
    return Table(about.name, columns, lines, about.label, notes)


def _fits(column: Column, rows: int) -> bool:
    values = column.values
    if values.shape != (rows,) or values.dtype != np.float64:
        return False
    return column.kind == "number" or not ((values < 0) | (values >= len(column.levels))).any()


def _remove(path: Path) -> None:
    if stat.S_ISDIR(path.lstat().st_mode):
        shutil.rmtree(path)
    else:
        _unlink_when_unused(path)


def _unlink_when_unused(path: Path) -> None:
    """Windows refuses to delete a file while a worker reads it."""
    deadline = time.monotonic() + READER_WAIT_SECONDS
    while True:
        try:
            return path.unlink()
        except PermissionError as error:
            if getattr(error, "winerror", None) != _SHARING_VIOLATION:
                raise
        if time.monotonic() > deadline:
            raise InputError("busy", "This upload is being read. Try again in a moment.")
        time.sleep(0.05)


class Uploads:
    def __init__(self, folder: Path, capacity_bytes: float, lock: Lock) -> None:
        self._folder = folder
        self._capacity = capacity_bytes
        self._lock = lock

    def path(self, upload_id: str) -> Path:
        if not _ID.fullmatch(upload_id):
            raise _unknown(upload_id)
        path = self._folder / f"{upload_id}.npz"
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError) as error:
            raise _unknown(upload_id) from error
        except OSError as error:
            raise _unreadable() from error
        return path

    def _entries(self) -> dict[str, os.stat_result]:
        """Whatever is named *.npz, upload or not, by the rest of its name."""
        entries = {}
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                for path in self._folder.iterdir():
                    if path.name.endswith(".npz"):
                        # Deleting takes no lock, so that it works on a full disk.
                        with suppress(FileNotFoundError):
                            entries[path.name.removesuffix(".npz")] = path.lstat()
        except OSError as error:
            raise _unreadable() from error
        return entries

    def save(self, table: Table) -> tuple[str, str]:
        """Gives the new id, and the token that deletes it."""
        upload_id, token = secrets.token_hex(16), secrets.token_hex(16)
        about = {
            "version": FORMAT_VERSION,
            "name": table.name,
            "token_sha256": _digest(token),
            "label": table.label,
            "notes": [[note.code, note.template, note.values] for note in table.notes],
            "columns": [
                {"name": c.name, "kind": c.kind, "levels": c.levels, "left_out": c.left_out}
                for c in table.columns
            ],
        }
        arrays: dict[str, Any] = {str(at): column.values for at, column in enumerate(table.columns)}
        arrays["about"] = np.frombuffer(json.dumps(about, ensure_ascii=False).encode(), np.uint8)
        arrays["lines"] = table.lines
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._lock(self._folder / ".lock"):
                self._write(self._folder / f"{upload_id}.npz", arrays)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise _unwritable() from error
            raise InputError(
                "store_full",
                "The server has no room to store this file. Delete an upload, or ask whoever "
                "runs the server to make room in its data folder.",
            ) from error
        return upload_id, token

    def _write(self, target: Path, arrays: dict[str, Any]) -> None:
        # Only the lock's holder writes, so any partial file was left by a killed process.
        for leftover in self._folder.glob("*.partial"):
            _remove(leftover)
        sizes = [entry.st_size for entry in self._entries().values()]
        room = self._capacity - sum(sizes)
        if len(sizes) >= limits.UPLOADS or sum(array.nbytes for array in arrays.values()) > room:
            raise OSError(errno.ENOSPC, "The store is full")
        handle, partial = tempfile.mkstemp(".partial", dir=self._folder)
        try:
            with os.fdopen(handle, "wb") as file:
                np.savez(file, **arrays)
                file.flush()
                os.fsync(file.fileno())
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)

    @contextmanager
    def _open(self, upload_id: str) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
        """The archive and its `about`. Whatever goes wrong in reading them becomes a refusal."""
        path = self.path(upload_id)
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise _damaged()
            with ZipFile(path) as archive:
                yield archive, json.loads(_array(archive, "about").tobytes())
        except (InputError, MemoryError):
            raise
        except FileNotFoundError as error:
            raise (_damaged() if path.is_symlink() else _unknown(upload_id)) from error
        except OSError as error:
            # Bad bytes reach the system as an impossible offset, or fail with no number at all.
            is_content = error.errno in (None, errno.EINVAL)
            raise (_damaged() if is_content else _unreadable()) from error
        except Exception as error:
            # The zip, npy and JSON readers have a dozen kinds of error between them.
            raise _damaged() from error

    def load(self, upload_id: str) -> Table:
        with self._open(upload_id) as (archive, about):
            if about["version"] > FORMAT_VERSION:
                raise _newer()
            return _table(archive, _About(**about))

    def require_token(self, upload_id: str, token: str) -> None:
        """If damage took the token's hash, the id is enough: nothing usable can be lost."""
        try:
            with self._open(upload_id) as (_, about):
                digest = about.get("token_sha256")
                if about["version"] > FORMAT_VERSION and not isinstance(digest, str):
                    raise _newer()
                is_owner = secrets.compare_digest(about["token_sha256"], _digest(token))
        except InputError as error:
            if error.code == "damaged_upload":
                return
            raise
        if not is_owner:
            raise InputError("wrong_token", "Only the token that came with this upload deletes it.")

    def delete(self, upload_id: str) -> None:
        """Takes any id that `stored` gives, a stray file's too."""
        if upload_id not in self._entries():
            raise _unknown(upload_id)
        try:
            _remove(self._folder / f"{upload_id}.npz")
        except FileNotFoundError as error:
            raise _unknown(upload_id) from error
        except OSError as error:
            raise _unwritable() from error

    def stored(self) -> list[Stored]:
        """Oldest first. Each is read in full, since damage may lie anywhere."""
        found = []
        for upload_id, entry in self._entries().items():
            name, fault = "", None
            try:
                name = self.load(upload_id).name
            except InputError as error:
                if error.code == "unknown_id" and _ID.fullmatch(upload_id):
                    continue  # It was deleted meanwhile.
                fault = _FAULTS.get(error.code, "damaged")
            saved = datetime.fromtimestamp(entry.st_mtime)
            found.append(Stored(upload_id, entry.st_size, saved, name, fault))
        return sorted(found, key=lambda upload: upload.saved)
