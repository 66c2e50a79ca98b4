"""The caller's own loss, and the causes that lie in the model."""

import io

import numpy as np
import pytest
from scipy import special

import logitlab

X, Z = [6.0, -6.0], [1, 0]


def cause(*batch, **options):
    return logitlab.diagnose(*batch, **options).answer.type


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        (0.504, "sigmoid_twice"),
        (0.5, "sigmoid_twice"),
        ("0.5042", "sigmoid_twice"),
        ("tensor(0.5042, device='cuda:0', grad_fn=<MeanBackward0>)", "sigmoid_twice"),
        ("0.5000", "loss_unexplained"),
        (np.float32(0.5), "loss_unexplained"),
        (0.0025, "nothing_wrong"),
        (0.0, "one_output_as_classes"),
        (3.0025, "broadcast_shapes"),
        (0.00495, "sum_for_mean"),
        (np.nan, "loss_unexplained"),
        ("-inf", "loss_unexplained"),
    ],
)
def test_a_loss_is_matched_to_its_last_digit(loss, expected):
    assert cause(X, Z, loss=loss) == expected


@pytest.mark.parametrize("loss", ["0,504", "low", "", "1 2"])
def test_a_loss_that_is_not_one_number_is_refused(refusal, loss):
    assert refusal("diagnose", logits=X, labels=Z, loss=loss)["loc"] == ["body", "loss"]


@pytest.mark.parametrize(
    ("loss", "library", "expected"),
    [
        (20.0, "torch", "nothing_wrong"),
        (np.inf, "torch", "logit_saturates"),
        (50.0, "torch", "logit_saturates"),
        (7.9712, "keras", "stuck_at_clamp"),
    ],
)
def test_a_formula_is_blamed_only_for_its_own_number(loss, library, expected):
    found = logitlab.diagnose([40, 30], [0, 1], loss=loss, library=library).answer
    assert (found.type, found.conditional) == (expected, False)
    assert logitlab.diagnose([40, 30], [0, 1], library=library).answer.conditional


def test_two_mistakes_that_give_the_number_are_both_named():
    x = np.array([[2, 1, 0.1], [0.5, 3, 1]])
    loss = -special.softmax(x, -1).diagonal().mean()
    found = logitlab.diagnose(x, np.eye(3)[:2], loss=loss)
    assert [one.type for one in found.causes] == ["nll_without_log", "kl_misused"]
    assert found.causes[1].msg in found.answer.msg


@pytest.mark.parametrize("decimals", [2, 4, 12])
@pytest.mark.parametrize("scale", [0.1, 3, 20])
def test_rounded_logits_still_give_the_true_loss(decimals, scale):
    random = np.random.default_rng(0)
    for rows in (1, 2, 5, 40):
        x, z = random.normal(0, scale, (rows, 3)), random.integers(0, 3, rows)
        loss = -special.log_softmax(x, -1)[range(rows), z].mean()
        assert cause(x.round(decimals), z, loss=loss) == "nothing_wrong"
        loss = -special.log_expit(np.where(z > 0, x[:, 0], -x[:, 0])).mean()
        assert cause(x[:, 0].round(decimals), z > 0, loss=loss) == "nothing_wrong"


def healthy_batches(random, rows):
    """Outputs, labels and their true loss, of every kind."""
    for shape in [(rows,), (rows, 1), (rows, 3), (rows, 1, 2, 2)]:
        x = random.normal(0, 2, shape)
        for z in (random.integers(0, 2, shape), np.ones(shape), random.random(shape)):
            loss = -np.mean(z * special.log_expit(x) + (1 - z) * special.log_expit(-x))
            task = "multilabel" if shape[1:] == (3,) else "binary"
            yield x, z, loss, {"task": task, "inputs": "logits"}
            yield special.expit(x), z, loss, {"task": task, "inputs": "probabilities"}
    log_q = special.log_softmax(x := random.normal(0, 2, (rows, 4)), -1)
    indices, soft = random.integers(0, 4, rows), random.dirichlet([2] * 4, rows)
    hot = np.eye(4)[indices]
    for z, target in ((indices, hot), (hot, hot), (soft, soft)):
        for output in (x, log_q, np.exp(log_q)):
            yield output, z, -np.sum(target * log_q) / rows, {}


@pytest.mark.parametrize("rows", [1, 2, 7, 32])
def test_a_healthy_batch_is_suspected_of_nothing(rows):
    for x, z, loss, options in healthy_batches(np.random.default_rng(rows), rows):
        found = logitlab.diagnose(x, z, loss=loss, **options).answer
        assert found.type == "nothing_wrong"
        assert "rule out" not in found.msg


ROWS = np.array([[2, 1, 0.1], [0.5, 3, -1]])
ONE_OUTPUT = [1.2, -0.7, 0.3, -2], [1, 0, 0, 1]


def test_printed_log_probabilities_are_what_nll_loss_takes():
    found = logitlab.diagnose(special.log_softmax(ROWS, 1).round(4), [0, 1], loss=0.2564)
    assert found.answer.msg == logitlab.diagnose(ROWS, [0, 1], loss=0.2564).answer.msg


@pytest.mark.parametrize(
    ("batch", "inputs", "loss", "expected"),
    [
        ((ROWS, [0, 1]), None, 0.8699, "sigmoid_before_softmax"),
        ((special.expit(ROWS), [0, 1]), "probabilities", 0.8699, "sigmoid_before_softmax"),
        (ONE_OUTPUT, None, 1.2032, "swapped_arguments"),
        (ONE_OUTPUT, None, 4.1361, "one_output_as_classes"),
    ],
)
def test_the_losses_that_pytorch_gave_are_explained(batch, inputs, loss, expected):
    found = logitlab.diagnose(*batch, inputs=inputs, loss=loss)
    assert found.answer.type == expected
    assert found.exact.mean == pytest.approx(0.9119 if batch is ONE_OUTPUT else 0.2564, abs=1e-4)
    assert all(
        line in repr(found.answer) for line in [found.answer.msg, *found.answer.fix.split("\n")]
    )


def test_values_between_0_and_1_are_probabilities_if_nothing_explains_the_loss():
    found = logitlab.diagnose([0.8, 0.3], [1, 0], loss=3.21)
    assert found.exact.mean == pytest.approx(-np.log([0.8, 0.7]).mean())


def test_low_logits_are_masks_only_among_ordinary_ones():
    found = logitlab.diagnose([[3e4, -2e4, 1e4], [-4e4, 5e4, 2e3]], [1, 1])
    assert (found.answer.type, found.answer.fix) == ("exploding_logits", None)
    assert cause([[3, -2e4, 1], [-2e4, 5, 2]], [1, 1]) == "masked_target"


def test_a_formula_that_overflows_comes_before_large_logits():
    found = logitlab.diagnose([[150, 2, 1], [3, 120, 0]], [1, 0], loss=np.nan)
    assert (found.answer.type, found.causes[-1].type) == ("exp_overflows", "exploding_logits")


def test_identical_rows_are_a_dead_network():
    assert cause([[0.3, -1, 2]] * 30, [0, 1, 2] * 10) == "constant_output"


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        ("[6, -6] [1, 0]\nloss tensor(nan, grad_fn=<NegBackward0>)", "nan"),
        ("Loss: 0.5040\n6 1\n-6 0", "0.5040"),
        ("tensor([6., -6.]) tensor([1., 0.]) 0.50396", "0.50396"),
        ("[6.0, -6.0] [1, 0] 0.5039600133895874", "0.5039600133895874"),
        ("[6.0, -6.0] [1, 0] 5e-05", "5e-05"),
        ("[6, -6] [1, 0] loss=tf.Tensor(0.504, shape=(), dtype=float32)", "0.504"),
        ("{'loss': 0.5, 'logits': [6, -6], 'labels': [1, 0]}", "0.5"),
        ("logit,label,loss\n6,1,0.1\n-6,0,0.2", None),
    ],
)
def test_the_loss_is_read_from_a_paste(call, text, loss):
    read = call("diagnose/read", logits=text)
    assert (read["logits"], read["labels"], read["loss"]) == (X, Z, loss)


@pytest.mark.parametrize(
    ("form", "expected"), [({}, "sigmoid_twice"), ({"loss": "0.5000"}, "loss_unexplained")]
)
def test_an_archive_brings_its_loss(client, form, expected):
    file = io.BytesIO()
    np.savez(file, logits=X, labels=Z, loss=0.504)
    reply = client.post("/api/v1/diagnose/file", files={"file": file.getvalue()}, data=form)
    assert reply.json()["answer"]["type"] == expected
