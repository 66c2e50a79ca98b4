import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, enter, settle
from tools.script_cases import result_of


def copied(page):
    settle(page)
    page.evaluate("navigator.clipboard.writeText('')")
    page.locator("#copy-code").click()
    settle(page)
    return page.evaluate("navigator.clipboard.readText()")


def test_the_code_reaches_the_weights_on_screen_after_a_change_of_rate(visit):
    page = visit("/?controls=all#v=2&detail=code&step=20")
    settle(page)
    enter(page, "Learning rate", "0.7")
    settle(page)
    enter(page, "Timeline", "45")
    page.select_option("#codeOf-select", "mse")
    expect(page.locator("#code-text")).to_contain_text("sigmoid(-z)")
    code = copied(page)
    assert "(20, 0.7)" in code
    note = page.locator("#code-note").inner_text().replace("−", "-")
    shown = [float(number) for number in re.findall(r"-?\d+\.\d+", note)]
    assert result_of(code) == pytest.approx(shown, abs=5e-5)
    with page.expect_download() as saving:
        page.locator("#save-code").click()
    assert Path(saving.value.path()).read_text(encoding="utf-8") == code


def test_the_python_request_gives_what_the_loop_does(visit):
    page = visit("/#v=2&detail=code")
    loop = copied(page)
    page.get_by_role("radio", name="API from Python").check()
    names = {}
    exec(copied(page), names)
    assert result_of(loop) == pytest.approx([*names["reply"]["weights"], names["reply"]["bias"]])


def test_the_python_example_in_the_api_guide_runs(server):
    guide = Path("docs/api.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    names = {}
    exec(example.replace("http://127.0.0.1:8000", server.url), names)
    assert names["reply"]["status"] == "converged"


def test_the_perceptron_is_told_to_stop_or_never_to_settle(visit):
    page = visit("/#v=2&losses=all&step=100")
    expect(page.locator("#story")).to_contain_text("Perceptron had stopped by step 59")
    page = visit("/#v=2&losses=perceptron&data=overlap&step=600")
    expect(page.locator("#story")).to_contain_text("never settles")
    expect(page.locator("#warnings")).to_be_empty()
    button(page, "Rewind").click()
    expect(page.locator("#story")).not_to_contain_text("never settles")


def test_code_that_is_selected_and_copied_by_hand_keeps_its_data(visit):
    page = visit("/#v=2&detail=code&step=5&optimizer=adam&l2=0.1")
    whole = copied(page)
    page.evaluate("navigator.clipboard.writeText('')")
    page.locator("#code-text").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert result_of(page.evaluate("navigator.clipboard.readText()")) == result_of(whole)
