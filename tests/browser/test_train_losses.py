"""The hinge and a typed loss on Train."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, copied_link, field, settle, unfold

TYPED = "/#v=3&losses=cross_entropy,formula&focus=formula"
RACE = {"dataset": {"id": "blobs"}, "learning_rate": 0.1, "batch_size": None, "standardize": False}


def racers(page):
    return page.locator("#scores tbody th:visible")


def test_a_typed_loss_joins_the_race_and_the_link(visit, call):
    page = visit("/#v=3&start=zero&step=30")
    expect(field(page, "Your loss")).to_be_hidden()
    unfold(page).get_by_role("combobox", name="Loss", exact=True).select_option(
        "cross_entropy,formula"
    )
    expect(racers(page)).to_have_text(["Cross-entropy", "Your loss"])
    # The second must not reuse the steps of the first.
    for formula in ("e^-m", "max(0, 1 - m)^2"):
        field(page, "Your loss").fill(formula)
        weight = f"{call('train', **RACE, loss={'formula': formula}, epochs=30)['weights'][0]:.3f}"
        expect(field(page, "w1")).to_have_value(weight)
    expect(field(visit(copied_link(page)), "w1")).to_have_value(weight)
    button(page, "Show the code").click()
    expect(page.locator("#code-text")).to_contain_text("np.maximum")


def test_a_released_race_of_all_has_its_three_losses(visit):
    page = visit("/#v=2&losses=all")
    expect(racers(page)).to_have_text(["Cross-entropy", "MSE", "Perceptron"])


@pytest.mark.parametrize(
    ("state", "reason"), [("classes=3", "two classes"), ("optimizer=newton", "another optimiser")]
)
def test_a_typed_loss_that_cannot_run_sits_out(visit, state, reason):
    page = visit(f"{TYPED}&formula=e^-m&{state}")
    expect(page.locator(".left-out")).to_contain_text(reason)
    expect(racers(page)).to_have_text(["Cross-entropy"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("formula", "scale"),
    [("step(-m)", "log"), ("-m", "linear"), ("log(m)", "log"), ("e^-m", "log"), ("e^(m^2)", "log")],
)
def test_an_unruly_loss_leaves_cross_entropy_on_the_chart(visit, formula, scale):
    page = visit(f"{TYPED}&step=50&formula={quote(formula)}")
    page.wait_for_selector("#loss-curves[data-drawn]")
    settle(page)
    axis = page.locator("#loss-curves .plot").evaluate(
        "({_fullLayout: {yaxis}}) => [yaxis.type, ...yaxis.range.map(yaxis.l2c)]"
    )
    loss = float(page.locator('#scores-cross_entropy [data-slot="loss"]').inner_text().split()[0])
    assert axis[0] == scale
    assert axis[1] < loss < axis[2]
    assert "NaN" not in page.locator(".outcome").inner_text()


@pytest.mark.parametrize(
    ("state", "lines"),
    [
        (
            "losses=formula&formula=max(0,1-m)^2",
            ["(2 × 1 − 1) × (−1.5) = −1.5", "max(0, 1 − (−1.5))"],
        ),
        ("losses=hinge", ["(1 − 1) × [−1.5 > −1] − 1 × [−1.5 < 1] = −1"]),
        ("losses=hinge&l1=7", ["0.1 × 7 = 0.7", "max(0, 0.55 − 0.7) = 0", "(−0.9) + 0.7) = −0.2"]),
        ("optimizer=momentum&momentum=0.5", ["0.5 × 0 + "]),
    ],
)
def test_the_step_is_worked_in_numbers(visit, state, lines):
    page = visit(f"/?example=one-step#v=3&{state}")
    for line in lines:
        expect(page.locator(".step-cards")).to_contain_text(line)


def test_a_first_visit_shows_none_of_their_controls(visit):
    page = visit()
    page.wait_for_selector("#plane[data-drawn]")
    for name in ("losses", "typedLoss", "momentum", "l1"):
        control = page.locator(f'[data-control="{name}"]')
        expect(control).to_have_count(1)
        expect(control).to_be_hidden()
