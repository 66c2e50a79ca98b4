import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.diagnosis.arithmetic import FloatType
from tests import referee

TYPES = ["float16", "bfloat16", "float32", "float64"]


@pytest.mark.parametrize(
    ("dtype", "rounds", "overflows"),
    [("float16", 7.63, 11.09), ("float32", 16.64, 88.73), ("float64", 36.74, 709.79)],
)
def test_the_search_finds_the_breaking_points(call, dtype, rounds, overflows):
    found = call("stability/digits", dtype=dtype)["breaking_points"]
    assert found == {"rounds_to_one": rounds, "overflows": overflows}


@pytest.mark.parametrize("dtype", TYPES)
def test_true_values_are_those_of_the_cast_inputs(call, dtype):
    random = np.random.default_rng(0)
    logits, labels = np.sinh(random.uniform(-8, 8, 60)), random.integers(0, 2, 60).tolist()
    reply = call("diagnose", logits=logits.tolist(), labels=labels, dtype=dtype)
    cast = FloatType.named(dtype).rounded(logits).tolist()
    exact = reply["exact"]
    referee.assert_exact(exact["values"], map(referee.cross_entropy, cast, labels))
    referee.assert_exact(exact["gradients"], map(referee.cross_entropy_gradient, cast, labels))
    stable = reply["recipes"]["stable"]
    assert (stable["first_failure"], stable["failing_gradients"]["count"]) == (None, 0)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("function", ["cross_entropy", "sigmoid"])
def test_every_step_is_a_number_of_the_type(call, dtype, function):
    forms = call("stability/trace", logit=1.3, label=0.3, dtype=dtype, function=function)["forms"]
    values = np.array([step["value"] for form in forms.values() for step in form["steps"]])
    assert (FloatType.named(dtype).rounded(values) == values).all()
    assert not any(form["fails"] for form in forms.values())


@pytest.mark.parametrize(
    ("logit", "label", "recipe", "value", "operation", "cause"),
    [
        (17, 0, "naive", "Infinity", "1 + exp(−z)", "rounds_to_one"),
        (17, 1, "naive", "NaN", "1 + exp(−z)", "rounds_to_one"),
        (15, 0, "naive", 14.8438, "1 − σ", "cancels"),
        (-1000, 1, "simplified", "Infinity", "exp(−z)", "overflow"),
        (17, 0, "torch_bce", 100, "σ = sigmoid(z)", "rounds_to_one"),
        (1, 0.5, "sklearn_log_loss", None, "log_loss", "refused"),
        (1e39, 1, "stable", "NaN", "input", "infinite_input"),
        ("NaN", 1, "stable", "NaN", "input", "nan_input"),
    ],
)
def test_the_first_failure(call, logit, label, recipe, value, operation, cause):
    found = call("diagnose", logits=[0.5, logit, logit], labels=[1, label, label])["recipes"][
        recipe
    ]
    assert found["values"][1] == pytest.approx(value, abs=1e-4)
    first = found["first_failure"]
    assert (first["row"], first["operation"], first["type"]) == (1, operation, cause)


def test_harmless_rounding_is_no_failure(call):
    recipes = call("diagnose", logits=[-20, 3, 0], labels=[0, 0, 1])["recipes"]
    assert [recipe["first_failure"] for recipe in recipes.values()] == [None] * len(recipes)


def test_a_wrong_gradient_under_a_right_loss_is_reported(call):
    torch = call("diagnose", logits=[-50], labels=[1])["recipes"]["torch_bce"]
    assert (torch["first_failure"], torch["failing_gradients"]["rows"]) == (None, [0])


@pytest.mark.parametrize(
    ("recipe", "logit", "label"), [("naive", 17, 0), ("simplified", -99, 1), ("stable", 3e4, 0.999)]
)
def test_the_fix_gives_the_true_value(call, recipe, logit, label):
    reply = call("diagnose", logits=[logit], labels=[label], dtype="float16")
    names = {"np": np, "x": np.float16(logit), "z": np.float16(label)}
    fixed = float(eval(reply["recipes"][recipe]["fix"], names))
    assert fixed == pytest.approx(reply["exact"]["mean"], rel=2e-3)


def test_a_type_that_a_library_lacks(call):
    found = call("diagnose", logits=[1], labels=[1], dtype="bfloat16")["recipes"]
    assert [name for name in found if not found[name]["supported"]] == ["sklearn_log_loss"]


@pytest.mark.parametrize(
    ("logits", "labels", "causes"),
    [
        ([2, -1, 3], [1, 0, 1], []),
        ([2, "NaN"], [1, 0], ["nan_input"]),
        ([2, 1e39], [1, 1], ["logit_too_large"]),
        ([2, "-Infinity"], [1, 0], ["infinite_logit"]),
        ([2, -2], [1, -1], ["label_range"]),
        ([0.9, 0.1, 0.8], [1, 0, 1], ["probabilities_as_logits"]),
        ([0, 0.001, 0], [1, 0, 1], ["stuck_at_ln2"]),
        ([17], [0], ["logit_saturates", "stuck_at_clamp"]),
    ],
)
def test_the_usual_causes(call, logits, labels, causes):
    assert [c["type"] for c in call("diagnose", logits=logits, labels=labels)["causes"]] == causes


@given(st.floats(), st.floats() | st.sampled_from([0, 1]), st.sampled_from(TYPES))
def test_any_pair_is_diagnosed(call, logit, label, dtype):
    def sent(value):
        return (
            value
            if math.isfinite(value)
            else str(value).replace("inf", "Infinity").replace("nan", "NaN")
        )

    reply = call("diagnose", logits=[sent(logit)], labels=[sent(label)], dtype=dtype)
    for recipe in reply["recipes"].values():
        assert (recipe["first_failure"] is None) == (recipe["failing"]["count"] == 0)
        assert recipe["values"] != ["NaN"] or recipe["first_failure"]


def _blamed(form):
    return next(
        (step["operation"], step["fault"]["type"]) for step in form["steps"] if step["fault"]
    )


@pytest.mark.parametrize("logit", [17, 104, 200, 1e5])
def test_rounding_to_one_is_blamed_even_after_the_exponential_has_become_zero(call, logit):
    naive = call("stability/trace", logit=logit, label=0, dtype="float32")["forms"]["naive"]
    assert _blamed(naive) == ("1 + exp(−z)", "rounds_to_one")


@pytest.mark.parametrize(("logit", "label"), [(1e5, 0), (-1e5, 1), (7e4, 0.5)])
def test_a_logit_that_overflows_its_type_spoils_every_form(call, logit, label):
    reply = call("stability/trace", logit=logit, label=label, dtype="float16")
    assert reply["exact"] == max(logit, 0) - label * logit
    for form in reply["forms"].values():
        assert form["fails"]
        assert _blamed(form) == ("z", "overflow")
