import pytest

from tools.script_cases import result_of

BLOBS = {"dataset": {"id": "blobs"}}


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    "body",
    [
        BLOBS | {"steps": 37},
        {"dataset": {"id": "iris"}, "optimizer": "newton", "l2": 0.01},
        {"dataset": {"x": [[1], [2], [4]], "y": [0, 0.7, 1], "test_rows": [0]}, "epochs": 9},
    ],
)
def test_the_code_stands_alone_and_gives_the_weights_of_train(client, call, body, language):
    script = client.post(f"/api/v1/train/script?lang={language}", json=body).text
    reply = call("train", **body)
    assert result_of(script) == pytest.approx([*reply["weights"], reply["bias"]], abs=1e-9)


def test_a_new_rate_holds_from_its_step(client, call):
    body = BLOBS | {"learning_rate": 0.1}
    first = call("train", **body, steps=5)
    reply = call("train", **BLOBS, learning_rate=2, steps=3, state=first["state"])
    script = client.post("/api/v1/train/script", json=body | {"steps": 8, "rate_changes": [[5, 2]]})
    assert result_of(script.text) == pytest.approx([*reply["weights"], reply["bias"]], abs=1e-9)


@pytest.mark.parametrize(
    "extra",
    [
        {"library": "jax"},
        {"rate_changes": [[1, 0]]},
        {"rate_changes": [[1.5, 1]]},
        {"rate_changes": [[1, 1]], "optimizer": "newton"},
    ],
)
def test_bad_options_are_refused(refusal, extra):
    assert next(iter(extra)) in refusal("train/script", **BLOBS, **extra)["loc"]


def test_too_many_numbers_are_refused(refusal):
    dataset = {"id": "blobs", "size": 200_000, "products": [[0, 1]] * 8}
    assert "2,200,000 numbers" in refusal("train/script", 413, dataset=dataset)["msg"]
