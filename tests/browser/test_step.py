"""One step in full, on Train."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, choose, enter, field, pixels, settle

OPEN = "/#v=2&detail=step"


def number(text):
    """Work out printed arithmetic, as a reader would."""
    assert re.fullmatch(r"(exp|[\d.e+−×÷√²() ])+", text), text
    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "√": "sqrt"})
    return eval(text.translate(signs), {"sqrt": math.sqrt, "exp": math.exp})


def outcomes(page):
    """Each racer's parameters, as pairs of before and after."""
    texts = page.locator(".outcomes span").all_inner_texts()
    return [[number(part) for part in text.partition(": ")[2].split(" → ")] for text in texts]


def show_step(page, step):
    expect(page.locator(".step-title")).to_have_text(f"From step {step} to {step + 1}")
    settle(page)


def test_the_worked_step_is_an_example_and_leads_to_the_next(visit):
    page = visit()
    choose(page, "one-step")
    cards = page.locator(".racer")
    expect(cards.first).to_contain_text("0.5 − 0.1 × (−0.5433) = 0.5543")
    expect(cards.last).to_contain_text("0.5 − 0.1 × (−0.1748) = 0.5175")
    promised = [after for _, after in outcomes(page)]
    button(page, "Step").click()
    show_step(page, 1)
    assert [before for before, _ in outcomes(page)] == pytest.approx(promised, rel=1e-3)
    button(page, "Play").click()
    expect(page.locator(".step-playing")).to_be_visible()
    button(page, "Pause").click()
    show_step(page, int(field(page, "Timeline").input_value()))


@pytest.mark.parametrize(
    ("link", "step"),
    [
        ("losses=all&optimizer=momentum&data=overlap&batch=32&rateChanges=[[5,0.2]]", 9),
        ("losses=all&classes=3&neuron=0&data=overlap&optimizer=adam", 7),
        *(
            pytest.param(link, step, marks=pytest.mark.slow)
            for link, step in [
                ("data=iris&optimizer=adam&l2=0.1&balance=true&epochs=2000", 35),
                ("data=imbalanced&optimizer=newton&balance=true&start=zero", 2),
                ("rate=0.1", 0),
                ("classes=6&neuron=4&smoothing=0.1&l2=0.1&optimizer=momentum", 3),
                ("data=iris3&neuron=2&optimizer=newton&balance=true", 2),
            ]
        ),
    ],
)
def test_the_working_multiplies_out_and_starts_from_the_weights_on_screen(visit, link, step):
    page = visit(f"{OPEN}&{link}&step={step}")
    show_step(page, step)
    lines = page.locator(".racer dd").all_inner_texts()
    assert len(lines) >= 8
    for sum_, result in (line.split(" = ") for line in lines if " = " in line):
        assert number(sum_) == pytest.approx(number(result), rel=6e-4), sum_
    if "iris" not in link:
        on_screen = page.locator("#weights input.number").last.input_value()
        assert outcomes(page)[2][0] == pytest.approx(number(on_screen), abs=1e-3)


def test_rows_and_points_find_each_other(visit):
    page = visit(OPEN)
    show_step(page, 0)
    strongest = page.locator(".racer [data-row]").first
    row = int(strongest.get_attribute("data-row")) + 1
    place = [number(text) for text in strongest.locator("td").all_inner_texts()[:2]]
    page.mouse.move(*pixels(page, "plane", *place))
    expect(strongest).to_have_class("found")
    button(page, f"Row {row}").press("Enter")
    expect(field(page, "Row")).to_have_value(str(row))
    expect(button(page, f"Row {row}")).to_have_attribute("aria-pressed", "true")
    expect(button(page, f"Row {row}")).to_be_focused()
    enter(page, "Row", "1")
    expect(button(page, "Row 1")).to_have_attribute("aria-pressed", "true")
