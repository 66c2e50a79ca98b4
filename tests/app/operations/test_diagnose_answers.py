"""One answer first, for binary, multi-label and multi-class batches."""

import json
import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

import logitlab
from benchmarks.report import peak_bytes
from logitlab_app.operations.diagnosis.diagnose import DiagnoseOptions, diagnose_arrays

ROWS = [[2, 1, 0.1], [0.5, 3, 1]]
HOT = [[1, 0, 0], [0, 1, 0]]


def verdicts(reply):
    return {name: recipe["verdict"] for name, recipe in reply["recipes"].items()}


@pytest.mark.parametrize("labels", [HOT, [0, 1], [[0], [1]]])
def test_rows_with_one_class_each_are_a_softmax(call, labels):
    reply = call("diagnose", logits=ROWS, labels=labels)
    assert (reply["task"], reply["shape"], reply["causes"]) == ("multiclass", [2, 3], [])
    assert reply["exact"]["mean"] == pytest.approx(0.306882, abs=1e-6)
    assert reply["perplexity"] == pytest.approx(math.exp(0.306882), abs=1e-5)
    slopes = special.softmax(ROWS, axis=-1) - HOT
    assert np.array(reply["exact"]["gradients"]) == pytest.approx(slopes, abs=1e-7)
    assert (reply["answer"]["type"], set(verdicts(reply).values())) == ("nothing_wrong", {"right"})


def test_the_task_can_be_chosen(call):
    reply = call("diagnose", logits=ROWS, labels=HOT, task="multilabel")
    assert (reply["exact"]["mean"], reply["perplexity"]) == (pytest.approx(0.753, abs=1e-3), None)


def test_a_multi_label_failure_has_a_row_and_a_column(call):
    reply = call("diagnose", logits=[[1, 2, 3], [0, 30, 30]], labels=[[1, 1, 0], [0, 0, 0]])
    naive = reply["recipes"]["naive"]
    assert (reply["task"], naive["failing"]) == ("multilabel", {"count": 1, "rows": [1]})
    assert (naive["first_failure"]["row"], naive["first_failure"]["column"]) == (1, 1)
    assert naive["values"][1][1:] == ["Infinity"] * 2


@pytest.mark.parametrize("task", [None, "multilabel", "multiclass"])
def test_unlike_shapes_are_refused_by_name(refusal, task):
    found = refusal("diagnose", logits=ROWS, labels=[[1, 0]] * 3, task=task)
    assert (found["type"], "2 × 3" in found["msg"], "3 × 2" in found["msg"]) == (
        "shape_mismatch",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("logits", "code"),
    [
        ([[1, 2], [3]], "ragged_rows"),
        ([[1, 2], 3], "list_type"),
        ([[0] * 100_001] * 2, "too_large"),
    ],
)
def test_unusable_rows_are_refused(client, logits, code):
    reply = client.post("/api/v1/diagnose", json={"logits": logits, "labels": [0, 1]})
    assert (reply.is_client_error, reply.json()["detail"][0]["type"]) == (True, code)


def test_a_confident_right_answer_costs_nothing(call):
    reply = call("diagnose", logits=[23.4, 0.3], labels=[1, 0])
    assert reply["exact"]["mean"] == pytest.approx(0.427178, abs=1e-6)


@pytest.mark.parametrize(("label", "torch"), [(1, "right"), (0, "bad_input")])
def test_a_probability_of_exactly_1(call, label, torch):
    body = {"logits": [0.8909, 0.3318, 1], "labels": [1, 0, label], "inputs": "probabilities"}
    reply = call("diagnose", **body, library="torch")
    assert (reply["answer"]["type"], reply["answer"]["row"]) == ("probability_saturates", 2)
    assert reply["exact"]["values"][:2] == pytest.approx(-np.log([0.8909, 1 - 0.3318]))
    assert (verdicts(reply)["torch_bce"], "stable" in reply["recipes"]) == (torch, False)


@pytest.mark.parametrize(("library", "row"), [("torch", 2), ("numpy", 0)])
def test_the_row_is_where_the_users_library_fails(call, library, row):
    body = {"logits": [-12, 1, 9.2031, -0.5], "labels": [0, 1, 1, 0], "dtype": "float16"}
    answer = call("diagnose", **body, library=library)["answer"]
    assert (answer["type"], answer["row"], answer["library"]) == ("logit_saturates", row, library)


@pytest.mark.parametrize(
    ("library", "logits", "words"),
    [
        ("torch", [1, 40], "BCEWithLogitsLoss"),
        ("keras", [1, 40], "from_logits=True"),
        ("numpy", [[1, 2], [99, 0]], "log_softmax"),
    ],
)
def test_the_fix_is_in_the_librarys_words(call, library, logits, words):
    assert words in call("diagnose", logits=logits, labels=[1, 0], library=library)["answer"]["fix"]


@pytest.mark.parametrize("labels", [[-1, 1, 1], [1, -1, -1], [255, 0, 255], [1, 2, 2]])
def test_labels_out_of_range_give_the_formulas_own_value(call, labels):
    x, z = np.array([2.5, -1.0, 0.25]), np.array(labels)
    exact = call("diagnose", logits=x.tolist(), labels=labels)["exact"]
    assert exact["values"] == pytest.approx(np.logaddexp(0, x) - x * z, rel=1e-14)
    assert exact["gradients"] == pytest.approx(special.expit(x) - z, rel=1e-14)


def test_a_nan_label_is_not_blamed_on_the_model(call):
    answer = call("diagnose", logits=[2.2, -0.7], labels=[0, "NaN"])["answer"]
    assert (answer["type"], answer["row"]) == ("nan_input", 1)
    assert answer["msg"].startswith("A label is NaN")


@pytest.mark.parametrize(
    ("given", "words"), [([1, 1, 1], "softmax over a single output"), ([1, 1, 0.5], "(2 in all)")]
)
def test_probabilities_of_one_are_counted_and_explained(call, given, words):
    reply = call("diagnose", logits=given, labels=[0, 1, 0], inputs="probabilities")
    assert words in reply["answer"]["msg"]


def test_no_formula_is_a_fix_for_a_nan(call):
    reply = call("diagnose", logits=[17, "NaN"], labels=[0, 1])
    assert (reply["answer"]["type"], reply["answer"]["row"]) == ("nan_input", 1)
    assert all("assert" in recipe["fix"] for recipe in reply["recipes"].values())


@pytest.mark.parametrize(
    ("logits", "labels", "cause"),
    [([12, -3], [1, -1], "label_range"), ([12, 70000], [0, 1], "logit_too_large")],
)
def test_bad_input_comes_first_and_no_result_is_right(call, logits, labels, cause):
    reply = call("diagnose", logits=logits, labels=labels, dtype="float16")
    assert [one["type"] for one in reply["causes"][:2]] == [cause, "logit_saturates"]
    assert set(verdicts(reply).values()) == {"bad_input"}


@pytest.mark.parametrize("labels", [[2, 1], [1, -1]])
def test_scikit_learn_maps_two_classes_itself(call, labels):
    reply = call("diagnose", logits=[2, -1], labels=labels, library="sklearn")
    score = reply["recipes"]["sklearn_log_loss"]
    assert score["values"] == pytest.approx(-special.log_expit([2, 1]), rel=1e-5)
    assert (score["first_failure"], "scikit-learn" in reply["answer"]["msg"]) == (None, True)


def test_keras_finds_the_logit_behind_its_sigmoid(call):
    keras = call("diagnose", logits=[17], labels=[0])["recipes"]["keras_bce"]
    assert (keras["mean"], keras["verdict"]) == (17, "right")


@pytest.mark.parametrize(
    ("logits", "labels", "cause"),
    [
        ([0.01, 0.03, 0.002], [0, 1, 0], "probabilities_as_logits"),
        ([0.01, 0.01, 0.01], [0, 1, 0], "stuck_at_ln2"),
        ([15, -1], [0, 0], "precision_lost"),
        ([[0.01, 0, 0], [0, 0, 0]], [0, 1], "stuck_at_chance"),
        ([[-200, -201], [0, 1]], [0, 1], "precision_lost"),
    ],
)
def test_a_loss_that_is_stuck_or_imprecise(call, logits, labels, cause):
    assert call("diagnose", logits=logits, labels=labels)["answer"]["type"] == cause


def test_ignored_rows_do_not_count(call):
    reply = call("diagnose", logits=ROWS, labels=[0, 9], ignore_index=9)
    means = [reply["exact"]["mean"], *(recipe["mean"] for recipe in reply["recipes"].values())]
    assert means == pytest.approx([0.417030] * len(means), abs=1e-6)
    assert (reply["exact"]["gradients"][1], reply["causes"]) == ([0, 0, 0], [])
    assert call("diagnose", logits=ROWS, labels=[-100, -100])["exact"]["mean"] == "NaN"


def test_a_class_index_is_not_rounded_to_the_type():
    logits = np.zeros((1, 4000), np.float16)
    logits[0, 3001] = 9
    found = logitlab.diagnose(logits, [3001])
    assert (found.dtype, found.exact.mean) == ("float16", pytest.approx(np.log1p(3999 / np.e**9)))


def test_a_tensor_gives_its_type_library_and_meaning():
    class Tensor(np.ndarray):
        __module__ = "torch"
        grad_fn = type("SigmoidBackward0", (SimpleNamespace,), {})()

    tensor = np.array([0.5, 1], np.float16).view(Tensor)
    found = logitlab.diagnose(tensor, [1, 1])
    assert (found.dtype, found.answer.library) == ("float16", "torch")
    assert found.answer.type == "probability_saturates"
    assert repr(found).startswith(found.answer.msg)
    assert logitlab.diagnose(tensor, [1, 1], dtype="float32").dtype == "float32"


def test_a_language_models_batch_takes_memory_in_proportion():
    random = np.random.default_rng(0)
    logits, labels = random.normal(0, 2, (32, 50_257)), random.integers(0, 50_257, 32)
    logits[20, 5] = 100
    replies, options = [], DiagnoseOptions()
    peak = peak_bytes(lambda: replies.append(diagnose_arrays(logits, labels * 1.0, options)))
    loss = -special.log_softmax(logits, axis=-1)[range(32), labels].mean()
    (reply,) = replies
    assert (reply.answer.type, reply.answer.row) == ("exp_overflows", 20)
    assert reply.exact.mean == pytest.approx(loss, rel=1e-6)
    assert peak < 20 * logits.nbytes
    assert len(reply.model_dump_json()) < 20_000


NUMBERS = st.floats() | st.sampled_from([0, 1, 2, -100, 0.5, -math.inf])
PAIRS = st.lists(st.lists(NUMBERS, min_size=2, max_size=2), min_size=2, max_size=2)


@given(
    PAIRS,
    PAIRS | st.lists(NUMBERS, min_size=2, max_size=2),
    st.fixed_dictionaries(
        {
            "dtype": st.sampled_from(["float16", "bfloat16", "float32", "float64"]),
            "task": st.sampled_from([None, "multiclass"]),
            "inputs": st.sampled_from([None, "logits", "probabilities"]),
            "library": st.sampled_from(["torch", "keras", "sklearn", "numpy"]),
            "loss": st.sampled_from([None, 0, 0.693, -1, 1e300, "NaN", "Infinity"]),
        }
    ),
)
def test_any_batch_gets_an_answer(call, logits, labels, options):
    body = json.loads(json.dumps({"logits": logits, "labels": labels}), parse_constant=str)
    reply = call("diagnose", **body, **options)
    if reply["answer"]["type"] == "nothing_wrong":
        assert isinstance(reply["exact"]["mean"], float) or reply["inputs"] == "probabilities"
    else:
        assert reply["answer"]["msg"] == reply["causes"][0]["msg"]
    compile(reply["answer"]["fix"] or "", "fix", "exec")


def test_the_library_finds_classes_on_the_second_axis():
    random = np.random.default_rng(0)
    x, z = random.normal(size=(2, 3, 4, 5)), random.integers(3, size=(2, 4, 5))
    expected = -np.take_along_axis(special.log_softmax(x, axis=1), z[:, None], 1).mean()
    for labels in (z, z[:, None], np.moveaxis(np.eye(3)[z], -1, 1)):
        found = logitlab.diagnose(x, labels)
        assert (found.task, found.exact.mean) == ("multiclass", pytest.approx(expected))


def test_the_library_takes_one_example_and_a_spare_axis():
    assert logitlab.diagnose(ROWS[0], 1).exact.mean == pytest.approx(
        -special.log_softmax(ROWS[0])[1]
    )
    assert logitlab.diagnose(40, 0).exact.mean == 40
    found = logitlab.diagnose(np.full((2, 3, 1), 40), np.zeros((2, 3)))
    assert (found.task, found.exact.mean) == ("binary", 40)
