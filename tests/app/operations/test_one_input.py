"""What the Surfaces tab says, against SciPy's optimum and plain loops."""

import itertools
from typing import get_args

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from logitlab.analysis.one_input import Outcome

SETS = [
    ([-2.5, -2, -1.5, 1.5, 2, 2.5], [0, 0, 0.2, 0.8, 1, 1]),
    ([1], [0]),
    ([1], [0.5]),
    ([1, 1], [0, 1]),
    ([-1, 1], [0.2, 0.8]),
    ([-2, -1, 1, 2, 6], [0, 0, 1, 1, 0]),
]
LOSSES = {
    "cross_entropy": lambda z, y: (np.logaddexp(0, z) - y * z).mean(axis=-1),
    "mse": lambda z, y: ((expit(z) - y) ** 2).mean(axis=-1),
}


def best_logits(x, y):
    def loss(at):
        return LOSSES["cross_entropy"](at[0] * x + at[1], y)

    weight, bias = minimize(loss, [0, 0], tol=1e-9).x
    return weight * x + bias


def test_each_outcome_is_true_of_its_path(call):
    random, seen = np.random.default_rng(0), set()
    drawn = [
        (random.normal(0, 2, 5).tolist(), random.choice([0, 0.3, 1], 5).tolist()) for _ in range(3)
    ]
    for inputs, labels in SETS + drawn:
        x, y, data = np.array(inputs), np.array(labels), {"inputs": inputs, "labels": labels}
        best = best_logits(x, y)
        starts = [(7, 0), (0.1, 0), (-4, 1.5), random.uniform(-8, 8, 2).tolist()]
        for (weight, bias), rate in itertools.product(starts, [0.1, 2, 30]):
            reply = call(
                "loss/descent", data=data, weight=weight, bias=bias, learning_rate=rate, steps=40
            )
            for loss, path in reply.items():
                z = np.outer(path["weights"], x) + np.c_[path["biases"]]
                fits = (abs(expit(z) - expit(best)) <= 0.05).all(axis=1)
                right = (np.sign(z) == np.sign(y - 0.5)).all(axis=1) & (0.5 not in labels)
                side, arrival = path["steps_to_side"], path["steps_to_arrive"]
                has_side = right[-1] and side == right.argmax()
                has_fit = fits[-1] and arrival == fits.argmax()
                claims = {
                    "left": fits.any() and not fits[-1] and arrival == fits.argmax(),
                    "side_then_fit": has_side and has_fit and side <= arrival,
                    "fit": has_fit,
                    "other_fit": not fits[-1] and LOSSES[loss](z[-1], y) < LOSSES[loss](best, y),
                    "side": has_side and not fits.any(),
                    "neither": not fits.any(),
                }
                assert claims[path["outcome"]], (data, weight, bias, rate, loss)
                seen.add(path["outcome"])
    assert seen == set(get_args(Outcome)) - {"diverged"}


def test_a_saturated_neuron_is_not_at_the_best_fit(call):
    data = dict(zip(("inputs", "labels"), SETS[0], strict=True))
    reply = call("loss/descent", data=data, weight=7, bias=0, learning_rate=1, steps=600)
    assert reply["mse"]["steps_to_arrive"] is None
    assert reply["cross_entropy"]["steps_to_arrive"] > 0


@pytest.mark.parametrize("goal", ["side", "fit"])
@pytest.mark.parametrize(("inputs", "labels"), [SETS[0], SETS[-1]])
def test_the_steps_map_agrees_with_a_plain_loop(call, inputs, labels, goal):
    x, y = np.array(inputs), np.array(labels)
    best = best_logits(x, y)

    def needed(loss, weight, bias):
        for step in range(81):
            z = weight * x + bias
            reached = {
                "side": sum((z >= 0) == (y > 0.5)) >= sum((best >= 0) == (y > 0.5)),
                "fit": max(abs(expit(z) - expit(best))) <= 0.05
                or LOSSES[loss](z, y) < LOSSES[loss](best, y),
            }
            if reached[goal]:
                return step
            errors = (expit(z) - y) * (2 * expit(z) * expit(-z) if loss == "mse" else 1)
            weight, bias = weight - 0.5 * np.mean(errors * x), bias - 0.5 * np.mean(errors)
        return "Infinity"

    reply = call(
        "loss/steps",
        data={"inputs": inputs, "labels": labels},
        x={"min": -4, "max": 5, "points": 4},
        y={"min": -2.2, "max": 3, "points": 3},
        learning_rate=0.5,
        steps=80,
        goal=goal,
    )
    for loss in LOSSES:
        assert reply[loss] == [[needed(loss, w, b) for w in reply["x"]] for b in reply["y"]]


def test_only_mse_rises_above_a_chord(call):
    random, seen = np.random.default_rng(1), set()
    for (inputs, labels), _ in itertools.product(SETS, range(5)):
        first, last = random.uniform(-8, 8, (2, 2)).tolist()
        reply = call("loss/cut", data={"inputs": inputs, "labels": labels}, first=first, last=last)
        z = np.linspace(first, last, 128) @ [inputs, np.ones(len(inputs))]
        for loss, cut in reply.items():
            values = LOSSES[loss](z, np.array(labels))
            np.testing.assert_allclose(cut["values"], values, atol=1e-12)
            excess = max(values - np.linspace(values[0], values[-1], 128))
            assert excess > 0 if cut["is_above_chord"] else excess < 1e-7
            seen.add((loss, cut["is_above_chord"]))
    assert seen == {("cross_entropy", False), ("mse", False), ("mse", True)}


DATA = dict(zip(("inputs", "labels"), SETS[0], strict=True))
SPAN = {"min": -8, "max": 8, "points": 5}
RUN = {"data": DATA, "learning_rate": 1, "steps": 30}
BODIES = {
    "loss/landscape": {"data": DATA, "x": SPAN, "y": SPAN},
    "loss/descent": {**RUN, "weight": -4, "bias": 1.5},
    "loss/cut": {"data": DATA, "first": [-6, 3], "last": [2, -1]},
    "loss/steps": {**RUN, "x": SPAN, "y": SPAN, "goal": "fit"},
}


@pytest.mark.parametrize("path", BODIES)
def test_a_typed_loss_alone_has_the_pictures_of_its_built_in_twin(call, path):
    usual = call(path, **BODIES[path])
    typed = call(path, **BODIES[path], losses=[{"formula": "-y log(p) - (1 - y) log(1 - p)"}])
    assert not typed.keys() & LOSSES.keys()
    if path == "loss/steps":
        assert typed["formula"] == usual["cross_entropy"]
        return
    for field, expected in usual["cross_entropy"].items():
        found = typed["formula"][field]
        assert found == expected or np.allclose(found, expected), field


@pytest.mark.parametrize(
    "formula", ["step(-m)", "-m", "log(m)", "sqrt(m)", "1/z", "e^-m", "exp(exp(z))", "3"]
)
def test_a_wild_loss_is_answered_and_its_path_stays_finite(call, formula):
    losses = ["hinge", {"formula": formula}]
    replies = {path: call(path, **body, losses=losses)["formula"] for path, body in BODIES.items()}
    path = replies["loss/descent"]
    assert np.isfinite(path["weights"] + path["biases"] + path["outputs"]).all()
    is_stopped = formula in ("sqrt(m)", "exp(exp(z))")
    assert (path["outcome"] == "diverged") == (len(path["weights"]) < 31) == is_stopped
    assert np.isfinite(replies["loss/landscape"]["plateau"]).all()
    parts = call("loss/parts", logits=[0, -9, "Infinity"], labels=[1, 0.5, 0], losses=losses)
    assert parts["formula"]["by_output"] is None


def test_a_straight_loss_below_zero_is_not_above_its_chord(call):
    cut = call("loss/cut", **BODIES["loss/cut"], losses=[{"formula": "-m - 100"}])["formula"]
    assert not cut["is_above_chord"]


def test_a_descent_that_is_lost_never_arrives(call):
    body = {"data": {"inputs": [1], "labels": [0]}, "x": SPAN, "y": SPAN, "learning_rate": 1}
    reply = call("loss/steps", **body, losses=[{"formula": "sqrt(m)"}])
    needed = np.array(reply["formula"], dtype=float)
    assert np.array_equal(np.isfinite(needed), np.add.outer(reply["y"], reply["x"]) < 0)
