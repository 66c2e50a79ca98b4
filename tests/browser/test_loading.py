import httpx2
import pytest
from playwright.sync_api import expect

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import button, enter, slot
from tools.server import running_server

DOWNLOADED = """() => performance.getEntriesByType("resource")
  .filter(({ name, transferSize }) => name.includes("/static/") && transferSize > 0)
  .map(({ name }) => name)"""


def test_text_and_controls_work_before_plotly_has_loaded(visit, server):
    page = visit("/healthz", expects_refusals=True, fresh=True)
    held = []
    page.route("**/vendor/plotly.js", lambda route: held.append(route))
    page.goto(f"{server.url}/sigmoid", wait_until="domcontentloaded")
    enter(page, "Logit z", "2")
    expect(slot(page, "p")).to_have_text("0.880797")
    assert page.evaluate("window.Plotly") is None
    held[0].continue_()
    expect(page.locator("[data-control=curve][data-drawn]")).to_be_visible()


@pytest.mark.slow
def test_a_second_visit_downloads_no_script(visit, server):
    page = visit("/", fresh=True)
    page.wait_for_selector("#plane[data-drawn]")
    assert any("plotly" in name for name in page.evaluate(DOWNLOADED))
    page.goto("about:blank")
    page.goto(server.url)
    page.wait_for_selector("#plane[data-drawn]")
    assert page.evaluate(DOWNLOADED) == []


@pytest.mark.slow
@pytest.mark.parametrize("path", [page.path for page in PAGES])
def test_a_broken_link_opens_with_defaults_and_says_so(visit, path):
    page = visit(f"/{path}#v=1&view=%7B&step=%5B")
    expect(page.locator("#notices")).to_contain_text("is damaged")
    expect(
        page.locator(
            ".chart[data-drawn], #columns td, .course a, .likeliest, .keyboard button"
        ).first
    ).to_be_visible()


@pytest.mark.slow
def test_everything_works_under_a_path_prefix(browser):
    """The test stands in for a proxy that takes the prefix off."""
    with running_server(LOGITLAB_ROOT_PATH="/course/lab") as server:
        page, strays = browser.new_page(locale="en"), []
        prefix = f"{server.url}/course/lab"

        def forward(route):
            if not route.request.url.startswith(prefix):
                strays.append(route.request.url)
            route.fulfill(response=route.fetch(url=route.request.url.replace(prefix, server.url)))

        page.route("**/*", forward)
        page.on("console", lambda message: message.type == "error" and strays.append(message.text))
        page.goto(f"{prefix}/#v=1&step=50")
        page.wait_for_selector("#plane[data-drawn]")
        button(page, "Judge this model").click()
        expect(slot(page, "baseline")).to_have_text("50.0%")
        page.get_by_role("link", name="Learn", exact=True).click()
        page.locator(".course a").first.click()
        page.wait_for_selector(".lesson .chart[data-drawn]")
        page.get_by_role("link", name="API").click()
        page.get_by_role("link", name="/api/v1/softmax").click()
        button(page, "Execute").click()
        expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
        page.unroute_all(behavior="wait")
        page.close()
        assert strays == []
        assert httpx2.get(f"{server.url}/healthz").status_code == 200
