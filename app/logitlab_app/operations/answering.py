"""The one way in: from a request as it arrives to the bytes of its reply or refusal."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from logitlab.messages import InputError, Message
from logitlab_app import i18n
from logitlab_app.operations import refusals
from logitlab_app.operations.nesting import require_shallow
from logitlab_app.operations.payloads import (
    JSON,
    STREAM_HEADERS,
    Answer,
    CsvFile,
    Event,
    Form,
    event_bytes,
)
from logitlab_app.operations.table import OPERATIONS, Operation
from logitlab_app.storage import Storage

_JSON_TYPE = re.compile(r"\s*application/([^;]*\+)?json\s*(;|$)", re.IGNORECASE)
_ADDRESSES = [
    (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", operation.path)), operation)
    for operation in OPERATIONS
]
_adapter = cache(TypeAdapter[Any])


class _Unreadable(Exception):
    """The request cannot even be handed to its model."""

    def __init__(self, location: refusals.Location, message: Message) -> None:
        self.problem = location, message


def answer(
    method: str,
    path: str,
    body: bytes | Form,
    language: str,
    storage: Storage,
    headers: Mapping[str, str] = {"content-type": JSON},
) -> Answer:
    """`path` is what follows /api/v1, and the names of `headers` are in lower case."""
    i18n.use(language)
    matches = {
        operation.method: (operation, match)
        for pattern, operation in _ADDRESSES
        if (match := pattern.fullmatch(path))
    }
    if not matches:
        return refusals.error_answer(404, [((), refusals.NOT_FOUND)])
    if method not in matches:
        return refusals.error_answer(405, [((), refusals.WRONG_METHOD)])
    operation, match = matches[method]
    try:
        arguments: list[object] = []
        if operation.takes != "nothing":
            arguments.append(_request(operation, match.groupdict(), headers, body))
        if operation.needs_storage:
            arguments.append(storage)
        return _written(operation, operation.function(*arguments))
    except _Unreadable as error:
        return refusals.error_answer(422, [error.problem])
    except (InputError, refusals.InvalidFields, MemoryError) as error:
        return refusals.refusal(error)


def _request(
    operation: Operation, in_path: dict[str, str], headers: Mapping[str, str], body: bytes | Form
) -> BaseModel:
    model = operation.request_model
    given: object
    if operation.takes == "address":
        given = in_path | {
            name: _header(name, headers) for name in model.model_fields.keys() - in_path.keys()
        }
    elif operation.takes == "form":
        # A browser sends a field that was left blank as an empty text.
        fields = {} if isinstance(body, bytes) else body
        given = {name: value for name, value in fields.items() if value != ""}
    else:
        given = _parsed(body, headers.get("content-type", ""))
    try:
        return model.model_validate(given, from_attributes=True)
    except ValidationError as error:
        raise refusals.InvalidFields(error, "body") from None


def _header(field: str, headers: Mapping[str, str]) -> str:
    name = field.replace("_", "-")
    if name not in headers:
        raise _Unreadable(("header", name), refusals.worded("missing"))
    return headers[name]


def _parsed(body: bytes | Form, media_type: str) -> object:
    if body and not (isinstance(body, bytes) and _JSON_TYPE.match(media_type)):
        raise _Unreadable(("body",), refusals.worded("model_attributes_type"))
    given = None
    if isinstance(body, bytes) and body:
        require_shallow(body)
        try:
            given = json.loads(body)
        except json.JSONDecodeError as error:
            raise _Unreadable(("body", error.pos), refusals.worded("json_invalid")) from None
        except (ValueError, RecursionError):
            raise _Unreadable((), refusals.UNREADABLE_BODY) from None
    if given is None:
        raise _Unreadable(("body",), refusals.worded("missing"))
    return given


def _written(operation: Operation, reply: Any) -> Answer:
    status = operation.status
    if reply is None:
        return Answer(status, {}, b"")
    if isinstance(reply, str):
        return Answer(status, {"Content-Type": "text/plain; charset=utf-8"}, reply.encode())
    if isinstance(reply, CsvFile):
        headers = reply.headers | {"Content-Type": "text/csv; charset=utf-8"}
        return Answer(status, headers, reply.content)
    if isinstance(reply, Iterator):
        return Answer(status, dict(STREAM_HEADERS), map(_event_bytes, reply))
    # A union of replies would not use their own settings, and would write infinities as null.
    kind = type(reply) if isinstance(reply, BaseModel) else operation.reply_type
    content = _adapter(kind).dump_json(reply, by_alias=True)
    return Answer(status, {"Content-Type": JSON}, content)


def _event_bytes(event: Event) -> bytes:
    return event_bytes(event.name, event.data.model_dump_json().encode())
