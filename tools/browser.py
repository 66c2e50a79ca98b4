"""The Chromium or Chrome that is installed on this computer."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# This allows WebGL without a graphics card.
FLAGS = ["--enable-unsafe-swiftshader"]
MISSING = "no Chromium or Chrome on PATH; set LOGITLAB_BROWSER to one"


def find_browser() -> str | None:
    chosen = os.environ.get("LOGITLAB_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)


@contextmanager
def running_browser() -> Iterator[Browser]:
    if (path := find_browser()) is None:
        raise RuntimeError(MISSING)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)
