import re

import pytest
from playwright.sync_api import expect

from logitlab_app.lessons.course import all_lessons
from tests.browser.driving import button, enter, field, pixels, settle
from tools.release.observing import answer_question
from tools.server import running_server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
})"""
ASKED = "performance.getEntriesByType('resource').map(({ name }) => name.split('api/v1/')[1])"
TOUR = """
id = "tour"
title = "A tour"
about = "Every kind of step."

[[steps]]
figure = "sigmoid"
state = { logit = 0 }
controls = ["logit"]
cover = ["story"]
question = "What does logit 2 give?"
choices = [
  { text = "About 0.6", below = 0.7, reply = "Too timid." },
  { text = "About 0.9", above = 0.7 },
]
task = "Move the logit to 2."
control = "logit"
goal = { logit = 2 }
check = { path = "sigmoid", body = { logits = [2] }, read = { answer = "probabilities.0" } }
reason = "It is {answer:3}."

[[steps]]
question = "The softmax of {top} and 0?"
fields = ["First", "Second"]
vary = { top = [0, 40] }
tolerance = 0.01
check = { path = "softmax", body = { logits = ["{top}", 0] }, read = { answer = "probabilities" } }

[[steps]]
page = "data"
covered = true
question = "How many tabs?"
answer = 3
task = "Open Judge."
goal = { view = "judge" }
"""


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "tour.toml").write_text(TOUR, encoding="utf-8")
    with running_server(LOGITLAB_LESSONS_DIR=str(folder)) as server:
        yield f"{server.url}/lesson-tour"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)
def test_every_lesson_draws_and_can_be_completed_on_a_phone(visit, lesson):
    language = "ko" if all_lessons().index(lesson) % 2 else "en"
    page = visit(f"/{lesson.path}", locale=language, **PHONE)
    settle(page)
    for step in page.locator(".step").all():
        if (question := step.locator(".question")).count():
            answer_question(question)
        for chart in step.locator(".chart:visible").all():
            chart.scroll_into_view_if_needed()
            expect(chart).to_have_attribute("data-drawn", "", timeout=30_000)
    expect(page.locator(".notice, .problem:visible, [data-covered]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.locator(".trail a").click()
    expect(page.locator(".course .done")).to_have_attribute("data-lesson", lesson.id)


def test_a_lesson_is_readable_without_scripts_and_asks_only_for_figures_in_view(visit, client):
    assert client.get("/lesson-explained").text.count("<h2>") > 3
    page = visit("/lesson-explained", fresh=True, **PHONE)
    page.locator(".chart[data-drawn]").first.wait_for()
    settle(page)
    assert set(page.evaluate(ASKED)) == {None, "loss/curve"}
    page.evaluate("window.print = () => { document.body.dataset.printed = '' }")
    page.locator("#print").click()
    page.wait_for_selector("body[data-printed]")
    expect(page.locator(".chart:visible:not([data-drawn])")).to_have_count(0)


def test_the_first_answer_counts_and_the_figure_brings_the_reason(visit, tour):
    page = visit(tour)
    expect(page.locator(".story")).to_be_hidden()
    button(page, "About 0.6").click()
    expect(page.locator(".story")).to_be_visible()
    page.reload()
    expect(button(page, "About 0.9")).to_be_disabled()
    expect(page.locator(".why").first).to_be_hidden()
    enter(page, "Logit z", "2")
    why = page.locator(".round.wrong .why")
    expect(why).to_contain_text("Too timid. It is 0.881.")
    expect(why.locator(".verdict:visible")).to_contain_text("About 0.9")
    page.locator("#undo").click()
    expect(field(page, "Logit z")).to_have_value("0")
    expect(why).to_be_visible()
    page.get_by_role("link", name="한국어").click()
    expect(page.locator("html[lang=ko] .round.wrong .why")).to_be_visible()


def test_several_numbers_are_marked_and_practice_is_not_handed_in(visit, tour):
    page = visit(f"{tour}#v=3&question=2")
    question = page.locator(".question").nth(1)
    enter(question, "First", "1/2")
    expect(question.locator(".problem")).to_contain_text("Type a number")
    enter(question, "Second", "50%")
    expect(question.locator(".round.right")).to_be_visible()
    button(question, "Another like this").click()
    practice = question.locator(".round").last
    expect(practice).to_contain_text("The softmax of 40 and 0?")
    field(practice, "First").fill("1")
    enter(practice, "Second", "0.5")
    expect(question.locator(".round.wrong")).to_be_visible()
    page.locator(".trail a").click()
    expect(page.locator("[data-lesson=tour]")).to_contain_text("1 of 3 questions answered, 1 right")
    page.locator("#resume a").click()
    expect(field(page, "Second")).to_have_value("50%")


@pytest.mark.slow
def test_a_framed_page_outlives_a_failed_load_and_a_link_in_it(visit, tour):
    page = visit(tour.replace("lesson-tour", "healthz"), fresh=True, expects_refusals=True)
    page.route("**/data?*", lambda route: route.abort(), times=1)
    page.goto(f"{tour}?theme=dark#v=3&question=3")
    frame = page.frame_locator("iframe")
    enter(page, "Your answer", "3")
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark", timeout=30_000)
    frame.get_by_text("Watch it learn").click()
    button(page, "← Back to this step's page").click()
    frame.get_by_text("Watch it learn").click()
    expect(page.locator(".return")).to_be_visible()
    button(page, "Do it for me").click()
    expect(page.locator(".round.right")).to_be_visible(timeout=30_000)
    page.locator("#theme").click()
    expect(frame.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.slow
def test_without_the_pulsar_data_the_lesson_says_so(visit, server_without_pulsars):
    page = visit(f"{server_without_pulsars.url}/lesson-pulsars")
    expect(page.locator("#lesson-note")).to_be_visible()
    page.locator(".chart:visible").first.scroll_into_view_if_needed()
    expect(page.locator(".chart[data-drawn]").first).to_be_visible(timeout=30_000)


def test_an_old_link_leads_to_its_question(visit):
    page = visit("/lessons?theme=dark#v=2&lesson=softmax&step=4")
    page.wait_for_url("**/lesson-softmax?theme=dark#*")
    expect(page.locator(".question", has_text="gradient by").first).to_be_in_viewport()


@pytest.mark.slow
def test_embedded_without_storage_it_keeps_progress_and_leaves_the_site_alone(browser, tour):
    course = browser.new_page(locale="en")
    course.add_init_script(BLOCK_STORAGE)
    course.set_content(
        f"""<div style="height: 2000px"></div>
        <iframe width="1200" height="720" src="{tour}?embed=1"></iframe>"""
    )
    lesson = course.frame_locator("iframe")
    lesson.locator(".alone").wait_for()
    # A real click would have the test scroll to the button.
    for name in ("About 0.9", "Do it for me"):
        button(lesson, name).dispatch_event("click")
    expect(lesson.locator("#score")).to_contain_text("1 of 3")
    assert course.evaluate("scrollY") == 0
    course.close()


def test_the_second_half_of_a_double_click_does_not_answer(visit, tour):
    page = visit(tour)
    settle(page)
    choice = button(page, "About 0.6")
    choice.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(choice).to_be_enabled()
    choice.dblclick()
    expect(choice).to_have_class("chosen")


def test_a_figure_is_dragged_without_a_tap_started_again_and_worked_by_keyboard(visit):
    page = visit("/lesson-explained", **PHONE)
    page.locator(".chart[data-drawn]").first.wait_for()
    figure = page.locator(".alone").first
    link = figure.get_by_role("link")
    before = link.get_attribute("href")
    ends = [pixels(figure, "s-curve", 1, label) for label in (0, 0.3, 1)]
    touch = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), ends, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(link).to_have_attribute("href", re.compile("students="))
    button(figure, "Start again").click()
    expect(link).to_have_attribute("href", before)
    figure.get_by_text("All controls").press("Enter")
    enter(figure, "Weight w", "2")
    expect(link).to_have_attribute("href", re.compile("curveWeight=2"))
