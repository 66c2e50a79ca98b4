"""A server's share of the temporary folder. It holds users' data, which must not outlast it.

Each job's folder is named after a file that the server keeps locked. When the server ends, its
janitor process removes them. If that was killed too, the next server finds the lock free and does.
"""

import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from logitlab_app.server import janitor

_LOCK_FILES = f"logitlab-{'[0-9a-f]' * 16}.lock"


class Scratch:
    def __init__(self, last_resort: Path) -> None:
        try:
            self._root = Path(tempfile.gettempdir())
        except FileNotFoundError:
            # Every usual folder is full or read-only, and most requests need none.
            self._root = last_resort
        self._lock_file = self._root / f"logitlab-{secrets.token_hex(8)}.lock"

    def unused_folder(self) -> Path:
        return self._root / f"{self._lock_file.stem}-{secrets.token_hex(16)}"

    @contextmanager
    def kept_clean(self) -> Iterator[None]:
        self._remove_abandoned()
        with ExitStack() as stack:
            # In a container the janitor ends with the server, so leaving waits for its work.
            stack.enter_context(self._start_janitor())
            stack.callback(janitor.remove_files, self._lock_file)
            with suppress(OSError):
                stack.enter_context(_lock(self._lock_file))
            yield

    def _remove_abandoned(self) -> None:
        for lock_file in self._root.glob(_LOCK_FILES):
            # A running server's lock times out, and another user's cannot be opened.
            with suppress(OSError):
                with _lock(lock_file, timeout=0):
                    pass
                janitor.remove_files(lock_file)

    def _start_janitor(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-I", "-S", janitor.__file__, self._lock_file],
            stdin=subprocess.PIPE,
            # Away from the terminal, it outlasts Ctrl+C and the closing of the window.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def _lock(file: Path, timeout: float = 1) -> FileLock:
    return FileLock(file, timeout=timeout, mode=0o600)
