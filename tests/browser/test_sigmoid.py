import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, choose, drag, enter, field, linked, settle, slot


def test_logit_odds_and_probability_follow_each_other(visit):
    page = visit("/sigmoid")
    expect(field(page, "Probability")).to_have_value("0.622459")
    expect(slot(page, "q")).to_have_text("0.377541")
    enter(page, "Odds", "3")
    expect(field(page, "Probability")).to_have_value("0.75")
    enter(page, "Probability", "1")
    expect(field(page, "Logit z")).to_have_value("∞")
    drag(page, "curve", (0, 0.5), (-3, 0.5))
    assert linked(page, "logit") == pytest.approx(-3, abs=0.03)


def test_a_bad_number_is_kept_and_explained(visit):
    page = visit("/sigmoid")
    field(page, "Probability").fill("1.5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 1")
    expect(field(page, "Probability")).to_have_value("1.5")


def test_a_fast_drag_ends_on_the_last_value(visit):
    page = visit("/sigmoid")
    expect(slot(page, "p")).to_have_text("0.622459")
    page.get_by_role("slider", name="Logit z").evaluate(
        """async (slider) => {
          for (let x = -10; x <= 2; x += 0.25) {
            slider.value = x;
            slider.dispatchEvent(new Event("input"));
            await new Promise((resolve) => setTimeout(resolve, 1));
          }
        }"""
    )
    expect(slot(page, "p")).to_have_text("0.880797")


def test_only_differences_of_logits_matter(visit):
    page = visit("/sigmoid")
    choose(page, "five-two")
    expect(page.locator(".story:visible")).to_contain_text("20.09 to 1")
    enter(page, "Shift all", "-2")
    expect(page.locator(".story:visible")).to_contain_text("σ(3) = 0.952574")
    expect(page.locator("#logit-table")).to_contain_text("20.0855")
    choose(page, "against-zero")
    expect(page.locator("#logit-table")).to_contain_text("0.377541")
    for _ in range(6):
        button(page, "Add an outcome").click()
    expect(button(page, "Add an outcome")).to_be_disabled()
    expect(field(page, "Logit A")).to_have_value("0.5")


def test_only_an_infinite_logit_shows_probability_1(visit):
    page = visit("/sigmoid")
    for logit, probability in [("15", "0.99999969"), ("40", "≈1"), ("inf", "1"), ("-800", "≈0")]:
        enter(page, "Logit z", logit)
        expect(field(page, "Probability")).to_have_value(probability)


def test_an_entered_probability_stands_while_its_logit_is_awaited(visit):
    page = visit("/sigmoid", fresh=True)
    settle(page)
    held = []
    page.route("**/api/v1/logit", lambda route: held.append(route), times=1)
    enter(page, "Probability", "0.3")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.locator("main")).to_have_attribute("data-outdated", "waiting")
    expect(field(page, "Probability")).to_have_value("0.5")
    held[0].continue_()
    expect(slot(page, "p")).to_have_text("0.500000")
    expect(page.locator("main[data-outdated]")).to_have_count(0)
