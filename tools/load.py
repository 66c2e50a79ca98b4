"""A small HTTP client for load runs. A full one would cost more than the server it measures."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

LIGHT = ("/api/v1/loss", {"logits": [-9, 0.5, 3], "labels": [1, 0, 1]})


def encoded(path: str, body: object) -> bytes:
    content = json.dumps(body, separators=(",", ":")).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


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
