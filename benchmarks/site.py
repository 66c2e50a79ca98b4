"""The site with no server: its start against bare Pyodide, its first visit, and its race."""

import shutil
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.frames import race_frames
from benchmarks.report import Figure
from logitlab_app.settings import Settings
from logitlab_app.site.build import build_site
from logitlab_app.site.runtime import fetched_runtime
from tools.browser import FLAGS, find_browser, running_browser
from tools.file_host import hosting
from tools.public_data import PULSAR_FILE

ROUNDS = 3
MAX_MEGABYTES = 15
# As on GitHub Pages.
CACHE_SECONDS = 600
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
  await post("sigmoid", { logits: [0] });
  return performance.now();
}"""


def _write_bare(folder: Path) -> None:
    runtime = fetched_runtime()
    shutil.copytree(runtime / "pyodide", folder)
    shutil.copyfile(next(runtime.glob("wheels/numpy-*")), folder / "numpy.whl")
    (folder / "bare.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text("<!doctype html>")


def _seconds_until(browser: Browser, url: str, ready: str) -> float:
    """From the start of a first visit."""
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        page.goto(url, wait_until="domcontentloaded")
        return float(page.evaluate(ready)) / 1000


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, running_browser() as browser:
        ours, bare = Path(scratch, "site"), Path(scratch, "bare")
        with redirect_stdout(None):
            build_site(ours, Settings(pulsar_file=PULSAR_FILE if PULSAR_FILE.exists() else None))
        _write_bare(bare)
        with hosting(ours, CACHE_SECONDS) as site, hosting(bare, CACHE_SECONDS) as peer:
            starts = ((site.url, SITE_READY), (peer.url, BARE_READY))
            times = [[_seconds_until(browser, *start) for start in starts] for _ in range(ROUNDS)]
            seconds, bare_seconds = map(min, zip(*times, strict=True))
            yield Figure(
                "A site's first answer, on a first visit to Train",
                f"{seconds:.1f} s; bare Pyodide with NumPy {bare_seconds:.1f} s",
                seconds / bare_seconds,
                ("≤", 1.5),
            )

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
