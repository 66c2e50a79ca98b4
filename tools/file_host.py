"""A plain static host on loopback that compresses, and notes what it sends."""

import gzip
import math
import mimetypes
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread

PREFIX = "/course/"
PACKET_BYTES = 16_384


@dataclass(frozen=True)
class Host:
    url: str
    sent: dict[str, int]
    """Bytes by path, with a file that was sent twice counted twice."""


class Line:
    """What all of a visitor's connections share. A browser's own throttling misses its workers."""

    def __init__(self, megabits: float = math.inf, round_trip: float = 0) -> None:
        self.megabits, self.round_trip = megabits, round_trip
        self._free_at = 0.0
        self._lock = Lock()

    def carry(self, size: int) -> None:
        with self._lock:
            now = time.monotonic()
            arrival = self._free_at = max(self._free_at, now) + 8 * size / (1e6 * self.megabits)
        time.sleep(arrival - now)


@contextmanager
def hosting(folder: Path, cache_seconds: int = 0, line: Line | None = None) -> Iterator[Host]:
    files = {
        PREFIX + path.relative_to(folder).as_posix(): gzip.compress(path.read_bytes(), 6)
        for path in folder.rglob("*")
        if path.is_file()
    }
    sent: dict[str, int] = {}
    wire = line or Line()

    class Handler(BaseHTTPRequestHandler):
        # Chromium ignores the ETag of an HTTP/1.0 reply, and would fetch each file again.
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            path += "index.html" if path.endswith("/") else ""
            if path not in files:
                return self.send_error(404)
            # The files never change, so one tag does for all.
            is_known = "If-None-Match" in self.headers
            body = b"" if is_known else files[path]
            time.sleep(wire.round_trip)
            self.send_response(304 if is_known else 200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[path])))
            self.send_header("Cache-Control", f"max-age={cache_seconds}")
            self.send_header("ETag", '"same"')
            self.end_headers()
            with suppress(ConnectionError):
                for start in range(0, len(body), PACKET_BYTES):
                    packet = body[start : start + PACKET_BYTES]
                    wire.carry(len(packet))
                    sent[path] = sent.get(path, 0) + self.wfile.write(packet)
            return None

        def log_message(self, format: str, *args: object) -> None:
            """A line for each file would bury a benchmark's table."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}{PREFIX}", sent)
        finally:
            server.shutdown()
