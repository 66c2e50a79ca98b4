"""The server's handle on one worker process. Both ends pass pickles over its standard streams.

A request is its ASGI scope, the pieces of its body and an empty piece. The reply is ASGI
messages, each of which says in `more_body` whether another follows.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

import psutil
from starlette.types import Message, Scope

from logitlab_app.server.lanes.workload import Lane
from logitlab_app.settings import Settings

PIECE_BYTES = 128_000
_SCOPE_KEYS = (
    "type asgi http_version method scheme path raw_path root_path query_string headers".split()
)
# Windows has classes where other systems have numbers.
_PRIORITIES = {
    "brief": getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 3),
    "heavy": getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 7),
}


class WorkerLost(Exception):
    pass


class Worker:
    def __init__(self, settings: Settings, lane: Lane) -> None:
        command = [sys.executable, "-P", "-m", "logitlab_app.server.lanes.working"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        # Pipes have no portable way to be awaited.
        self._thread = ThreadPoolExecutor(1)
        with suppress(psutil.Error):
            psutil.Process(self._process.pid).nice(_PRIORITIES[lane])
        pickle.dump((settings, lane), self._requests)
        self._requests.flush()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, scope: Scope, body: IO[bytes]) -> AsyncIterator[Message]:
        def write() -> None:
            pickle.dump({key: scope[key] for key in _SCOPE_KEYS if key in scope}, self._requests)
            while piece := body.read(PIECE_BYTES):
                pickle.dump(piece, self._requests)
            pickle.dump(b"", self._requests)
            self._requests.flush()

        await self._in_thread(write)
        has_more = True
        while has_more:
            message = await self._in_thread(lambda: pickle.load(self._replies))
            has_more = message["more_body"]
            yield message

    async def _in_thread(self, work: Callable[[], Any]) -> Any:
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerLost from error

    def stop(self) -> None:
        """Killing is the one way to stop NumPy in mid-call. Uploads are written to survive it."""
        self._process.kill()
        self._thread.submit(self._tidy_up)
        self._thread.shutdown(wait=False)

    def _tidy_up(self) -> None:
        self._process.wait()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
