"""What runs inside a worker process."""

import os
import shutil
import signal
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache

import psutil

from logitlab.messages import InputError
from logitlab_app import i18n
from logitlab_app.server.jobs import Job, Outcome, perform
from logitlab_app.settings import Settings

# Processor time, so that neither a crowded machine nor a worker's start makes a job long.
LONG_SECONDS = 0.2
WATCH_SECONDS = 0.05
# Windows has classes where other systems have numbers.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


class _Worker:
    def __init__(self, settings: Settings, server_id: int) -> None:
        # Ctrl+C reaches every process in the terminal, and is for the server to act on.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._storage = settings.open_storage()
        self._server = psutil.Process(server_id)
        self._current: tuple[Job, float] | None = None
        self._changing_job = threading.Lock()
        for language in i18n.LANGUAGE_NAMES:
            i18n.translations(language)
        # The priority may be lower already, and raising it is not allowed.
        with suppress(psutil.AccessDenied):
            psutil.Process().nice(LOW_PRIORITY)
        threading.Thread(target=self._watch, daemon=True).start()

    def perform(self, job: Job) -> Outcome:
        # A killed worker cannot remove its temporary files, but the server removes this folder.
        tempfile.tempdir = str(job.folder)
        self._current = job, time.process_time()
        try:
            return perform(job, self._storage)
        finally:
            with self._changing_job:
                self._current = None
                self._end_with_server(job)

    def _watch(self) -> None:
        """An idle worker needs no watching: it ends when the server's pipe closes."""
        while True:
            time.sleep(WATCH_SECONDS)
            with self._changing_job:
                if self._current:
                    self._look_at(*self._current)

    def _end_with_server(self, job: Job) -> None:
        if not _is_alive(self._server):
            # The job may have written here since the server's janitor came by.
            shutil.rmtree(job.folder, ignore_errors=True)
            os._exit(0)

    def _look_at(self, job: Job, began: float) -> None:
        self._end_with_server(job)
        if time.process_time() - began > LONG_SECONDS:
            with suppress(InputError), job.writing():
                job.long_mark.touch()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


_this_worker = cache(_Worker)


def get_ready(settings: Settings, server_id: int) -> None:
    _this_worker(settings, server_id)


def work(settings: Settings, server_id: int, job: Job) -> Outcome:
    return _this_worker(settings, server_id).perform(job)
