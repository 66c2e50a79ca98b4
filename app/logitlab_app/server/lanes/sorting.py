"""The middleware that sends each request down its lane."""

from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.server.errors import refusal_response
from logitlab_app.server.lanes import bodies, relay
from logitlab_app.server.lanes.pool import Pool
from logitlab_app.server.lanes.workload import Lane, TooMuch, current_lane, expect
from logitlab_app.settings import Settings

# Larger bodies go straight to the heavy lane, without being held in memory here.
SMALL_BYTES = 200_000
SECONDS_PER_BYTE = 1e-6


class Lanes:
    def __init__(self, app: ASGIApp, settings: Settings, lane: Lane) -> None:
        """`lane` is this process's own. Only the server, the light lane, starts workers."""
        self._app = app
        self._lane = lane
        self._brief = Pool(settings, "brief", limits.BRIEF_REQUESTS)
        self._heavy = Pool(settings, "heavy", limits.HEAVY_REQUESTS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" and self._lane == "light":
            await self._live(scope, receive, send)
        elif scope.get("method") != "POST":
            await self._app(scope, receive, send)
        else:
            try:
                with suppress(ClientDisconnect):
                    await self._sort(scope, receive, send)
            except InputError as error:
                await refusal_response(error)(scope, receive, send)

    async def _live(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The first page needs these at once. Heavy work can wait a second for its own.
        self._brief.warm_up()
        try:
            await self._app(scope, receive, send)
        finally:
            self._brief.close()
            self._heavy.close()

    async def _sort(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, chunks = b"", bodies.chunks_of(scope, receive)
        async for chunk in chunks:
            body += chunk
            if self._lane == "light" and len(body) > SMALL_BYTES:
                return await relay.answer_heavy(self._heavy, scope, body, chunks, receive, send)
        bodies.require_shallow(scope, body)
        current_lane.set(self._lane)
        with suppress(TooMuch):
            expect(SECONDS_PER_BYTE * len(body))
            return await self._app(dict(scope), bodies.replaying(body, receive), send)
        if self._lane != "light":
            return await send(relay.TOO_MUCH)
        if await relay.answer_brief(self._brief, scope, body, send):
            return None
        return await relay.answer_heavy(self._heavy, scope, body, chunks, receive, send)
