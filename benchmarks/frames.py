"""How many frames show a new state of a picture, against the idle page's frame rate."""

from collections.abc import Iterator
from dataclasses import dataclass

from playwright.sync_api import Browser, Page

from benchmarks.report import Figure
from tools.browser import running_browser
from tools.public_data import PULSAR_FILE
from tools.server import running_server

SECONDS = 5
TYPED_RACE = "#v=3&losses=cross_entropy,formula&formula=sigmoid(-m)^2*log(1%2Be^-m)"
COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
  const field = document.querySelector('[type="text"][data-key="step"]') ?? {};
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
COUNT_PAINTS = """async ([watched, held, grip, seconds]) => {
  const chart = (name) => document.querySelector(`.chart[data-control="${name}"]`);
  const context = chart(watched).querySelector(":scope > canvas").getContext("2d");
  let [isFresh, fresh] = [false, 0];
  context.clearRect = (...area) => {
    isFresh = true;
    CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
  };
  function point(type, shift) {
    if (!grip) return;
    const { xaxis, yaxis } = chart(held).querySelector(".plot")._fullLayout;
    const { left, top } = chart(held).getBoundingClientRect();
    const clientX = left + xaxis._offset + xaxis.c2p(grip[0]) - shift;
    const clientY = top + yaxis._offset + yaxis.c2p(grip[1]);
    const pointer = { clientX, clientY, isPrimary: true, buttons: 1, bubbles: true };
    chart(held).dispatchEvent(new PointerEvent(type, pointer));
  }
  point("pointerdown", 0);
  const end = performance.now() + 1000 * seconds;
  for (let frame = 0; (await new Promise(requestAnimationFrame)) < end; frame++) {
    fresh += isFresh;
    isFresh = false;
    point("pointermove", 10 + 9 * Math.abs((frame % 24) - 12));
  }
  return fresh / seconds;
}"""


@dataclass(frozen=True)
class Motion:
    name: str
    address: str
    watched: str
    """The chart that follows the engine's replies, and so is the last to change."""
    held: str = ""
    grip: tuple[float, float] | None = None
    """Where that chart is dragged. With none, Play is pressed."""


MOTIONS = [
    Motion("the S-curve, played", "loss?example=study", "loss-stacks"),
    Motion("the S-curve, dragged", "loss?example=study", "loss-stacks", "s-curve", (3.5, 0.5)),
    Motion("the surfaces, played", "loss#v=3&view=surfaces", "mse-flat"),
    Motion("the surfaces, dragged", "loss#v=3&view=surfaces", "mse-flat", "mse-curve", (2.5, 1)),
    Motion("entropy's areas, dragged", "entropy", "area", "area", (0.5, 0)),
    Motion("cross-entropy's areas, dragged", "divergence", "area", "area", (0.5, 0)),
]


def _idle_frames(page: Page, chart: str) -> float:
    page.wait_for_selector(f'[data-control="{chart}"][data-drawn]')
    page.wait_for_selector("html[data-settled]", state="attached")
    page.wait_for_timeout(500)
    return float(page.evaluate(COUNT_FRAMES, 2)[0])


def _figure(name: str, fresh: float, idle: float, target: float) -> Figure:
    return Figure(name, f"{fresh:.1f} a second; idle page {idle:.1f}", fresh / idle, ("≥", target))


def race_frames(page: Page, name: str, target: float, chart: str = "plane") -> Figure:
    idle = _idle_frames(page, chart)
    page.get_by_role("button", name="Play").click()
    _, fresh = page.evaluate(COUNT_FRAMES, SECONDS)
    return _figure(f"Frames with a new step in {name}", fresh, idle, target)


def _motion_frames(page: Page, motion: Motion) -> Figure:
    idle = _idle_frames(page, motion.watched)
    if not motion.grip:
        page.get_by_role("button", name="Play").click()
        page.wait_for_timeout(300)
    fresh = page.evaluate(COUNT_PAINTS, [motion.watched, motion.held, motion.grip, SECONDS])
    return _figure(f"Frames with a new picture of {motion.name}", fresh, idle, 0.9)


def _opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    return page


def measure() -> Iterator[Figure]:
    races = [
        ("the default race", "?controls=all", 0.75),
        ("a three-class race", "#v=2&classes=3", 0.75),
        ("a race with one input", "?example=study", 0.9),
        ("a race with a typed loss", TYPED_RACE, 0.9),
    ]
    if PULSAR_FILE.exists():
        races.append(("a race on the pulsar data", "#v=1&data=pulsar", 0.5))
    with running_server() as server, running_browser() as browser:
        for name, address, target in races:
            with _opened(browser, f"{server.url}/{address}") as page:
                yield race_frames(page, name, target)
        with _opened(browser, f"{server.url}/text#v=3&view=layer") as page:
            yield race_frames(page, "the layer on letters", 0.75, "letter-loss")
        for motion in MOTIONS:
            with _opened(browser, f"{server.url}/{motion.address}") as page:
                yield _motion_frames(page, motion)
