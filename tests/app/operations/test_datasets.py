import numpy as np
import pytest
from sklearn.datasets import load_iris

from logitlab.data.generated import SHAPES


def test_the_list_describes_what_is_served(client, call):
    listed = {entry["id"]: entry for entry in client.get("/api/v1/datasets").json()}
    assert set(listed) == {*SHAPES, "digits", "iris", "iris3", "penguins", "pulsar", "study"}
    for name in set(listed) - {"pulsar"}:
        points = call("points", dataset={"id": name})
        assert (points["rows"], points["features"]) == (
            listed[name]["rows"],
            listed[name]["features"],
        )
        assert set(points["y"]) == set(range({"iris3": 3, "digits": 10}.get(name, 2)))


def test_iris_is_versicolor_against_virginica(call):
    points, iris = call("points", dataset={"id": "iris"}), load_iris()
    np.testing.assert_array_equal(points["x"], iris.data[50:])
    np.testing.assert_array_equal(points["y"], iris.target[50:] == 2)


def test_a_fixed_split_trains_like_the_seeded_one_it_copies(call):
    points = call("points", dataset={"id": "moons"})
    test_rows = np.flatnonzero(points["is_test"]).tolist()
    copy = call("train", dataset={"x": points["x"], "y": points["y"], "test_rows": test_rows})
    assert copy == call("train", dataset={"id": "moons"})


@pytest.mark.parametrize("standardize", [True, False])
def test_the_wrong_start_is_confidently_wrong(call, standardize):
    body = {"dataset": {"id": "iris"}, "standardize": standardize}
    scores = call("train", **body, start=call("points", **body)["wrong_start"], epochs=0)["train"]
    assert scores["accuracy"] < 0.2
    assert scores["cross_entropy"] > 5
