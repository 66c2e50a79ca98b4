"""What a client that is generated from the OpenAPI document relies on."""

import io
import json
import re

import numpy as np
import pytest

from logitlab_app.operations.data.model_file import EXAMPLE
from logitlab_app.operations.table import OPERATIONS, PREFIX

BLOBS = {"id": "blobs", "size": 40}
FIXED_SPLIT = {"x": [[0], [1], [2], [3], [4], [5]], "y": [0, 1, 0, 1, 0, 1], "test_rows": [4, 5]}
TRAININGS = [
    {"dataset": BLOBS, "optimizer": "newton"},
    {"dataset": BLOBS | {"classes": 3}},
    {"dataset": FIXED_SPLIT},
]
AXES = {
    name: {"parameter": one, "min": -1, "max": 1} for name, one in {"x": 0, "y": "bias"}.items()
}
# Beside the document's examples: requests in which one field bears on another.
MORE = {
    "/train": TRAININGS,
    "/train/stream": TRAININGS,
    "/train/explain": TRAININGS,
    "/train/script": TRAININGS,
    "/validate": [training | {"folds": 2} for training in TRAININGS],
    "/points": [{"dataset": FIXED_SPLIT}],
    "/surface": [{"dataset": FIXED_SPLIT} | AXES],
    "/coefficients": [{"model": EXAMPLE}],
    "/evaluate": [{"labels": [0, 1, 2], "logits": np.eye(3).tolist()}],
}


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def resolved(schema, document):
    name = schema.get("$ref", "").rpartition("/")[2]
    return document["components"]["schemas"].get(name, schema)


def request_schema(path, document):
    (content,) = document["paths"][PREFIX + path]["post"]["requestBody"]["content"].values()
    return resolved(content["schema"], document)


def with_defaults(value, schema, document):
    schema = resolved(schema, document)
    if not isinstance(value, dict | list):
        return value
    for branch in schema.get("anyOf", []) + schema.get("oneOf", []):
        value = with_defaults(value, branch, document)
    if isinstance(value, list):
        return [with_defaults(item, schema.get("items", {}), document) for item in value]
    fields = schema.get("properties", {})
    if not set(schema.get("required", [])) <= value.keys() <= fields.keys():
        return value
    defaults = {name: field["default"] for name, field in fields.items() if "default" in field}
    return defaults | {name: with_defaults(value[name], fields[name], document) for name in value}


@pytest.mark.parametrize("path", [one.path for one in OPERATIONS if one.takes == "json"])
def test_examples_run_and_declared_defaults_change_nothing(client, document, path):
    schema = request_schema(path, document)
    for body in schema["examples"] + MORE.get(path, []):
        plain = client.post(PREFIX + path, json=body)
        assert plain.status_code == 200, plain.text
        filled = client.post(PREFIX + path, json=with_defaults(body, schema, document))
        assert answer(filled) == answer(plain)


def answer(reply):
    """How often a stream reports progress depends on the clock, and an upload's id on chance."""
    return re.sub(rb'"(id|delete_token)":"[^"]*"', b"", reply.content.rpartition(b"event: ")[2])


def saved_batch():
    file = io.BytesIO()
    np.savez(file, logits=np.float16([12, -1]), labels=[0, 1])
    return file.getvalue()


@pytest.mark.parametrize("path", [one.path for one in OPERATIONS if one.takes == "form"])
def test_declared_defaults_change_nothing_in_forms(client, document, path):
    table = b"x1,x2,y\n1,2,0\n2,1,1\n3,5,0\n4,1,1\n"
    files = {
        "/datasets": {"file": table},
        "/predict/file": {"file": table, "model": json.dumps(EXAMPLE).encode()},
        "/diagnose/file": {"file": saved_batch()},
    }[path]
    plain = client.post(PREFIX + path, files=files)
    assert plain.is_success, plain.text
    fields = with_defaults(files, request_schema(path, document), document)
    defaults = {name: value for name, value in fields.items() if name not in files}
    assert defaults
    assert answer(client.post(PREFIX + path, files=files, data=defaults)) == answer(plain)


def test_operations_have_short_ids_and_one_listed_group(document):
    operations = [one for methods in document["paths"].values() for one in methods.values()]
    ids = [one["operationId"] for one in operations]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch("[a-z_]{4,20}", one) for one in ids)
    groups = {(tag["name"],) for tag in document["tags"]}
    assert {tuple(one["tags"]) for one in operations} == groups
