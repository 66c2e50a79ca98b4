"""Refusing deeply nested JSON before a parser recurses into it."""

import numpy as np

from logitlab.messages import InputError
from logitlab_app import limits

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGE = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


def require_shallow(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") <= limits.NESTING:
        return
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    is_quoted = np.logical_xor.accumulate(marks == ord('"'))
    depth = np.cumsum(_DEPTH_CHANGE[marks[~is_quoted]], dtype=np.int32).max(initial=0)
    too_deep = InputError(
        "too_large", "The JSON is nested {amount} deep, and the limit is {limit}."
    )
    limits.require_within(int(depth), limits.NESTING, too_deep)
