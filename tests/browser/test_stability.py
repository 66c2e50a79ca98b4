import math

from playwright.sync_api import expect

from tests.browser.driving import choose, drag, slot


def test_the_first_bad_operation_is_marked(visit):
    page = visit("/stability")
    plain, simplified, safe = (page.locator(".form").nth(at) for at in range(3))
    expect(plain.locator(".broken th")).to_have_text("1 + exp(−z)")
    expect(plain).to_contain_text("Infinite")
    page.get_by_label("float64").check()
    expect(plain).not_to_contain_text("Infinite")
    drag(page, "digits", (0, 3), (math.asinh(-5000), 3))
    expect(simplified.locator(".broken th")).to_have_text("exp(−z)")
    expect(safe).to_contain_text("Right")
    choose(page, "thousand")
    page.get_by_label("The safe form").check()
    expect(slot(page, "loss.simplified")).to_have_text("∞")
    expect(slot(page, "loss.stable")).to_have_text("1000")
