"""What travels besides JSON models: files, events, and a finished answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Annotated

from pydantic import BaseModel, PlainValidator, WithJsonSchema

JSON = "application/json"
EVENT_END = b"\n\n"
STREAM_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-cache",
    # Otherwise nginx holds the events back.
    "X-Accel-Buffering": "no",
}


@dataclass(frozen=True)
class File:
    name: str
    content: IO[bytes]


def _require_file(value: object) -> File:
    if not isinstance(value, File):
        raise ValueError("not a file")
    return value


SentFile = Annotated[
    File,
    PlainValidator(_require_file),
    WithJsonSchema(
        {"type": "string", "format": "binary", "contentMediaType": "application/octet-stream"}
    ),
]
"""A form's field that holds a file."""
Form = Mapping[str, str | File]


@dataclass(frozen=True)
class CsvFile:
    content: bytes
    headers: dict[str, str]


@dataclass(frozen=True)
class Event:
    name: str
    data: BaseModel


def event_bytes(name: str, json: bytes) -> bytes:
    return b"event: %b\ndata: %b%b" % (name.encode(), json, EVENT_END)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes | Iterator[bytes]
    """A stream does its work as it is iterated."""
