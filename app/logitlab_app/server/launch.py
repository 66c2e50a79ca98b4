"""Starts the HTTP server, and says where it can be reached."""

import os
import socket
import sys
import threading
import time
import webbrowser

import uvicorn

from logitlab_app.server.addresses import network_addresses, origin

BROWSER_WAIT_SECONDS = 60
# A browser opens six connections, and macOS starts a process with room for 256. This is its most.
OPEN_FILES = 10_240
# On Windows, one of asyncio's loops stops listening after a failed accept, and the other cannot
# start workers. Both of these are built on libuv.
EVENT_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "uvloop"


def serve(host: str, port: int, workers: int, root_path: str, *, open_browser: bool) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        sys.exit(
            f"logitlab: cannot use {host} port {port}: {reason}. Try another --port or --host."
        )
    # With --workers the servers are new processes, and read their settings from the environment.
    os.environ["LOGITLAB_HOST"] = host
    own_name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"{origin(own_name, port)}/"
    print(f"logitlab is at {url} (Ctrl+C stops it)", flush=True)
    if own_name != host:
        for address in network_addresses(family):
            print(f"Other machines can reach it at {origin(address, port)}/", flush=True)
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(own_name, port, url), daemon=True).start()
    _allow_open_files()
    uvicorn.run(
        "logitlab_app.server.application:create_app",
        factory=True,
        loop=EVENT_LOOP,
        # The other parser, httptools, sets no limit on the size of headers.
        http="h11",
        host=host,
        port=port,
        workers=workers,
        root_path=root_path,
        timeout_graceful_shutdown=3,
        log_level="warning",
        # Addresses hold upload ids, which are the keys to users' data.
        access_log=False,
    )


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _open_when_ready(host: str, port: int, url: str) -> None:
    deadline = time.monotonic() + BROWSER_WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(url)
            return
