"""Reading replies and pages, in the same way for the release and for today's code."""

import json
import re
from pathlib import Path
from typing import Any

import httpx2
from playwright.sync_api import FrameLocator, Locator, Page

RECORDED = Path(__file__).parents[2] / "tests" / "release" / "recorded"
MAX_LIST_LENGTH = 12

# A page in a frame tells its state to the page around it, as it does for a lesson.
_FRAME = """(link) => new Promise((resolve) => {
  const frame = Object.assign(document.createElement("iframe"), { src: link });
  Object.assign(frame, { width: 1340, height: 740 });
  frame.onload = () => {
    frame.contentWindow.addEventListener("state", ({ detail }) => { window.told = detail; });
    frame.contentWindow.dispatchEvent(new CustomEvent("point-at", { detail: "" }));
    resolve();
  };
  document.body.replaceChildren(frame);
})"""
_STATE = """() => JSON.stringify(window.told,
  (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value))"""


def thinned(value: Any) -> Any:
    """Long lists become their length and a few items, so that the recordings stay small."""
    if isinstance(value, dict):
        return {key: thinned(part) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) <= MAX_LIST_LENGTH:
        return [thinned(item) for item in value]
    places = [(len(value) - 1) * seventh // 7 for seventh in range(8)]
    return {"length": len(value), "items": [thinned(value[at]) for at in places]}


def _cell(text: str) -> float | str:
    return float(text) if re.fullmatch(r"-?\d+\.\d+(e-?\d+)?", text) else text


def _content(reply: httpx2.Response) -> Any:
    kind = reply.headers["content-type"].partition(";")[0]
    if kind == "application/json":
        return reply.json()
    if kind == "text/event-stream":
        return json.loads(reply.text.partition("event: result")[2].partition("data:")[2])
    return [[_cell(cell) for cell in line.split(",")] for line in reply.text.splitlines()]


def answer_to(client: httpx2.Client, request: dict[str, Any]) -> dict[str, Any]:
    files = {name: (name, text.encode()) for name, text in request.get("files", {}).items()}
    method = request.get("method", "POST")
    reply = client.request(method, request["path"], json=request.get("json"), files=files)
    return {"status": reply.status_code, "reply": thinned(_content(reply))}


def open_framed(page: Page, url: str, link: str) -> FrameLocator:
    page.goto(f"{url}/healthz")
    page.evaluate(_FRAME, link)
    return page.frame_locator("iframe")


def state_of(page: Page) -> Any:
    """The state of the page that `open_framed` opened."""
    return json.loads(page.evaluate(_STATE))


def control_of(page: Page, key: str) -> Locator:
    """What shows the value in effect for a key that the state leaves unchosen."""
    selector = f'[data-key="{key}"]:is(select, [type=text], :checked)'
    return page.frame_locator("iframe").locator(selector)


def course_of(page: Page) -> dict[str, Any]:
    """The lessons of the Lessons page, by id."""
    return {one["id"]: one for one in json.loads(page.locator("#course").inner_text())}


def answer_question(question: Locator, finishes: bool = True) -> None:
    """Always the last choice, or 3/4. One that is not finished needs a task."""
    if question.locator(".options").count():
        question.locator(".options button").last.click()
    else:
        for field in question.locator("input").all():
            field.fill("3/4")
        field.press("Enter")
    if finishes:
        if question.locator(".task").count():
            question.locator(".task button").click()
        question.locator(".why").wait_for()


def take_lesson(page: Page, url: str, lesson: str, finished: int, begun: int = 0) -> None:
    page.goto("about:blank")
    page.goto(f"{url}/lessons#v=2&lesson={lesson}")
    page.wait_for_selector("html[data-settled] .lesson")
    for at, question in enumerate(page.locator(".question").all()[: finished + begun]):
        answer_question(question, at < finished)


def hand_in(page: Page, url: str, name: str) -> str:
    """The text of the student's results file."""
    page.goto(f"{url}/lessons")
    page.wait_for_selector("html[data-settled]")
    page.locator("#student-name").fill(name)
    with page.expect_download() as download:
        page.locator("#hand-in button").click()
    return download.value.path().read_text(encoding="utf-8")
