"""Receiving a request's body within its limit, and dropping one that is not wanted."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from logitlab.messages import InputError
from logitlab_app import limits

# Room for a form's own framing around its file.
FORM_BYTES = limits.UPLOAD_BYTES + 100_000
LINGER_SECONDS = 30


def _require_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            "too_large",
            "This is larger than the limit of {limit} MB. Send less at a time.",
            limit=limit // 1_000_000,
        )


async def chunks_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    # The HTTP server has checked that this is a number.
    _require_size(int(request.headers.get("content-length", 0)), limit)
    size, has_more = 0, True
    while has_more:
        try:
            async with asyncio.timeout(limits.STALLED_SECONDS):
                message = await request.receive()
        except TimeoutError:
            raise InputError("stalled", "The request stopped arriving. Send it again.") from None
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        size += len(chunk)
        _require_size(size, limit)
        yield chunk


class Linger:
    """After an early reply, such as a refusal, lets the rest of the body arrive and drops it.

    Closing at once would reset the connection. The sender would then lose the reply, and a
    proxy would take this server for dead.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        is_arriving = "content-length" in headers or "transfer-encoding" in headers

        async def receive_and_note() -> Message:
            nonlocal is_arriving
            message = await receive()
            is_arriving = message.get("more_body", False)
            return message

        async def send_and_linger(message: Message) -> None:
            is_last = message["type"] == "http.response.body" and not message.get("more_body")
            if is_last and is_arriving:
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER_SECONDS):
                        while is_arriving:
                            await receive_and_note()
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, receive_and_note, send_and_linger)
