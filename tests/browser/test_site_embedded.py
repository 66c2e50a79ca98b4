"""Pages inside a course system, beside another course, and without shared workers."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.driving import button, enter, settle
from tests.browser.test_site import PATIENCE, serving, tables
from tests.browser.test_site_engine import ask
from tools.browser import FLAGS, find_browser

FRAME = """(src) => document.body.replaceChildren(
  Object.assign(document.createElement("iframe"), { src, width: 1300, height: 720 }))"""
NOTE_ALERTS = """window.alerts = [];
new MutationObserver(() => {
  for (const notice of document.querySelectorAll(".notice[role=alert]"))
    alerts.push(notice.textContent);
}).observe(document, { childList: true, subtree: true });"""
GIVE_UP = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.call?.milliseconds) message.call.milliseconds = 0;
    post.call(this, message);
  };
}"""
# The setting "Block third-party cookies". Without partitions, it denies a frame all storage.
BLOCKING = {"profile": {"cookie_controls_mode": 1}}
NO_PARTITIONS = "--disable-features=ThirdPartyStoragePartitioning"


@pytest.fixture(scope="module")
def site(built_site):
    with serving(built_site) as address:
        yield address


@pytest.fixture
def strict_page(browser, tmp_path):
    """In a browser that really blocks third-party storage. A script's error fails the test."""
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(BLOCKING))
    errors = []
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=find_browser(), args=[*FLAGS, NO_PARTITIONS], **DESKTOP
    ) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(NOTE_ALERTS)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        yield context.pages[0]
    assert errors == []


def frame_in(outer, selector="iframe"):
    frame = outer.wait_for_selector(selector).content_frame()
    frame.wait_for_selector("main")
    return frame


def embed(page, plain_address, address):
    """On another site than 127.0.0.1."""
    page.goto(plain_address.replace("127.0.0.1", "localhost"))
    page.evaluate(FRAME, address)
    return frame_in(page)


def on_top(frame):
    return frame_in(frame, "dialog iframe")


def answer_week_1(lesson, choice):
    lesson.locator(".question .options button").nth(choice).click()
    expect(lesson.locator("#score")).to_contain_text("1 of 3")


@pytest.mark.slow
def test_without_storage_a_file_opens_in_both_workers_and_on_the_next_page(strict_page, site):
    data = embed(strict_page, f"{site}licences.txt", f"{site}data.html?embed=1")
    expect(data.locator("#drop .if-unkept")).to_be_visible()
    expect(data.locator("#drop .if-kept")).to_be_hidden()
    file = {"name": "people.csv", "mimeType": "text/plain", "buffer": tables()["people.csv"]}
    data.set_input_files("#file", file)
    expect(data.locator("#table-size")).to_contain_text("reload. Rows: 80", timeout=PATIENCE)
    data.wait_for_url("**data=*")
    body = {"dataset": {"id": data.url.partition("data=")[2][:32]}, "epochs": 2}

    data.locator("#to-train").click()
    assert ask(on_top(data), "train", body)["status"] == 200
    data.locator("dialog > button").click()
    assert len(strict_page.workers) == 1

    # With no time allowed, the first worker gives up, and the second must get the file too.
    data.evaluate(GIVE_UP)
    assert ask(data, "train", body | {"epochs": 200})["status"] == 200
    assert len(strict_page.workers) == 2
    strict_page.once("dialog", lambda dialog: dialog.accept())
    button(data, "Delete people.csv").click()
    expect(data.locator("#recent")).to_be_hidden()
    assert ask(data, "train", body)["status"] == 404
    assert data.evaluate("alerts") == []


@pytest.mark.slow
def test_without_storage_progress_lasts_from_the_lesson_to_the_results_file(strict_page, site):
    lesson = embed(strict_page, f"{site}licences.txt", f"{site}lesson-week-1.html")
    expect(lesson.locator("header .if-unkept")).to_be_visible()
    lesson.locator(".chart[data-drawn]").wait_for()
    answer_week_1(lesson, 1)
    lesson.locator(".trail a").click()
    contents = on_top(lesson)
    expect(contents.locator('[data-lesson="week-1"]')).to_contain_text("1 of 3")
    expect(contents.locator(".if-unkept")).to_be_visible()
    expect(contents.locator(".if-kept")).to_be_hidden()
    contents.locator("#student-name").fill("Kim")
    with strict_page.expect_download() as download:
        button(contents, "Save my results").click()
    (saved,) = json.loads(Path(download.value.path()).read_text())["lessons"]
    assert (saved["id"], [step["right"] for step in saved["steps"]]) == ("week-1", [True])
    assert lesson.evaluate("alerts") == []


@pytest.mark.slow
def test_without_shared_workers_a_frame_has_its_lessons_python_and_theme(page, site):
    page.add_init_script("delete window.SharedWorker")
    started = []
    page.on("worker", lambda worker: started.append(worker.url))
    page.goto(f"{site}lesson-week-1.html")
    page.locator(".chart[data-drawn]").wait_for()
    page.locator(".of-page").scroll_into_view_if_needed()
    frame = frame_in(page)
    enter(frame, "Logit z", "2")
    expect(frame.locator("main")).to_contain_text("0.880797", timeout=PATIENCE)
    expect(frame.locator(".notice")).to_have_count(0)
    page.locator("#theme").click()
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
    # The engine is the lesson's, so it outlives the frame.
    page.locator("iframe").evaluate("(frame) => frame.remove()")
    assert ask(page, "sigmoid", {"logits": [0.123]})["status"] == 200
    assert len(started) == 1


@pytest.mark.slow
def test_two_courses_on_one_host_keep_their_own_progress(page, built_site, tmp_path):
    for name in "ab":
        shutil.copytree(built_site, tmp_path / "host" / name)
    with serving(tmp_path / "host" / "a") as first:
        second = f"{first.removesuffix('a/')}b/"

        def progress(course, lesson):
            page.goto(f"{course}lessons.html")
            settle(page)
            return page.locator(f'[data-lesson="{lesson}"] .progress')

        page.goto(f"{first}licences.txt")
        # As 0.2.0 stored it, for the whole host.
        page.evaluate("""localStorage["logitlab.lessons"] = '{"decision": [true, false]}'""")
        page.goto(f"{first}lesson-week-1.html")
        answer_week_1(page, 1)
        expect(progress(second, "week-1")).to_be_empty()
        expect(page.locator(".if-kept")).to_be_visible()
        expect(page.locator(".if-unkept")).to_be_hidden()
        expect(page.locator("#resume")).to_be_hidden()
        page.goto(f"{second}lesson-week-1.html")
        answer_week_1(page, 0)
        expect(progress(second, "week-1")).to_contain_text("0 right")
        expect(progress(second, "decision")).to_contain_text("1 right")
        page.once("dialog", lambda dialog: dialog.accept())
        button(page, "Forget my progress").click()
        expect(progress(second, "decision")).to_be_empty()
        expect(progress(first, "week-1")).to_contain_text("1 right")
        expect(progress(first, "decision")).to_contain_text("1 right")


def test_an_embedded_page_ignores_the_theme_of_a_parent_that_is_no_lesson(page, server):
    page.goto(f"{server.url}/healthz")
    page.evaluate("Object.assign(document.documentElement.dataset, {theme: 'x', projector: '1'})")
    page.evaluate(FRAME, "/sigmoid?embed=1&theme=dark")
    root = frame_in(page).locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    expect(root).to_have_attribute("data-projector", "0")


def test_an_embedded_page_comes_back_as_it_was_left(page, server):
    page.goto(f"{server.url}/healthz")
    page.evaluate(FRAME, "/?embed=1&hide=rate")
    train = frame_in(page)
    settle(train)
    address = train.url
    train.locator("#to-judge").click()
    expect(on_top(train).locator("#odds")).to_be_visible()
    train.locator("dialog > button").click()
    expect(train.locator("dialog")).to_have_count(0)
    expect(train.locator("#to-judge")).to_be_focused()

    train.locator("#to-data").click()
    expect(on_top(train).locator("#drop")).to_be_visible()
    page.evaluate("history.back()")
    expect(train.locator("dialog")).to_have_count(0)
    assert train.url.partition("#")[0] == address.partition("#")[0]
