"""From a slider's move to the frame with its new numbers, against a bare request and two frames."""

from collections.abc import Iterator

import numpy as np

from benchmarks.report import Figure
from tools.browser import running_browser
from tools.server import running_server

# The page, the slider, and a number that follows it.
SLIDERS = (
    ("sigmoid", "logit", "p"),
    ("sigmoid#v=1&view=neuron", "weight", "neuronOutput"),
    ("loss", "logit", "mse.value"),
    ("loss", "label", "mse.value"),
)
MOVE = """async ([key, name]) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve()));
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const slider = document.querySelector(`[type="range"][data-key="${key}"]`);
  const slot = document.querySelector(`[data-slot="${name}"]`);
  const [trips, frames, moves] = [[], [], []];
  for (let i = 0; i < 60; i++) trips.push(await timed(async () => (await fetch("healthz")).text()));
  for (let i = 0; i < 30; i++) frames.push(await timed(frame));
  for (let i = 0; i < 200; i++) {
    const before = slot.textContent;
    moves.push(await timed(async () => {
      slider.value = +slider.min + (slider.max - slider.min) * (0.3 + (i % 20) / 50);
      slider.dispatchEvent(new Event("input"));
      do await frame(); while (slot.textContent === before);
    }));
  }
  return [trips, frames, moves];
}"""


def measure() -> Iterator[Figure]:
    with running_server() as server, running_browser() as browser:
        for address, key, name in SLIDERS:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{server.url}/{address}")
            page.wait_for_selector(".chart[data-drawn]")
            page.wait_for_timeout(500)
            trips, frames, moves = page.evaluate(MOVE, [key, name])
            page.close()
            allowed = float(np.median(trips) + 2 * np.median(frames))
            slow = float(np.percentile(moves, 95))
            yield Figure(
                f"Slider to numbers, 95th percentile: {key} on /{address.partition('#')[0]}",
                f"{slow:.1f} ms; a round trip and two frames {allowed:.1f} ms",
                slow / allowed,
                ("≤", 1),
            )
