"""Retake the README's animation: python -m tools.pictures"""

import io
from pathlib import Path

from PIL import Image

from tools.browser import running_browser
from tools.server import running_server

TARGET = Path(__file__).parents[1] / "docs" / "race.gif"
# The early steps, where most happens, get the most frames.
STEPS = [round(600 * (frame / 40) ** 2) for frame in range(41)]
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 130, 1800


def take_frames() -> list[Image.Image]:
    with running_server() as server, running_browser() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en")
        # Going to the end first fixes the axes for the whole run.
        page.goto(f"{server.url}/#v=2&step={STEPS[-1]}")
        page.wait_for_selector("#plane[data-drawn]")
        frames = []
        for step in dict.fromkeys(STEPS):
            page.get_by_role("slider", name="Timeline").fill(str(step))
            page.evaluate("document.activeElement.blur()")
            page.wait_for_timeout(600)
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        return frames


if __name__ == "__main__":
    taken = take_frames()
    # With one palette and no dithering, what stands still costs nothing in later frames.
    palette = taken[len(taken) // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in taken)
    durations = [PAUSE_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(rest) - 1), PAUSE_MILLISECONDS]
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0)
