"""A student comes back after the lecturer has revised a lesson."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from logitlab_app.lessons.course import Course
from logitlab_app.lessons.format import Lesson
from logitlab_app.pages.rendering import LEARN, render
from tests.browser.driving import button, enter, field, settle
from tests.browser.test_lesson_results import downloaded


@pytest.fixture
def teach(visit, server):
    """Gives a function that opens a lesson of these (question, answer) steps."""
    page, pages = visit("/healthz", fresh=True), {}
    page.route(
        f"{server.url}/lesson*",
        lambda route: route.fulfill(
            body=pages[urlsplit(route.request.url).path], content_type="text/html"
        ),
    )

    def open_with(*asked, edition="{}={}"):
        steps = [{"question": q, "answer": a, "same_as": edition.format(q, a)} for q, a in asked]
        lesson = Lesson(id="mine", title="Mine", about="Mine", steps=steps)
        course = Course(engine=None, own=[lesson])
        for path, shown in {"/lessons": LEARN, "/lesson-mine": course.solution(lesson)}.items():
            pages[path] = render(shown, "en", False, "", course)
        page.goto(f"{server.url}/lesson-mine")
        settle(page)
        return page

    return open_with


def predict(page, number, guess):
    question = page.locator(".question").nth(number - 1)
    enter(question, "Your answer", guess)
    expect(question.locator(".why")).to_be_visible()


def expect_done(page, *numbers):
    headings = page.locator(".question:has(.why:visible) h3")
    expect(headings).to_have_text([f"Question {number}" for number in numbers])


def handed_in(page, path):
    page.locator(".trail a").click()
    settle(page)
    field(page, "Your name").fill("A")
    steps = json.loads(downloaded(page, "Save my results", path).read_text())["lessons"][0]["steps"]
    return sorted((one["step"], one["edition"], one["answer"], one["right"]) for one in steps)


def test_a_mended_step_is_asked_again_and_the_others_keep_their_progress(teach, tmp_path):
    page = teach(("a", 1), ("b", 0.89), ("c", 3), ("a", 1))
    for step, guess in enumerate(["5", "0.98", "3", "1"], 1):
        predict(page, step, guess)
    teach(("a", 1), ("b", 0.98), ("new", 0), ("c", 3), ("a", 1))
    expect_done(page, 1, 4, 5)
    expect(page.locator(".changed:visible")).to_have_count(1)
    predict(page, 2, "0.98")
    assert handed_in(page, tmp_path / "a.json") == [
        (1, "a=1", "5", False),
        (2, "b=0.89", "0.98", False),
        (2, "b=0.98", "0.98", True),
        (4, "c=3", "3", True),
        (5, "a=1", "1", True),
    ]
    page.locator("#class-files").set_input_files(tmp_path / "a.json")
    right = page.locator("#class-questions td:nth-of-type(2)")
    expect(right).to_have_text(["0", "1", "0", "1", "1"])


def test_an_answer_that_changes_under_one_edition_is_asked_again(teach):
    predict(teach(("a", 0.89), edition="{}"), 1, "0.98")
    page = teach(("a", 0.98), edition="{}")
    expect(page.locator(".changed")).to_be_visible()
    predict(page, 1, "0.98")
    expect(page.locator(".round.right")).to_be_visible()


def test_progress_of_0_2_0_follows_a_revision_and_can_be_forgotten(teach, tmp_path):
    def kept(edition, answer, number):
        return json.dumps({"edition": edition, "question": "?", "answer": answer, "number": number})

    stored = {
        "lessons": [False, False, None],
        "predictions": [" inf", "0.98", "3"],
        "answers": [kept("a=1", "inf", "Infinity"), kept("b=0.89", "0.98", 0.98), None],
    }
    teach(("a", 1)).evaluate(
        "(items) => { Object.assign(localStorage, items) }",
        {f"logitlab.{key}": json.dumps({"mine": value}) for key, value in stored.items()},
    )
    page = teach(("b", 0.98), ("a", 1), ("c", 3))
    expect_done(page, 2, 3)
    assert handed_in(page, tmp_path / "a.json") == [
        (2, "a=1", "inf", False),
        (2, "b=0.89", "0.98", False),
        (3, "c=3", "3", True),
    ]
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Forget my progress").click()
    page.reload()
    settle(page)
    expect(page.locator('[data-lesson="mine"] .progress')).to_be_empty()
