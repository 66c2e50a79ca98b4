"""The site with no server: its start against bare Pyodide, its size, and its race."""

import shutil
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.frames import DIGIT_RACE, TYPED_RACE, motion_frames, race_frames
from benchmarks.report import Figure
from logitlab_app.settings import Settings
from logitlab_app.site.build import build_site
from logitlab_app.site.runtime import fetched_runtime
from tools.browser import FLAGS, find_browser, running_browser
from tools.file_host import Host, Line, hosting
from tools.public_data import PULSAR_FILE

ROUNDS = 3
MAX_MEGABYTES = 15
# As on GitHub Pages.
CACHE_SECONDS = 600
MEGABITS, ROUND_TRIP_SECONDS = 20, 0.02
FIRST_VIEW_MEGABYTES = 1.5
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("ready");
"""
BARE_READY = """() => new Promise((resolve, reject) => {
  const worker = new Worker("bare.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now());
  worker.onerror = reject;
})"""
SITE_READY = """async () => {
  const main = document.querySelector('script[src$="main.js"]').src;
  const { post } = await import(new URL("../../shared/net/api.js", main));
  await post("sigmoid", { logits: [0.125] });
  return performance.now();
}"""
RACE_PLAYING = """async () => {
  const until = async (isSo) => { while (!isSo()) await new Promise(requestAnimationFrame); };
  await until(() => document.querySelector('[data-control="plane"][data-drawn]'));
  document.getElementById("play").click();
  await until(() => document.querySelector('[type="range"][data-key="step"]').value > 0);
  return performance.now();
}"""
LESSON_SHOWN = """async () => {
  while (!document.querySelector(".chart[data-drawn]")) await new Promise(requestAnimationFrame);
  return performance.now();
}"""


def _write_bare(folder: Path) -> None:
    runtime = fetched_runtime()
    shutil.copytree(runtime / "pyodide", folder)
    shutil.copyfile(next(runtime.glob("wheels/numpy-*")), folder / "numpy.whl")
    (folder / "bare.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text("<!doctype html>")


def _first_visit(browser: Browser, host: Host, page: str, ready: str) -> tuple[float, float]:
    """The seconds until it is ready, and the megabytes that had been sent by then."""
    host.sent.clear()
    with browser.new_context(locale="en", viewport={"width": 1366, "height": 768}) as context:
        tab = context.new_page()
        tab.goto(host.url + page, wait_until="domcontentloaded")
        return float(tab.evaluate(ready)) / 1000, sum(host.sent.values()) / 1e6


def _starts(browser: Browser, site: Host, peer: Host) -> Iterator[Figure]:
    visits = [
        (peer, "", BARE_READY),
        (site, "", SITE_READY),
        (site, "", RACE_PLAYING),
        (site, "lesson-explained.html", LESSON_SHOWN),
    ]
    rounds = [[_first_visit(browser, *visit) for visit in visits] for _ in range(ROUNDS)]
    (bare, _), (answer, _), *views = map(min, zip(*rounds, strict=True))

    def against_bare(work: str, seconds: float, target: float) -> Figure:
        measured = f"{seconds:.1f} s; bare Pyodide with NumPy {bare:.1f} s"
        return Figure(
            f"A site's first visit, until {work}", measured, seconds / bare, ("≤", target)
        )

    for work, (seconds, megabytes) in zip(("the race plays", "a lesson shows"), views, strict=True):
        yield against_bare(work, seconds, 0.25)
        measured = f"{megabytes:.2f} MB; allowed {FIRST_VIEW_MEGABYTES} MB"
        yield Figure("What it has fetched", measured, megabytes / FIRST_VIEW_MEGABYTES, ("≤", 1))
    yield against_bare("a new request is answered", answer, 1.45)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, running_browser() as browser:
        ours, bare = Path(scratch, "site"), Path(scratch, "bare")
        with redirect_stdout(None):
            build_site(ours, Settings(pulsar_file=PULSAR_FILE if PULSAR_FILE.exists() else None))
        _write_bare(bare)
        line = Line(MEGABITS, ROUND_TRIP_SECONDS)
        with hosting(ours, CACHE_SECONDS, line) as site, hosting(bare, CACHE_SECONDS, line) as peer:
            yield from _starts(browser, site, peer)

        # A context without a profile on disk caches no large file, so this one has a profile.
        with (
            hosting(ours, CACHE_SECONDS) as site,
            browser.browser_type.launch_persistent_context(
                Path(scratch, "profile"),
                executable_path=find_browser(),
                args=FLAGS,
                locale="en",
                viewport={"width": 1366, "height": 768},
            ) as context,
        ):
            page = context.new_page()
            page.goto(f"{site.url}?controls=all")
            page.evaluate(SITE_READY)
            page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            megabytes = sum(site.sent.values()) / 1e6
            yield Figure(
                "A site's first visit, with all that it keeps for use offline",
                f"{megabytes:.1f} MB compressed; allowed {MAX_MEGABYTES} MB",
                megabytes / MAX_MEGABYTES,
                ("≤", 1),
            )
            yield race_frames(page, "a site's race", 0.75)
            page.goto(site.url + TYPED_RACE)
            page.evaluate(SITE_READY)
            yield race_frames(page, "a site's race with a typed loss", 0.9)
            page.goto(site.url + DIGIT_RACE.address.replace("#", ".html#"))
            yield motion_frames(page, DIGIT_RACE, " on a site")
