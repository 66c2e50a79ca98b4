"""A worker process: the same application, answering one request at a time."""

import asyncio
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import IO

from starlette.types import Message, Scope

from logitlab_app.server.application import create_app
from logitlab_app.server.lanes.bodies import replaying
from logitlab_app.server.lanes.worker import PIECE_BYTES


def _read_requests(source: IO[bytes], requests: SimpleQueue[tuple[Scope, bytes]]) -> None:
    """It listens during a job too, so that the worker ends as soon as the server does."""
    try:
        while True:
            scope = pickle.load(source)
            requests.put((scope, b"".join(iter(lambda: pickle.load(source), b""))))
    finally:
        os._exit(0)


def main() -> None:
    # Ctrl+C reaches every process in the terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    app = create_app(*pickle.load(source))
    requests: SimpleQueue[tuple[Scope, bytes]] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(source, requests), daemon=True).start()

    is_answered = True

    async def never() -> Message:
        return await asyncio.Future()

    async def send(message: Message) -> None:
        nonlocal is_answered
        body = memoryview(message.get("body", b""))
        # In pieces, a large reply leaves the server free between them.
        while len(body) > PIECE_BYTES:
            pickle.dump({**message, "body": bytes(body[:PIECE_BYTES]), "more_body": True}, replies)
            body = body[PIECE_BYTES:]
        has_more = message.get("more_body", message["type"] == "http.response.start")
        is_answered = not has_more
        pickle.dump({**message, "body": bytes(body), "more_body": has_more}, replies)
        replies.flush()

    async def answer(scope: Scope, body: bytes) -> None:
        nonlocal is_answered
        is_answered = False
        await app(scope, replaying(body, never), send)

    with asyncio.Runner() as runner:
        while is_answered:
            runner.run(answer(*requests.get()))
    # A reply broke off. Ending is how the server learns not to wait for the rest.
    os._exit(1)


if __name__ == "__main__":
    main()
