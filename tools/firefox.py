"""The Firefox that is installed on this computer.

Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi, which is built in.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import websocket

MISSING = "no firefox-esr or firefox on PATH"
WAIT_SECONDS = 90


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    """`errors` gathers what the console shows as errors, and uncaught exceptions."""

    def __init__(self, connection: websocket.WebSocket) -> None:
        self.errors: list[str] = []
        self._connection = connection
        self._ids = count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)

    def goto(self, url: str) -> None:
        """Asks the page itself whether it has loaded, since Firefox's report can fail to come."""
        self.evaluate("window.isLeft = true")
        self._call("browsingContext.navigate", context=self._context, url=url, wait="none")
        deadline = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            # Between two documents there is nothing to ask.
            with suppress(RuntimeError):
                if self.evaluate("!window.isLeft && document.readyState === 'complete'"):
                    return
            time.sleep(0.1)
        raise RuntimeError(f"{url} did not load")

    def evaluate(self, expression: str) -> Any:
        """Gives a string, a number or a boolean."""
        target = {"context": self._context}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return reply["result"].get("value")

    def wait_for(self, expression: str) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.evaluate(expression):
            if self.errors or time.monotonic() > deadline:
                raise RuntimeError(f"Still false: {expression}\nConsole errors: {self.errors}")
            time.sleep(0.1)

    def _call(self, method: str, **params: object) -> Any:
        self._connection.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        while (message := json.loads(self._connection.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]


def _address_of(profile: Path) -> str:
    """Firefox writes this file once it is listening."""
    note = profile / "WebDriverBiDiServer.json"
    deadline = time.monotonic() + WAIT_SECONDS
    while not (note.exists() and note.stat().st_size):
        if time.monotonic() > deadline:
            raise RuntimeError("Firefox did not start.")
        time.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))


@contextmanager
def running_firefox() -> Iterator[Tab]:
    if (path := find_firefox()) is None:
        raise RuntimeError(MISSING)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen(command)
        try:
            # Firefox refuses a connection that names an origin.
            connection = websocket.create_connection(
                _address_of(Path(profile)), timeout=WAIT_SECONDS, suppress_origin=True
            )
            with closing(connection):
                yield Tab(connection)
        finally:
            process.terminate()
            process.wait()
