"""Which queue a request ends in, and that none of its work is done before it gets there."""

import pytest

from logitlab.training.run import Run
from logitlab_app.server import queues
from logitlab_app.server.pool import Worker
from tools.load import LONG_RUN

QUICK, MEDIUM, LONG = queues.QUICK_CELLS, queues.MEDIUM_CELLS, float("inf")
IRIS = {"dataset": {"id": "iris"}}
AXES = {n: {"parameter": at, "min": -1, "max": 1, "points": 256} for at, n in enumerate("xy")}


@pytest.fixture
def visited(monkeypatch):
    found, perform = [], Worker.perform

    def note(worker, job, report):
        found.append(job.max_cells)
        return perform(worker, job, report)

    monkeypatch.setattr(Worker, "perform", note)
    return found


@pytest.mark.parametrize(
    ("path", "body", "route"),
    [
        ("train", IRIS | {"epochs": 20}, [QUICK]),
        ("train", IRIS, [QUICK]),
        ("train", IRIS | {"l2": "auto"}, [QUICK]),
        ("train", IRIS | {"epochs": 10_000, "batch_size": 16}, [QUICK, MEDIUM]),
        ("train", LONG_RUN[1], [QUICK, LONG]),
        ("train/stream", LONG_RUN[1], [QUICK, LONG]),
        ("validate", LONG_RUN[1] | {"epochs": 100}, [QUICK, LONG]),
        ("surface", {"dataset": {"id": "moons", "size": 15_000}} | AXES, [QUICK, LONG]),
    ],
)
def test_work_begins_once_in_the_queue_for_its_count(
    client, visited, monkeypatch, path, body, route
):
    begun = []

    def begin(*_):
        begun.append(visited[-1])
        raise MemoryError

    monkeypatch.setattr(Run, "__iter__", begin)
    monkeypatch.setattr("logitlab_app.operations.training.surface.loss_surfaces", begin)
    client.post(f"/api/v1/{path}", json=body)
    assert (visited, begun) == (route, route[-1:])


def test_a_large_file_goes_straight_to_the_medium_queue(client, visited):
    files = {"file": ("rows.csv", b"a,y\n" + b"1.5,0\n2.5,1\n" * 20_000)}
    assert client.post("/api/v1/datasets", files=files).status_code == 201
    assert visited == [MEDIUM]
