"""The conditions that the Train page's sentences rest on, against their plain statements."""

import itertools

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit, log_expit


def training_rows(sample):
    keep = ~np.array(sample["is_test"])
    return np.c_[sample["x"], np.ones(len(keep))][keep], np.array(sample["y"])[keep]


def plain_condition(x, y, weights, loss, rate):
    def value(at):
        margins = (2 * y - 1) * (x @ at)
        return np.mean(expit(-margins) ** 2 if loss == "mse" else -log_expit(margins))

    p = expit(x @ weights)
    undamped = (p - y) @ x / len(y)
    gradient = (2 * (p - y) * p * (1 - p)) @ x / len(y) if loss == "mse" else undamped
    if value(weights - rate * gradient) > value(weights) * (1 + 1e-9):
        return "overshooting"
    if np.mean(np.where(y == 1, p, 1 - p) < 0.1) <= 0.5:
        return "ordinary"
    is_damped = np.linalg.norm(gradient) < 0.1 * np.linalg.norm(undamped)
    return "stalled" if is_damped else "confidently_wrong"


def test_each_step_has_the_condition_that_its_weights_imply(call):
    seen = set()
    for data, loss, rate, size in itertools.product(
        ("blobs", "overlap", "xor"), ("cross_entropy", "mse"), (0.1, 2, 30), (0, 0.5, 2.5)
    ):
        problem = {"dataset": {"id": data, "size": 40}, "standardize": False}
        x, y = training_rows(call("points", **problem))
        options = {"loss": loss, "learning_rate": rate, "batch_size": None, "epochs": 20}
        start = {"weights": [-size, -size], "bias": 0}
        history = call("train", **problem, **options, start=start)["history"]
        path = np.c_[history["weights"], history["bias"]]
        assert history["condition"] == [plain_condition(x, y, at, loss, rate) for at in path]
        seen.update(history["condition"])
    assert len(seen) == 4


def test_separability_agrees_with_a_linear_program(call):
    random, seen = np.random.default_rng(0), set()
    for rows in random.integers(2, 10, 80):
        # On a small grid many points coincide or lie in line.
        x, y = random.integers(-2, 3, (rows, 2)), random.integers(0, 2, rows)
        dataset = {"x": x.tolist(), "y": y.tolist(), "test_rows": []}
        found = call("points", dataset=dataset, l2=random.choice([0, 0.5]))["best_fit"]
        margins = (2 * y - 1)[:, None] * np.c_[x, np.ones(rows)]
        program = linprog(np.zeros(3), -margins, -np.ones(rows), bounds=(None, None))
        assert found["separates"] == program.success
        seen.add(program.success)
    assert seen == {True, False}


@pytest.mark.parametrize("standardize", [True, False])
def test_only_raw_data_is_advised_to_standardise(call, standardize):
    options = {"start": {"weights": [900] * 4, "bias": 0}, "learning_rate": 1e-6, "epochs": 1}
    reply = call("train", dataset={"id": "iris"}, standardize=standardize, **options)
    advised = {one["type"]: "standardise" in one["msg"] for one in reply["warnings"]}
    assert advised == dict.fromkeys(("saturated", "far_from_optimum"), not standardize)


@pytest.mark.parametrize(("name", "helps"), [("overlap", False), ("xor", True), ("circle", True)])
def test_the_best_fit_says_whether_extra_features_help(client, name, helps):
    fit = client.post("/api/v1/points", json={"dataset": {"id": name}}).json()["best_fit"]
    assert (fit["curved_accuracy"] - fit["accuracy"] > 0.1) == helps
