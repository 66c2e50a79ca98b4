"""What every chart does: touch, zoom and saving."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, choose, drag, field, pixels

PHONE = {"viewport": {"width": 390, "height": 640}, "has_touch": True, "is_mobile": True}


def swipe(page, start, across, down):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        point = {"x": start[0] + across * step / 8, "y": start[1] + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    # A finger that rests before it lifts starts no glide.
    page.wait_for_timeout(150)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def scroll_over(page, chart, x, y):
    start = pixels(page, chart, x, y)
    before = page.evaluate("scrollY")
    swipe(page, start, 6, -70)
    page.wait_for_function("(before) => scrollY > before", arg=before)


def test_a_finger_scrolls_then_wakes_then_moves(visit):
    page = visit("/sigmoid", **PHONE)
    logit, png = field(page, "Logit z"), page.locator("[data-control=curve] .save").first
    scroll_over(page, "curve", -5, 0.3)
    expect(png).to_have_css("opacity", "0")
    page.touchscreen.tap(*pixels(page, "curve", -5, 0.3))
    expect(png).to_have_css("opacity", "1")
    scroll_over(page, "curve", -5, 0.3)
    expect(logit).to_have_value("0.5")
    start, end = (pixels(page, "curve", x, 0.3) for x in (-5, 4))
    swipe(page, start, end[0] - start[0], 0)
    assert float(logit.input_value()) == pytest.approx(4, abs=0.1)


def test_a_finger_moves_a_dot_up_only_on_a_woken_chart(visit):
    page = visit("/sigmoid#v=2&view=relative", **PHONE)
    scroll_over(page, "logit-bars", 0, 2)
    page.touchscreen.tap(*pixels(page, "logit-bars", 0, -6))
    expect(field(page, "Logit A")).to_have_value("2")
    start, end = (pixels(page, "logit-bars", 0, y) for y in (2, 6))
    swipe(page, start, 0, end[1] - start[1])
    expect(field(page, "Logit A")).to_have_value("6")


def test_only_the_second_tap_is_a_click(visit):
    page = visit("/loss#v=2&view=surfaces", **PHONE)
    page.touchscreen.tap(*pixels(page, "cross_entropy-flat", 5, -5))
    expect(field(page, "Start weight")).to_have_value("−4")
    page.touchscreen.tap(*pixels(page, "cross_entropy-flat", 3, 3))
    assert float(field(page, "Start weight").input_value()) == pytest.approx(3, abs=0.1)


def test_a_zoom_lasts_through_a_drag_and_ends_with_new_data(visit):
    page = visit("/sigmoid#v=2&view=neuron")
    plot = "document.querySelector('[data-control=neuron] .plot')"
    drag(page, "neuron", (-2, 0.95), (4, 0.2))
    drag(page, "neuron", (1, 0.5), (0, 0.5))
    page.wait_for_timeout(500)
    expect(button(page, "Zoom out")).to_be_visible()
    choose(page, "threshold")
    expect(button(page, "Zoom out")).to_be_hidden()
    page.wait_for_function(f"() => {plot}.layout.xaxis.range[0] === -6")


def test_a_saved_chart_has_its_own_title_axes_and_legend(visit):
    page = visit("/loss")
    page.locator("[data-control=gradients][data-drawn]").hover()
    with page.expect_download() as waiting:
        page.locator("[data-control=gradients] .save", has_text="SVG").click()
    words = set(ElementTree.parse(waiting.value.path()).getroot().itertext())
    assert {"Each loss's gradient", "Logit z", "Gradient", "Cross-entropy", "MSE"} <= words


def test_the_axes_follow_their_labels_pixel_by_pixel(visit):
    page = visit("/sigmoid")
    lefts = page.evaluate("""async () => {
      const main = document.querySelector("script[src$='main.js']").src;
      const { Chart } = await import(new URL("../../shared/chart/chart.js", main));
      const box = `<figure id="probe" style="width: 400px; height: 300px"></figure>`;
      document.body.insertAdjacentHTML("beforeend", box);
      const yaxis = { range: [0, 1], tickvals: [0.5], ticktext: ["a rather long label"] };
      const figure = () => ({ traces: [], layout: { xaxis: { range: [0, 1] }, yaxis } });
      const chart = new Chart(document.getElementById("probe"), { figure });
      chart.element.scrollIntoView();
      while (!chart.frame) await chart.refresh().then(() => new Promise(requestAnimationFrame));
      const lefts = [];
      for (const gap of [6, 7, 8, 7, 6]) {
        yaxis.ticklabelstandoff = gap;
        await chart.refresh();
        lefts.push(chart.frame.box[0]);
      }
      return lefts;
    }""")
    assert [left - lefts[0] for left in lefts] == [0, 1, 2, 1, 0]
