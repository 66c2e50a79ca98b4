"""Building a site, and serving it as a plain file server does."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def build_site(folder: Path, **environment: str) -> None:
    command = [sys.executable, "-m", "logitlab_app.command", "site", str(folder)]
    subprocess.run(command, env=os.environ | environment, check=True, stdout=subprocess.DEVNULL)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A site is some hundreds of requests."""


@contextmanager
def serving_files(folder: Path) -> Iterator[str]:
    """What `python -m http.server` does. Gives the origin."""
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
