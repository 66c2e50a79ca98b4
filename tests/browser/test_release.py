"""The releases' links, saved experiments and lesson progress mean what they meant then."""

import json

import pytest
from playwright.sync_api import expect

from tests.release.comparing import both, differences, recorded, with_old_uploads
from tools.release.observing import (
    RECORDED,
    control_of,
    course_of,
    hand_in,
    open_framed,
    state_of,
    take_lesson,
)
from tools.server import running_server

LINKS = both("links")
LESSON_LINKS = [name for name, link in LINKS.items() if link["link"].startswith("/lessons")]
EXAMPLES = recorded("examples")
STUDENTS = recorded("0.2.0/students")
RESTORE = "(items) => { Object.assign(localStorage, items) }"


@pytest.fixture(scope="module")
def upgraded(browser, tmp_path_factory):
    """Today's server on the releases' uploads and a lecturer's lessons."""
    with running_server(
        LOGITLAB_DATA_DIR=str(with_old_uploads(tmp_path_factory.mktemp("release"))),
        LOGITLAB_LESSONS_DIR=str(RECORDED / "0.2.0/lessons"),
    ) as server:
        yield server.url


def in_effect(state):
    """Without the Train page's keys that another choice overrides."""
    overridden = {"start"} if state.get("ownStart") else set()
    if state.get("optimizer") == "newton":
        overridden |= {"rate", "batch", "epochs"}
    return {key: value for key, value in state.items() if key not in overridden}


def assert_holds(page, recorded_state):
    """A key that the page now leaves unchosen must show the old value in its control."""
    old_state = in_effect(recorded_state)
    state = state_of(page)
    for key, old in old_state.items():
        if state.get(key) in (None, "") and old not in (None, ""):
            expect(control_of(page, key)).to_have_value(str(old))
            state[key] = old
    assert list(differences(old_state, state)) == []


def assert_means(page, link):
    frame = page.frame_locator("iframe")
    frame.locator("html[data-settled]").wait_for()
    assert_holds(page, link["state"])
    expect(frame.locator(".notice")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in LINKS if name not in LESSON_LINKS])
def test_a_link_opens_the_same_experiment(visit, upgraded, name):
    page = visit(f"{upgraded}/healthz")
    open_framed(page, upgraded, LINKS[name]["link"])
    assert_means(page, LINKS[name])


@pytest.mark.parametrize("name", LESSON_LINKS)
def test_a_link_to_a_lessons_step_opens_its_page_at_that_question(visit, upgraded, name):
    state, page = LINKS[name]["state"], visit(f"{upgraded}/lessons")
    lesson = course_of(page)[state["lesson"]]
    editions = [step["edition"] for step in lesson["steps"]]
    meant = lesson["earlier"][state["step"] - 1]
    page.goto("about:blank")
    page.goto(upgraded + LINKS[name]["link"])
    page.wait_for_url(f"{upgraded}/{lesson['path']}*")
    page.wait_for_selector("html[data-settled] .lesson")
    # A question that is no longer asked leaves the reader at the lesson's top.
    shown = page.locator(".question").nth(editions.index(meant)) if meant in editions else None
    expect(shown or page.locator("main h1")).to_be_in_viewport()
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize("name", ["train, drawn", "0.2.0: train, drawn"])
def test_a_saved_experiment_opens(visit, upgraded, name):
    """The file is a whole link, perhaps to another server."""
    link, page = LINKS[name], visit(f"{upgraded}/healthz")
    saved = f"http://localhost:8000{link['link']}".encode()
    open_framed(page, upgraded, "/").locator("#saved-state").set_input_files(
        {"name": "logitlab-experiment.txt", "mimeType": "text/plain", "buffer": saved}
    )
    page.wait_for_function("window.told.points !== null")
    assert_means(page, link)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "example"), [(path, example) for path in EXAMPLES for example in EXAMPLES[path]]
)
def test_a_link_to_an_example_opens_the_same_experiment(visit, upgraded, request, path, example):
    if EXAMPLES[path][example].get("data") == "pulsar":
        request.getfixturevalue("data_files")
    page = visit(f"{upgraded}/healthz")
    open_framed(page, upgraded, f"{path}?example={example}")
    # This one has no best model without a penalty, so the page takes one.
    mended = {"l2": None} if (path, example) == ("/data", "iris") else {}
    # Train's examples, like its first screen, now show the surface of the neuron's own loss.
    if path == "/" and EXAMPLES[path][example]["surface"] == "mse":
        mended = {"surface": ""}
    # Four numbers between 0 and 1 may be true logits, so this one shows its fault by the loss.
    if (path, example) == ("/stability", "twice"):
        mended = {"logits": "tensor([ 6., -6.,  6., -6.])", "labels": "tensor([1., 0., 1., 0.])"}
    assert_holds(page, EXAMPLES[path][example] | mended)


def answers_in(results):
    """By question, and not by place, since steps may move."""
    return {
        (lesson["id"], step["edition"]): (step.get("answer"), step.get("number"), step["right"])
        for lesson in json.loads(results)["lessons"]
        for step in lesson["steps"]
    }


@pytest.mark.parametrize("name", STUDENTS)
def test_progress_stays_with_its_questions(visit, upgraded, name):
    results = STUDENTS[name]["results"]
    saved, answers = json.loads(results), answers_in(results)
    page = visit(f"{upgraded}/healthz", locale=saved["language"])
    page.evaluate(RESTORE, STUDENTS[name]["local_storage"])
    assert answers_in(hand_in(page, upgraded, name)) == answers
    course = course_of(page)
    for lesson in (course[one["id"]] for one in saved["lessons"]):
        page.goto(f"{upgraded}/{lesson['path']}")
        page.wait_for_selector("html[data-settled]")
        for question, step in zip(page.locator(".question").all(), lesson["steps"], strict=True):
            kept = answers.get((lesson["id"], step["edition"]))
            assert question.locator("fieldset[disabled]").count() == bool(kept)
            if kept and kept[-1] is not None:
                expect(question.locator(".round")).to_have_class(
                    f"round {'right' if kept[-1] else 'wrong'}"
                )


@pytest.mark.slow
def test_a_lecturers_lessons_are_marked_as_they_were(visit, upgraded):
    results, page = STUDENTS["Own lessons"]["results"], visit(f"{upgraded}/healthz")
    for lesson in json.loads(results)["lessons"]:
        take_lesson(page, upgraded, lesson["id"], len(lesson["steps"]))
    assert answers_in(hand_in(page, upgraded, "A")) == answers_in(results)


def test_the_list_of_uploads_is_kept(visit, upgraded):
    page = visit(f"{upgraded}/healthz")
    page.evaluate(RESTORE, recorded("browser")["local_storage"])
    page.goto(f"{upgraded}/data")
    expect(page.get_by_role("button", name="Delete mine.csv")).to_be_visible()
