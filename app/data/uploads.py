"""The store of uploaded tables: one file each, shared by every worker.

A file is an npz archive. `about` is JSON, `lines` the row numbers and `0`, `1`, … the columns.
Tables are stored as read, so that no later change to the reader can alter one.
"""

import errno
import hashlib
import json
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from app import limits
from app.settings import Settings
from core.messages import InputError, Message, quote
from core.table import Column, Table

FORMAT_VERSION = 1
_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Stored:
    id: str
    name: str
    size: int
    saved: datetime


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _unknown(upload_id: str) -> InputError:
    return InputError(
        "unknown_id",
        "There is no data set {id}. An upload may have been deleted, or be on another server.",
        id=quote(upload_id),
    ).at("dataset", "id")


class Uploads:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.data_dir / "uploads"
        self._capacity = settings.store_mb * 1_000_000

    def path(self, upload_id: str) -> Path:
        path = self._folder / f"{upload_id}.npz"
        if not _ID.fullmatch(upload_id) or not path.is_file():
            raise _unknown(upload_id)
        return path

    def size(self, upload_id: str) -> int:
        try:
            return self.path(upload_id).stat().st_size
        except FileNotFoundError as error:
            raise _unknown(upload_id) from error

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
            with FileLock(self._folder / ".lock"):
                self._write(self._folder / f"{upload_id}.npz", arrays)
        except OSError as error:
            raise InputError(
                "store_full",
                "The server has no room to store this file. Delete an upload, or ask whoever "
                "runs the server to make room in its data folder.",
            ) from error
        return upload_id, token

    def _write(self, target: Path, arrays: dict[str, Any]) -> None:
        # Only the lock's holder writes, so any partial file was left by a killed process.
        for leftover in self._folder.glob("*.partial"):
            leftover.unlink()
        sizes = [entry.stat().st_size for entry in self._folder.glob("*.npz")]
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

    def _read(self, upload_id: str, *, whole: bool) -> tuple[dict[str, Any], dict[str, Any]]:
        try:
            with np.load(self.path(upload_id)) as archive:
                return json.loads(archive["about"].tobytes()), dict(archive) if whole else {}
        except FileNotFoundError as error:
            raise _unknown(upload_id) from error

    def load(self, upload_id: str) -> Table:
        about, arrays = self._read(upload_id, whole=True)
        columns = tuple(
            Column(c["name"], arrays[str(at)], c["kind"], tuple(c["levels"]), c["left_out"])
            for at, c in enumerate(about["columns"])
        )
        notes = tuple(
            Message(code, template, **values) for code, template, values in about["notes"]
        )
        return Table(about["name"], columns, arrays["lines"], about["label"], notes)

    def require_token(self, upload_id: str, token: str) -> None:
        about, _ = self._read(upload_id, whole=False)
        if not secrets.compare_digest(about["token_sha256"], _digest(token)):
            raise InputError("wrong_token", "Only the token that came with this upload deletes it.")

    def delete(self, upload_id: str) -> None:
        with FileLock(self.path(upload_id).with_name(".lock")):
            self.path(upload_id).unlink()

    def stored(self) -> list[Stored]:
        """Oldest first."""
        found = [
            Stored(
                path.stem,
                self._read(path.stem, whole=False)[0]["name"],
                path.stat().st_size,
                datetime.fromtimestamp(path.stat().st_mtime),
            )
            for path in self._folder.glob("*.npz")
        ]
        return sorted(found, key=lambda upload: upload.saved)
