"""Passing a request to a worker, and its reply back."""

import asyncio
import io
import tempfile
from collections.abc import AsyncIterator
from typing import IO

from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.server.errors import out_of_memory
from logitlab_app.server.lanes.pool import Pool
from logitlab_app.server.lanes.worker import WorkerLost

TOO_MUCH = {"type": "too_much", "body": b"", "more_body": False}


async def answer_brief(pool: Pool, scope: Scope, body: bytes, send: Send) -> bool:
    """False if it turned out to be heavy. It is over too soon to be worth stopping."""
    with pool.place():
        try:
            async with pool.worker() as worker:
                reply = [message async for message in worker.ask(scope, io.BytesIO(body))]
        except WorkerLost:
            return False
    if reply == [TOO_MUCH]:
        return False
    for message in reply:
        await send(message)
    return True


async def answer_heavy(
    pool: Pool, scope: Scope, head: bytes, rest: AsyncIterator[bytes], receive: Receive, send: Send
) -> None:
    # The body waits on disk, so a slow sender holds no worker and a long queue no memory.
    with pool.place(), tempfile.TemporaryFile() as body:
        await _spool(head, rest, body)
        job = asyncio.ensure_future(_all_but_last(pool, scope, body, send))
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
    await send(job.result())


async def _all_but_last(pool: Pool, scope: Scope, body: IO[bytes], send: Send) -> Message:
    """A finished reply looks like a client that has left, so the worker is freed before that."""
    has_begun = False
    try:
        async with pool.worker() as worker:
            async for message in worker.ask(scope, body):
                if message["more_body"]:
                    has_begun = True
                    async with asyncio.timeout(limits.STALLED_SECONDS):
                        await send(message)
    except (WorkerLost, TimeoutError):
        raise ClientDisconnect if has_begun else out_of_memory() from None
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
