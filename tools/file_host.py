"""A plain static host on loopback that compresses, and notes what it sends."""

import gzip
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

PREFIX = "/course/"


@dataclass(frozen=True)
class Host:
    url: str
    sent: dict[str, int]
    """Bytes by path, with a file that was sent twice counted twice."""


@contextmanager
def hosting(folder: Path, cache_seconds: int = 0) -> Iterator[Host]:
    files = {
        PREFIX + path.relative_to(folder).as_posix(): gzip.compress(path.read_bytes(), 6)
        for path in folder.rglob("*")
        if path.is_file()
    }
    sent: dict[str, int] = {}

    class Handler(BaseHTTPRequestHandler):
        # Chromium ignores the ETag of an HTTP/1.0 reply, and would fetch each file again.
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            path += "index.html" if path.endswith("/") else ""
            if path not in files:
                return self.send_error(404)
            # The files never change, so one tag does for all.
            is_known = "If-None-Match" in self.headers
            body = b"" if is_known else files[path]
            sent[path] = sent.get(path, 0) + len(body)
            self.send_response(304 if is_known else 200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(files[path])))
            self.send_header("Cache-Control", f"max-age={cache_seconds}")
            self.send_header("ETag", '"same"')
            self.send_header("Connection", "close")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body)
            return None

        def log_message(self, format: str, *args: object) -> None:
            """A line for each file would bury a benchmark's table."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}{PREFIX}", sent)
        finally:
            server.shutdown()
