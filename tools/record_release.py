"""Record what the release answered and stored, for tests/release. The data are invented.

    python -m tools.record_release CHECKOUT

CHECKOUT holds the release, after `uv sync`. Write the lecturer's lessons first, in FOLDER/lessons.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx2
from playwright.sync_api import Browser, Page

from tools.browser import running_browser
from tools.file_host import hosting
from tools.release import cases, library_calls
from tools.release.observing import (
    RECORDED,
    answer_to,
    control_of,
    hand_in,
    open_framed,
    state_of,
    take_lesson,
)
from tools.server import running_server

FOLDER = RECORDED / "0.2.0"
PATIENCE = 120_000
LOCAL_STORAGE = "({ ...localStorage })"
KEPT_FILE = """async (id) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = resolve; })
    .then(() => request.result);
  const database = await done(indexedDB.open("logitlab-files"));
  return (await done(database.transaction("uploads").objectStore("uploads").get(id))).toBase64();
}"""


def earlier(name: str) -> Any:
    return json.loads((RECORDED / name).read_bytes())


def save(name: str, entries: dict[str, Any]) -> None:
    """One entry a line, so that a diff names what changed."""
    lines = [
        f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in entries.items()
    ]
    (FOLDER / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def store_uploads(client: httpx2.Client) -> dict[str, dict[str, str]]:
    uploads = {}
    for name, content in cases.files().items():
        reply = client.post("/api/v1/datasets", files={"file": (name, content)})
        stored = reply.raise_for_status().json()
        uploads[name] = {"id": stored["id"], "delete_token": stored["delete_token"]}
    return uploads


def train_models(client: httpx2.Client, ids: dict[str, str]) -> dict[str, Any]:
    models = {}
    for name, dataset in cases.datasets(ids).items():
        reply = client.post("/api/v1/train", json={"dataset": dataset, **cases.NEWTON})
        models[name] = reply.raise_for_status().json()["model"]
    return models


def record_requests(client: httpx2.Client, stored: cases.Requests) -> dict[str, Any]:
    held = [one["request"] for one in earlier("requests.json").values()]
    requests = cases.examples_in(client.get("/openapi.json").json()) | cases.documented() | stored
    return {
        name: {"request": request, "answer": answer_to(client, request)}
        for name, request in requests.items()
        if request not in held
    }


def record_link(page: Page, url: str, link: str) -> dict[str, Any]:
    frame = open_framed(page, url, link)
    frame.locator("html[data-settled]").wait_for()
    if refusal := frame.locator("#notices").inner_text():
        raise ValueError(f"The release refuses the link {link}: {refusal}")
    state = state_of(page)
    # The state alone would not tell if the page came to choose other values for these.
    for key in {"rate", "batch", "epochs", "start"} & set(state):
        if state[key] in (None, "") and control_of(page, key).count():
            state[key] = control_of(page, key).input_value() or state[key]
    return {"link": link, "state": state}


def new_examples(page: Page, url: str) -> dict[str, str]:
    links = {}
    for path, held in earlier("examples.json").items():
        for option in open_framed(page, url, path).locator("#presets option").all():
            if (name := option.get_attribute("value")) and name not in {"file", *held}:
                links[f"{path}?example={name}"] = f"{path}?example={name}"
    return links


def record_progress(browser: Browser, url: str) -> dict[str, Any]:
    """What each student's browser keeps, and the results file that it then saves."""
    students = {}
    for name, language in {"Own lessons": "en", "김하나": "ko", "From 0.1.0": "en"}.items():
        with browser.new_context(locale=language) as context:
            context.set_default_timeout(PATIENCE)
            page = context.new_page()
            if name == "Own lessons":
                take_lesson(page, url, "week-1", 6)
                take_lesson(page, url, "2주차", 1)
            elif name == "김하나":
                take_lesson(page, url, "week-1", 2, begun=1)
                take_lesson(page, url, "decision", 2, begun=1)
                take_lesson(page, url, "softmax", 2)
            else:
                # That progress has only places. The results file tells which questions they were.
                page.goto(f"{url}/healthz")
                kept = earlier("browser.json")["local_storage"]
                page.evaluate("(items) => { Object.assign(localStorage, items) }", kept)
            storage = page.evaluate(LOCAL_STORAGE)
            students[name] = {"local_storage": storage, "results": hand_in(page, url, name)}
    return students


def record_server(browser: Browser, command: list[str], data_dir: Path) -> None:
    environment = {
        "LOGITLAB_DATA_DIR": str(data_dir),
        "LOGITLAB_LESSONS_DIR": str(FOLDER / "lessons"),
        "LOGITLAB_PULSAR_FILE": "",
    }
    with (
        running_server([*command, "--no-browser"], None, **environment) as server,
        httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        uploads = store_uploads(client)
        save("uploads.json", uploads)
        shutil.rmtree(FOLDER / "uploads", ignore_errors=True)
        shutil.copytree(
            data_dir / "uploads", FOLDER / "uploads", ignore=shutil.ignore_patterns(".lock")
        )
        ids = {name: upload["id"] for name, upload in uploads.items()}
        models = train_models(client, ids)
        students = record_progress(browser, server.url)
        save("students.json", students)
        results = [{"name": name, "text": one["results"]} for name, one in students.items()]
        save("requests.json", record_requests(client, cases.on_stored(ids, models, results)))
        page = browser.new_page(locale="en")
        links = cases.links(ids["pupils.csv"], models) | new_examples(page, server.url)
        save("links.json", {key: record_link(page, server.url, to) for key, to in links.items()})


def record_site(browser: Browser, command: list[str], folder: Path) -> None:
    """A file that was opened on a site, as the visitor's browser keeps it."""
    environment = os.environ | {"LOGITLAB_DATA_DIR": str(folder), "LOGITLAB_PULSAR_FILE": ""}
    subprocess.run([*command, "site", folder / "public"], env=environment, check=True)
    with hosting(folder / "public") as site:
        page = browser.new_page(locale="en", service_workers="block")
        page.set_default_timeout(PATIENCE)
        page.goto(f"{site.url}data.html")
        content = cases.files()["pupils.csv"]
        page.set_input_files("#file", {"name": "mine.csv", "mimeType": "", "buffer": content})
        page.locator("#table-name", has_text="mine.csv").wait_for()
        storage = page.evaluate(LOCAL_STORAGE)
        (upload,) = json.loads(storage["logitlab.uploads"])
        files = {upload["id"]: page.evaluate(KEPT_FILE, upload["id"])}
        save("site.json", {"local_storage": storage, "files": files})


def main() -> None:
    python = [str(Path(sys.argv[1], ".venv", "bin", "python").absolute()), "-P"]
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    save("library.json", json.loads(subprocess.check_output([*python, library_calls.__file__])))
    command = [*python, "-m", "logitlab_app.command"]
    with tempfile.TemporaryDirectory() as scratch, running_browser() as browser:
        record_server(browser, command, Path(scratch, "server"))
        record_site(browser, command, Path(scratch, "site"))


if __name__ == "__main__":
    main()
