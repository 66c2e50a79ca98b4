import pytest
from playwright.sync_api import expect

from logitlab_app.lessons import lessons_in
from tests.browser.driving import button, field


@pytest.mark.parametrize("language", ["en", pytest.param("ko", marks=pytest.mark.slow)])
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
    field(page.frame_locator("iframe"), "Logit x").fill("2")
    expect(page.locator("#verdict")).to_have_text("Not quite. The answer: About 0.9")
    expect(page.locator("#reason")).to_contain_text("0.880797")
    button(page, "Next step").click()
    field(page, "Your prediction").fill("12%")
    button(page, "That is my guess").click()
    field(page.frame_locator("iframe"), "Logit x").fill("-2")
    expect(page.locator("#verdict")).to_have_text("You predicted it.")


def test_without_the_pulsar_data_the_lesson_says_so(visit, server_without_pulsars):
    page = visit(f"{server_without_pulsars.url}/lessons#v=1&lesson=pulsars")
    expect(page.locator("#lesson-note")).to_contain_text("generated data")
    button(page, "About 90%").click()
    button(page, "Do it for me").click()
    expect(page.locator("#reason")).to_contain_text("90.0%")
