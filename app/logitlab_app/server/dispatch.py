"""Answers one API request: here if it is light, and otherwise through a worker."""

import asyncio
import shutil
from collections.abc import AsyncIterator

from anyio import to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import StreamingResponse
from starlette.types import Send

from logitlab.messages import InputError
from logitlab_app import i18n, limits
from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import Answer, event_bytes
from logitlab_app.operations.refusals import refusal
from logitlab_app.operations.table import Operation
from logitlab_app.server.bodies import FORM_BYTES, chunks_of
from logitlab_app.server.errors import response_of
from logitlab_app.server.jobs import IN_MEMORY_BYTES, Job, Written
from logitlab_app.server.queues import Queues
from logitlab_app.server.scratch import Scratch
from logitlab_app.storage import Storage

# A light operation gets through a body of this size in a few milliseconds.
LIGHT_BYTES = 5_000

Running = asyncio.Task[Answer | None]
# How far a reply's file has got, and then None when the job is over.
Progress = asyncio.Queue[Written | None]


class Dispatcher:
    def __init__(self, storage: Storage, queues: Queues, scratch: Scratch) -> None:
        self._storage = storage
        self._queues = queues
        self._scratch = scratch

    async def respond(self, operation: Operation, request: Request, send: Send) -> None:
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
                if len(head) > IN_MEMORY_BYTES:
                    with self._queues.medium.place():
                        await _spool(job, head, chunks)
                return await self._relay(job, request, send)
            finally:
                if job.folder.exists():
                    await to_thread.run_sync(shutil.rmtree, job.folder, True)
        return await response_of(reply)(request.scope, request.receive, send)

    async def _relay(self, job: Job, request: Request, send: Send) -> None:
        progress = Progress()
        running = asyncio.create_task(self._queues.run(job, progress.put_nowait))
        running.add_done_callback(lambda _: progress.put_nowait(None))
        # The body has been read, so the next message can only say that the client has left.
        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda left: None if left.cancelled() else _cancel(running))
        try:
            if written := await progress.get():
                await _send_file(job, written, progress, send)
                await _end_file(running, send)
            elif reply := _reply_of(running):
                await response_of(reply)(request.scope, request.receive, send)
        finally:
            leaving.cancel()
            if not running.done():
                _cancel(running)
                await asyncio.wait([running])


def _cancel(running: Running) -> None:
    """Only once, or it would be interrupted in stopping its worker."""
    if not running.cancelling():
        running.cancel()


def _reply_of(running: Running) -> Answer | None:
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


async def _send_file(job: Job, first: Written, progress: Progress, send: Send) -> None:
    """Follows the reply's file for as long as the worker adds to it."""
    headers = StreamingResponse((), headers=first.headers).raw_headers
    await send({"type": "http.response.start", "status": first.status, "headers": headers})
    written: Written | None = first
    with job.reply_file.open("rb", buffering=0) as file:
        while written:
            while piece := file.read(min(written.size - file.tell(), IN_MEMORY_BYTES)):
                await _send_piece(piece, send)
            written = await progress.get()


async def _end_file(running: Running, send: Send) -> None:
    try:
        failure = _reply_of(running)
    except InputError as error:
        failure = refusal(error)
    if failure:
        await _send_piece(event_bytes("error", bytes(response_of(failure).body)), send)
        # Left unfinished, so that a client that knows no such event can tell too.
        raise ClientDisconnect
    await send({"type": "http.response.body"})


async def _send_piece(piece: bytes, send: Send) -> None:
    try:
        async with asyncio.timeout(limits.STALLED_SECONDS):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    except TimeoutError:
        raise ClientDisconnect from None
    # Sending need not wait, and other requests should have their go between pieces.
    await asyncio.sleep(0)
