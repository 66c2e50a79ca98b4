"""The first screen, the glossary, and names that mean one thing."""

import pytest
from playwright.sync_api import expect

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import button, choose, copied_link, field, settle, unfold

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# The masthead counts too. A chart's save buttons show only when it is pointed at.
USABLE_CONTROLS = """() => [...document.querySelectorAll(
  "a[href], button, input, select, textarea, summary, [tabindex='0']"
)].filter((one) => one.checkVisibility({ opacityProperty: !one.matches(".covering") })
  && !one.disabled).length"""
MIDDLE_OF_TERM = """(word) => {
  const box = [...CSS.highlights.get("term")]
    .find((range) => String(range) === word && range.getClientRects().length)?.getClientRects()[0];
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def place_of(page, word):
    settle(page)
    return page.wait_for_function(MIDDLE_OF_TERM, arg=word).json_value()


def test_the_first_screen_has_few_controls_and_leads_to_the_opening_article(visit):
    page = visit()
    page.wait_for_selector("#plane[data-drawn]")
    # Beside the masthead's link to each page.
    assert page.evaluate(USABLE_CONTROLS) - len(PAGES) <= 16
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    page.get_by_role("link", name="Cross-entropy, explained").click()
    expect(page.locator("article h1")).to_have_text("Cross-entropy, explained")


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_who_races_and_who_won_is_in_view(visit, call, screen):
    page = visit(**screen)
    expect(page.locator("#headline")).to_have_text("Which learns faster?")
    expect(page.locator("#lane-mse")).to_contain_text("backwards", use_inner_text=True)
    page.get_by_role("slider", name="Timeline").press("End")
    expect(page.locator("#headline")).to_contain_text("Cross-entropy wins")
    start = {"weights": [-2.5, -1.5], "bias": 0.5}
    race = {"learning_rate": 0.1, "batch_size": None, "epochs": 600, "standardize": False}
    reply = call("train", dataset={"id": "blobs"}, loss="mse", start=start, **race)
    expect(page.locator("#lane-mse b")).to_have_text(f"{reply['train']['accuracy']:.0%}")
    for part in ("h1", "#what-to-watch", "#play", "#headline", "#lane-mse"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_controls_unfold_for_another_experiment_and_a_link_keeps_the_choice(visit):
    page = visit()
    rate = field(page, "Learning rate")
    expect(rate).to_be_hidden()
    choose(page, "runaway")
    expect(rate).to_be_visible()
    button(page, "All controls").click()
    other = visit(copied_link(page))
    expect(other.locator("#story")).to_contain_text("rate of 30")
    expect(field(other, "Learning rate")).to_be_hidden()
    for address in ("/?embed=1", "/?hide=more", "/#v=1&step=3"):
        other.goto("about:blank")
        other.goto(page.url.split("/?")[0] + address)
        expect(field(other, "Learning rate")).to_be_visible()


def test_the_surface_follows_the_neuron_and_sgd_needs_batches(visit):
    page = unfold(visit())
    scale = page.locator("#surface .plot")
    expect(scale).to_contain_text("Cross-entropy")
    page.get_by_role("radio", name="MSE").check()
    expect(scale).to_contain_text("MSE")
    page.select_option("#surface-select", "cross_entropy")
    expect(scale).to_contain_text("Cross-entropy")
    optimiser = page.locator('[data-key="optimizer"] :checked')
    expect(optimiser).to_have_text("Gradient descent")
    page.get_by_role("radio", name="Iris", exact=True).check()
    expect(optimiser).to_have_text("SGD")
    page.mouse.click(*place_of(page, "Optimiser"))
    expect(page.locator("#term-card")).to_contain_text("Stochastic gradient descent")


@pytest.mark.slow
def test_a_term_explains_itself_to_a_pointer_and_a_finger(visit):
    page = visit()
    card = page.locator("#term-card")
    page.mouse.move(*place_of(page, "gradient"))
    expect(card).to_contain_text("How fast the loss changes")
    card.get_by_role("link").click()
    page.wait_for_url("**/lesson-gradient")

    phone = visit(locale="ko", **PHONE)
    phone.touchscreen.tap(*place_of(phone, "MSE"))
    expect(phone.locator("#term-card")).to_contain_text("평균 제곱 오차")
    expect(phone.locator("#term-card")).to_be_in_viewport(ratio=1)
    phone.locator("h1").tap()
    expect(phone.locator("#term-card")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("address", [*(f"/{page.path}" for page in PAGES), "/loss?embed=1"])
def test_the_keyboard_walks_through_the_terms(visit, address):
    page = visit(address)
    settle(page)
    opener, name = button(page, "Explain the terms"), page.locator("#term-card dfn").first
    opener.press("Enter")
    first = name.text_content()
    page.keyboard.press("ArrowRight")
    expect(name).not_to_have_text(first)
    page.keyboard.press("ArrowLeft")
    expect(name).to_have_text(first)
    page.keyboard.press("Escape")
    expect(name).to_be_hidden()
    expect(opener).to_be_focused()
