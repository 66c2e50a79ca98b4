"""The `logitlab` command."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser

import psutil
import uvicorn
from pydantic import ValidationError

from logitlab.messages import InputError
from logitlab_app.server.guard import is_loopback
from logitlab_app.settings import Settings
from logitlab_app.storage.uploads import Uploads

BROWSER_WAIT_SECONDS = 60


def main(arguments: list[str] | None = None) -> None:
    try:
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        sys.exit(f"logitlab: LOGITLAB_{str(problem['loc'][0]).upper()}: {problem['msg']}")
    parser = argparse.ArgumentParser(prog="logitlab", description="Serve the playground.")
    parser.add_argument("--host", default=settings.host, help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--workers", type=int, default=1, help="server processes; default: 1")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    uploads = parser.add_subparsers(dest="topic").add_parser("uploads", help="manage stored files")
    actions = uploads.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="show every upload, oldest first")
    actions.add_parser("delete", help="delete uploads for good").add_argument("ids", nargs="+")
    options = parser.parse_args(arguments)
    if options.topic:
        store = settings.open_storage().uploads
        try:
            if options.action == "list":
                return _list_uploads(store)
            return _delete_uploads(store, options.ids)
        except InputError as error:
            sys.exit(f"logitlab: {error}")
    if not 1 <= options.port <= 65535:
        parser.error("--port must be from 1 to 65535")
    if options.workers < 1:
        parser.error("--workers must be 1 or more")
    return serve(
        options.host,
        options.port,
        options.workers,
        settings.root_path,
        open_browser=not options.no_browser,
    )


def _list_uploads(store: Uploads) -> None:
    uploads = store.stored()
    for upload in uploads:
        name = f"({upload.fault})" if upload.fault else upload.name
        line = f"{upload.id}  {upload.saved:%Y-%m-%d %H:%M}  {upload.size / 1e6:8.2f} MB  {name}"
        # A file's name comes from a user, and must not steer the terminal.
        print("".join(letter if letter.isprintable() else "?" for letter in line))
    if not uploads:
        print("There are no uploads.")


def _delete_uploads(store: Uploads, ids: list[str]) -> None:
    for upload_id in ids:
        store.delete(upload_id)
        print(f"Deleted {upload_id}")


def serve(host: str, port: int, workers: int, root_path: str, *, open_browser: bool) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        sys.exit(
            f"logitlab: cannot use {host} port {port}: {reason}. Try another --port or --host."
        )
    # Workers are new processes, and read their settings from the environment.
    os.environ["LOGITLAB_HOST"] = host
    own_name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    url = f"http://[{own_name}]:{port}/" if ":" in own_name else f"http://{own_name}:{port}/"
    print(f"logitlab is at {url} (Ctrl+C stops it)", flush=True)
    if own_name != host:
        for address in _network_addresses():
            print(f"Other machines can reach it at http://{address}:{port}/", flush=True)
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(own_name, port, url), daemon=True).start()
    uvicorn.run(
        "logitlab_app.server.application:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        root_path=root_path,
        timeout_graceful_shutdown=3,
        log_level="warning",
        # Addresses hold upload ids, which are the keys to users' data.
        access_log=False,
    )


def _network_addresses() -> list[str]:
    addresses = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    return [
        a.address for a in addresses if a.family == socket.AF_INET and not is_loopback(a.address)
    ]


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


if __name__ == "__main__":
    main()
