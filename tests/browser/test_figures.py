"""Every figure stands alone."""

import pytest
from playwright.sync_api import expect

from logitlab_app.lessons.vocabulary import figures
from tests.browser.driving import enter, field, settle

# A real page's head and masthead, with nothing of its own: no script, no style and no content.
MOUNT = """async (wanted) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { loadFigure } = await import(new URL("../../figures/index.js", main));
  const { standAlone } = await import(new URL("../../shared/ui/figure.js", main));
  const { startPage } = await import(new URL("../../shared/ui/page.js", main));
  for (const part of document.querySelectorAll("main > :not(#notices, #saved-state)"))
    part.remove();
  startPage({}, []);
  for (const name of wanted) {
    const figure = await loadFigure(name);
    const { element } = standAlone(figure, { controls: Object.keys(figure.controls) });
    document.querySelector("main").append(element);
  }
}"""
LOOK = """(figure) => [
  figure.querySelector(".figure").innerText,
  ...[...figure.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()),
].join()"""


@pytest.fixture
def mount(visit, server):
    def mount_figures(names, height):
        # Half a code word is refused while it is being typed.
        size = {"width": 340, "height": height}
        page = visit("/healthz", fresh=True, expects_refusals=True, viewport=size)
        page.route(
            "**/pages/sigmoid/*", lambda route: route.fulfill(content_type="text/javascript")
        )
        page.goto(f"{server.url}/sigmoid")
        page.evaluate(MOUNT, names)
        settle(page)
        return page

    return mount_figures


def look_of(figure):
    # Plotly and the spoken summary catch up a moment after the thin layer.
    figure.page.wait_for_timeout(1000)
    settle(figure.page)
    return figure.evaluate(LOOK)


@pytest.mark.parametrize("name", figures())
def test_two_of_a_figure_draw_and_are_independent(mount, name):
    page = mount([name, name], 4000)
    first, second = page.locator(".alone").all()
    expect(page.locator(".chart:visible:not([data-drawn])")).to_have_count(0)
    expect(page.locator(".alone [id]:not(.plot *)")).to_have_count(0)
    parts = first.locator(".figure [data-control]").all()
    assert {part.get_attribute("data-control") for part in parts} == set(figures()[name].parts)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    before, link = look_of(second), second.get_by_role("link").last.get_attribute("href")

    # Work its first control, or else a field or a button of its own.
    control = first.locator(
        ":is(input:not(:checked), button, textarea):enabled:not(.chart *):visible"
    )
    control = first.locator("> .fields input:enabled:not(:checked)").or_(control).first
    keys = {"range": ["PageUp"] * 4, "text": ["ArrowUp"] * 5, "textarea": ["0"]}
    for key in keys.get(control.evaluate("(control) => control.type"), ["Space"]):
        control.press(key)
    expect(first.get_by_role("link").last).not_to_have_attribute("href", link)
    assert look_of(second) == before != first.evaluate(LOOK)
    expect(second.get_by_role("link").last).to_have_attribute("href", link)

    while page.locator("#undo").is_enabled():
        page.locator("#undo").click()
    expect(first.get_by_role("link").last).to_have_attribute("href", link)
    assert "#" not in page.url


def test_a_figure_waits_until_it_is_in_view_and_links_to_its_page(mount):
    page = mount(["sigmoid", "sigmoid", "sigmoid", "softmax"], 500)
    last = page.locator(".alone").last
    asked = "performance.getEntriesByType('resource').some(({ name }) => /v1.softmax/.test(name))"
    expect(page.locator(".chart[data-drawn]").first).to_be_visible()
    assert not page.evaluate(asked)
    expect(last.locator("[data-drawn]")).to_have_count(0)
    last.scroll_into_view_if_needed()
    enter(page, "Temperature T", "2")
    expect(last.locator(".story")).to_contain_text("3.49 to 1")
    page.unroute("**/pages/sigmoid/*")
    page.goto(last.get_by_role("link").evaluate("(link) => link.href").replace("#", "?lang=en#"))
    expect(field(page, "Temperature T")).to_have_value("2")
