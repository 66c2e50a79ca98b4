import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitlab.messages import InputError
from logitlab_app.readers.pasted.reading import read_pasted

RECORDED = json.loads(Path(__file__).with_name("recorded_printouts.json").read_text("utf-8"))
CASES = [(name, case) for name in ("torch", "keras", "numpy", "pandas") for case in RECORDED[name]]


def assert_read_back(pasted, case):
    logits = np.array(case["logits"]["values"])
    has_rows = logits.ndim > 1 and logits.shape[-1] > 1
    expected = logits.reshape(-1, logits.shape[-1]) if has_rows else logits.ravel()
    np.testing.assert_allclose(pasted.logits, expected, rtol=1e-4, atol=1e-4, strict=True)
    assert pasted.labels.ravel().tolist() == np.ravel(case["labels"]["values"]).tolist()
    assert (pasted.inputs or "logits") == (case["inputs"] or "logits")


@pytest.mark.parametrize(("library", "case"), CASES)
def test_real_printouts_are_read_back(library, case):
    for logits, labels in product(case["logits"]["texts"], case["labels"]["texts"]):
        assert_read_back(read_pasted(logits, labels), case)
    shown = read_pasted(case["logits"]["texts"][-1], case["labels"]["texts"][-1])
    assert shown.dtype == case["dtype"]
    assert library == "pandas" or shown.library == library


@pytest.mark.parametrize("case", [case for library, case in CASES if library != "pandas"])
@pytest.mark.parametrize(
    "layout",
    [
        "{x} {z}",
        "{x}\r\n{z}",
        "epoch 2 logits: {x} labels: {z}",
        "target {z}\noutput {x}",
        "{{'y_true': {z}, 'y_pred': {x}}}",
    ],
)
def test_two_real_printouts_in_one_box(case, layout):
    for x, z in product(case["logits"]["texts"], case["labels"]["texts"]):
        if "(" in x + z and not (x[-1] in ")]>" and z[-1] in ")]>"):
            continue  # A bare number beside an array cannot be told from the words around it.
        if x[-1] in ")]>" or layout == "{x} {z}":
            assert_read_back(read_pasted(layout.format(x=x, z=z), ""), case)


@pytest.mark.parametrize(
    "case", [case for name, case in CASES if name != "pandas" and np.ndim(case["labels"]["values"])]
)
def test_shapes_and_tuples_around_real_printouts(case):
    x, z = case["logits"]["texts"][-1], case["labels"]["texts"][-1]
    assert_read_back(read_pasted(f"{case['logits']['shape']} {x}", z), case)
    if not x.startswith("Parameter containing"):
        assert_read_back(read_pasted(f"({x}, {z})", ""), case)


@pytest.mark.parametrize("text", RECORDED["cut_short"], ids=range(len(RECORDED["cut_short"])))
@pytest.mark.parametrize("labels", ["", "1"])
def test_real_printouts_that_are_cut_short(text, labels):
    with pytest.raises(InputError, match=r"cut short.*\.npy"):
        read_pasted(text, labels)


@pytest.mark.parametrize(
    ("text", "dtype"),
    [
        ("tensor([-inf, 2.])", "float32"),
        ("torch.tensor([-float('inf'), 2], dtype=torch.half).cuda()", "float16"),
        ("torch.tensor([float('-inf'), 2], dtype=torch.float)", "float32"),
        ("torch.tensor([-torch.inf, 2]).to('cuda', torch.bfloat16)", "bfloat16"),
        ("torch.tensor([-math.inf, 2]).half().float()", "float32"),
        ("torch.from_numpy(np.array([-np.inf, 2]))", "float64"),
        ("np.array([-np.inf, 2], 'f2')", "float16"),
        ("np.array([-np.inf, 2], dtype=float)", "float64"),
        ("tf.constant([-np.inf, 2], tf.half)", "float16"),
        ('["-Infinity", 2]', None),
    ],
)
def test_code_names_its_type(text, dtype):
    pasted = read_pasted(text, "tensor([0., 1.], dtype=torch.float64)")
    assert (pasted.logits.tolist(), pasted.dtype) == ([-np.inf, 2], dtype)


@pytest.mark.parametrize("logits", ["[[2,1,0.1],[0.5,3,1]]", "2 1 0.1\n0.5 3 1"])
@pytest.mark.parametrize("labels", [[[1, 0, 0], [0, 1, 0]], [0, 1]])
def test_rows_keep_their_shape(call, logits, labels):
    reply = call("diagnose/read", logits=logits, labels=str(labels))
    assert (reply["logits"], reply["labels"]) == ([[2, 1, 0.1], [0.5, 3, 1]], labels)


def test_classes_may_be_on_the_second_axis():
    pasted = read_pasted("[[[1, 2], [3, 4], [5, 6]]]", "[[2, 0]]")
    assert (pasted.logits.tolist(), pasted.labels.tolist()) == ([[1, 3, 5], [2, 4, 6]], [2, 0])


def test_joining_batch_axes_hides_no_mismatch():
    with pytest.raises(InputError, match=r"2×3×4.*3×2×4"):
        read_pasted(str(np.ones((2, 3, 4))), str(np.ones((3, 2, 4))))


PIECES = "tensor( np.array( [ [ ] ] ) ( , 1 2.5 - .view( .T .flatten( x= y: shape=( > ... dtype:"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=15), st.booleans())
def test_any_code_is_read_or_refused(client, pieces, has_labels):
    body = {"logits": "".join(pieces), "labels": "1" * has_labels}
    assert client.post("/api/v1/diagnose/read", json=body).status_code in (200, 422)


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
        ("logits: 1.5 -2 30\nlabels: 1 0 1", ""),
        ("1.5 -2\n30", "1, 0, 1"),
        ("(1.5, 1)\n(-2, 0)\n(30, 1)", ""),
        ("tensor(1.5)\ntensor(-2.)\ntensor(30.)", "1 0 1"),
        ("(3,) [ 1.5 -2.  30. ] (3,) [1 0 1]", ""),
        ("Array([ 1.5, -2. , 30. ], dtype=float32, weak_type=True)", "jnp.array([1, 0, 1])"),
        ("tensor([1, 0, 1]) tensor([1.5, -2., 30.], grad_fn=<ViewBackward0>)", ""),
        (
            "[2026-01-02 10:00:00] [INFO] Training... step 3 loss tensor(nan) logits (raw): "
            "tensor([1.5, -2., 30.]) targets for step 3: tensor([1, 0, 1])",
            "",
        ),
        (
            "import torch\nx = torch.tensor([1.5, -2, 30],  # the batch [3]\n"
            "  device=torch.device('cuda:0')).cuda().unsqueeze(dim=1)\n"
            "y = torch.LongTensor([1, 0, 1]).view(-1, 1).float()\nloss = criterion(x, y)",
            "",
        ),
        ("tensor([1, 0, 1]) tensor([1.5, -2., 30.])", ""),
        ("NaN loss! tensor([1.5, -2., 30.]) tensor([1, 0, 1])", ""),
        ("labels without padding [1, 0, 1] what the model gave [1.5, -2, 30]", ""),
        ("input: [1.5, -2, 30] output: [1, 0, 1]", ""),
        ("tensor([1.5, -2., 30.]) tensor([1, 0, 1]) tensor(nan, grad_fn=<MeanBackward0>)", ""),
        ("ModelOutput(loss=tensor(nan), logits=tensor([1.5, -2., 30.]), states=None)", "1 0 1"),
        ("id,logit,prob,label,loss\n0,1.5,.8,1,.2\n1,-2,.1,0,.1\n2,30,1,1,0", ""),
        ("index,value\n0,1.5\n1,-2\n2,30", "0    1\n1    0\n2    1"),
        ("a,label\n1.5,1\n-2,0\n30,1", "1 0 1"),
        ("\t0\n0\t1.5\n1\t-2.0\n2\t30.0\n\ndtype: float64", "\ufeff1 0 1"),
        ("[rank0]: tensor([[1.5],\n[rank0]:  [-2.],\n[rank0]:  [30.]])", "\x1b[32m[1 0 1]\x1b[0m"),
        ("1/1 ━━━━━━━━━━ 0s 45ms/step\n[[1.5]\n [-2.]\n [30.]]", "1 0 1"),
        ("torch.Size([3]) tensor([1.5, -2.0, 30.])", "1 0 1"),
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
        ("[[1, 2], [3]]", "0 1", "ragged"),
        ("tensor([1., 2.", "0 1", "unclosed"),
        ("[1, 2] 3", "0 1", "outside_brackets"),
        ("[1-2, 3]", "0 1", "not_a_number"),
        ("torch.zeros(1)", "0", "not_run"),
        ("torch.Tensor(1)", "0", "not_run"),
        ("torch.sigmoid(torch.tensor([1., 2.]))", "0 1", "not_run"),
        ("torch.tensor([1., 2.]).sigmoid()", "0 1", "not_run"),
        ("torch.tensor([1., 2.]) * 100", "0 1", "not_run"),
        ("100 * torch.tensor([1., 2.])", "0 1", "not_run"),
        ("torch.tensor([1., 2.])[:1]", "0 1", "not_run"),
        ("torch.Size([2])", "0", "not_a_number"),
        ("tf.Tensor([1. 2.], shape=(3,), dtype=float32)", "0 1", "wrong_shape"),
        ("tensor([1., 2.]) tensor([1., 0.])", "0 1", "several_arrays"),
        ("logits: tensor([1., 2.]) labels: tensor([1., 0.])", "0 1", "several_arrays"),
        ("a,label\n1.5,0\n-2,0\n30,0", "1 0 1", "several_arrays"),
        ("tensor([[1., 2.], [3., 4.]])", "", "labels_needed"),
        ("tensor([-0.1, -2.], grad_fn=<LogSigmoidBackward0>)", "0 1", "log_probabilities"),
        ("x = torch.tensor([1., 2.])\nx = x * 100", "0 1", "not_run"),
        ("x = torch.tensor([1., 2.])\nx[0] = -inf", "0 1", "not_run"),
        ("x = torch.tensor([1., 2.])\nx /= 0.07", "0 1", "not_run"),
        ("x = torch.tensor([1., 2.])\nx.mul_(9)", "0 1", "not_run"),
        ("train_loss: tensor(1.) logits: tensor([1.5, -2.0])", "", "labels_needed"),
        ("[[2.0, 1.5], [0.3, -1]]", "", "labels_needed"),
        ("", "", "no_numbers"),
    ],
)
def test_an_unusable_paste_says_why(refusal, logits, labels, code):
    assert refusal("diagnose/read", logits=logits, labels=labels)["type"] == code


@pytest.mark.parametrize("text", ["[" * 100, "[" + "1," * 200_001 + "]"], ids=["deep", "long"])
def test_a_paste_past_a_limit_is_refused(refusal, text):
    assert refusal("diagnose/read", 413, logits=text, labels="0")["type"] == "too_large"


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("probs: [0.2, 0.9]", "probabilities"),
        ("probs: [0.2, 9]", None),
        ("log_probs = [0, 0]", None),
        ("[0.2, 0.9]", None),
    ],
)
def test_a_name_can_tell_of_probabilities(text, inputs):
    assert read_pasted(text, "0 1").inputs == inputs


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
