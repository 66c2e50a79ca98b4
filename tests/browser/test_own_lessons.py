import pytest
from playwright.sync_api import expect

from tests.app.lessons.example import EXAMPLE
from tests.browser.driving import button, enter, field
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
        page.wait_for_selector("html[data-settled] .lesson")
        first, second, third, odd = page.locator(".question").all()
        expect(first.locator("legend mfrac")).to_be_visible()
        button(first, "Any number").click()
        expect(first.locator(".verdict.wrong math")).to_have_text("0<σ(z)<1")
        expect(first.locator(".why")).to_be_focused()

        enter(second, "Your answer", "0.76")
        expect(second.locator(".verdict.right")).to_be_visible()

        enter(third, "Your answer", "1/2")
        frame = page.frame_locator("iframe").first
        expect(field(frame, "Logit z")).to_have_value("3")
        expect(third.locator(".why")).to_be_hidden()
        enter(frame, "Logit z", "0")
        expect(third.locator(".reason math")).to_have_text("σ(0)=0.5")

        expect(odd.locator("legend")).to_have_text("<b>Is</b> <i>it</i> {finite}?")
        button(odd, "No").click()
        expect(field(page.frame_locator("iframe").last, "Logit z")).to_have_value("−∞")
        page.locator(".trail a").click()
        expect(page.locator("[data-lesson]").first).to_contain_text("4 of 4 questions answered, 3")
        assert errors == []
