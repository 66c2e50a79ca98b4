import pytest
from playwright.sync_api import expect

from logitlab_app.lessons import lessons_in
from tests.browser.driving import button, field

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
})"""


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_lesson_can_be_completed(visit, data_files, language):
    lessons = lessons_in(language)
    page = visit("/lessons", locale=language)
    frame = page.frame_locator("iframe")
    page.locator(".course a").first.click()
    for lesson in lessons:
        for step in lesson["steps"]:
            expect(page.locator("#question")).to_have_text(step["question"])
            expect(frame.locator("html")).to_have_attribute("lang", language)
            if step["choices"]:
                page.locator("#choices button").last.click()
            else:
                page.locator("#guess").fill("1.5")
                page.keyboard.press("Enter")
            expect(frame.locator(".pointed:visible").first).to_be_in_viewport()
            expect(page.locator("#reason")).to_be_empty()
            page.locator("#show-me").click()
            expect(page.locator("#reason")).to_contain_text(step["reason"].partition("{")[0])
            expect(page.locator("#next")).to_be_focused()
            assert "{" not in page.locator("#reason").inner_text()
            expect(frame.locator(".notice, .problem:visible")).to_have_count(0)
            page.locator("#next").click()
    page.reload()
    expect(page.locator(".course .done")).to_have_count(len(lessons))


def test_using_the_real_page_brings_the_reason(visit):
    page = visit("/lessons#v=1&lesson=decision")
    button(page, "About 0.6").click()
    field(page.frame_locator("iframe"), "Logit z").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Not quite. The answer: About 0.9")
    expect(page.locator("#reason")).to_contain_text("0.880797")
    button(page, "Next step").click()
    field(page, "Your prediction").fill("12%")
    button(page, "That is my guess").click()
    field(page.frame_locator("iframe"), "Logit z").fill("-2")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("You predicted it.")


@pytest.mark.slow
def test_without_the_pulsar_data_the_lesson_says_so(visit, server_without_pulsars):
    page = visit(f"{server_without_pulsars.url}/lessons#v=1&lesson=pulsars")
    expect(page.locator("#lesson-note")).to_contain_text("generated data")
    button(page, "About 90%").click()
    button(page, "Do it for me").click()
    expect(page.locator("#reason")).to_contain_text("90.0%")


def test_the_first_prediction_counts_and_a_finished_step_stays_finished(visit):
    page = visit("/lessons#v=2&lesson=codes&step=1")
    field(page, "Your prediction").fill("2 bits")
    page.keyboard.press("Enter")
    page.reload()
    expect(field(page, "Your prediction")).to_have_value("2 bits")
    expect(field(page, "Your prediction")).to_be_disabled()
    button(page, "Do it for me").click()
    expect(page.locator("#verdict")).to_have_text("You predicted it.")
    page.get_by_role("link", name="한국어").click()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.locator("#why.right + #next")).to_be_visible()

    # The first release kept only whether each prediction was right.
    page.evaluate("localStorage.clear(); localStorage['logitlab.lessons'] = '{\"codes\":[true]}'")
    page.reload()
    expect(page.locator("#why.right + #next")).to_be_visible()


@pytest.mark.slow
def test_a_step_outlives_a_failed_load_and_a_link_in_its_frame(visit):
    page = visit("/healthz", fresh=True, expects_refusals=True)
    page.route("**/data?*", lambda route: route.abort(), times=1)
    page.goto(page.url.replace("healthz", "lessons#v=2&lesson=pulsars"))
    frame = page.frame_locator("iframe")
    button(page, "About 90%").click()
    frame.get_by_text("Watch it learn").click()
    button(page, "← Back to this step's page").click()
    frame.get_by_text("Watch it learn").click()
    expect(page.locator("#return")).to_be_visible()
    button(page, "Do it for me").click()
    expect(page.locator("#verdict")).to_have_text("You predicted it.")


def test_on_a_phone_the_task_and_its_control_are_both_in_sight(visit):
    page = visit("/lessons#v=2&lesson=pulsars&step=3", **PHONE)
    page.locator("#choices button").last.tap()
    frame = page.frame_locator("iframe")
    frame.locator("html[data-settled] .pointed").wait_for()
    expect(frame.locator(".pointed")).to_be_in_viewport(ratio=1)
    expect(page.locator("#task")).to_be_in_viewport(ratio=1)
    frame.locator(".pointed").tap()
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_embedded_without_storage_it_keeps_progress_and_leaves_the_site_alone(browser, server):
    course = browser.new_page(locale="en")
    course.add_init_script(BLOCK_STORAGE)
    course.set_content(
        f"""<div style="height: 2000px"></div><iframe width="1200" height="720"
        src="{server.url}/lessons?embed=1#v=2&lesson=decision"></iframe>"""
    )
    lesson = course.frame_locator("iframe")
    # A real click would have the test scroll to the button.
    for name in ("About 0.9", "Do it for me", "Next step"):
        button(lesson, name).dispatch_event("click")
    expect(button(lesson, "Step 1, done")).to_be_visible()
    assert course.evaluate("scrollY") == 0
    course.close()


def test_a_double_click_does_not_predict_the_next_step(visit):
    page = visit("/lessons#v=2&lesson=cross-entropy&step=2")
    choice = page.locator("#choices button").first
    choice.hover()
    # The second half of a double click that began on the step before.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(choice).to_be_enabled()
    choice.dblclick()
    expect(choice).to_have_class("chosen")
