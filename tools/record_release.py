"""Record what the release answered and stored, for tests/release. The data are invented.

    python -m tools.record_release [CHECKOUT]

Without a checkout of the release, one is made from git.
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import httpx2
from playwright.sync_api import Page

from tools.browser import running_browser
from tools.release import cases
from tools.release.observing import RECORDED, answer_to, numbers_shown, open_framed, state_of
from tools.server import running_server

COMMIT = "16fdade"
# With -P, only PYTHONPATH says where `app` is.
RELEASE_COMMAND = (sys.executable, "-P", "-B", "-m", "app.command", "--no-browser")
# Pages give no sign that their last number has arrived.
SETTLE_MILLISECONDS = 1200


def check_out(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def save(name: str, entries: dict[str, Any]) -> None:
    """One entry a line, so that a diff names what changed."""
    lines = [
        f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in entries.items()
    ]
    (RECORDED / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def store_uploads(client: httpx2.Client) -> dict[str, dict[str, str]]:
    uploads = {}
    for name, content in cases.files().items():
        reply = client.post("/api/v1/datasets", files={"file": (name, content)})
        stored = reply.raise_for_status().json()
        uploads[name] = {"id": stored["id"], "delete_token": stored["delete_token"]}
    return uploads


def train_models(client: httpx2.Client, ids: dict[str, str]) -> dict[str, Any]:
    datasets: dict[str, Any] = {name: {"id": upload_id} for name, upload_id in ids.items()}
    datasets["circle"] = cases.CIRCLE
    models = {}
    for name, dataset in datasets.items():
        reply = client.post("/api/v1/train", json={"dataset": dataset, **cases.NEWTON})
        models[name] = reply.raise_for_status().json()["model"]
    return models


def record_link(page: Page, url: str, link: str) -> dict[str, Any]:
    frame = open_framed(page, url, link)
    page.wait_for_timeout(SETTLE_MILLISECONDS)
    if "damaged" in frame.locator("#notices").inner_text():
        raise ValueError(f"The release refuses the link {link}")
    return {"state": state_of(page), "numbers": numbers_shown(frame)}


def record_examples(page: Page, url: str) -> dict[str, Any]:
    """The state behind every `?example=` link, by page."""
    examples: dict[str, Any] = {}
    for path in cases.PAGES:
        options = open_framed(page, url, path).locator("#presets option").all()
        for name in [option.get_attribute("value") for option in options]:
            if name and name != "file":
                open_framed(page, url, f"{path}?example={name}")
                examples.setdefault(path, {})[name] = state_of(page)
    return examples


def record_storage(page: Page, url: str) -> dict[str, Any]:
    """What the browser keeps after one whole lesson, one step of the next, and an upload."""
    page.goto(f"{url}/lessons#v=1&lesson=decision")
    has_left_the_first = False
    while not has_left_the_first:
        page.locator("#choices button:visible, #guess:visible").first.wait_for()
        has_left_the_first = page.locator("#lesson-title").inner_text().startswith("2.")
        if page.locator("#guess").is_visible():
            page.locator("#guess").fill("0.12")
            page.keyboard.press("Enter")
        else:
            page.locator("#choices button").first.click()
        page.locator("#show-me").click()
        page.locator("#next:focus").click()
    page.goto(f"{url}/data")
    content = cases.files()["pupils.csv"]
    page.set_input_files("#file", {"name": "mine.csv", "mimeType": "text/csv", "buffer": content})
    page.locator("#table-name", has_text="mine.csv").wait_for()
    page.goto(f"{url}/lessons")
    return {
        "local_storage": page.evaluate("({ ...localStorage })"),
        "progress": {
            lesson: page.locator(f'[data-lesson="{lesson}"] .progress').inner_text()
            for lesson in ("decision", "odds")
        },
    }


def record(checkout: Path, data_dir: Path) -> None:
    environment = {
        "PYTHONPATH": str(checkout),
        "LOGITLAB_DATA_DIR": str(data_dir),
        "LOGITLAB_PULSAR_FILE": "",
    }
    with (
        running_server(RELEASE_COMMAND, None, **environment) as server,
        httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        running_browser() as browser,
    ):
        uploads = store_uploads(client)
        ids = {name: upload["id"] for name, upload in uploads.items()}
        models = train_models(client, ids)
        shutil.rmtree(RECORDED, ignore_errors=True)
        shutil.copytree(
            data_dir / "uploads", RECORDED / "uploads", ignore=shutil.ignore_patterns(".lock")
        )
        save("uploads.json", uploads)
        save("models.json", models)

        requests = cases.examples_in(client.get("/openapi.json").json())
        requests |= cases.documented() | cases.on_stored(ids, models)
        replies = {
            name: {"request": request, "answer": answer_to(client, request)}
            for name, request in requests.items()
        }
        save("requests.json", replies)

        page = browser.new_page(locale="en")
        links = cases.links(ids["pupils.csv"], models["pupils.csv"])
        save(
            "links.json",
            {
                name: {"link": link, **record_link(page, server.url, link)}
                for name, link in links.items()
            },
        )
        save("examples.json", record_examples(page, server.url))
        save("browser.json", record_storage(page, server.url))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Path(sys.argv[1]) if sys.argv[1:] else check_out(Path(scratch, "release"))
        record(checkout.resolve(), Path(scratch, "data"))


if __name__ == "__main__":
    main()
