"""Reading a request's body, within the limits on its size and nesting."""

from collections.abc import AsyncIterator

import numpy as np
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope

from logitlab.messages import InputError
from logitlab_app import limits

# Room for a form's own framing around its file.
FORM_BYTES = limits.UPLOAD_BYTES + 100_000
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGE = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


def _is_form(scope: Scope) -> bool:
    return Headers(scope=scope).get("content-type", "").lower().startswith("multipart/")


def _require_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            "too_large",
            "This is larger than the limit of {limit} MB. Send less at a time.",
            limit=limit // 1_000_000,
        )


async def chunks_of(scope: Scope, receive: Receive) -> AsyncIterator[bytes]:
    limit = FORM_BYTES if _is_form(scope) else limits.BODY_BYTES
    # The HTTP server has checked that this is a number.
    _require_size(int(Headers(scope=scope).get("content-length", 0)), limit)
    size, has_more = 0, True
    while has_more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        size += len(chunk)
        _require_size(size, limit)
        yield chunk


def require_shallow(scope: Scope, body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") <= limits.NESTING or _is_form(scope):
        return
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    is_quoted = np.logical_xor.accumulate(marks == ord('"'))
    depth = np.cumsum(_DEPTH_CHANGE[marks[~is_quoted]], dtype=np.int32).max(initial=0)
    too_deep = InputError(
        "too_large", "The JSON is nested {amount} deep, and the limit is {limit}."
    )
    limits.require_within(int(depth), limits.NESTING, too_deep)


def replaying(body: bytes, afterwards: Receive) -> Receive:
    """Hands over a body that has been read already."""
    waiting = [body]

    async def receive() -> dict[str, object]:
        if waiting:
            return {"type": "http.request", "body": waiting.pop(), "more_body": False}
        return dict(await afterwards())

    return receive
