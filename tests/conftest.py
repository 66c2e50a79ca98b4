import os

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from logitlab_app.server.application import create_app
from logitlab_app.settings import Settings
from tools import public_data

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
# As in the workers.
threadpool_limits(1, "blas")


@pytest.fixture(scope="session")
def do_without():
    def skip_or_fail(reason):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)

    return skip_or_fail


@pytest.fixture(scope="session")
def data_files(do_without):
    if not public_data.PULSAR_FILE.exists():
        do_without("the public data files are absent; see docs/development.md")
    return public_data.FOLDER


@pytest.fixture(scope="session")
def make_client(tmp_path_factory):
    def make(**options):
        defaults = {"data_dir": tmp_path_factory.mktemp("data"), "pulsar_file": None}
        app = create_app(Settings(**defaults | options), use_workers=False)
        return TestClient(app, base_url="http://localhost")

    return make


@pytest.fixture(scope="session")
def client(make_client):
    return make_client(pulsar_file=public_data.PULSAR_FILE)


@pytest.fixture(scope="session")
def call(client):
    """POST a body that must be accepted, and give the reply."""

    def post(path, **body):
        reply = client.post(f"/api/v1/{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return post


@pytest.fixture(scope="session")
def refusal(client):
    """POST a body that must be refused, and give the first reason."""

    def post(path, status=422, **body):
        reply = client.post(f"/api/v1/{path}", json=body)
        assert reply.status_code == status, reply.text
        detail = reply.json()["detail"][0]
        assert set(detail) == {"loc", "msg", "type"}
        return detail

    return post
