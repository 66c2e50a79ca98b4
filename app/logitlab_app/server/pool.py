"""Where jobs are performed: in anyio's pool of worker processes."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process, to_thread

from logitlab.messages import InputError
from logitlab_app.server import worker
from logitlab_app.server.jobs import Job, Outcome, perform
from logitlab_app.settings import Settings
from logitlab_app.storage import Storage

# Sums differ in the last bit between thread counts, and runs must resume bit for bit. Apple's
# Accelerate can be limited only in this way, before it is loaded.
_ONE_THREAD = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# Without this, a worker would import any random.py that lies in the current folder.
_SAFE_IMPORTS = "PYTHONSAFEPATH"

Result = TypeVar("Result")


class Pool(Protocol):
    async def perform(self, job: Job) -> Outcome: ...

    def ready(self, count: int) -> None:
        """See to it, in the background, that this many workers are idle."""


class Processes:
    def __init__(self, settings: Settings) -> None:
        # Workers inherit the environment.
        os.environ.update(dict.fromkeys((*_ONE_THREAD, _SAFE_IMPORTS), "1"))
        self._settings = settings
        self._starting: set[asyncio.Task[None]] = set()
        self._has_workers = False

    async def perform(self, job: Job) -> Outcome:
        """Cancelling kills the worker, which is the one way to stop NumPy in mid-call."""
        if self._starting and not self._has_workers:
            # Finding no idle worker, anyio would start yet another.
            await asyncio.wait(self._starting)
        self._has_workers = True
        try:
            return await self._call(worker.work, job)
        except BrokenWorkerProcess:
            logging.getLogger("logitlab").error("A worker was killed or crashed during a request.")
            raise InputError(
                "worker_stopped",
                "The process that worked on this request was stopped. Try again. If it happens "
                "again, send less, or tell whoever runs the server.",
            ) from None

    def ready(self, count: int) -> None:
        for _ in range(count - len(self._starting)):
            task = asyncio.create_task(self._start())
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    async def _start(self) -> None:
        # If workers cannot start, the next job reports it.
        with suppress(BrokenWorkerProcess):
            await self._call(worker.get_ready)

    async def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        # `Turns` bounds the workers, so each call brings a limiter that never makes it wait.
        return await to_process.run_sync(
            function,
            self._settings,
            os.getpid(),
            *arguments,
            cancellable=True,
            limiter=CapacityLimiter(1),
        )


class ThisProcess:
    """For tests and measurements that look inside the work, and send one request at a time."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def perform(self, job: Job) -> Outcome:
        return await to_thread.run_sync(perform, job, self._storage)

    def ready(self, count: int) -> None:
        """There is no worker to start."""
