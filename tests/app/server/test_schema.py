"""Generated requests, valid and not, against the OpenAPI document."""

import json

import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from logitlab_app import limits
from logitlab_app.server.application import create_app
from logitlab_app.settings import Settings

JSON = {"content-type": "application/json"}
EXAMPLES = 25
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    # With a local pulsar file named, nothing is ever downloaded.
    options = Settings(
        data_dir=folder, pulsar_file=folder / "absent.csv", allowed_hosts="testserver"
    )
    return schemathesis.openapi.from_asgi("/openapi.json", create_app(options, use_workers=False))


@pytest.fixture(autouse=True)
def short_work_only(monkeypatch):
    monkeypatch.setattr(limits, "TRAINING_CELLS", 30_000_000)
    monkeypatch.setattr(limits, "SURFACE_CELLS", 10_000_000)
    monkeypatch.setattr(limits, "TABLE_CELLS", 1_000_000)


OPERATIONS = [
    (method.upper(), path)
    for path, methods in create_app(use_workers=False).openapi()["paths"].items()
    for method in methods
]


@pytest.mark.slow
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_request_gets_a_fault_or_a_reply_outside_the_schema(document, method, path, mode):
    operation = document[path][method]
    if mode.is_negative and not operation.body:
        mode = schemathesis.GenerationMode.POSITIVE

    @given(operation.as_strategy(mode))
    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    def ask(case):
        case.call_and_validate(checks=CHECKS)

    ask()


AWKWARD = [0, -1, 5e-324, 1.7e308, -1e100, "Infinity", "", "\ud800", "\0", None, [], {}]


def variations(value):
    """The value with each of its parts made awkward in turn."""
    yield from AWKWARD
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: other} for other in variations(part))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in variations(value[0]))


@pytest.mark.slow
@pytest.mark.parametrize("path", [path for method, path in OPERATIONS if method == "POST"])
def test_no_awkward_value_in_an_example_gets_a_fault(document, path):
    """Generated requests are seldom valid enough to reach the engine; these nearly are."""
    described, operation = document.raw_schema, document[path]["POST"]
    content = described["paths"][path]["post"].get("requestBody", {}).get("content", {})
    name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
    with TestClient(document.app) as client:
        for example in described["components"]["schemas"].get(name, {}).get("examples", []):
            for body in variations(example):
                reply = client.post(path, content=json.dumps(body), headers=JSON)
                assert reply.status_code < 500, body
                if reply.status_code == 200 and "json" in reply.headers["content-type"]:
                    operation.validate_response(reply)
