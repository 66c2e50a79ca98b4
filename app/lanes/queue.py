"""The bounded queue in front of the workers."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from typing import IO

from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from app import limits
from app.errors import out_of_memory
from app.lanes.worker import Worker, WorkerLost
from app.settings import Settings
from core.messages import InputError

# At least two, so that one long job does not hold up every upload.
WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))


class HeavyQueue:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._admitted = 0
        self._turns = asyncio.Semaphore(WORKERS)
        self._idle: list[Worker] = []

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    async def answer(
        self, scope: Scope, head: bytes, rest: AsyncIterator[bytes], receive: Receive, send: Send
    ) -> None:
        if self._admitted >= limits.HEAVY_REQUESTS:
            raise InputError("busy", "The server is busy with heavy work. Try again in a moment.")
        self._admitted += 1
        try:
            # A body waits on disk, so a slow sender holds no worker and a long queue no memory.
            with tempfile.TemporaryFile() as body:
                await _spool(head, rest, body)
                await self._run_while_wanted(scope, body, receive, send)
        finally:
            self._admitted -= 1

    async def _run_while_wanted(
        self, scope: Scope, body: IO[bytes], receive: Receive, send: Send
    ) -> None:
        job = asyncio.ensure_future(self._run(scope, body, send))
        # The body has been read, so the next message can only say that the client has left.
        leaving = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((job, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            job.cancel()
            leaving.cancel()
            await asyncio.wait((job, leaving))
        if job.cancelled():
            raise ClientDisconnect
        if last := job.result():
            await send(last)

    async def _run(self, scope: Scope, body: IO[bytes], send: Send) -> Message | None:
        """Sends all of the reply but its last message, after which the client may be gone."""
        async with self._turns:
            # The last one used is likeliest to have the data ready.
            self._idle = [worker for worker in self._idle if worker.is_alive]
            worker = self._idle.pop() if self._idle else Worker(self._settings)
            has_begun = False
            try:
                await worker.ask(scope, body)
                while (message := await worker.next_message()).get("more_body", True):
                    has_begun = True
                    async with asyncio.timeout(limits.STALLED_SECONDS):
                        await send(message)
            except BaseException as error:
                worker.stop()
                if not isinstance(error, WorkerLost | TimeoutError):
                    raise
                if has_begun:
                    return None
                raise out_of_memory() from None
            self._idle.append(worker)
            return message


async def _spool(head: bytes, rest: AsyncIterator[bytes], file: IO[bytes]) -> None:
    try:
        file.write(head)
        while True:
            async with asyncio.timeout(limits.STALLED_SECONDS):
                file.write(await anext(rest))
    except StopAsyncIteration:
        file.seek(0)
    except TimeoutError:
        raise InputError("stalled", "The request stopped arriving. Send it again.") from None
    except OSError:
        raise InputError("store_full", "The server's disk is full.") from None
