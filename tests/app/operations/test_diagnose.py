import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.stability.arithmetic import FloatType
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
        (17, 0, "naive", "Infinity", "1 + exp(−x)", "rounds_to_one"),
        (17, 1, "naive", "NaN", "1 + exp(−x)", "rounds_to_one"),
        (15, 0, "naive", 14.8438, "1 − σ", "cancels"),
        (-1000, 1, "simplified", "Infinity", "exp(−x)", "overflow"),
        (17, 0, "torch_bce", 100, "σ = sigmoid(x)", "rounds_to_one"),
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


@pytest.mark.parametrize(
    ("logits", "labels"),
    [
        ("1.5\n-2\n30", "1\n0\n1"),
        ("logit\r\n1,5\r\n−2\r\n30\r\n", "label\nTRUE\nfalse\nTrue"),
        ("[1.5, -2, 3e1]", "(1, 0, 1)"),
        ("x = [np.float32(1.5), np.float32(-2.0), np.float32(30.0)]", "[tensor(1), tensor(0), 1]"),
        ("[ 1.5 -2.  30. ]", "array([ True, False,  True])"),
        (
            "tensor([[ 1.5000],\n [-2.0000],\n [30.0000]], device='cuda:0',\n"
            " grad_fn=<AddmmBackward0>)",
            "tensor([1., 0., 1.], requires_grad=True)",
        ),
        (
            "<tf.Tensor: shape=(3,), dtype=float32, numpy=array([1.5, -2., 30.], dtype=float32)>",
            "tf.Tensor([1 0 1], shape=(3,), dtype=int32)",
        ),
        ("0     1.5\n1    -2.0\n2    30.0\nName: logit, dtype: float64", "1 0 1"),
        (">>> print(logits)\n[ 1.5 -2.  30. ]", "In [4]: z\nOut[4]: array([1, 0, 1])"),
        ("1.5,1\n-2,0\n30,1", ""),
        ("label\tlogit\n1\t1,5\n0\t-2\n1\t30", ""),
        ("   logit  label\n0    1.5      1\n1   -2.0      0\n2   30.0      1", ""),
        ("[[1.5, 1], [-2, 0], [30, 1]]", ""),
        ('{"logits": [1.5, -2, 30], "labels": [1, 0, 1]}', ""),
        ("labels = [1, 0, 1]\nlogits = [1.5, -2, 30]", ""),
    ],
)
def test_numbers_as_people_have_them(call, logits, labels):
    reply = call("diagnose/read", logits=logits, labels=labels)
    assert (reply["logits"], reply["labels"]) == ([1.5, -2, 30], [1, 0, 1])


def test_a_printout_names_its_type_and_may_not_be_finite(call):
    reply = call("diagnose/read", logits="tensor([nan, -inf], dtype=torch.bfloat16)", labels="0 1")
    assert (reply["logits"], reply["dtype"]) == (["NaN", "-Infinity"], "bfloat16")


@pytest.mark.parametrize(
    ("logits", "labels", "code"),
    [
        (repr(np.arange(5000.0)), "1", "cut_short"),
        ("1 2", "[0, …, 1]", "cut_short"),
        ("1 two 3", "1 0 1", "not_a_number"),
        ("[1, 0]", "", "labels_needed"),
        ("[[1, 2], [3, 4]]", "0 1", "two_columns"),
        ("", "", "no_numbers"),
    ],
)
def test_an_unusable_paste_says_why(refusal, logits, labels, code):
    assert refusal("diagnose/read", logits=logits, labels=labels)["type"] == code


@given(st.lists(st.floats(), min_size=1, max_size=30), st.sampled_from([repr, str, "list"]))
def test_printed_numbers_are_read_back(call, values, style):
    with np.printoptions(floatmode="unique"):
        text = repr(values) if style == "list" else style(np.array(values))
    read = [float(value) for value in call("diagnose/read", logits=text, labels=text)["logits"]]
    assert read == pytest.approx(values, rel=0, abs=0, nan_ok=True)


@given(st.text("01.,;\t\n []()-e=:yx", max_size=30), st.sampled_from(["", "1"]))
def test_any_paste_is_read_or_refused(client, logits, labels):
    reply = client.post("/api/v1/diagnose/read", json={"logits": logits, "labels": labels})
    assert reply.status_code in (200, 422)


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
