"""More than two classes, on Train."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import softmax

from tests.browser.driving import button, choose, enter, field, linked, pixels, settle, unfold

BOUNDARIES = """async (weights) => {
  const main = document.querySelector('[src*="train/main"]').src;
  const { boundaries } = await import(new URL("../../figures/parts/race/shading.js", main));
  const fields = weights.map(([a, b, c]) => (x, y) => a * x + b * y + c);
  return boundaries({ xRange: [-6, 6], yRange: [-6, 6] }, fields);
}"""


def test_the_race_is_told_and_shows_the_softmax_of_the_weights_on_screen(visit, call):
    page = visit()
    choose(page, "three")
    expect(page.locator("h1")).to_contain_text("softmax")
    expect(page.locator("#story")).to_contain_text("confidently wrong")
    enter(page, "Timeline", "60")
    expect(page.locator("#story")).to_contain_text("The softmax is flat")
    enter(page, "Timeline", "600")
    expect(page.locator("#story")).to_contain_text("MSE got there in the end")

    layer = [[0.2, 0.1, 0.0], [-0.3, 0.2, 0.5], [0.0, -0.1, 1.0]]
    for index, neuron in enumerate(layer):
        page.select_option("#neuron-select", str(index))
        for name, value in zip(["w1", "w2", "bias"], neuron, strict=True):
            enter(page.locator("#weights"), name, str(value))
    settle(page)
    point = call("points", dataset={"id": "blobs", "classes": 3})["x"][0]
    share = softmax(np.array(layer) @ [*point, 1])[2]
    expect(page.locator("#formula span").last).to_have_text(f"{share:.4f}")

    weights = np.random.default_rng(0).normal(size=(6, 3))
    xs, ys = np.array(page.evaluate(BOUNDARIES, weights.tolist()), dtype=float)
    logits = np.sort(weights @ np.array([xs, ys, np.ones_like(xs)])[:, ~np.isnan(xs)], axis=0)
    assert logits.shape[1] > 50
    assert logits[-1] == pytest.approx(logits[-2], abs=1e-9)

    choose(page, "race")
    expect(page.locator("#neuron-select")).to_be_hidden()
    expect(page.locator("#surface")).to_be_visible()
    expect(field(page, "bias")).to_have_value("0.500")


@pytest.mark.slow
def test_a_drawn_class_goes_to_the_data_page_and_back(visit):
    page = unfold(visit())
    choose(page, "draw")
    page.select_option("#classes-select", "4")
    page.get_by_role("radio", name="Add: Class 2").check()
    settle(page)
    page.mouse.click(*pixels(page, "plane", 3, -3))
    assert [point[0] for point in linked(page, "points")] == [0, 1, 2]
    enter(page, "Timeline", "100")
    expect(page.locator('#scores-mse [data-slot="accuracy"]')).to_contain_text("100.0%")
    button(page, "Judge this model").click()
    expect(page.locator("main")).to_contain_text("right class for 3 of 3 rows")
    page.go_back()
    page.select_option("#classes-select", "2")
    assert [point[0] for point in linked(page, "points")] == [0, 1, 1]
    expect(page.get_by_role("radio", name="Add yes")).to_be_checked()


def test_many_classes_with_odd_names_keep_the_curves_and_scores(visit):
    names = ["1", "<b>", "a", "b", "c", "d", "e", "f"]
    rows = "".join(f"{row % 8 + row / 100},{row % 3},{names[row % 8]}\n" for row in range(64))
    page = visit("/data")
    file = {"name": "kinds.csv", "mimeType": "text/csv", "buffer": f"a,b,label\n{rows}".encode()}
    page.set_input_files("#file", file)
    expect(page.locator("main")).to_contain_text("kinds.csv")
    settle(page)
    page.locator("#to-train").click()
    expect(page.locator("#neuron-select option")).to_have_count(8)
    expect(page.locator("#neuron-select")).to_contain_text("<b>")
    expect(page.locator("#plane")).to_be_hidden()
    expect(page.locator("#loss-curves[data-drawn]")).to_be_visible()
    expect(page.locator('#scores-cross_entropy [data-slot="loss"]')).to_contain_text(
        f"{np.log(8):.3f}"
    )


def test_a_slip_in_a_label_is_named_before_training_and_long_names_fit_the_matrix(visit):
    names = [f"{letter} is a class with a long name" for letter in "abcde"]
    rows = "".join(f"{row % 7},{row % 3},{names[row % 5]}\n" for row in range(50))
    # Cross-validation refuses a class of one row.
    page = visit("/data", expects_refusals=True)
    text = f"a,b,label\n{rows}1,1,slip\n"
    page.set_input_files(
        "#file", {"name": "k.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    expect(page.locator("main")).to_contain_text("in row 52")
    button(page, "Fit and judge").click()
    expect(page.locator("#matrix tbody tr")).to_have_count(6)
    assert page.locator("#matrix").evaluate("m => m.offsetWidth <= m.parentNode.clientWidth")
    page.get_by_role("radio", name="1. Data").check()
    page.locator("#to-train").click()
    expect(page.locator("#warnings")).to_contain_text("in row 52")


def test_a_legend_that_loses_a_line_stays_above_the_plane(visit):
    page = unfold(visit("/#v=2&data=iris3&across=2&up=3"))
    expect(page.locator("#plane .legend .traces")).to_have_count(4)
    button(page, "Show the code").click()
    expect(page.locator("pre:visible")).to_contain_text("softmax")
    settle(page)
    legend, area = (
        page.locator(f"#plane .{part}").bounding_box() for part in ("legend", "nsewdrag")
    )
    assert legend["y"] + legend["height"] <= area["y"] + 1
