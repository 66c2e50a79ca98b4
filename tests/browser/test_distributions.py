import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, choose, drag, enter, field, pixels, settle, slot

WORKED = [
    ("entropy", "two", None, ["1 bits"]),
    ("entropy", "three", "Huffman tree", ["1.584963", "1.666667"]),
    ("entropy", "four", None, ["2 bits"]),
    ("entropy", "halves", None, ["Prefix-free", "1.5 bits", "010011", "A B A C"]),
    ("entropy", "ambiguous", None, ["The bits 10 can be read as “C” or as “B A”"]),
    ("entropy", "weekdays", "Entropy", ["2.807355"]),
    ("entropy", "tags", "Entropy", ["2.785988", "5.321928"]),
    ("entropy", "tags", "Your own code", ["3.4 bits"]),
    ("entropy", "tags", "Huffman tree", ["2.847222"]),
    ("divergence", "overconfident", None, ["0.970951", "1.419973", "0.449022", "0.326466"]),
    ("divergence", "nearly", None, ["2.38095×10⁻¹⁸"]),
    ("divergence", "label-in-q", None, ["∞", "a label must be P"]),
]


@pytest.mark.slow
@pytest.mark.parametrize(("path", "preset", "tab", "texts"), WORKED)
def test_presets_show_the_worked_examples(visit, path, preset, tab, texts):
    page = visit(f"/{path}")
    choose(page, preset)
    if tab:
        page.get_by_role("radio", name=tab, exact=True).check()
    for text in texts:
        expect(page.locator(".results:visible")).to_contain_text(text)


def paste(page, text, mode="Numbers", side="P"):
    page.locator('[data-control="paste"]').evaluate("(details) => { details.open = true }")
    page.get_by_role("radio", name=mode).check()
    field(page, f"Paste {side}").fill(text)


def test_pasted_text_names_and_code_words_are_kept(visit):
    page = visit("/entropy#v=2&view=own")
    paste(page, "rain 2\nsun 1\nsnow 1")
    button(page, "Fill in Huffman's code").click()
    expect(field(page, "Your code 1")).to_have_value(re.compile("^[01]$"))
    expect(field(page, "Paste P")).to_have_value("rain 2\nsun 1\nsnow 1")
    field(page, "Paste P").clear()
    field(page, "Paste P").press_sequentially("5 1 1")
    expect(field(page, "Value 1")).to_have_value("2")
    enter(page, "Peaked ↔ uniform", "1")
    expect(field(page, "Value 1")).to_have_value("5")
    expect(field(page, "Outcome 1")).to_have_value("rain")
    expect(field(page, "Your code 1")).to_have_value(re.compile("^[01]$"))
    enter(page, "Value 1", "oops")
    field(page, "Value 1").blur()
    expect(field(page, "Value 1")).to_have_value("5")
    enter(page, "Your code 1", "111")
    enter(page, "Outcome 2", "rain")
    expect(page.locator(".outcome-table")).to_contain_text("Two outcomes are called “rain”")
    expect(field(page, "Peaked ↔ uniform")).to_have_value("1")


def test_a_counted_text_decodes_to_itself(visit):
    page = visit("/entropy#v=2&view=own")
    text = "비가 온다, she said.\n" * 40
    paste(page, text, "Count characters")
    button(page, "Fill in Huffman's code").click()
    field(page, "Encode a message").fill(text)
    settle(page)
    field(page, "Decode bits").fill(slot(page, "encoded").text_content().split()[-1])
    expect(slot(page, "decoded")).to_contain_text("she said")
    assert slot(page, "decoded").text_content() == text
    expect(slot(page, "encoded")).to_have_css("overflow-y", "auto")


def test_korean_text_is_counted_and_names_stay_text(visit):
    page = visit("/entropy")
    paste(page, "\u1100\u1161가나다", "Count characters")
    expect(field(page, "Outcome 1")).to_have_value("가")
    expect(slot(page, "entropy")).to_have_text("1.5 bits")
    paste(page, "비가 온다. 비가 그친다!", "Count words")
    expect(field(page, "Outcome 1")).to_have_value("비가")
    enter(page, "Outcome 1", "<b>x</b>")
    expect(page.locator('[data-control="sum"]')).to_contain_text("<b>x</b>")


def test_bad_input_is_named_and_kept(visit):
    page = visit("/divergence#v=2", expects_refusals=True)
    for text, cause in {
        "1 -1": "Value 2 of P is negative",
        "0 0": "Every value of P is 0",
        "1 2 3": "P has 3 values but Q has 2",
        "1 two": "“two” is not a number",
        "It rained all day.": "choose “Count characters”",
        "1,000 2,000": "The comma in “1,000”",
    }.items():
        paste(page, text)
        expect(page.locator(".problem", has_text=cause)).to_be_visible()
        expect(field(page, "Paste P")).to_have_value(text)


def test_a_thousand_outcomes(visit):
    page = visit("/entropy")
    paste(page, "1 " * 1024)
    expect(slot(page, "entropy")).to_have_text("10 bits")
    page.get_by_label("Outcomes shown").select_option("1000")
    enter(page, "Value 1024", "1023")
    expect(slot(page, "entropy")).to_have_text("5.999295 bits")
    page.get_by_role("radio", name="Huffman tree").check()
    expect(slot(page, "huffmanStory")).to_contain_text("mean length is 5.9995")
    settle(page)
    page.goto(page.url.replace("/entropy", "/healthz"))
    page.go_back()
    settle(page)
    expect(field(page, "Value 1")).to_be_visible()
    expect(page.get_by_label("Outcomes shown")).to_have_value("0")


def test_dragging_a_bar_and_sliding_to_uniform(visit):
    page = visit("/entropy")
    page.mouse.click(*pixels(page, "area", 0.6, 3))
    expect(field(page, "Value 2")).to_have_value("0.25")
    drag(page, "area", (0.5, 0), (0.3, 0))
    expect(field(page, "Value 2")).to_have_value("0.45")
    settle(page)
    drag(page, "area", (0.15, -math.log2(0.3)), (0.15, -0.2))
    expect(slot(page, "entropy")).to_have_text("0 bits")
    enter(page, "Peaked ↔ uniform", "1")
    expect(slot(page, "entropy")).to_have_text("2 bits")


def test_a_dragged_roof_sets_q_and_the_terms_follow(visit):
    page = visit("/divergence")
    drag(page, "area", (0.25, -math.log2(0.15)), (0.25, 2))
    expect(field(page, "Q 1")).to_have_value("0.25")
    rest = 0.75 / 0.85
    p, q = [0.5, 0.3, 0.2], [0.25, 0.25 * rest, 0.6 * rest]
    kl = [f"{a * math.log2(a / b):#.4g}".replace("-", "−") for a, b in zip(p, q, strict=True)]
    expect(page.locator(".sum").last.locator(".term b")).to_have_text(kl)
    page.mouse.move(*pixels(page, "area", 0.9, 0.3))
    expect(page.locator(".term.lit")).to_contain_text(["rain"] * 3)
    page.locator(".term").nth(1).focus()
    expect(page.locator(".term.lit")).to_contain_text(["cloud"] * 3)


def test_a_link_with_a_message_keeps_its_names_in_another_language(visit):
    page = visit("/entropy#v=3&view=own")
    field(page, "Encode a message").fill("rain sun")
    settle(page)
    page.goto(page.url.replace("#", "?lang=ko#"))
    expect(slot(page, "encoded")).to_contain_text("1000")


def test_q_descends_to_p(visit):
    page = visit("/divergence#v=2", expects_refusals=True)
    expect(slot(page, "kl")).to_have_text("0.449022 bits")
    button(page, "Play").click()
    expect(field(page, "Q 1")).not_to_have_value("0.9")
    page.get_by_role("radio", name="Send messages").check()
    expect(slot(page, "story")).to_contain_text("Q equals P")
    expect(field(page, "Q 1")).to_have_value("0.6")
    choose(page, "label-in-q")
    button(page, "Play").click()
    expect(page.locator("#descent-problem")).to_contain_text("its logit is −∞")


def test_a_label_as_p_is_the_loss_pages_cross_entropy(visit):
    page = visit("/divergence#v=1&unit=nats")
    expect(slot(page, "entropy")).to_have_text("0.673012 nats")
    button(page, "Make P a label").click()
    expect(slot(page, "crossEntropy")).to_have_text("0.105361 nats")
    page.locator('#to-loss[href*="label=1"]').click()
    expect(slot(page, "cross_entropy.value")).to_have_text("0.105361")


def test_pastes_and_swaps_are_undone_one_by_one(visit):
    page = visit("/divergence#v=2")

    def paste_by_keys(text):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+a")
        page.keyboard.press("Control+v")
        expect(field(page, "P 1")).to_have_value(text[0])

    paste(page, "")
    paste_by_keys("7 1")
    page.keyboard.press("Control+z")
    expect(field(page, "P 1")).to_have_value("0.6")
    expect(field(page, "Paste P")).to_have_value("")
    expect(button(page, "Undo")).to_be_disabled()
    paste_by_keys("3 1")
    paste_by_keys("5 1")
    button(page, "Swap P and Q").click()
    expect(field(page, "Paste Q")).to_have_value("5 1")
    button(page, "Undo").click()
    expect(field(page, "Paste P")).to_have_value("5 1")
    button(page, "Undo").click()
    expect(field(page, "P 1")).to_have_value("3")


def test_a_late_reading_does_not_overwrite_a_newer_edit(visit):
    page = visit("/entropy")
    held = []
    page.route("**/distribution/read", lambda route: held.append(route))
    with page.expect_request("**/distribution/read"):
        paste(page, "9 9 9 9")
    field(page, "Value 1").fill("7")
    field(page, "Value 1").press("Enter")
    for text in ("8 8 8 8", "[np.float64(0.25), np.float64(0.75)]"):
        expect(field(page, "Value 1")).to_have_value("7")
        with page.expect_request("**/distribution/read"):
            paste(page, text)
    expect(field(page, "Value 1")).to_have_value("7")
    held.pop().continue_()
    expect(field(page, "Value 1")).to_have_value("0.25")
    cell = field(page, "Value 2")
    cell.fill("3")
    cell.press("Enter")
    for route in held:
        route.continue_()
    settle(page)
    expect(field(page, "Value 1")).to_have_value("0.25")
    expect(field(page, "Value 2")).to_have_value("3")
