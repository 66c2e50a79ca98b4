"""One browser and one server for all tests, with pages that are used again."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.app.lessons.example import EXAMPLE, GUIDE
from tools.browser import MISSING, find_browser, running_browser
from tools.public_data import PULSAR_FILE
from tools.server import running_server

expect.set_options(timeout=20_000)

PATIENCE = 120_000
DESKTOP = {
    "viewport": {"width": 1366, "height": 768},
    "locale": "en",
    "permissions": ["clipboard-read", "clipboard-write"],
    "color_scheme": "light",
}


@pytest.fixture(scope="session")
def browser(do_without):
    if not find_browser():
        do_without(MISSING)
    with running_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def server_without_pulsars(browser):
    with running_server(LOGITLAB_PULSAR_FILE="") as server:
        yield server


def follow_the_guide(folder):
    """Do what "Writing lessons" says, with its own lesson and commands."""
    (folder / "my-lessons").mkdir(parents=True, exist_ok=True)
    (folder / "my-lessons" / "week-1.toml").write_text(EXAMPLE, encoding="utf-8")
    check, _serve, build = re.findall(r"```sh\n(.+?)\n```", GUIDE)[:3]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "LOGITLAB_DATA_DIR": str(folder / "data"),
        "LOGITLAB_PULSAR_FILE": str(PULSAR_FILE.resolve()) if PULSAR_FILE.exists() else "",
    }
    subprocess.run(f"{check} && {build}", shell=True, cwd=folder, env=environment, check=True)


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id, do_without):
    """The folder of a lecturer's site. It is built once for all the processes of a run."""
    if not shutil.which("npm"):
        do_without("building a site needs npm")
    own = tmp_path_factory.getbasetemp()
    course = (own if worker_id == "master" else own.parent) / "my course"
    with FileLock(f"{course}.lock"):
        if not (course / "public").exists():
            follow_the_guide(course)
    return course / "public"


@pytest.fixture
def page(browser):
    """For a site. Without its service worker, the host and the routes see every request."""
    with browser.new_context(**DESKTOP, service_workers="block") as context:
        context.set_default_timeout(PATIENCE)
        yield context.new_page()


@pytest.fixture(scope="session")
def idle_pages():
    """By their options. A used page has Plotly downloaded and compiled, so it loads sooner."""
    return defaultdict(list)


def forget_everything(page, origin):
    page.goto(f"{origin}/healthz")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.clear_cookies()
    page.mouse.move(0, 0)


@pytest.fixture
def visit(browser, server, idle_pages):
    """Open a page as a new user. The test fails on any console error or request to another host.

    Ask for a `fresh` one, which has an empty cache and is closed afterwards, to give it routes,
    listeners or init scripts.
    """
    faults, visits = [], []

    def open_page(address="/", *, expects_refusals=False, fresh=False, **options):
        url = address if "://" in address else server.url + address
        origin = "/".join(url.split("/")[:3])
        options = DESKTOP | options
        idle = [] if fresh else idle_pages[repr(sorted(options.items()))]
        page = idle.pop() if idle else browser.new_context(**options).new_page()

        def on_console(message):
            is_expected = expects_refusals and "Failed to load resource" in message.text
            # The browser asks for this by itself at /healthz, which names no icon.
            is_icon = message.location["url"].endswith("/favicon.ico")
            if message.type == "error" and not (is_expected or is_icon):
                faults.append(message.text)

        def on_request(request):
            if not request.url.removeprefix("blob:").startswith((origin, "data:")):
                faults.append(request.url)

        listeners = {
            "console": on_console,
            "pageerror": lambda error: faults.append(error.stack),
            "request": on_request,
        }
        for event, listener in listeners.items():
            page.on(event, listener)

        def leave():
            for event, listener in listeners.items():
                page.remove_listener(event, listener)
            if fresh:
                page.context.close()
            else:
                forget_everything(page, origin)
                idle.append(page)

        visits.append(leave)
        page.goto(url)
        return page

    yield open_page
    for leave in visits:
        leave()
    assert faults == []
