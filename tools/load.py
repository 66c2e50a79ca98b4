"""A small HTTP client for load runs. A full one would cost more than the server it measures."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

LIGHT = ("/api/v1/loss", {"logits": [-9, 0.5, 3], "labels": [1, 0, 1]})

# Near the limit on work in one call, and most of a minute long.
LONG_RUN = ("/api/v1/train", {"dataset": {"id": "moons", "size": 200_000}, "epochs": 700})


def _request(path: str, kind: str, content: bytes) -> bytes:
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


def encoded(path: str, body: object, padding: int = 0) -> bytes:
    content = json.dumps(body, separators=(",", ":")).encode() + b" " * padding
    return _request(path, "application/json", content)


def encoded_get(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode()


def encoded_upload(content: bytes) -> bytes:
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="rows.csv"\r\n\r\n'
    form = head + content + b"\r\n--cut--\r\n"
    return _request("/api/v1/datasets", "multipart/form-data; boundary=cut", form)


@dataclass
class Link:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def exchange(self, request: bytes) -> tuple[int, bytes]:
        self.writer.write(request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        return int(head[9:12]), await self.reader.readexactly(int(length[1]) if length else 0)


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[Link]:
    link = Link(*await asyncio.open_connection("127.0.0.1", port))
    try:
        yield link
    finally:
        link.writer.close()
