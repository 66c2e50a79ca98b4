import numpy as np
import pytest

from logitlab.data.generated import MANY_CLASS_SHAPES

IRIS = {"id": "iris3"}
NAMED = {"x": [[0], [1], [2], [3]], "y": [0, 1, 2, 1], "classes": ["1", "NaN", "<b>"]}


def test_the_iris_optimum(call):
    reply = call("train", dataset=IRIS, optimizer="newton", l2=0.01, test_fraction=0)
    assert reply["classes"] == ["setosa", "versicolor", "virginica"]
    assert reply["train"]["cross_entropy"] == pytest.approx(0.1533415080, abs=1e-9)
    assert (reply["status"], reply["train"]["accuracy"]) == ("converged", 0.96)


def test_one_class_against_the_rest_is_still_one_neuron(call):
    reply = call("train", dataset=IRIS | {"positive": "setosa"}, epochs=1)
    assert "classes" not in reply
    assert np.shape(reply["weights"]) == (4,)


def test_names_stay_text_and_a_run_resumes_through_json(call, client):
    body = {"dataset": NAMED, "optimizer": "adam", "epochs": 6}
    whole, state = call("train", **body), call("train", **body, steps=2)["state"]
    assert whole["classes"] == call("train/explain", **body)["classes"] == NAMED["classes"]
    assert np.shape(whole["history"]["weights"]) == (7, 3, 1)
    assert call("train", **body, state=state)["state"] == whole["state"]
    assert "event: result" in client.post("/api/v1/train/stream", json=body).text


@pytest.mark.parametrize("name", MANY_CLASS_SHAPES)
@pytest.mark.parametrize("classes", [3, 6])
def test_mse_stalls_at_the_wrong_start(call, name, classes):
    dataset = {"id": name, "classes": classes, "products": [[0, 0], [1, 1]] * (name == "circle")}
    points = call("points", dataset=dataset)
    assert set(points["y"]) == set(range(classes))
    reply = call("train", dataset=dataset, start=points["wrong_start"], loss="mse", epochs=0)
    # Thin rings leave many rows near a border, where MSE still pulls.
    assert reply["history"]["condition"] == ["confidently_wrong" if name == "circle" else "stalled"]


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({"dataset": NAMED | {"y": [0, 1, 3, 1]}}, ["dataset", "y", 2]),
        ({"dataset": NAMED | {"y": [0, 0.5, 2, 1]}}, ["dataset", "y", 1]),
        ({"dataset": NAMED | {"classes": None}}, ["dataset", "y", 2]),
        ({"dataset": NAMED | {"classes": ["a", "a", "b"]}}, ["dataset", "classes"]),
        ({"dataset": {"id": "xor", "classes": 3}}, ["dataset", "classes"]),
        ({"dataset": IRIS | {"label": "petal_width"}}, ["dataset", "positive"]),
        ({"threshold": 0.3}, ["threshold"]),
        ({"class_weight": 2}, ["class_weight"]),
        ({"loss": "perceptron", "label_smoothing": 0.1}, ["label_smoothing"]),
        ({"start": {"weights": [1], "bias": 0}}, ["start"]),
        ({"start": {"weights": [[1], [2], [3]], "bias": [0]}}, ["start", "bias"]),
        ({"start": {"weights": [[1], [2], [3]], "bias": 0}}, ["start"]),
        ({"start": {"weights": [[1, 1]] * 3, "bias": [0] * 3}}, ["start", "weights"]),
        ({"start": {"weights": [[1], [2, 2], [3]], "bias": [0] * 3}}, ["start", "weights"]),
    ],
)
def test_what_does_not_fit_the_classes_is_refused(refusal, body, place):
    assert refusal("train", **{"dataset": NAMED} | body)["loc"][1 : len(place) + 1] == place
