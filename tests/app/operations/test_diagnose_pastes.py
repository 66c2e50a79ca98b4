"""From a paste to its diagnosis, in the two calls that the page makes."""

import re

import numpy as np
import pytest
import scipy
from scipy.special import log_expit


@pytest.fixture
def diagnosed(call):
    def diagnose(logits, labels=""):
        read = call("diagnose/read", logits=logits, labels=labels)
        return call("diagnose", **{name: value for name, value in read.items() if value})

    return diagnose


@pytest.mark.parametrize("labels", ["[[1,0,0],[0,1,0]]", "[0, 1]"])
def test_rows_of_logits_are_classes(diagnosed, labels):
    reply = diagnosed("[[2,1,0.1],[0.5,3,1]]", labels)
    assert reply["task"] == "multiclass"
    assert reply["exact"]["mean"] == pytest.approx(0.306882, abs=1e-6)


@pytest.mark.parametrize("labels", [[[1, 0], [0, 1], [1, 0]], [[1, 1], [0, 1], [1, 0]]])
def test_shapes_that_differ_are_refused_with_both_named(call, refusal, labels):
    read = call("diagnose/read", logits="[[2,1,0.1],[0.5,3,1]]", labels=str(labels))
    message = refusal("diagnose", logits=read["logits"], labels=read["labels"])["msg"]
    assert re.search(r"2\D+3\D+3\D+2", message)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 50])
@pytest.mark.parametrize("layout", ["tensor({}) tensor({})", "out: tensor({}) y: tensor({})"])
def test_logits_and_labels_from_one_print(diagnosed, size, layout):
    x, z = np.resize([23.4, 0.3], size), np.resize([1.0, 0.0], size)
    reply = diagnosed(layout.format(x.tolist(), z.tolist()))
    assert reply["exact"]["mean"] == pytest.approx(-log_expit((2 * z - 1) * x).mean(), rel=1e-6)


def test_a_sigmoids_output_is_probabilities(diagnosed):
    reply = diagnosed("tensor([0.8909, 0.3318, 1.0000], grad_fn=<SigmoidBackward0>)", "1 0 0")
    assert (reply["answer"]["row"], reply["answer"]["library"]) == (2, "torch")


def test_each_tensor_is_judged_in_its_own_type(diagnosed):
    assert diagnosed("tensor([9.], dtype=torch.float16)", "0")["dtype"] == "float16"
    assert diagnosed("tensor([9.])", "tensor([0.], dtype=torch.float16)")["dtype"] == "float32"


@pytest.mark.parametrize(
    ("shape", "label_shape", "axis"),
    [((2, 4, 3), (2, 4), -1), ((2, 3, 4), (2, 4), 1), ((2, 3), (2, 1), -1), ((3,), (), -1)],
)
def test_the_fix_runs_on_the_arrays_as_they_were_printed(diagnosed, shape, label_shape, axis):
    rng = np.random.default_rng(0)
    x, z = 100 + rng.normal(size=shape).round(2), np.array(rng.integers(3, size=label_shape))
    names = {"logits": x, "labels": z, "np": np, "scipy": scipy}
    exec(diagnosed(repr(x.astype("float32")), repr(z))["answer"]["fix"], names)
    logarithms = np.moveaxis(scipy.special.log_softmax(x, axis), axis, -1).reshape(-1, 3)
    assert names["loss"] == pytest.approx(-logarithms[np.arange(z.size), z.ravel()].mean())


def test_one_hot_masks_have_their_classes_on_the_second_axis(diagnosed):
    x = np.arange(24.0).reshape(2, 3, 4) ** 2 / 50
    z = np.eye(3)[[[0, 1, 2, 2], [1, 1, 0, 2]]].swapaxes(1, 2)
    truth = -(z * scipy.special.log_softmax(x, 1)).sum(1).mean()
    assert diagnosed(repr(x), repr(z))["exact"]["mean"] == pytest.approx(truth)


def test_boxes_filled_the_wrong_way_round_are_refused(refusal):
    swapped = {"logits": "tensor([1., 0.])", "labels": "tensor([7.9, -0.3])"}
    assert refusal("diagnose/read", **swapped)["type"] == "swapped"


@pytest.mark.parametrize(
    "text",
    [
        "logits and labels: tensor([1.5, -2.0]) tensor([1., 0.])",
        "labels and logits: tensor([1., 0.]) tensor([1.5, -2.0])",
        "Warning: target size\ntensor([1.5, -2.0], grad_fn=<MulBackward0>) tensor([0.9999999, 0.])",
        "inputs [[3, 4], [5, 6]]\noutputs [1.5, -2.0]\npreds [1, 0]\ntargets [1, 0]",
        "{'input_ids': [7, 8], 'probs': [0.82, 0.12], 'logits': [1.5, -2.0], 'labels': [1, 0]}",
        "   label  score  pred\n0      1    1.5     1\n1      0   -2.0     0",
        "2026-03-02 09:00:01,123 - INFO - logits: [1.5, -2.0]\n"
        "2026-03-02 09:00:01,124 - INFO - labels: [1, 0]",
    ],
)
def test_the_logits_are_found_among_other_words_and_arrays(diagnosed, text):
    assert diagnosed(text)["exact"]["mean"] == pytest.approx(-log_expit([1.5, 2]).mean(), rel=1e-5)


def test_a_column_of_predicted_classes_is_no_second_class(diagnosed):
    reply = diagnosed("y_true,y_pred,y_prob\n1,1,0.9\n0,0,0.2")
    assert reply["exact"]["mean"] == pytest.approx(-np.log([0.9, 0.8]).mean())


@pytest.mark.parametrize(
    ("text", "cause", "column"),
    [
        (
            "tensor([0.9, 1., 0.2], grad_fn=<SqueezeBackward0>) [1, 0, 0]",
            "probabilities_as_logits",
            None,
        ),
        ("[[0.1, 0.9], [1., 0.]] [1, 1]", "softmax_twice", 1),
    ],
)
def test_a_certain_probability_is_named_though_no_grad_fn_tells(diagnosed, text, cause, column):
    answer = diagnosed(text)["answer"]
    assert (answer["type"], answer["row"], answer["column"]) == (cause, 1, column)
    assert "ln 0" in answer["msg"]
