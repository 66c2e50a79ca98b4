import json
import re

from playwright.sync_api import expect

from tests.browser.driving import button, field


def downloaded(page, label, path):
    with page.expect_download() as download:
        button(page, label).click()
    download.value.save_as(path)
    return path


def test_students_hand_in_files_and_the_lecturer_reads_them(visit, tmp_path):
    korean = visit("/lessons#v=1&lesson=decision&step=2", locale="ko")
    korean.wait_for_selector("html[data-settled] .lesson")
    question = korean.locator(".question").nth(int(korean.url.rpartition("=")[2]) - 1)
    question.locator("input").fill("1/2")
    korean.keyboard.press("Enter")
    if question.locator(".task").count():
        question.locator(".task button").click()
    expect(question.locator(".why")).to_be_visible()
    korean.locator(".trail a").click()
    korean.wait_for_selector("html[data-settled] #contents")
    korean.locator("#student-name").fill("<b>김하나</b>")
    first = downloaded(korean, korean.locator("#hand-in button").inner_text(), tmp_path / "1.json")

    page = visit("/lessons")
    field(page, "Your name").fill("NaN")
    button(page, "Save my results").click()
    expect(page.locator("#hand-in-problem")).to_contain_text("nothing to save")
    # Progress as earlier versions stored it: the first step has no prediction.
    stored = {"lessons": {"decision": [True, False]}, "predictions": {"decision": [None, "0.5"]}}
    for key, value in stored.items():
        page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)", [f"logitlab.{key}", json.dumps(value)]
        )
    second = downloaded(page, "Save my results", tmp_path / "2.json")

    (tmp_path / "essay.txt").write_text("Dear lecturer")
    page.locator("#class-files").set_input_files([first, tmp_path / "essay.txt"])
    expect(page.locator("#class-left-out")).to_contain_text("essay.txt: This is not a results")
    page.locator("#class-files").set_input_files([first, second])
    expect(page.locator("#class-count")).to_have_text("Students: 2. Files left out: 1.")
    expect(page.locator("#class-students th")).to_have_text(["<b>김하나</b>", "NaN"])
    expect(page.locator("#class-students")).to_contain_text("Prediction not kept")
    expect(page.locator("#class-questions")).to_contain_text("2 × 1/2")
    table = downloaded(page, "Save all students as CSV", tmp_path / "class.csv").read_bytes()
    assert table.startswith("\ufeffStudent,".encode())
    assert re.search("<b>김하나</b>,1,0,+'1/2,0", table.decode())
    button(page, "Clear these files").click()
    expect(page.locator("#class-tables")).to_be_hidden()
