"""How many frames show a new training step, against the idle page's frame rate."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.report import Figure
from tools.browser import running_browser
from tools.public_data import PULSAR_FILE
from tools.server import running_server

SECONDS = 5
COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
  const field = document.querySelector('[type="text"][data-key="step"]');
  const end = performance.now() + 1000 * seconds;
  let [all, fresh, last] = [0, 0, field.value];
  requestAnimationFrame(function count(now) {
    all += 1;
    fresh += field.value !== last;
    last = field.value;
    if (now < end) requestAnimationFrame(count);
    else resolve([all / seconds, fresh / seconds]);
  });
})"""


def race_frames(page: Page, name: str, target: float) -> Figure:
    page.wait_for_selector("#plane[data-drawn]")
    page.wait_for_selector("html[data-settled]", state="attached")
    page.wait_for_timeout(500)
    idle, _ = page.evaluate(COUNT_FRAMES, 2)
    page.get_by_role("button", name="Play").click()
    _, fresh = page.evaluate(COUNT_FRAMES, SECONDS)
    return Figure(
        f"Frames with a new step in {name}",
        f"{fresh:.1f} a second; idle page {idle:.1f}",
        fresh / idle,
        ("≥", target),
    )


# Counts the frames on which a chart's canvas is drawn again, with or without a drag on it.
COUNT_PAINTS = """async ([chart, seconds, drags]) => {
  const box = document.querySelector(`[data-control=${chart}]`);
  const context = box.querySelector(":scope > canvas").getContext("2d");
  let [isFresh, fresh] = [false, 0];
  context.clearRect = (...area) => {
    isFresh = true;
    CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
  };
  const send = (type, [clientX, clientY]) => box.dispatchEvent(
    new PointerEvent(type, { clientX, clientY, isPrimary: true, bubbles: true }));
  if (drags) send("pointerdown", drags);
  const end = performance.now() + 1000 * seconds;
  for (let frame = 0; await new Promise(requestAnimationFrame) < end; frame++) {
    fresh += isFresh;
    isFresh = false;
    if (drags) send("pointermove", [drags[0] - 10 - (frame % 40), drags[1] + (frame % 20)]);
  }
  if (drags) send("pointerup", drags);
  return fresh / seconds;
}"""
LAST_POINT = """(plot) => {
  const [{ left, top }, { xaxis, yaxis }] = [plot.getBoundingClientRect(), plot._fullLayout];
  return [left + xaxis._offset + xaxis.c2p(2.5), top + yaxis._offset + yaxis.c2p(1)];
}"""
IDLE_FRAMES = """async () => {
  let frames = 0;
  const end = performance.now() + 2000;
  while (await new Promise(requestAnimationFrame) < end) frames += 1;
  return frames / 2;
}"""


def surface_frames(page: Page) -> Iterator[Figure]:
    page.wait_for_selector("[data-control=mse-curve][data-drawn]")
    page.wait_for_selector("html[data-settled]", state="attached")
    idle = page.evaluate(IDLE_FRAMES)
    point = page.locator("[data-control=mse-curve] .plot").evaluate(LAST_POINT)
    page.get_by_role("button", name="Play").click()
    played = page.evaluate(COUNT_PAINTS, ["mse-flat", 3, None])
    page.get_by_role("button", name="Pause").click()
    dragged = page.evaluate(COUNT_PAINTS, ["mse-curve", 3, point])
    for name, fresh in (("the surfaces are played", played), ("an example is dragged", dragged)):
        measured = f"{fresh:.1f} a second; idle page {idle:.1f}"
        yield Figure(f"Frames with a new state while {name}", measured, fresh / idle, ("≥", 0.9))


def measure() -> Iterator[Figure]:
    races = [
        ("the default race", "?controls=all", 0.75),
        ("a three-class race", "#v=2&classes=3", 0.75),
    ]
    if PULSAR_FILE.exists():
        races.append(("a race on the pulsar data", "#v=1&data=pulsar", 0.5))
    with running_server() as server, running_browser() as browser:
        for name, fragment, target in races:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{server.url}/{fragment}")
            yield race_frames(page, name, target)
            page.close()
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/loss#v=3&view=surfaces")
        yield from surface_frames(page)
