import pytest
from playwright.sync_api import expect

from tests.app.lessons.example import EXAMPLE
from tests.browser.driving import button, field
from tools.server import running_server

ODD_STEP = """
[[steps]]
state = "/loss#v=2&logit=%22-Infinity%22"
question = '<b>Is</b> $\\text{<i>it</i>}$ {finite}?'
choices = ["Yes", { text = "No", right = true }]
"""


@pytest.mark.slow
def test_the_guides_lesson_can_be_finished(browser, tmp_path):
    (tmp_path / "week-1.toml").write_text(EXAMPLE + ODD_STEP, encoding="utf-8")
    with (
        running_server(LOGITLAB_LESSONS_DIR=str(tmp_path)) as server,
        browser.new_context(locale="en") as context,
    ):
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(f"{server.url}/lessons#v=2&lesson=week-1")
        frame = page.frame_locator("iframe")
        expect(page.locator("#lesson-title")).to_have_text("1. Week 1: the sigmoid")
        expect(page.locator("#question math mfrac")).to_be_visible()
        expect(page.locator("#stage")).to_be_hidden()
        button(page, "Any number").click()
        expect(page.locator("#why.wrong #verdict math")).to_have_text("0<σ(x)<1")
        expect(page.locator("#next")).to_be_focused()
        page.keyboard.press("Enter")

        field(page, "Your prediction").fill("0.76")
        page.keyboard.press("Enter")
        expect(page.locator("#verdict")).to_have_text("You predicted it.")
        button(page, "Next step").click()

        field(page, "Your prediction").fill("1/2")
        page.keyboard.press("Enter")
        expect(field(frame, "Logit z")).to_have_value("3")
        expect(page.locator("#reason")).to_be_empty()
        field(frame, "Logit z").fill("0")
        page.keyboard.press("Enter")
        expect(page.locator("#reason math")).to_have_text("σ(0)=0.5")
        button(page, "Next step").click()

        expect(page.locator("#question")).to_have_text("<b>Is</b> <i>it</i> {finite}?")
        expect(field(frame, "Logit z")).to_have_value("−∞")
        button(page, "No").click()
        button(page, "Finish").click()
        expect(page.locator("[data-lesson]").first).to_contain_text("3 of 4 predictions right")
        assert errors == []
