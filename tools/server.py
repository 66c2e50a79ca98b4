"""A real server on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tools.public_data import PULSAR_FILE

START_SECONDS = 60
LOGITLAB = (sys.executable, "-m", "logitlab_app.command", "--no-browser")


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def family(self) -> list[psutil.Process]:
        """The server, and every process that it has started."""
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running_server(
    command: Sequence[str] = LOGITLAB, port: int | None = None, **environment: str
) -> Iterator[Server]:
    """Runs `command --port N` with an empty data folder, and the pulsar file if there is one."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as data_dir:
        defaults = {
            "LOGITLAB_DATA_DIR": data_dir,
            "LOGITLAB_PULSAR_FILE": str(PULSAR_FILE) if PULSAR_FILE.exists() else "",
        }
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            env=os.environ | defaults | environment,
            # It would announce itself in the middle of a benchmark's table.
            stdout=subprocess.DEVNULL,
        )
        try:
            _wait_until_listening(port, process)
            yield Server(port, process)
        finally:
            process.terminate()
            process.wait()


def _wait_until_listening(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=START_SECONDS) as link:
                link.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
                if link.recv(16):
                    return
        except OSError:
            time.sleep(0.05)
    raise RuntimeError("The server did not start.")
