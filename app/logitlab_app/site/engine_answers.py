"""What runs in the visitor's browser: from the worker's call to the operation's answer."""

import io
import json
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from logitlab.messages import InputError, Message
from logitlab_app import i18n, limits
from logitlab_app.operations import refusals
from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import JSON, Answer, File, Form
from logitlab_app.storage import Storage

PULSAR_FILE = Path(__file__).with_name("HTRU_2.csv")
_PULSAR_DOWNLOAD = ("POST", "/datasets/pulsar/download")
_FAULT = Message("fault", "The engine failed on this request. Change something, and try again.")
_NO_PULSAR = Message("not_downloaded", "This site was published without the pulsar data.")
# These refusals speak of a server, and a site has none.
_REWORDED = {
    message.code: message
    for message in (
        _NO_PULSAR,
        Message(
            "unknown_id",
            "This data is not in this browser. A link cannot carry a file, so open the file "
            "on the Data page.",
        ),
        Message(
            "damaged_upload",
            "This browser's copy of the file is damaged. Delete it, and open the file again.",
        ),
        Message("newer_upload", "A newer version of this site stored the file. Reload the page."),
    )
}


class Engine:
    def __init__(self, folder: str) -> None:
        self._storage = Storage(Path(folder), PULSAR_FILE if PULSAR_FILE.is_file() else None)

    def respond(self, call: str, files: Iterable[Any] = ()) -> tuple[int, str, str]:
        """Gives the status, the headers as JSON, and the text.

        `call` is JSON. Its `body` is a text, or a form's fields as pairs. Each of the form's
        `files` has a `field`, a `name` and a `content`, which is a JavaScript buffer.
        """
        try:
            reply = _reworded(self._answer(json.loads(call), files))
            body = reply.body if isinstance(reply.body, bytes) else b"".join(reply.body)
        except Exception:
            traceback.print_exc()
            reply = refusals.error_answer(500, [((), _FAULT)])
            assert isinstance(reply.body, bytes)
            body = reply.body
        # A browser drops the byte order mark from a server's reply too.
        return reply.status, json.dumps(reply.headers), body.decode("utf-8-sig")

    def _answer(self, call: dict[str, Any], files: Iterable[Any]) -> Answer:
        method, path = call["method"], f"/{call['path']}"
        headers = {name.lower(): value for name, value in call["headers"].items()}
        wanted = headers.get("accept-language")
        language = wanted if wanted in i18n.LANGUAGE_NAMES else "en"
        i18n.use(language)
        if (method, path) == _PULSAR_DOWNLOAD and not self._storage.pulsar.is_available:
            return refusals.error_answer(409, [((), _NO_PULSAR)])
        try:
            body = _body(call["body"], files)
        except InputError as error:
            return refusals.refusal(error)
        return answer(method, path, body, language, self._storage, headers)


def _body(given: str | list[tuple[str, str]] | None, files: Iterable[Any]) -> bytes | Form:
    if not isinstance(given, list):
        return _within((given or "").encode(errors="replace"), limits.BODY_BYTES)
    form: dict[str, str | File] = dict(given)
    for file in files:
        content = _within(file.content.to_bytes(), limits.SITE_UPLOAD_BYTES)
        form[file.field] = File(file.name, io.BytesIO(content))
    return form


def _within(content: bytes, limit: int) -> bytes:
    if len(content) > limit:
        raise InputError(
            "too_large",
            "This is larger than the limit of {limit} MB. Send less at a time.",
            limit=limit // 1_000_000,
        )
    return content


def _reworded(reply: Answer) -> Answer:
    if reply.status >= 400 and isinstance(reply.body, bytes):
        first = json.loads(reply.body)["detail"][0]
        if message := _REWORDED.get(first["type"]):
            return refusals.error_answer(reply.status, [(tuple(first["loc"]), message)])
    return reply


def warm_up() -> None:
    """Load what a first request would, so that the build knows to compile it."""
    body = json.dumps({"dataset": {"id": "iris"}})
    for path in ("points", "train"):
        call = {"method": "POST", "path": path, "headers": {"Content-Type": JSON}, "body": body}
        status, _, text = Engine("/unused").respond(json.dumps(call))
        if status != 200:
            raise RuntimeError(text)
