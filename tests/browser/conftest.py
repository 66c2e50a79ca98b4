import pytest
from playwright.sync_api import expect

from tools.browser import MISSING, find_browser, running_browser
from tools.server import running_server

expect.set_options(timeout=20_000)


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


@pytest.fixture
def visit(browser, server):
    """Open a page. The test fails on any console error or request to another host."""
    contexts, faults = [], []

    def open_page(address="/", *, expects_refusals=False, **options):
        url = address if "://" in address else server.url + address
        origin = "/".join(url.split("/")[:3])
        defaults = {
            "viewport": {"width": 1366, "height": 768},
            "locale": "en",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()

        def on_console(message):
            is_expected = expects_refusals and "Failed to load resource" in message.text
            if message.type == "error" and not is_expected:
                faults.append(message.text)

        def on_request(request):
            if not request.url.removeprefix("blob:").startswith((origin, "data:")):
                faults.append(request.url)

        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", on_request)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
