import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from tests import referee
from tests.referee import LOGITS, assert_exact

SENT = [{np.inf: "Infinity", -np.inf: "-Infinity"}.get(x, x) for x in LOGITS.tolist()]


def test_sigmoid_is_exact_through_the_api(call):
    reply = call("sigmoid", logits=SENT)
    assert_exact(reply["probabilities"], map(referee.sigmoid, LOGITS))
    assert_exact(reply["complements"], map(referee.sigmoid, -LOGITS))
    assert_exact(reply["derivatives"], map(referee.derivative, LOGITS))


def test_logit_is_exact_through_the_api(call):
    p = [0, 5e-324, 1e-300, 0.2, 0.5 - 1e-16, 0.5, 0.5 + 1e-12, 0.9, 1 - 1e-16, 1]
    assert_exact(call("logit", probabilities=p)["logits"], map(referee.logit, p))
    assert call("logit", odds=[0, 1, "Infinity"])["logits"] == ["-Infinity", 0, "Infinity"]


@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
@pytest.mark.parametrize("label", [0, 1])
def test_losses_are_exact_through_the_api(call, loss, label):
    reply = call("loss", logits=SENT, labels=[label] * len(SENT))[loss]
    for field, name in (("values", loss), ("gradients", f"{loss}_gradient")):
        assert_exact(reply[field], [getattr(referee, name)(x, label) for x in LOGITS])


def test_an_infinite_mean_travels_as_a_string(call):
    assert (
        call("loss", logits=["Infinity", 0], labels=[0, 0])["cross_entropy"]["mean"] == "Infinity"
    )


@given(st.lists(st.floats(-700, 700), min_size=1, max_size=8))
def test_softmax_is_exact(call, logits):
    powers = [mpmath.exp(x) for x in logits]
    assert_exact(call("softmax", logits=logits)["probabilities"], [p / sum(powers) for p in powers])


@pytest.mark.parametrize(
    ("logits", "probabilities"),
    [
        (["Infinity", 3], [1, 0]),
        (["-Infinity", 3], [0, 1]),
        (["Infinity", "Infinity", 3], [None, None, 0]),
        (["-Infinity", "-Infinity"], [None, None]),
        ([1.7e308, -1.7e308], [1, 0]),
    ],
)
def test_softmax_at_the_extremes(call, logits, probabilities):
    assert call("softmax", logits=logits)["probabilities"] == probabilities


@given(x=st.floats(-30, 30), z=st.floats(0, 1))
def test_the_chain_rules_factors_multiply_to_the_gradient(call, x, z):
    reply = call("loss/parts", logits=[x], labels=[z])
    for loss in ("cross_entropy", "mse"):
        product = reply[loss]["by_output"][0] * reply["derivatives"][0]
        assert product == pytest.approx(reply[loss]["gradients"][0], rel=1e-12, abs=1e-300)


def test_shares_of_nothing_are_undefined(call):
    parts = call("loss/parts", logits=["Infinity"], labels=[1])["cross_entropy"]
    assert (parts["shares"], parts["gradient_shares"], parts["by_output"]) == ([None], [None], [-1])


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("sigmoid", {"logits": []}, "too_short"),
        ("sigmoid", {"logits": ["NaN"]}, "nan"),
        ("sigmoid", {"logits": ["1"]}, "float_type"),
        ("sigmoid", {"logits": [True]}, "float_type"),
        ("logit", {"probabilities": [1.5]}, "less_than_equal"),
        ("logit", {}, "missing"),
        ("loss", {"logits": [1, 2], "labels": [1]}, "length_mismatch"),
    ],
)
def test_bad_input_is_named(refusal, path, body, code):
    assert refusal(path, **body)["type"] == code


def test_the_landscapes_gradient_is_its_slope_and_only_mse_has_a_plateau(call):
    data = {"inputs": [-2, 1.5, 2], "labels": [0, 0.8, 1]}
    x, y = ({"min": at - 1e-5, "max": at + 1e-5, "points": 3} for at in (-4, 1))
    reply = call("loss/landscape", data=data, x=x, y=y)
    for loss in ("cross_entropy", "mse"):
        slopes = np.array(np.gradient(reply[loss]["values"], 1e-5))[:, 1, 1]
        assert reply[loss]["gradient_sizes"][1][1] == pytest.approx(np.hypot(*slopes), rel=1e-6)
        assert (reply[loss]["plateau"][1][1] > 0) == (loss == "mse")


def test_the_landscape_over_logit_and_label(call):
    reply = call("loss/landscape", x={"min": -3, "max": 3}, y={"min": 0, "max": 1, "points": 5})
    expected = (expit(reply["x"]) - np.array(reply["y"])[:, None]) ** 2
    np.testing.assert_allclose(reply["mse"]["values"], expected, atol=1e-15)


@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
def test_descent_takes_the_same_path_as_train(call, loss):
    data = {"inputs": [1, -2], "labels": [0, 1]}
    path = call("loss/descent", data=data, weight=2, bias=1, learning_rate=0.5, steps=200)[loss]
    history = call(
        "train",
        dataset={"x": [[1], [-2]], "y": [0, 1]},
        start={"weights": [2], "bias": 1},
        loss=loss,
        learning_rate=0.5,
        epochs=200,
        standardize=False,
    )["history"]
    assert path["biases"] == history["bias"]
    assert path["steps_to_side"] == history["train_accuracy"].index(1)
