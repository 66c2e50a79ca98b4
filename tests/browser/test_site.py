"""A built site, served under a path prefix by a plain file server."""

import io
import re
import shutil
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from logitlab_app.pages.rendering import PAGES
from logitlab_app.site.offline import write_service_worker
from tests.app.lessons.example import GUIDE
from tests.browser.conftest import DESKTOP, PATIENCE
from tests.browser.driving import button, copied_link, enter, settle, slot
from tools.firefox import MISSING, find_firefox, running_firefox

pytestmark = pytest.mark.slow

IS_KEPT = "navigator.serviceWorker.controller !== null"
DRAW_FIGURES = """async () => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { NAMES, loadFigure } = await import(new URL("../../figures/index.js", main));
  const { standAlone } = await import(new URL("../../shared/ui/figure.js", main));
  for (const name of NAMES) document.body.append(standAlone(await loadFigure(name)).element);
  return NAMES.length;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """A site is some hundreds of requests."""


@contextmanager
def serving(folder):
    """What `python -m http.server` does, from two folders above the site."""
    handler = partial(QuietHandler, directory=folder.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.parent.name)}/{folder.name}/"
        finally:
            server.shutdown()


@pytest.fixture
def site(built_site):
    with serving(built_site) as address:
        yield address


@pytest.fixture
def new_visitor(browser):
    """The test fails on a script's error, a missing file, or a request to another host."""
    faults = []

    def arrive(site, **options):
        def check_host(request):
            if not request.url.startswith((site, "blob:", "data:")):
                faults.append(request.url)

        context = contexts.enter_context(browser.new_context(**DESKTOP | options))
        context.set_default_timeout(PATIENCE)
        context.on("request", check_host)
        context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        return context.new_page()

    with ExitStack() as contexts:
        yield arrive
    assert faults == []


def wait_until_kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    assert page.evaluate(IS_KEPT)


def go_to(page, name):
    page.locator(".pages").get_by_role("link", name=name).click()
    expect(page).to_have_title(re.compile(f"^{name}"))
    settle(page)


def tables():
    """As CSV and as xlsx. The label is the sign of the first column."""
    values = np.random.default_rng(0).normal(size=(80, 2)).round(2).tolist()
    rows = [["height", "noise", "tall"], *([a + np.sign(a), b, int(a > 0)] for a, b in values)]
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return {"people.csv": text.encode(), "people.xlsx": saved.getvalue()}


def play_the_race(page):
    settle(page)
    page.locator("#play").click()
    expect(page.locator("#story")).to_contain_text("MSE is stuck", timeout=PATIENCE)


def fit(page, name, content):
    go_to(page, "Data")
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#table-name")).to_have_text(name, timeout=PATIENCE)
    page.reload()
    expect(page.locator("#table-size")).to_have_text(
        "A file kept in this browser. Rows: 80. Columns: 3.", timeout=PATIENCE
    )
    button(page, "Fit and judge").click()
    expect(page.locator("#odds")).to_contain_text("height", timeout=PATIENCE)
    expect(slot(page, "accuracy")).to_have_text(re.compile(r"^(100|1\.0)"))


def finish_the_lesson(page):
    go_to(page, "Learn")
    page.get_by_role("link", name="Week 1").first.click()
    page.locator(".chart[data-drawn]").wait_for(timeout=PATIENCE)
    first, second, third = page.locator(".question").all()
    first.locator(".options button").nth(1).click()
    enter(second, "Your answer", "0.75")
    enter(third, "Your answer", "0.5")
    frame = page.frame_locator("iframe")
    frame.locator(".pointed").first.wait_for()
    enter(frame, "Logit z", "0")
    expect(page.locator(".round.right")).to_have_count(3, timeout=PATIENCE)
    page.locator(".trail a").click()
    expect(page.locator(".course .done")).to_have_count(1)


def work_through(page, site):
    page.goto(site)
    play_the_race(page)
    for name, content in tables().items():
        fit(page, name, content)
    finish_the_lesson(page)


def test_the_guide_leads_to_a_lesson_that_students_can_open(new_visitor, site):
    page = new_visitor(site)
    page.goto(site + re.search(r"`(lesson-.+?\.html)`", GUIDE)[1])
    expect(page.locator("h1")).to_contain_text("Week 1")
    page.goto(f"{site}lessons.html#v=2&lesson=week-1")
    page.wait_for_url("**/lesson-week-1.html*")


def test_a_student_works_online(new_visitor, site):
    work_through(new_visitor(site), site)


def test_one_visit_is_enough_to_work_offline(new_visitor, built_site):
    with serving(built_site) as site:
        page = new_visitor(site)
        page.goto(f"{site}sigmoid.html")
        wait_until_kept(page)
    # The engine of the first visit must not be the one that answers.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.clearBrowserCache")
    page.goto("about:blank")
    for target in devtools.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker" and target["url"].startswith(site):
            devtools.send("Target.closeTarget", {"targetId": target["targetId"]})
    work_through(page, site)
    # The Lessons page has imported no figure so far.
    for at in range(page.evaluate(DRAW_FIGURES)):
        figure = page.locator("figure.alone").nth(at)
        figure.scroll_into_view_if_needed()
        if (chart := figure.locator(".chart:visible").first).count():
            chart.and_(page.locator("[data-drawn]")).wait_for()
        expect(figure.locator(".problem:visible")).to_have_count(0)


def test_every_page_opens_in_korean_and_a_link_keeps_its_state(new_visitor, site):
    page = new_visitor(site, locale="ko")
    page.goto(site)
    for at, expected in enumerate(PAGES):
        page.locator(".pages a").nth(at).click()
        page.wait_for_selector(f"html[lang=ko][data-settled] .{expected.name}-page")
        expect(page.locator(".notice[role=alert], .problem:visible")).to_have_count(0)
    page.goto(f"{site}sigmoid.html#v=2&logit=2")
    page.get_by_role("link", name="English").click()
    page.wait_for_selector("html[lang=en][data-settled]")
    other = new_visitor(site, locale="ko")
    other.goto(copied_link(page))
    expect(other.locator("html")).to_have_attribute("lang", "en")
    expect(other.locator("main")).to_contain_text("0.880797", timeout=PATIENCE)


def test_the_pages_are_true_about_files_and_credit_the_pulsars(new_visitor, site, data_files):
    page = new_visitor(site)
    page.goto(f"{site}data.html")
    expect(page.locator("#credit")).to_contain_text("Lyon, Stappers")
    expect(page.locator("#drop")).to_contain_text("up to 32 MB. It stays in this browser")
    page.select_option("#data-select", "pulsar")
    expect(page.locator("#table-size")).to_contain_text("17,898", timeout=PATIENCE)
    fit(page, "people.csv", tables()["people.csv"])
    page.locator("#share").click()
    expect(page.locator("#notices")).to_contain_text("A link cannot carry your file")


def test_a_new_version_replaces_the_kept_one(new_visitor, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "course" / "public")
    with serving(folder) as site:
        page = new_visitor(site)
        page.goto(f"{site}lessons.html")
        wait_until_kept(page)
        lessons = folder / "lessons.html"
        lessons.write_bytes(lessons.read_bytes().replace(b"Week 1", b"Second edition"))
        (folder / "service-worker.js").unlink()
        write_service_worker(folder)
        page.reload()
        button(page, "Reload").click()
        expect(page.locator(".course").first).to_contain_text("Second edition")


def test_firefox_trains(site, do_without):
    if not find_firefox():
        do_without(MISSING)
    with running_firefox() as tab:
        tab.goto(f"{site}?lang=en")
        tab.wait_for("document.querySelector('html[data-settled] #plane[data-drawn]') !== null")
        tab.evaluate("document.getElementById('play').click()")
        tab.wait_for("document.getElementById('story').textContent.includes('MSE is stuck')")
        assert tab.errors == []
