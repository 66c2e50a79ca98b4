"""The middleware that sends each request down its lane."""

from collections.abc import AsyncIterator

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from app.errors import refusal_response
from app.lanes import bodies
from app.lanes.queue import HeavyQueue
from app.lanes.workload import TooHeavy, is_light_lane
from core.messages import InputError

# Parsing and checking even this much takes some milliseconds.
LIGHT_BYTES = 64_000


class Lanes:
    def __init__(self, app: ASGIApp, queue: HeavyQueue | None) -> None:
        """A worker has no `queue`, and does everything itself."""
        self._app = app
        self._queue = queue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        try:
            await self._sort(scope, bodies.chunks_of(scope, receive), receive, send)
        except InputError as error:
            await refusal_response(error)(scope, receive, send)
        except ClientDisconnect:
            return None

    async def _sort(
        self, scope: Scope, chunks: AsyncIterator[bytes], receive: Receive, send: Send
    ) -> None:
        body = b""
        async for chunk in chunks:
            body += chunk
            if self._queue and len(body) > LIGHT_BYTES:
                return await self._queue.answer(scope, body, chunks, receive, send)
        bodies.require_shallow(scope, body)
        is_light_lane.set(self._queue is not None)
        try:
            return await self._app(dict(scope), bodies.replaying(body, receive), send)
        except TooHeavy:
            assert self._queue
        return await self._queue.answer(scope, body, chunks, receive, send)
