"""The S-curve on Loss and on Train."""

import re

import pytest
from playwright.sync_api import expect

from logitlab_app.storage.builtin import STUDY_PASSES
from tests.browser.driving import settle

PIXELS = """(box, [x, y]) => {
  const { xaxis, yaxis } = box.querySelector(".plot")._fullLayout;
  const { left, top } = box.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.c2p(x), top + yaxis._offset + yaxis.c2p(y)];
}"""


def drag(chart, start, end):
    chart.page.mouse.move(*chart.evaluate(PIXELS, start))
    chart.page.mouse.down()
    chart.page.mouse.move(*chart.evaluate(PIXELS, end), steps=3)
    chart.page.mouse.up()
    settle(chart.page)


def test_the_curve_and_the_points_move_and_descent_takes_over(visit):
    page = visit("/loss#v=3&view=curve", fresh=True, reduced_motion="reduce")
    chart = page.locator('[data-control="s-curve"][data-drawn]')
    weight, bias = (page.locator(f'.number[data-key="curve{key}"]') for key in ("Weight", "Bias"))
    students = chart.get_by_role("button", name=re.compile(" h, "))
    expect(students).to_have_count(10)
    assert ["passed" in one.get_attribute("aria-label") for one in students.all()] == [
        bool(label) for label in STUDY_PASSES
    ]

    drag(chart, [3.5, 0.5], [6, 0.5])
    assert float(bias.input_value().replace("−", "-")) == pytest.approx(-9, abs=0.05)
    drag(chart, [7, 0.8176], [7, 0.2689])
    assert float(weight.input_value().replace("−", "-")) == pytest.approx(-1, abs=0.05)
    drag(chart, [10, 1], [11, 0])
    expect(students.last).to_have_attribute("aria-label", "11 h, failed")
    for key in ("ArrowUp", "ArrowLeft", "ArrowLeft"):
        students.last.press(key)
    expect(students.last).to_have_attribute("aria-label", "10 h, passed")

    page.locator('[data-control="descend"]').click()
    # scikit-learn's best fit has the weight 0.6767.
    expect(weight).to_have_value(re.compile(r"^0\.67"))


def test_a_block_finds_its_point_and_labels_are_drawn_again(visit, call):
    page = visit('/loss#v=3&view=curve&layers=["curve","truth"]', fresh=True)
    chart = page.locator('[data-control="s-curve"][data-drawn]')
    stacks = page.locator('[data-control="loss-stacks"][data-drawn]')
    page.mouse.move(*stacks.evaluate(PIXELS, [6, 0.7]))
    # The student who failed after 7 hours: σ(1.5 · 7 − 5.25).
    expect(chart.locator("figcaption")).to_contain_text("99.5%")

    page.locator('[data-control="draw-labels"]').click()
    drawn = call("loss/curve/labels", inputs=list(range(1, 11)), weight=0.7, bias=-3.85, seed=1)
    assert drawn["labels"] != list(STUDY_PASSES)
    students = chart.get_by_role("button", name=re.compile(" h, "))
    for student, label in zip(students.all(), drawn["labels"], strict=True):
        expect(student).to_have_attribute("aria-label", re.compile("passed" if label else "failed"))


def test_train_shows_when_the_stuck_neurons_output_crosses_one_half(visit):
    stuck = 'points=[[0,0,1]]&ownStart={"weights":[2],"bias":2}&rate=0.15&epochs=300&step=300'
    page = visit(f"/#v=3&{stuck}", fresh=True)
    expect(page.locator("#output-over-time figcaption")).to_contain_text(
        re.compile(r"Cross-entropy\D+0.5\D+17\. MSE\D+0.5\D+117\.")
    )
