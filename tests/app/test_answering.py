"""The operations without a server."""

import io
import json
import subprocess
import sys

import pytest

from logitlab_app.operations.answering import answer
from logitlab_app.operations.payloads import File
from logitlab_app.storage import Storage

SERVER_ONLY = "anyio fastapi filelock pooch psutil pydantic_settings starlette threadpoolctl"


def test_nothing_that_a_browser_lacks_is_loaded():
    script = "import sys, logitlab_app.operations.answering; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(SERVER_ONLY.split()).isdisjoint(loaded)


def test_a_file_is_stored_trained_on_and_deleted(tmp_path):
    storage, form = Storage(tmp_path), {"file": File("a.csv", io.BytesIO(b"x,y\n1,0\n2,1\n"))}
    stored = json.loads(answer("POST", "/datasets", form, "en", storage).body)
    run = json.dumps({"dataset": {"id": stored["id"]}, "epochs": 1}).encode()
    assert answer("POST", "/train", run, "en", storage).status == 200
    token = {"x-delete-token": stored["delete_token"]}
    assert answer("DELETE", f"/datasets/{stored['id']}", b"", "en", storage, token).status == 204
    assert answer("POST", "/train", run, "en", storage).status == 404


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "location"),
    [
        ("POST", "/nothing", b"", 404, "not_found", []),
        ("GET", "/train", b"", 405, "method_not_allowed", []),
        ("POST", "/train", b"", 422, "missing", ["body"]),
        ("POST", "/train", b"{", 422, "json_invalid", ["body", 1]),
        ("POST", "/datasets", {}, 422, "missing", ["body", "file"]),
        ("POST", "/datasets", {"file": "text"}, 422, "value_error", ["body", "file"]),
        ("DELETE", "/datasets/a", b"", 422, "missing", ["header", "x-delete-token"]),
    ],
)
def test_refusals_have_the_usual_shape(tmp_path, method, path, body, status, code, location):
    reply = answer(method, path, body, "en", Storage(tmp_path))
    (detail,) = json.loads(reply.body)["detail"]
    assert (reply.status, detail["type"], detail["loc"]) == (status, code, location)
