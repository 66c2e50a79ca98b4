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
