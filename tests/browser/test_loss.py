import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import choose, drag, enter, pixels, settle, slot
from tools import scenes

WORKED = {
    "weight": ["0.999753", "−0.000740", "−2.99963"],
    "soft": ["0.000370", "1.49963"],
    "two-errors": ["0.5100", "0.9900", "0.2549", "0.0196"],
    "tails": ["Row 5 has the largest", "4.248×10⁻¹⁸", "−1.000", "0.5000"],
    "stuck": ["side of 0.5 at step 17,", "side of 0.5 at step 117,", "0.0120", "0.0775"],
}


@pytest.mark.slow
@pytest.mark.parametrize("preset", WORKED)
def test_presets_show_the_worked_examples(visit, preset):
    page = visit("/loss")
    choose(page, preset)
    for number in WORKED[preset]:
        expect(page.locator("main")).to_contain_text(number, use_inner_text=True)


def test_editing_a_row_changes_the_mean(visit):
    page = visit("/loss#v=1&view=many&rows=[[0,1],[9,1]]")
    enter(page, "Logit z 2", "0")
    expect(slot(page, "cross_entropy.mean")).to_have_text("0.6931")
    enter(page, "Logit z 2", "-inf")
    expect(slot(page, "cross_entropy.mean")).to_have_text("∞")


def test_dragging_the_start_redraws_both_paths_and_hover_is_linked(visit):
    page = visit("/loss#v=1&view=surfaces")
    expect(slot(page, "mse.steps")).to_contain_text("step 118")
    drag(page, "mse-flat", (-4, 1.5), (1.5, 0))
    for loss in ("cross_entropy", "mse"):
        expect(slot(page, f"{loss}.steps")).to_contain_text("best fit at step 0")
    page.mouse.move(*pixels(page, "cross_entropy-flat", -7, 0), steps=5)
    expect(slot(page, "mse.hover")).to_contain_text("0.88")


def test_playing_asks_nothing_and_a_dragged_label_reshapes_the_surfaces(visit):
    page = visit("/loss#v=3&view=surfaces")
    expect(slot(page, "mse.steps")).to_contain_text("step 118")
    settle(page)
    picture = page.locator("[data-control=mse-flat] > canvas")
    drawn = "canvas => canvas.toDataURL()"
    at_end, asked = picture.evaluate(drawn), []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    paused = picture.evaluate(drawn)
    assert paused != at_end
    assert not asked
    drag(page, "mse-curve", (2.5, 1), (2.5, 0), steps=2)
    settle(page)
    assert float(page.get_by_label("Label y 6").input_value()) < 0.05
    page.wait_for_function(
        "([canvas, before]) => canvas.toDataURL() !== before",
        arg=[picture.element_handle(), paused],
    )


def test_a_cut_shows_convexity_and_the_steps_map_chooses_the_start(visit):
    page = visit("/loss#v=3&view=surfaces")
    page.get_by_text("Is it one bowl?").click()
    drag(page, "mse-cut", (-6, 3), (-6, 2), steps=2)
    expect(slot(page, "mse.convex")).to_contain_text("not convex")
    drag(page, "mse-cut", (-6, 2), (1, 0), steps=2)
    expect(slot(page, "mse.convex")).to_contain_text("stays under")
    page.get_by_text("How many steps").click()
    page.mouse.click(*pixels(page, "mse-steps", 7, 0))
    expect(slot(page, "mse.steps")).to_contain_text("but not the best fit")


@pytest.mark.slow
def test_turned_views_share_a_camera_and_keep_it_and_their_contexts(visit, server):
    page = visit("/healthz", fresh=True)
    page.add_init_script(scenes.COUNT_CONTEXTS)
    page.goto(server.url + scenes.ADDRESS)
    scenes.turn(page)
    before, after = scenes.read_after(page, 1), scenes.read_after(page, 6)
    assert not np.allclose(before.eyes[0], [1.5, -1.6, 1], atol=0.05)
    np.testing.assert_allclose(after.eyes, [before.eyes[0]] * 2, atol=1e-3)
    assert after.contexts == before.contexts > 0
    page.get_by_role("button", name="Reset view").first.click()
    settle(page)
    np.testing.assert_allclose(scenes.read_after(page, 1).eyes, [[1.5, -1.6, 1]] * 2, atol=1e-3)


def test_one_example_with_three_logits(visit):
    page = visit("/loss?example=three")
    loss = slot(page, "softmax.cross_entropy")
    expect(loss).to_have_text("0.417030")
    enter(page, "Label smoothing ε", "0.1")
    expect(loss).to_have_text("0.513697")
    enter(page, "Temperature T", "2")
    expect(page.locator("#class-table")).to_contain_text("0.5017")
    choose(page, "three")
    settle(page)
    drag(page, "class-logits", (0, 2), (0, -6))
    expect(slot(page, "softmaxStory")).to_contain_text("MSE stalls")
    page.get_by_label("True class").select_option("C")
    page.get_by_role("button", name="Remove A").click()
    expect(page.get_by_label("True class")).to_have_value("1")
    enter(page, "Logit B", "-inf")
    expect(loss).to_have_text("∞")
    enter(page, "Logit A", "-inf")
    expect(slot(page, "softmaxStory")).to_contain_text("every class masked")


@pytest.mark.parametrize("count", [3, 30])
def test_any_label_on_the_divergence_page_leads_here_with_its_loss(visit, count):
    outcomes = [[f"o{i}", str(int(i == 2)), str(i)] for i in range(count)]
    page = visit(f"/divergence#v=2&outcomes={json.dumps(outcomes)}")
    page.locator("#to-loss").click()
    expected = f"{np.log(sum(range(count)) / 2):#.6g}"
    expect(slot(page, "softmax.cross_entropy")).to_have_text(expected)
