"""The server's end of a worker. It lasts as long as the server, and replaces a process that ends.

The pools of anyio and of the standard library would not do: the first ends idle processes, and
the second fails every job when one process is killed.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from anyio import to_thread

from logitlab.messages import InputError
from logitlab_app.operations.payloads import Answer
from logitlab_app.server import worker
from logitlab_app.server.jobs import Job, Report, Written, perform
from logitlab_app.settings import Settings
from logitlab_app.storage import Storage

# Sums differ in the last bit between thread counts, and runs must resume bit for bit. Apple's
# Accelerate can be limited only in this way, before it is loaded.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# A job whose client has left may go on this long, since a new process would cost as much.
GRACE_SECONDS = 1
_ENDED = (asyncio.IncompleteReadError, ConnectionError)


class Worker:
    """Works in a thread: for tests and measurements that look inside, one request at a time."""

    is_ready = False

    def __init__(self, settings: Settings, storage: Storage, niceness: int) -> None:
        self._storage = storage
        self._setup = settings, niceness

    def start(self) -> None:
        """Gets ready in the background."""

    async def stop(self) -> None:
        """Ends at once."""

    async def perform(self, job: Job, report: Report) -> Answer | None:
        soon = asyncio.get_running_loop().call_soon_threadsafe
        return await to_thread.run_sync(perform, job, self._storage, lambda one: soon(report, one))


class WorkerProcess(Worker):
    _process: Process | None = None
    _starting: asyncio.Task[None] | None = None

    def start(self) -> None:
        self.is_ready = False
        self._starting = asyncio.create_task(self._start())

    async def _start(self) -> None:
        await self._kill()
        # Without -P, it would import any random.py that lies in the current folder.
        command = sys.executable, "-P", "-m", worker.__name__
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD
        )
        self.is_ready = await self._accepts(self._setup)

    async def stop(self) -> None:
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
        await self._kill()

    async def _kill(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

    async def perform(self, job: Job, report: Report) -> Answer | None:
        working = asyncio.create_task(self._perform(job, report))
        try:
            return await asyncio.shield(working)
        except asyncio.CancelledError:
            await asyncio.wait([working], timeout=GRACE_SECONDS)
            if working.cancel():
                await asyncio.wait([working])
                # Killing is the one way to stop NumPy in mid-call.
                await self.stop()
                self.start()
            raise

    async def _perform(self, job: Job, report: Report) -> Answer | None:
        try:
            # A process that died while idle never took the job, so a new one does.
            if not await self._takes(job):
                self.start()
                if not await self._takes(job):
                    raise ConnectionError
            while isinstance(message := await self._receive(), Written):
                report(message)
        except _ENDED:
            self.start()
            logging.getLogger("logitlab").error("A worker was killed or crashed during a request.")
            raise InputError(
                "worker_stopped",
                "The process that worked on this request was stopped. Try again. If it happens "
                "again, send less, or tell whoever runs the server.",
            ) from None
        if isinstance(message, Exception):
            raise message
        answer: Answer | None = message
        return answer

    async def _takes(self, job: Job) -> bool:
        if self._starting and not self._starting.done():
            await asyncio.wait([self._starting])
        return self.is_ready and await self._accepts(job)

    async def _accepts(self, message: object) -> bool:
        assert self._process and self._process.stdin  # noqa: PT018
        # uvloop raises RuntimeError for a pipe that has closed.
        with suppress(*_ENDED, RuntimeError):
            self._process.stdin.write(pickle.dumps(message))
            await self._receive()
            return True
        return False

    async def _receive(self) -> Any:
        assert self._process and self._process.stdout  # noqa: PT018
        size = int.from_bytes(await self._process.stdout.readexactly(worker.SIZE_BYTES))
        return pickle.loads(await self._process.stdout.readexactly(size))
