import math

from playwright.sync_api import expect

from tests.browser.driving import choose, drag, field, slot


def test_the_first_bad_operation_is_marked(visit):
    page = visit("/stability")
    plain, simplified, safe = (page.locator(".form").nth(at) for at in range(3))
    expect(plain.locator(".broken th")).to_have_text("1 + exp(−x)")
    expect(plain).to_contain_text("Infinite")
    page.get_by_label("float64").check()
    expect(plain).not_to_contain_text("Infinite")
    drag(page, "digits", (0, 3), (math.asinh(-5000), 3))
    expect(simplified.locator(".broken th")).to_have_text("exp(−x)")
    expect(safe).to_contain_text("Right")
    choose(page, "thousand")
    page.get_by_label("The safe form").check()
    expect(slot(page, "loss.simplified")).to_have_text("∞")
    expect(slot(page, "loss.stable")).to_have_text("1000")


def test_a_pasted_tensor_is_diagnosed_in_its_own_type(visit):
    page = visit("/stability#v=1&view=diagnose", expects_refusals=True)
    field(page, "Labels").fill("0 0")
    field(page, "Logits").fill("tensor([1., 9.], dtype=torch.float16)")
    expect(page.get_by_label("float16", exact=True)).to_be_checked()
    expect(page.locator("#recipe-torch_bce")).to_contain_text("index 1")
    expect(page.locator("#recipe-torch_bce")).to_contain_text("BCEWithLogitsLoss")
    page.get_by_label("bfloat16").check()
    expect(page.locator("#recipe-sklearn_log_loss")).to_contain_text("has no bfloat16")
    field(page, "Logits").fill("tensor([1., ..., 9.])")
    expect(page.locator("#paste-problem")).to_contain_text("cut short")
    expect(page.locator("#findings")).to_be_hidden()
