"""A new loss and a new optimiser need only their records, in extended_engine.py."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from tools.script_cases import result_of

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(12, 2))
RATE = 0.2


@pytest.fixture(scope="module")
def post():
    command = [sys.executable, Path(__file__).with_name("extended_engine.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as engine:

        def post(path, **body):
            print(json.dumps([path, body]), file=engine.stdin, flush=True)
            status, text = json.loads(engine.stdout.readline())
            assert status == 200, text
            return text if path.endswith("script") else json.loads(text)

        yield post


def labels(classes):
    return np.arange(len(X)) % classes


def run_on(classes):
    dataset = {"x": X.tolist(), "y": labels(classes).tolist()}
    if classes > 2:
        dataset["classes"] = list("abc")
    method = {"loss": "focal", "optimizer": "rmsprop", "learning_rate": RATE, "batch_size": None}
    plain = {"standardize": False, "test_fraction": 0, "l2": 0}
    return {"dataset": dataset, "start_deviation": 0.5} | plain | method


def vector(part):
    """The weights and then the bias, with a column for each class if there are many."""
    weights, bias = np.array(part["weights"]), np.array(part["bias"])
    return np.append(weights, bias) if bias.ndim == 0 else np.vstack([weights.T, bias])


def focal_loss(parameters, classes):
    z, y = X @ parameters[:-1] + parameters[-1], labels(classes)
    q = expit((2 * y - 1) * z) if classes == 2 else softmax(z, axis=1)[np.arange(len(y)), y]
    return np.mean(-(1 - q) * np.log(q))


def finite_differences(parameters, classes):
    nudges = 1e-6 * np.eye(parameters.size).reshape(-1, *parameters.shape)
    rises = [
        focal_loss(parameters + h, classes) - focal_loss(parameters - h, classes) for h in nudges
    ]
    return np.reshape(rises, parameters.shape) / 2e-6


def evaluate(working, **numbers):
    text = working.format(**{name: f"({value})" for name, value in numbers.items()})
    code = text.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "²": "**2", "√": "sqrt"}))
    return eval(code, {"ln": math.log, "sqrt": math.sqrt})


@pytest.mark.parametrize("classes", [2, 3])
def test_training_and_its_code_follow_finite_differences(post, classes):
    body = run_on(classes)
    parameters, squares = vector(post("/train", **body, steps=0)["scaled"]), 0
    for step in range(1, 6):
        gradient = finite_differences(parameters, classes)
        squares = 0.99 * squares + 0.01 * gradient**2
        parameters = parameters - RATE * gradient / (np.sqrt(squares / (1 - 0.99**step)) + 0.1)
    trained = post("/train", **body, steps=5)
    assert_allclose(vector(trained["scaled"]), parameters, atol=1e-7)
    script = post("/train/script", **body, steps=5)
    assert_allclose(result_of(script), np.append(trained["weights"], trained["bias"]), atol=1e-9)


@pytest.mark.parametrize(("classes", "formula"), [(2, "−y (1 − q) ln q"), (3, "−Σ p (1 − q) ln q")])
def test_one_step_prints_the_formulas_that_its_numbers_follow(post, classes, formula):
    step = post("/train/explain", **run_on(classes))
    formulas, gradient = step["formulas"], vector(step["gradient"])
    assert formulas["loss"].startswith(formula)
    assert_allclose(gradient, finite_differences(vector(step["before"]), classes), atol=1e-8)
    [moment] = step["moments"]
    squares = vector(moment["after"]).flat[0] / moment["correction"]
    direction = evaluate(formulas["direction_working"], gradient=gradient.flat[0], squares=squares)
    assert direction == pytest.approx(vector(step["direction"]).flat[0])
    for row in step["rows"] if classes == 2 else []:
        assert evaluate(formulas["error_working"], **row) == pytest.approx(row["error"])


def test_a_surface_has_the_new_loss_only_when_it_is_asked_for(post):
    axis = {"min": 0, "max": 1, "points": 2}
    body = {"x": axis | {"parameter": 0}, "y": axis | {"parameter": "bias"}, "standardize": False}
    body |= {"dataset": run_on(2)["dataset"], "test_fraction": 0}
    assert "focal" not in post("/surface", **body)
    corner = post("/surface", **body, losses=["focal"])["focal"][1][1]
    assert corner == pytest.approx(focal_loss(np.array([1, 0, 1]), 2))
