"""What a site shows before its engine has arrived."""

import json

import pytest
from playwright.sync_api import expect

from logitlab_app.i18n import LANGUAGE_NAMES
from tests.browser.driving import SHOW_ALL, enter, settle
from tests.browser.test_site import PATIENCE, play_the_race
from tests.browser.test_site_engine import SEND
from tools.file_host import hosting

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(built_site):
    with hosting(built_site, cache_seconds=600) as host:
        yield host


def hold_engine_back(page):
    """Gives the function that lets it come."""
    held = []
    page.route("**/engine/manifest.json", lambda route: held.append(route))
    return lambda: held[-1].continue_()


@pytest.mark.parametrize("language", LANGUAGE_NAMES)
def test_every_page_and_lesson_is_drawn_without_the_engine(page, site, built_site, language):
    hold_engine_back(page)
    files = [f.name for f in built_site.glob("*.html") if (".ko." in f.name) == (language == "ko")]
    assert len(files) > 20
    for file in files:
        page.goto(site.url + file)
        if file.startswith("lesson-"):
            page.evaluate(SHOW_ALL)
        # A request that was not shipped would wait for ever.
        settle(page)
        for frame in page.locator("iframe").element_handles():
            frame.scroll_into_view_if_needed()
            frame.content_frame().wait_for_selector(".chart[data-drawn]")
        if file.startswith("lesson-"):
            expect(page.locator(".chart:visible:not([data-drawn])"), file).to_have_count(0)
        elif page.locator(".chart:visible").count():
            expect(page.locator(".chart[data-drawn]").first, file).to_be_visible()
        expect(page.locator("#notices")).to_be_empty()


def test_the_whole_race_plays_without_the_engine_on_little_data(page, site):
    hold_engine_back(page)
    site.sent.clear()
    page.goto(site.url)
    play_the_race(page)
    expect(page.locator("#play")).to_contain_text("Play", timeout=PATIENCE)
    assert page.locator('[type="range"][data-key="step"]').input_value() == "600"
    expect(page.locator("#notices")).to_be_empty()
    assert sum(site.sent.values()) < 1.5e6


def test_play_that_is_pressed_before_the_scripts_have_come_is_carried_out(page, site):
    held = []
    page.route("**/train/main.js", lambda route: held.append(route))
    page.goto(site.url, wait_until="commit")
    page.locator("[data-loading] #play").click()
    held[0].continue_()
    expect(page.locator("#story")).to_contain_text("MSE is stuck", timeout=PATIENCE)
    expect(page.locator("[data-loading]")).to_have_count(0)


def test_a_new_request_shows_how_far_the_engine_has_come_and_is_then_answered(page, site):
    let_come = hold_engine_back(page)
    page.goto(f"{site.url}sigmoid.html")
    settle(page)
    enter(page, "Logit z", "1.25")
    let_come()
    expect(page.locator("#notices progress")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("main")).to_contain_text("0.7773", timeout=PATIENCE)
    expect(page.locator("#notices")).to_be_empty()


def test_each_shipped_reply_is_the_running_engines(page, site, built_site):
    files = built_site.glob("engine/*/replies/*.json")
    replies = [reply for file in files for reply in json.loads(file.read_bytes())]
    shipped = {json.dumps(call): one["outcome"] for one in replies for call in one["calls"]}
    assert len(shipped) > 100
    page.route("**/replies/*", lambda route: route.fulfill(body="[]"))
    page.goto(f"{site.url}lessons.html")
    for call, outcome in shipped.items():
        reply = page.evaluate(SEND, json.loads(call))
        assert (reply["status"], reply["text"]) == (200, outcome["text"]), call


def test_only_the_3d_view_fetches_its_part_of_plotly(page, site):
    site.sent.clear()
    page.goto(f"{site.url}loss.html#v=3&view=surfaces")
    page.locator('[data-control="mse-flat"][data-drawn]').wait_for()
    assert not [path for path in site.sent if "plotly-3d" in path]
    page.get_by_text("3-D", exact=True).click()
    page.locator('[data-control="mse-solid"][data-drawn] .gl-container canvas').wait_for()
    with page.expect_download():
        page.locator('[data-control="mse-solid"] .save').first.dispatch_event("click")
    assert (
        page.locator('[data-control="mse-solid"] .plot').evaluate(
            "(plot) => plot._fullData[0].type"
        )
        == "surface"
    )
