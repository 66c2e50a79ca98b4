"""A worker process. It reads pickles from the server, and writes them back after their sizes."""

import os
import pickle
import shutil
import signal
import tempfile
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

import psutil

from logitlab_app import i18n, limits
from logitlab_app.server.faults import Fault
from logitlab_app.server.jobs import Job, perform

SIZE_BYTES = 4


def main() -> None:
    # Ctrl+C reaches every process in the terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes are set aside, so that a library that prints cannot write into them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)

    def send(message: object) -> None:
        content = pickle.dumps(message)
        # If the server has ended, `_listen` ends this process.
        with suppress(OSError):
            outgoing.write(len(content).to_bytes(SIZE_BYTES) + content)
            outgoing.flush()

    settings, niceness = pickle.load(incoming)
    storage = settings.open_storage()
    for language in i18n.LANGUAGE_NAMES:
        i18n.translations(language)
    # Windows has classes for numbers. The priority may be lower already, and cannot be raised.
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", niceness))
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    send("ready")
    while job := jobs.get():
        send("taken")
        # A killed worker cannot remove its temporary files, but the server removes this folder.
        tempfile.tempdir = str(job.folder)
        try:
            send(perform(job, storage, send))
        except (limits.LongerWork, Fault) as error:
            send(error)


def _listen(incoming: IO[bytes], jobs: SimpleQueue[Job]) -> None:
    """The system closes the pipe however the server ends, and this ends even a busy worker."""
    job = None
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while job := pickle.load(incoming):
            jobs.put(job)
    if job:
        # The job may have written here since the server's janitor came by.
        shutil.rmtree(job.folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
