"""The oldest supported browsers, and older ones, played by a Chromium with features taken away."""

import pytest
from playwright.sync_api import expect

from logitlab_app.pages.rendering import OLDEST_BROWSERS
from tests.browser.driving import button, settle
from tests.browser.test_site import serving
from tools.release.observing import answer_question

AT_THE_FLOOR = """
for (const [owner, names] of [
  [Promise, "withResolvers try"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Array, "fromAsync"],
  [URL, "canParse parse"],
  [AbortSignal, "any"],
  [CSS, "highlights"],
  [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
  [Iterator.prototype, "map filter take drop flatMap reduce toArray forEach some every find"],
  [Element.prototype, "checkVisibility"],
  [HTMLElement.prototype, "showPopover"],
  [Response.prototype, "bytes"],
  [Blob.prototype, "bytes"],
  [window, "Iterator Highlight requestIdleCallback Float16Array"],
])
  for (const name of names.split(" ")) delete owner[name];
"""
NO_SEGMENTER = "delete Intl.Segmenter"
NO_NESTING = "CSS.supports = (condition) => !condition.includes('&')"


@pytest.fixture
def visit_after(visit, server):
    """Open a page in a browser that a script has aged."""

    def open_page(script, address, **options):
        page = visit(f"{server.url}/healthz", fresh=True, **options)
        page.add_init_script(script)
        page.goto(server.url + address)
        return page

    return open_page


def test_a_lesson_and_its_glossary_work_at_the_floor(visit_after):
    page = visit_after(AT_THE_FLOOR, "/lesson-stall")
    assert page.evaluate("Promise.withResolvers ?? [].values().map") is None
    for question in page.locator(".step .question").all():
        answer_question(question)
    page.locator(".chart[data-drawn]").first.wait_for()
    page.locator(".masthead [data-explains]").click()
    expect(page.locator("#term-card dfn").first).to_be_visible()
    expect(page.locator("#old-browser:visible, .notice, .problem:visible")).to_have_count(0)
    page.locator(".trail a").click()
    expect(page.locator(".course .done")).to_have_attribute("data-lesson", "stall")


def test_train_races_at_the_floor(visit_after):
    page = visit_after(AT_THE_FLOOR, "/")
    settle(page)
    score = page.locator(".lanes .lane:visible").first
    before = score.text_content()
    button(page, "Play").click()
    expect(score).not_to_have_text(before)
    expect(page.locator("#old-browser:visible, .notice, .problem:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "language", "word"),
    [(NO_SEGMENTER, "en", "browser"), (NO_NESTING, "ko", "브라우저")],
)
def test_an_older_browser_is_told_what_it_needs(visit_after, script, language, word):
    page = visit_after(script, "/sigmoid?embed=1", locale=language)
    settle(page)
    notice = page.locator("#old-browser")
    expect(notice).to_be_in_viewport()
    for text in (word, *OLDEST_BROWSERS.values()):
        expect(notice).to_contain_text(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "is_shown"), [(AT_THE_FLOOR, False), (NO_SEGMENTER, True)], ids=["floor", "older"]
)
def test_a_site_shows_the_notice_without_any_module(browser, built_site, script, is_shown):
    with serving(built_site) as site, browser.new_context() as context:
        context.add_init_script(script)
        context.route("**/{main,offline}.js*", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{site}sigmoid.ko.html")
        expect(page.locator("#old-browser")).to_have_js_property("hidden", not is_shown)
