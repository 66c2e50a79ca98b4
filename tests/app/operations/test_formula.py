import numpy as np
import pytest

TEXTBOOK = {"formula": "-y log(p) - (1 - y) log(1 - p)"}
AXES = {
    "x": {"parameter": 0, "min": -4, "max": 4, "points": 5},
    "y": {"parameter": "bias", "min": -4, "max": 4, "points": 5},
}


@pytest.fixture
def post(client):
    return lambda path, **body: client.post(f"/api/v1/{path}", json=body)


def test_a_formula_gives_its_values_and_derivative(post):
    reply = post("loss/formula", formula="exp(-m)", logits=[2, 2], labels=[1, 0]).json()
    assert reply["values"] == pytest.approx(np.exp([-2, 2]))
    assert reply["gradients"] == pytest.approx([-np.exp(-2), np.exp(2)])
    assert reply["mean"] == pytest.approx(np.cosh(2))
    assert (reply["derivative"], reply["remark"]) == ("-(2 * y - 1) * exp(-m)", None)


def test_an_undefined_value_travels_as_nan_with_a_remark(post):
    reply = post("loss/formula", formula="log(m)", logits=[-1], labels=[1]).json()
    assert (reply["values"], reply["remark"]["type"]) == (["NaN"], "undefined")


@pytest.mark.parametrize(
    ("path", "body", "place"),
    [
        ("loss/formula", {"formula": "1 - q", "logits": [0], "labels": [1]}, []),
        ("loss/minimiser", {"loss": {"formula": "1 - q"}, "rates": [0.5]}, ["loss"]),
        ("train", {"loss": {"formula": "1 - q"}, "dataset": {"id": "blobs"}}, ["loss"]),
    ],
)
def test_a_refusal_is_located_at_the_character(post, path, body, place):
    reply = post(path, **body)
    assert reply.status_code == 422
    assert [one["loc"] for one in reply.json()["detail"]] == [["body", *place, "formula", 4]]


def test_the_minimiser(post):
    reply = post("loss/minimiser", loss={"formula": "exp(-m)"}, rates=[0.9]).json()
    assert reply["probabilities"] == pytest.approx([0.75])


def test_a_typed_loss_stands_beside_the_others(post):
    losses = ["cross_entropy", TEXTBOOK]
    curves = post("loss", logits=[-3, 0.5], labels=[1, 0.2], losses=losses).json()
    assert curves.keys() == {"cross_entropy", "formula"}
    assert curves["formula"]["values"] == pytest.approx(curves["cross_entropy"]["values"])
    grids = post("surface", dataset={"id": "blobs"}, losses=losses, **AXES).json()
    np.testing.assert_allclose(grids["formula"], grids["cross_entropy"], rtol=1e-12)
    two = post("loss", logits=[0], labels=[1], losses=[TEXTBOOK, {"formula": "z"}])
    assert two.json()["detail"][0]["type"] == "two_formulas"


def test_a_run_goes_on_only_with_its_own_formula_and_two_classes(post):
    run = {"dataset": {"id": "blobs"}, "steps": 3}
    state = post("train", **run, loss=TEXTBOOK).json()["state"]
    assert post("train", **run, loss=TEXTBOOK, state=state).json()["state"]["step"] == 6
    other = post("train", **run, loss={"formula": "exp(-m)"}, state=state)
    assert other.json()["detail"][0]["type"] == "state_mismatch"
    many = post("train", dataset={"id": "blobs", "classes": 3}, loss=TEXTBOOK)
    assert many.json()["detail"][0]["type"] == "two_classes_only"
