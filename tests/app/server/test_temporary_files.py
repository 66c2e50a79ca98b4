"""Users' data does not outlast the server, and a full temporary folder gets a clear refusal."""

import json
import os
import signal
import sys
import tempfile

import httpx2
import psutil
import pytest

from logitlab_app.server.scratch import Scratch
from tests.app.server.test_serving import TABLE, eventually, is_gone, post, sent
from tools.load import LONG_RUN, encoded, encoded_upload
from tools.server import running_server

ENDINGS = {
    "terminated": lambda server: server.process.terminate(),
    "interrupted": lambda server: server.process.send_signal(signal.SIGINT),
    "killed": lambda server: server.process.kill(),
    "all terminated": lambda server: [process.terminate() for process in server.family],
}


def files_in(folder, name):
    return [place for place, _, names in os.walk(folder) if name in names]


def half_an_upload(server, folder):
    request = encoded_upload(TABLE)
    link = sent(server, request[: len(request) // 2])
    eventually(lambda: files_in(folder, "body"))
    return link


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_left_however_the_server_ends(tmp_path, ending):
    path, run = LONG_RUN
    with (
        running_server(TMPDIR=str(tmp_path)) as server,
        half_an_upload(server, tmp_path),
        sent(server, encoded(f"{path}/stream", run)),
    ):
        eventually(lambda: files_in(tmp_path, "reply"))
        family = server.family
        ENDINGS[ending](server)
        eventually(lambda: all(map(is_gone, family)))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_next_server_removes_what_a_power_cut_left(tmp_path):
    with running_server(TMPDIR=str(tmp_path)) as server, half_an_upload(server, tmp_path):
        for process in reversed(server.family):
            process.kill()
    assert files_in(tmp_path, "body")
    with running_server(TMPDIR=str(tmp_path)) as server:
        assert not files_in(tmp_path, "body")
        half_an_upload(server, tmp_path).close()
        eventually(lambda: not files_in(tmp_path, "body"))
    assert list(tmp_path.iterdir()) == []


def test_a_server_removes_only_its_own_files_while_another_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (notes := tmp_path / "logitlab-notes").mkdir()
    first, second = Scratch(tmp_path), Scratch(tmp_path)
    with first.kept_clean():
        (in_use := first.unused_folder()).mkdir()
        with second.kept_clean():
            (finished := second.unused_folder()).mkdir()
        assert (in_use.exists(), finished.exists()) == (True, False)
    assert list(tmp_path.iterdir()) == [notes]


def refused(reply):
    return reply.status_code, reply.json()["detail"][0]["type"]


def test_small_requests_need_no_temporary_folder(make_client, monkeypatch):
    def none_is_usable():
        raise FileNotFoundError

    monkeypatch.setattr(tempfile, "gettempdir", none_is_usable)
    assert make_client().post("/api/v1/huffman", json={"p": [1]}).status_code == 200


def test_a_forms_file_that_cannot_be_made_is_not_the_senders_fault(client, monkeypatch):
    def full(*arguments, **options):
        raise OSError

    monkeypatch.setattr(tempfile, "NamedTemporaryFile", full)
    reply = client.post("/api/v1/datasets", files={"file": ("rows.csv", TABLE * 3)})
    assert refused(reply) == (507, "store_full")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="psutil sets limits only on Linux")
def test_every_file_that_finds_no_room_gets_a_refusal(tmp_path):
    def leave_room(size):
        for process in server.family:
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    path, run = LONG_RUN
    with running_server(TMPDIR=str(tmp_path)) as server:
        leave_room(0)
        files = {"file": ("rows.csv", TABLE)}
        for reply in (
            httpx2.post(f"{server.url}/api/v1/datasets", files=files, timeout=60),
            post(server, "/api/v1/sigmoid", {"logits": [0.5] * 100_000}),
            post(server, "/api/v1/sigmoid", {"logits": [1] * 20_000}),
            post(server, f"{path}/stream", run),
        ):
            assert refused(reply) == (507, "store_full")
        assert post(server, "/api/v1/huffman", {"p": [1]}).status_code == 200

        leave_room(5_000)
        lines = []
        with (
            httpx2.stream("POST", f"{server.url}{path}/stream", json=run, timeout=60) as reply,
            pytest.raises(httpx2.RemoteProtocolError),
        ):
            lines.extend(reply.iter_lines())
        *progress, last = (json.loads(line[5:]) for line in lines if line.startswith("data:"))
        assert progress[0]["step"] == 0
        assert (lines[-3], last["detail"][0]["type"]) == ("event: error", "store_full")
