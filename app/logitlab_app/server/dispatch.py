"""Answers one API request: here if it is light, and otherwise through a worker."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import IO

from anyio import to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Send

from logitlab.messages import InputError
from logitlab_app import i18n, limits
from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import EVENT_END, STREAM_HEADERS, event_bytes
from logitlab_app.operations.refusals import refusal
from logitlab_app.operations.table import Operation
from logitlab_app.server.bodies import FORM_BYTES, chunks_of
from logitlab_app.server.errors import response_of
from logitlab_app.server.jobs import IN_MEMORY_BYTES, Job, Outcome
from logitlab_app.server.scratch import Scratch
from logitlab_app.server.turns import POLL_SECONDS, Running, Turns, stop
from logitlab_app.storage import Storage

# A light operation gets through a body of this size in a few milliseconds.
LIGHT_BYTES = 5_000


class Dispatcher:
    def __init__(self, storage: Storage, turns: Turns, scratch: Scratch) -> None:
        self._storage = storage
        self._turns = turns
        self._scratch = scratch

    async def respond(self, operation: Operation, request: Request, send: Send) -> None:
        with suppress(ClientDisconnect):
            await self._respond(operation, request, send)

    async def _respond(self, operation: Operation, request: Request, send: Send) -> None:
        chunks = chunks_of(request, FORM_BYTES if operation.takes == "form" else limits.BODY_BYTES)
        head = await _first_bytes(chunks)
        path, language = operation.path.format(**request.path_params), i18n.language.get()
        call = operation.method, path, head, language, self._storage, request.headers
        if operation.work == "waiting":
            reply = await to_thread.run_sync(answer, *call)
        elif operation.work == "light" and len(head) <= LIGHT_BYTES:
            reply = answer(*call)
        else:
            folder = self._scratch.unused_folder()
            job = Job(operation.method, path, dict(request.headers), language, head, folder)
            try:
                with self._turns.place(job):
                    if len(head) > IN_MEMORY_BYTES:
                        self._turns.count_as_heavy(job)
                        await _spool(job, head, chunks)
                    return await self._relay(job, operation.streams, request, send)
            finally:
                if job.folder.exists():
                    await to_thread.run_sync(shutil.rmtree, job.folder, True)
        return await response_of(reply)(request.scope, request.receive, send)

    async def _relay(self, job: Job, streams: bool, request: Request, send: Send) -> None:
        running = asyncio.create_task(self._turns.run(job))
        # The body has been read, so the next message can only say that the client has left.
        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda left: left.cancelled() or running.cancel())
        try:
            outcome = await self._first_news(job, streams, running)
            if outcome.body is None:
                await _send_file(job, outcome, running, send)
            else:
                response = Response(outcome.body, outcome.status, outcome.headers)
                await response(request.scope, request.receive, send)
        finally:
            leaving.cancel()
            await stop(running)

    async def _first_news(self, job: Job, streams: bool, running: Running) -> Outcome:
        """The job's outcome; or the start of its stream, once that cannot be taken back."""
        while not running.done():
            if streams and self._turns.has_long_turn(job) and _has_begun(job):
                return Outcome(200, STREAM_HEADERS, None)
            await asyncio.wait([running], timeout=POLL_SECONDS if streams else None)
        return _outcome_of(running)


def _has_begun(job: Job) -> bool:
    """A full disk may still take an empty file."""
    return job.reply_file.exists() and job.reply_file.stat().st_size > 0


def _outcome_of(running: Running) -> Outcome:
    if running.cancelled():
        raise ClientDisconnect
    return running.result()


async def _first_bytes(chunks: AsyncIterator[bytes]) -> bytes:
    """The whole body, unless it is too large to keep in memory."""
    head = bytearray()
    async for chunk in chunks:
        head += chunk
        if len(head) > IN_MEMORY_BYTES:
            break
    return bytes(head)


async def _spool(job: Job, head: bytes, rest: AsyncIterator[bytes]) -> None:
    """On disk, a slow sender holds no worker and a long queue no memory."""
    job.body = None
    with job.writing(), job.body_file.open("wb") as file:
        file.write(head)
        async for chunk in rest:
            file.write(chunk)


async def _send_file(job: Job, outcome: Outcome, running: Running, send: Send) -> None:
    """Follows the reply's file for as long as the worker may add to it."""
    headers = StreamingResponse((), headers=outcome.headers).raw_headers
    await send({"type": "http.response.start", "status": outcome.status, "headers": headers})
    # The job may yet fail, and its refusal cannot follow half an event.
    size_of = _size if "Content-Length" in outcome.headers else _size_if_whole
    with job.reply_file.open("rb", buffering=0) as file:
        sent = ready = 0
        while (ready := max(ready, size_of(file))) > sent or not running.done():
            if ready == sent:
                await asyncio.wait([running], timeout=POLL_SECONDS)
                continue
            file.seek(sent)
            await _send_piece(file.read(min(ready - sent, IN_MEMORY_BYTES)), send)
            sent = file.tell()
    try:
        failure = _outcome_of(running).body
    except InputError as error:
        failure = bytes(response_of(refusal(error)).body)
    if failure is not None:
        await _send_piece(event_bytes("error", failure), send)
        # Left unfinished, so that a client that knows no such event can tell too.
        raise ClientDisconnect
    await send({"type": "http.response.body"})


def _size(file: IO[bytes]) -> int:
    return file.seek(0, os.SEEK_END)


def _size_if_whole(events: IO[bytes]) -> int:
    size = _size(events)
    events.seek(max(0, size - len(EVENT_END)))
    return size if events.read(len(EVENT_END)) == EVENT_END else 0


async def _send_piece(piece: bytes, send: Send) -> None:
    try:
        async with asyncio.timeout(limits.STALLED_SECONDS):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    except TimeoutError:
        raise ClientDisconnect from None
    # Sending need not wait, and other requests should have their go between pieces.
    await asyncio.sleep(0)
