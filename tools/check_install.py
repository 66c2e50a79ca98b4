"""Check that an installed copy serves and trains: python -m tools.check_install PROGRAM"""

import re
import sys

import httpx2

from logitlab_app.pages.rendering import PAGES
from tools.server import running_server


def check(url: str) -> None:
    with httpx2.Client(base_url=url, timeout=60) as client:
        for page in PAGES:
            markup = client.get(f"/{page.path}?lang=ko").raise_for_status().text
            for address in re.findall(r'"(static/[^"]+)"', markup):
                client.get(address).raise_for_status()
        for address in ("/docs", "/static/any/vendor/plotly.js", "/static/any/vendor/math.ttf"):
            client.get(address).raise_for_status()
        reply = client.post("/api/v1/train", json={"dataset": {"id": "iris"}}).raise_for_status()
        if reply.json()["train"]["accuracy"] < 0.9:
            sys.exit("The installed copy does not learn the iris data.")
    print("The installed copy serves its pages and trains.")


if __name__ == "__main__":
    with running_server([sys.argv[1], "--no-browser"]) as server:
        check(server.url)
