"""A real server: its workers, its queue, and being killed."""

import json
import logging
import select
import socket
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx2
import psutil
import pytest

from logitlab_app import limits
from logitlab_app.server.queues import WORKERS
from logitlab_app.storage import Storage
from tools.load import LIGHT, LONG_RUN, encoded, encoded_upload
from tools.server import LOGITLAB, running_server

RUN = {"dataset": {"id": "moons", "size": 3000}, "optimizer": "adam", "epochs": 40}
TABLE = b"a,b,y\n" + b"1.5,red,0\n2.5,blue,1\n0.5,blue,0\n" * 30_000


def eventually(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def post(server, path, body):
    """On a new connection each time, so that any of the server's processes may answer."""
    return httpx2.post(server.url + path, json=body, timeout=60)


def sent(server, request):
    link = socket.create_connection(("127.0.0.1", server.port))
    link.sendall(request)
    return link


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def work_done(server):
    seconds = {}
    for worker in server.family[1:]:
        with suppress(psutil.NoSuchProcess):
            seconds[worker] = worker.cpu_times().user
    return seconds


def start_long_run(server):
    """Gives its connection, and its worker once that has worked longer than a start takes."""
    before = work_done(server)
    link = sent(server, encoded(*LONG_RUN))
    (worker,) = eventually(
        lambda: [w for w, seconds in work_done(server).items() if seconds > before.get(w, 0) + 4.5]
    )
    return link, worker


@pytest.fixture(scope="module")
def server():
    with running_server() as shared:
        yield shared


@pytest.mark.slow
def test_heavy_work_stops_when_its_client_leaves_or_the_server_dies(tmp_path):
    with running_server(TMPDIR=str(tmp_path)) as server:
        link, worker = start_long_run(server)
        assert sys.platform == "win32" or worker.nice() > 0
        assert worker.environ()["VECLIB_MAXIMUM_THREADS"] == "1"
        link.close()
        eventually(lambda: is_gone(worker) or worker.cpu_times().user > 10)
        assert is_gone(worker)
        link, worker = start_long_run(server)
        family = server.family
        server.process.kill()
        eventually(lambda: all(map(is_gone, family)))
        link.close()
    assert list(tmp_path.glob("logitlab-*")) == []


@pytest.mark.slow
def test_a_full_queue_refuses_heavy_work_and_still_answers_the_rest(server):
    heavy = ("/api/v1/sigmoid", {"logits": [0.5] * 100_000})
    request = encoded(*LONG_RUN)
    with ExitStack() as crowd:
        links = [
            crowd.enter_context(sent(server, request)) for _ in range(limits.HEAVY_REQUESTS + 1)
        ]
        (refused,) = eventually(lambda: select.select(links, [], [], 1)[0])
        head = refused.recv(1000).decode()
        assert head.startswith("HTTP/1.1 503")
        assert "retry-after: 2" in head
        assert post(server, *LIGHT).status_code == 200
        assert post(server, "/api/v1/train", RUN | {"epochs": 1}).status_code == 200
        assert post(server, *heavy).status_code == 200


@pytest.mark.slow
def test_small_work_is_answered_while_more_runs_go_on_than_there_are_workers(server):
    with ExitStack() as crowd:
        links = [crowd.enter_context(sent(server, encoded(*LONG_RUN))) for _ in range(3 * WORKERS)]
        assert post(server, "/api/v1/train", RUN | {"epochs": 1}).status_code == 200
        with sent(server, encoded_upload(TABLE)) as upload:
            assert upload.recv(12) == b"HTTP/1.1 201"
        assert select.select(links, [], [], 0)[0] == []


@pytest.mark.slow
def test_a_worker_that_dies_costs_only_its_own_request(server):
    link, worker = start_long_run(server)
    worker.kill()
    reply = HTTPResponse(link)
    reply.begin()
    assert (reply.status, json.load(reply)["detail"][0]["type"]) == (500, "worker_stopped")
    link.close()
    assert post(server, "/api/v1/train", RUN).status_code == 200


@pytest.mark.slow
def test_workers_that_die_while_idle_cost_no_request(server):
    assert post(server, "/api/v1/huffman", {"p": [1]}).status_code == 200
    for process in server.family:
        with suppress(psutil.NoSuchProcess):
            if "logitlab_app.server.worker" in process.cmdline():
                process.kill()
    for _ in range(WORKERS + 1):
        assert post(server, "/api/v1/huffman", {"p": [1]}).status_code == 200


def test_a_stream_tells_its_progress_while_it_runs(server):
    path, run = LONG_RUN
    with httpx2.stream("POST", f"{server.url}{path}/stream", json=run, timeout=60) as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        assert next(reply.iter_lines()) == "event: progress"


def test_an_early_refusal_reaches_a_sender_that_goes_on_sending(server):
    """As nginx does. A reset connection would make it drop this server."""
    request = encoded("/api/v1/loss", {}, padding=limits.BODY_BYTES)
    with sent(server, request.replace(b"HTTP/1.1", b"HTTP/1.0", 1)) as link:
        assert link.recv(12) == b"HTTP/1.1 413"


@pytest.mark.skipif(sys.platform != "linux", reason="psutil reads limits only on Linux")
def test_a_low_limit_on_open_files_is_raised():
    with running_server(("sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *LOGITLAB)) as server:
        with ExitStack() as crowd:
            links = [crowd.enter_context(sent(server, encoded(*LIGHT))) for _ in range(360)]
            assert {link.recv(12) for link in links} == {b"HTTP/1.1 200"}
        assert server.family[0].rlimit(psutil.RLIMIT_NOFILE)[0] > 256


@pytest.mark.slow
def test_a_run_goes_on_unchanged_across_workers_and_a_kill(tmp_path):
    command, folder = (*LOGITLAB, "--workers", "2"), {"LOGITLAB_DATA_DIR": str(tmp_path)}
    with running_server(command, **folder) as server:
        files = {"file": ("rows.csv", TABLE[: TABLE.index(b"\n", 30_000)])}
        stored = httpx2.post(f"{server.url}/api/v1/datasets", files=files, timeout=60).json()
        run = RUN | {"dataset": {"id": stored["id"]}}
        whole = post(server, "/api/v1/train", run).json()
        piece = {"state": None}
        for _ in range(12):
            piece = post(
                server, "/api/v1/train", run | {"steps": 77, "state": piece["state"]}
            ).json()
        with sent(server, encoded("/api/v1/train", run | {"state": piece["state"]})):
            for process in server.family:
                process.kill()
    with running_server(port=server.port, **folder) as restarted:
        rest = post(restarted, "/api/v1/train", run | {"state": piece["state"]}).json()
    assert piece["status"] == "paused"
    assert (rest["status"], rest["model"]) == ("finished", whole["model"])


def test_a_heavy_stream_arrives_whole(server):
    run = RUN | {"epochs": 100}
    events = post(server, "/api/v1/train/stream", run).text.strip().split("\n\n")
    result = json.loads(events[-1].partition("data: ")[2])
    assert len(events) > 2
    assert result == post(server, "/api/v1/train", run).json()


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["while it arrives", "while it is written"])
def test_a_kill_in_mid_upload_leaves_no_half_written_data_set(tmp_path, moment):
    request, store = encoded_upload(TABLE), Storage(tmp_path).uploads
    # This holds the upload between writing its file and giving it its name.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time; os.fsync = lambda _: time.sleep(60)"
    )
    folder = {"LOGITLAB_DATA_DIR": str(tmp_path)}
    with running_server(**folder, PYTHONPATH=str(tmp_path)) as server:
        is_whole = moment == "while it is written"
        with sent(server, request if is_whole else request[: len(request) // 2]):
            if is_whole:
                eventually(lambda: list(tmp_path.glob("uploads/*.partial")))
            for process in server.family:
                process.kill()
    assert store.stored() == []
    with running_server(**folder) as server, sent(server, request) as link:
        assert link.recv(12) == b"HTTP/1.1 201"
    (stored,) = store.stored()
    assert len(store.load(stored.id).lines) == 90_000
    assert list(tmp_path.glob("uploads/*.partial")) == []


def test_logs_hold_no_users_data(capfd):
    with running_server() as server:
        files = {"file": ("secret.csv", b"secret,y\n1,0\n2,1\n")}
        stored = httpx2.post(f"{server.url}/api/v1/datasets?secret", files=files, timeout=60).json()
        post(server, "/api/v1/train", {"dataset": {"id": stored["id"], "label": "secret?"}})
        httpx2.delete(f"{server.url}/api/v1/datasets/{stored['id']}")
    assert capfd.readouterr().err == ""


def test_a_fault_is_logged_without_its_text(client, monkeypatch, caplog):
    def fail(logits):
        raise ValueError(f"cannot use {logits}")

    monkeypatch.setattr("logitlab_app.operations.calculators.sigmoid.sigmoid", fail)
    with caplog.at_level(logging.ERROR):
        reply = client.post("/api/v1/sigmoid", json={"logits": [31337]})
    assert reply.json()["detail"][0]["type"] == "internal"
    assert "ValueError" in caplog.text
    assert "31337" not in caplog.text + reply.text
