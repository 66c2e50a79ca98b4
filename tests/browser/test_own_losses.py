"""Losses that are chosen or typed on the Loss page, and what they believe."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import drag, settle, slot


def test_a_typed_loss_joins_the_others_and_an_error_loses_nothing(visit):
    page = visit("/loss#v=3&logit=-2", expects_refusals=True)
    panel = page.locator(".own-losses:visible")
    panel.locator("summary").press("Enter")
    field, value = panel.get_by_role("textbox"), slot(page, "formula.value")
    panel.get_by_role("button", name="Focal").click()
    expect(value).to_have_text("1.65008")
    expect(slot(page, "formula.gradient")).to_have_text("−1.07671")
    focal = field.input_value()

    field.fill("e^-m")
    expect(value).to_have_text("7.38906")
    field.press_sequentially(" + ㅡ")
    expect(panel.locator(".problem mark")).to_have_text("ㅡ")
    expect(value).to_have_text("7.38906")

    page.locator("#undo").click()
    expect(field).to_have_value(focal)
    expect(panel.locator(".problem")).to_be_hidden()
    page.reload()
    expect(value).to_have_text("1.65008")


def test_each_finished_formula_is_one_step_to_undo_and_is_not_left_dimmed(visit):
    page = visit("/loss#v=3&logit=-2&formula=z", expects_refusals=True)
    field, value = page.locator(".own-losses:visible textarea"), slot(page, "formula.value")
    for text, loss in (("abs(y-p)", "0.880797"), ("exp(-m)", "7.38906")):
        field.select_text()
        field.press_sequentially(text, delay=40)
        field.press("Enter")
        expect(value).to_have_text(loss)
    expect(page.locator("[data-outdated], .refused")).to_have_count(0)
    field.press("Control+z")
    expect(field).to_have_value("abs(y-p)")


def test_the_reader_chooses_the_losses_but_keeps_one(visit):
    page = visit('/loss#v=3&view=many&rows=[[-2,1],[0,0]]&losses=["hinge"]')
    picker = page.locator(".own-losses:visible")
    expect(slot(page, "hinge.mean")).to_have_text("2.000")
    expect(slot(page, "mse.mean")).to_be_hidden()
    picker.get_by_label("Hinge").click()
    expect(picker.get_by_label("Hinge")).to_be_checked()
    picker.get_by_label("MSE").check()
    picker.get_by_label("Hinge").uncheck()
    expect(slot(page, "mse.mean")).to_have_text("0.5129")
    expect(slot(page, "hinge.mean")).to_be_hidden()


def test_beliefs_follow_the_dragged_rate_and_honest_losses_are_calibrated(visit):
    page = visit("/loss#v=3&view=beliefs&formula=e^-m")
    beliefs, trained = (
        page.locator(f"[data-figure={name}] .story") for name in ("beliefs", "loss-calibration")
    )
    expect(beliefs).to_contain_text("MSE 90%, Hinge 73%, Focal 69%, Your loss 75%")
    settle(page)
    asked = []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    drag(page, "beliefs", (0.06, 0.9), (0.06, 0.7))
    expect(beliefs).to_contain_text("MSE 70%, Hinge 73%, Focal 58%, Your loss 60%")
    assert not asked
    entropy, mse, *others = map(float, re.findall(r"\d+\.\d", trained.inner_text()))
    assert max(entropy, mse) < 1 < 3 < min(others)


@pytest.mark.slow
def test_an_exploding_loss_is_drawn_in_3d(visit):
    page = visit('/loss#v=3&view=surfaces&look=solid&losses=["formula"]&formula=exp(exp(z))')
    expect(page.locator("[data-control=formula-solid][data-drawn]")).to_be_visible(timeout=20_000)
    expect(slot(page, "formula.steps")).to_contain_text("stops at step 0")
