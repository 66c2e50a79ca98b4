"""Watching the Loss page's 3-D views while they are updated again and again."""

from dataclasses import dataclass

from playwright.sync_api import Page

ADDRESS = "/loss#v=1&view=surfaces&look=solid"
COUNT_CONTEXTS = """
window.contexts = new Set();
const original = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  const context = original.call(this, kind, ...rest);
  if (kind.includes("webgl")) contexts.add(context);
  return context;
};"""
_UPDATE = """async (count) => {
  const plots = [...document.querySelectorAll('[data-control$="-solid"][data-drawn] .plot')];
  const slider = document.querySelector('[type="range"][data-key="startBias"]');
  for (let i = 0; i < count; i++) {
    const drawn = plots.map((plot) => new Promise((resolve) => plot.once("plotly_react", resolve)));
    slider.value = slider.valueAsNumber > 3 ? -3 : slider.valueAsNumber + 0.3;
    slider.dispatchEvent(new Event("input"));
    await Promise.all(drawn);
  }
}"""
_EYES = """() => [...document.querySelectorAll('[data-control$="-solid"][data-drawn] .plot')].map(
  (plot) => Object.values(plot._fullLayout.scene._scene.getCamera().eye))"""


@dataclass(frozen=True)
class Reading:
    eyes: list[list[float]]
    contexts: int
    heap_bytes: int


def turn(page: Page) -> None:
    page.wait_for_selector("[data-control=mse-solid][data-drawn]")
    page.hover("[data-control=cross_entropy-solid]")
    page.mouse.down()
    page.mouse.move(640, 380, steps=3)
    page.mouse.up()
    page.wait_for_url("**camera=*")


def read_after(page: Page, updates: int) -> Reading:
    page.evaluate(_UPDATE, updates)
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")
    used = heap["usedSize"] + heap["backingStorageSize"]
    return Reading(page.evaluate(_EYES), page.evaluate("contexts.size"), used)
