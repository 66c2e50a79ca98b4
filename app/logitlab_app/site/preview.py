"""Serving a built site on this computer, to try it before it is published."""

import threading
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from logitlab_app.pages.assets import MEDIA_TYPES


class _Handler(SimpleHTTPRequestHandler):
    # This comes before the system's table, which on Windows may call scripts text/plain.
    extensions_map = MEDIA_TYPES | {
        ".html": "text/html",
        ".json": "application/json",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        # A browser that leaves a page drops its downloads.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A visit is some hundreds of requests."""


class _Server(ThreadingHTTPServer):
    # Windows refuses connections past this number, which is otherwise 5.
    request_queue_size = 128


def serve_preview(folder: Path, *, open_browser: bool) -> None:
    # A new port each time. At a fixed one, the browser would show the site that it had kept there,
    # in place of the next build or of another program.
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        url = f"http://127.0.0.1:{server.server_port}/"
        with suppress(KeyboardInterrupt):
            print(f"Try it at {url} (Ctrl+C stops it)", flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            server.serve_forever()
