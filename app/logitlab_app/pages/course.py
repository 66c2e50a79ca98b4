"""The lessons that a server or a site shows, tried against its own engine."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from logitlab_app.lessons.course import Course, load_course
from logitlab_app.lessons.faults import unknown
from logitlab_app.lessons.solving import Absent
from logitlab_app.lessons.vocabulary import figures
from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import JSON
from logitlab_app.operations.table import OPERATIONS
from logitlab_app.storage import Storage


def open_course(folder: Path | None, storage: Storage) -> Course:
    return load_course(folder, partial(_ask, storage))


def report_left_out(course: Course) -> None:
    for fault in course.faults:
        print(f"logitlab: left out {fault}", file=sys.stderr)


def check_folder(folder: Path, storage: Storage) -> None:
    """The `logitlab lessons check` command."""
    if not folder.exists():
        sys.exit(f"logitlab: {folder} does not exist. Name the folder that holds the lessons.")
    course = open_course(folder, storage)
    if not course.own and not course.faults:
        sys.exit(f"logitlab: {folder} holds no lesson. A lesson's file name ends in .toml.")
    for fault in course.faults:
        print(fault)
    print(f"Lessons ready: {len(course.own)}. Left out: {len(course.left_out)}.")
    if course.faults:
        sys.exit(1)


def list_figures() -> None:
    """The `logitlab lessons figures` command."""
    for name, figure in figures().items():
        print(name)
        print(f"  controls: {', '.join(figure.controls) or '(none)'}")
        print(f"  parts: {', '.join(figure.parts) or '(none)'}")
        print(f"  state: {json.dumps(figure.defaults)}")


def _ask(storage: Storage, path: str, body: dict[str, Any]) -> Any:
    # The others store or download something, which a check must not do.
    paths = [operation.path[1:] for operation in OPERATIONS if operation.takes == "json"]
    if path not in paths:
        raise ValueError(unknown("path", path, paths))
    reply = answer("POST", f"/{path}", json.dumps(body).encode(), "en", storage)
    if not isinstance(reply.body, bytes) or reply.headers.get("Content-Type") != JSON:
        raise ValueError(f"{path} does not reply with JSON")
    content = json.loads(reply.body)
    if reply.status < 400:
        return content
    problem = content["detail"][0]
    refusal = Absent if problem["type"] in ("not_downloaded", "pulsar_file") else ValueError
    raise refusal(f"the engine refuses {'.'.join(map(str, problem['loc']))}: {problem['msg']}")
