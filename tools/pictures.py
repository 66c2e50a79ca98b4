"""Retake the README's pictures and the lessons': python -m tools.pictures [readme] [lessons]"""

import io
import sys
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page

from logitlab_app.lessons.course import all_lessons
from tools.browser import running_browser
from tools.server import running_server

ROOT = Path(__file__).parents[1]
STILLS = {
    "s-curve": "loss?example=one-mistake",
    "surfaces": "loss#v=3&view=surfaces",
    "areas": "divergence",
}
# The early steps, where most happens, get the most frames.
STEPS = [round(600 * (frame / 40) ** 2) for frame in range(41)]
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 130, 1800
# The shape that link previews take.
PREVIEW_SIZE = 840, 440
# The figure that stands for a lesson, and its chart, counted from 0. Otherwise they are the first.
COVERS = {
    "explained": (6, 0),
    "decision": (2, 0),
    "odds": (3, 0),
    "entropy": (1, 0),
    "cross-entropy": (1, 0),
    "likelihood": (1, 0),
    "one-step": (1, 0),
    "stall": (2, 2),
    "perceptron": (2, 0),
    "safe": (1, 0),
    "softmax": (2, 2),
    "temperature": (1, 1),
    "digits": (5, 0),
    "letters": (3, 0),
}


def _shot(part: Page | Locator) -> Image.Image:
    return Image.open(io.BytesIO(part.screenshot())).convert("RGB")


def _save(picture: Image.Image, path: Path) -> None:
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


def _settle(page: Page) -> None:
    page.wait_for_timeout(600)
    page.wait_for_selector("html[data-settled]", state="attached")


def take_readme(page: Page, url: str) -> None:
    for name, address in STILLS.items():
        page.goto(f"{url}/{address}")
        page.wait_for_selector(".chart[data-drawn]:visible")
        _settle(page)
        _save(_shot(page.locator(".panel:visible:has(.chart)").first), ROOT / f"docs/{name}.png")
    # Going to the end first fixes the axes for the whole run.
    page.goto(f"{url}/#v=2&step={STEPS[-1]}")
    page.wait_for_selector("#plane[data-drawn]")
    frames = []
    for step in dict.fromkeys(STEPS):
        page.get_by_role("slider", name="Timeline").fill(str(step))
        page.evaluate("document.activeElement.blur()")
        _settle(page)
        frames.append(_shot(page))
    # With one palette and no dithering, what stands still costs nothing in later frames.
    palette = frames[len(frames) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [PAUSE_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(rest) - 1), PAUSE_MILLISECONDS]
    target = ROOT / "docs/race.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


def take_lessons(page: Page, url: str) -> None:
    page.set_viewport_size({"width": 660, "height": 900})
    for lesson in all_lessons():
        page.goto(f"{url}/{lesson.path}")
        _settle(page)
        place, chart = COVERS.get(lesson.id, (0, 0))
        figure = page.locator(".stage .figure").nth(place)
        figure.scroll_into_view_if_needed()
        figure.locator(".chart[data-drawn]:visible").nth(chart).wait_for()
        _settle(page)
        # One picture serves both languages, so it has few words.
        page.add_style_tag(content=".g-xtitle, .g-ytitle, .legend { display: none }")
        picture = _shot(figure.locator(".chart:visible").nth(chart))
        padded = ImageOps.pad(picture, PREVIEW_SIZE, Image.Resampling.LANCZOS, color="white")
        _save(padded, ROOT / f"static/pictures/{lesson.id}.png")


if __name__ == "__main__":
    takers = {"readme": take_readme, "lessons": take_lessons}
    with running_server(LOGITLAB_PULSAR_FILE="") as server, running_browser() as browser:
        for name in sys.argv[1:] or takers:
            scale = 2 if name == "lessons" else 1
            with browser.new_page(
                viewport={"width": 1366, "height": 768}, locale="en", device_scale_factor=scale
            ) as page:
                takers[name](page, server.url)
