"""Whether 500 updates of the rotated 3-D views leave anything behind."""

from collections.abc import Iterator

import numpy as np

from benchmarks.report import Figure
from tools import scenes
from tools.browser import running_browser
from tools.server import running_server


def measure() -> Iterator[Figure]:
    with running_server() as server, running_browser() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(scenes.COUNT_CONTEXTS)
        page.goto(server.url + scenes.ADDRESS)
        scenes.turn(page)
        # The first updates also fill the script engine's caches.
        before, after = scenes.read_after(page, 50), scenes.read_after(page, 500)
    np.testing.assert_allclose(after.eyes, before.eyes, atol=1e-6)
    yield Figure(
        "WebGL contexts after 500 3-D updates",
        f"{after.contexts}; before {before.contexts}",
        after.contexts / before.contexts,
        ("≤", 1),
    )
    yield Figure(
        "Script memory after them",
        f"{after.heap_bytes / 1e6:.1f} MB; before {before.heap_bytes / 1e6:.1f} MB",
        after.heap_bytes / before.heap_bytes,
        ("≤", 1.1),
    )
