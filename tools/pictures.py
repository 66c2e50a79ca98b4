"""Retake the README's picture: python -m tools.pictures"""

from pathlib import Path

from tools.browser import running_browser
from tools.server import running_server

if __name__ == "__main__":
    with running_server() as server, running_browser() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/#v=1&step=300")
        page.wait_for_selector("#surface[data-drawn]")
        page.wait_for_timeout(500)
        page.screenshot(path=Path(__file__).parents[1] / "docs" / "train.png")
