"""How many frames show a new training step or a dragged picture, against the idle page's frame rate."""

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


DRAG_AREAS = """(seconds) => new Promise((resolve) => {
  const box = document.querySelector('.chart[data-control="area"]');
  const { xaxis, yaxis } = box.querySelector(".plot")._fullLayout;
  const { left, top } = box.getBoundingClientRect();
  const point = (type, x) => box.dispatchEvent(new PointerEvent(type, {
    bubbles: true,
    isPrimary: true,
    buttons: 1,
    clientX: left + xaxis._offset + xaxis.c2p(x),
    clientY: top + yaxis._offset + yaxis.c2p(0),
  }));
  const term = document.querySelector(".term");
  const end = performance.now() + 1000 * seconds;
  let [all, fresh, last] = [0, 0, term.textContent];
  point("pointerdown", 0.5);
  requestAnimationFrame(function count(now) {
    all += 1;
    fresh += term.textContent !== last;
    last = term.textContent;
    point("pointermove", 0.2 + Math.abs((all % 80) - 40) / 100);
    if (now < end) requestAnimationFrame(count);
    else resolve(fresh / seconds);
  });
})"""


def area_frames(page: Page, name: str) -> Figure:
    """While the edge between the first two bars is dragged."""
    page.wait_for_selector('[data-control="area"][data-drawn]')
    page.wait_for_selector("html[data-settled]", state="attached")
    idle, _ = page.evaluate(COUNT_FRAMES.replace('[data-key="step"]', ""), 2)
    fresh = page.evaluate(DRAG_AREAS, SECONDS)
    return Figure(
        f"Frames with new areas on {name}",
        f"{fresh:.1f} a second; idle page {idle:.1f}",
        fresh / idle,
        ("≥", 0.9),
    )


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
        for name in ("Entropy", "Divergence"):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{server.url}/{name.lower()}")
            yield area_frames(page, name)
            page.close()
