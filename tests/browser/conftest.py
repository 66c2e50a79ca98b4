"""One browser and one server for all tests, with pages that are used again."""

from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tools.browser import MISSING, find_browser, running_browser
from tools.server import running_server

expect.set_options(timeout=20_000)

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
