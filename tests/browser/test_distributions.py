import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, choose, drag, field, slot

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


def test_the_many_ways_to_write_a_half_and_two_quarters(visit):
    page = visit("/entropy")
    for text in (
        "1/2 25% 0.25",
        "2,1,1",
        "[0.5, 0.25, 0.25]",
        "0,5\n0,25\n0,25\n",
        "50 %; 25 %; 25 %",
        "맑음: 2\n비: 1\nlight snow: 1",
        "a\t2\r\nb\t1\r\nc\t1",
        "a,2\nb,1\nc,1",
        "2e307 1e307 1e307 0",
    ):
        paste(page, "1")
        expect(slot(page, "entropy")).to_have_text("0 bits")
        paste(page, text)
        expect(slot(page, "entropy")).to_have_text("1.5 bits")


def test_korean_text_is_counted_and_names_stay_text(visit):
    page = visit("/entropy")
    paste(page, "\u1100\u1161가나다", "Count characters")
    expect(field(page, "Outcome 1")).to_have_value("가")
    expect(slot(page, "entropy")).to_have_text("1.5 bits")
    paste(page, "비가 온다. 비가 그친다!", "Count words")
    expect(field(page, "Outcome 1")).to_have_value("비가")
    field(page, "Outcome 1").fill("<b>x</b>")
    expect(page.locator("#bars")).to_contain_text("<b>x</b>")


def test_bad_input_is_named_and_kept(visit):
    page = visit("/divergence", expects_refusals=True)
    for text, cause in {
        "1 -1": "Value 2 of P is negative",
        "": "P is empty",
        "0 0": "Every value of P is 0",
        "1 2 3": "P has 3 values but Q has 2",
        "1 two": "“two” is not a number",
        "1,000 2,000": "The comma in “1,000”",
    }.items():
        paste(page, text)
        expect(page.locator("#editor-problem")).to_contain_text(cause)
        expect(field(page, "Paste P")).to_have_value(text)


def test_a_thousand_outcomes(visit):
    page = visit("/entropy")
    paste(page, "1 " * 1024)
    expect(slot(page, "entropy")).to_have_text("10 bits")
    page.select_option("#outcome-page", "1000")
    field(page, "Value 1024").fill("1023")
    expect(slot(page, "entropy")).to_have_text("5.999295 bits")
    page.get_by_role("radio", name="Huffman tree").check()
    expect(slot(page, "huffmanStory")).to_contain_text("mean length is 5.9995")


def test_dragging_a_bar_and_sliding_to_uniform(visit):
    page = visit("/entropy")
    drag(page, "bars", (1, 0.5), (1, 1.1))
    expect(slot(page, "entropy")).to_have_text("0 bits")
    field(page, "Peaked ↔ uniform").fill("1")
    expect(slot(page, "entropy")).to_have_text("2 bits")


def test_q_descends_to_p(visit):
    page = visit("/divergence")
    expect(slot(page, "kl")).to_have_text("0.449022")
    button(page, "Play").click()
    expect(slot(page, "story")).to_contain_text("Q equals P")
    expect(field(page, "Q 1")).to_have_value("0.6")


def test_a_label_as_p_is_the_loss_pages_cross_entropy(visit):
    page = visit("/divergence#v=1&unit=nats")
    expect(slot(page, "entropy")).to_have_text("0.673012")
    button(page, "Make P a label").click()
    expect(slot(page, "crossEntropy")).to_have_text("0.105361")
    page.locator('#to-loss[href*="label=1"]').click()
    expect(slot(page, "cross_entropy.value")).to_have_text("0.105361")
