"""Removes a server's temporary files. As a script, it first waits for that server to end.

It imports only the standard library, so that the waiting process is small.
"""

import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

# Windows removes no file that is open, and a worker takes a moment to notice the server's end.
TRIES = 50
PAUSE_SECONDS = 0.1


def remove_files(lock_file: Path) -> bool:
    """Whether the jobs' folders are gone. Until then the lock file stays, as a reminder."""
    folders = f"{lock_file.stem}-*"
    for folder in lock_file.parent.glob(folders):
        shutil.rmtree(folder, ignore_errors=True)
    if any(lock_file.parent.glob(folders)):
        return False
    with suppress(OSError):
        lock_file.unlink()
    return True


if __name__ == "__main__":
    # A service manager sends this to all of the server's processes at once.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # The system closes this pipe however the server ends.
    sys.stdin.buffer.read()
    for _ in range(TRIES):
        if remove_files(Path(sys.argv[1])):
            break
        time.sleep(PAUSE_SECONDS)
