"""How many frames show a new training step, against the idle page's frame rate."""

from collections.abc import Iterator

from playwright.sync_api import Browser, Page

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


COUNT_CURVES = """([seconds, isDragged]) => new Promise((resolve) => {
  const box = document.querySelector('[data-control="s-curve"]');
  const [canvas, stacks] = [box, box.nextSibling].map((chart) => chart.querySelector("canvas"));
  // The stacks are painted only from the engine's replies, so they are the slower of the two.
  const context = stacks.getContext("2d");
  let [all, fresh, isFresh] = [0, 0, false];
  context.clearRect = (...area) => {
    isFresh = true;
    CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
  };
  const { xaxis, yaxis } = box.querySelector(".plot")._fullLayout;
  const { left, top } = canvas.getBoundingClientRect();
  const point = (type, hours) => isDragged && box.dispatchEvent(new PointerEvent(type, {
    bubbles: true, isPrimary: true, pointerType: "mouse",
    clientX: left + xaxis._offset + xaxis.c2p(hours), clientY: top + yaxis._offset + yaxis.c2p(0.5),
  }));
  point("pointerdown", 3.5);
  const end = performance.now() + 1000 * seconds;
  requestAnimationFrame(function count(now) {
    [all, fresh, isFresh] = [all + 1, fresh + isFresh, false];
    point(now < end ? "pointermove" : "pointerup", 4 + (all % 100) / 20);
    if (now < end) requestAnimationFrame(count);
    else resolve([all / seconds, fresh / seconds]);
  });
})"""


def s_curve_frames(browser: Browser, url: str) -> Iterator[Figure]:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{url}/loss#v=3&view=curve")
    page.wait_for_selector('[data-control="loss-stacks"][data-drawn]')
    page.wait_for_timeout(1000)
    idle, _ = page.evaluate(COUNT_CURVES, [2, False])
    for name in ("dragged", "played"):
        if name == "played":
            page.locator('[data-control="descend"]').click()
            page.wait_for_event("requestfinished", lambda request: "descent" in request.url)
        _, fresh = page.evaluate(COUNT_CURVES, [SECONDS, name == "dragged"])
        yield Figure(
            f"Frames with a new S-curve while it is {name}",
            f"{fresh:.1f} a second; idle page {idle:.1f}",
            fresh / idle,
            ("≥", 0.9),
        )
    page.goto(f"{url}/?example=study")
    yield race_frames(page, "a race with one input", 0.9)
    page.close()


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
        yield from s_curve_frames(browser, server.url)
