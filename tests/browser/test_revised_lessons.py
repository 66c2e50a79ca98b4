"""A student comes back after the lecturer has revised a lesson."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, field
from tests.browser.test_lesson_results import downloaded

EMBEDDED = re.compile(r'(<script[^>]*id="course"[^>]*>)(.*?)(</script>)', re.DOTALL)


@pytest.fixture
def teach(visit):
    """Gives a function that opens the page with a lesson of these (question, answer) steps."""
    page, steps = visit("/lessons", fresh=True), []
    address = page.url.partition("#")[0]

    def revised(found):
        course = json.loads(found[2])
        plain = {"page": None, "choices": [], "check": None, "task": None, "covered": False}
        course[0]["steps"] = [course[0]["steps"][0] | plain | step for step in steps]
        return found[1] + json.dumps(course).replace("<", r"\u003c") + found[3]

    served = page.request.get(address).text()
    page.route(
        address,
        lambda route: route.fulfill(body=EMBEDDED.sub(revised, served), content_type="text/html"),
    )

    def open_with(*asked, edition="{}={}"):
        steps[:] = [
            {"question": q, "answer": a, "tolerance": 0, "edition": edition.format(q, a)}
            for q, a in asked
        ]
        page.goto("about:blank")
        page.goto(f"{address}#v=2&lesson=decision")
        return page

    return open_with


def predict(page, step, guess):
    page.locator("#step-list button").nth(step - 1).click()
    field(page, "Your prediction").fill(guess)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).not_to_be_empty()


def expect_done(page, *numbers):
    expect(page.locator("#step-list .done")).to_have_text(list(map(str, numbers)))


def handed_in(page, path):
    page.locator("#guide a").first.click()
    field(page, "Your name").fill("A")
    steps = json.loads(downloaded(page, "Save my results", path).read_text())["lessons"][0]["steps"]
    return sorted((one["step"], one["edition"], one["answer"], one["right"]) for one in steps)


def test_a_mended_step_is_asked_again_and_the_others_keep_their_progress(teach, tmp_path):
    page = teach(("a", 1), ("b", 0.89), ("c", 3), ("a", 1))
    for step, guess in enumerate(["5", "0.98", "3", "1"], 1):
        predict(page, step, guess)
    teach(("a", 1), ("b", 0.98), ("new", 0), ("c", 3), ("a", 1))
    expect_done(page, 1, 4, 5)
    expect(page.locator("#step-changed")).to_be_visible()
    predict(page, 2, "0.98")
    expect(page.locator("#why.right")).to_be_visible()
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
    expect(page.locator("#step-changed")).to_be_visible()
    predict(page, 1, "0.98")
    expect(page.locator("#why.right")).to_be_visible()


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
        {f"logitlab.{key}": json.dumps({"decision": value}) for key, value in stored.items()},
    )
    page = teach(("b", 0.98), ("a", 1), ("c", 3))
    expect_done(page, 2)
    assert handed_in(page, tmp_path / "a.json") == [
        (2, "a=1", "inf", False),
        (2, "b=0.89", "0.98", False),
        (3, "c=3", "3", None),
    ]
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Forget my progress").click()
    page.reload()
    expect(page.locator('[data-lesson="decision"] .progress')).to_have_text("0 of 3 steps")
