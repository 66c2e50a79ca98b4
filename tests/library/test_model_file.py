"""The library and the API refuse the same model files, in the same way."""

import json

import pytest

import logitlab
from logitlab.messages import InputError
from logitlab_app.operations.data.model_file import EXAMPLE

NO_VERSION = {name: value for name, value in EXAMPLE.items() if name != "version"}


@pytest.mark.parametrize(
    ("document", "code", "place"),
    [
        (NO_VERSION, "missing", ["version"]),
        *[(EXAMPLE | {"version": v}, "literal_error", ["version"]) for v in (0, "1", True, None)],
        (EXAMPLE | {"weights": [[1, 2], [3, 4]], "bias": [0, 0]}, "float_type", ["weights", 0]),
        (EXAMPLE | {"weights": [[1], [2]]}, "float_type", ["weights", 0]),
        (EXAMPLE | {"bias": [0]}, "float_type", ["bias"]),
    ],
)
def test_a_wrong_file_is_refused(client, tmp_path, document, code, place):
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(InputError) as refused:
        logitlab.load(tmp_path / "model.json")
    assert (refused.value.code, list(refused.value.location)) == (code, place)
    detail = client.post("/api/v1/model/check", json={"model": document}).json()["detail"][0]
    assert (detail["type"], detail["loc"][2:]) == (code, place)
