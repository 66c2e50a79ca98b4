"""Gradient descent with its defaults ends near the optimum, or says that it did not."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import entropy
from sklearn.linear_model import LogisticRegression

import logitlab
from logitlab.training.problem import prepare
from logitlab_app import limits
from tests.generated_tables import KINDS, lowest_loss, table

OVERLAP = {"id": "overlap"}


def problem_of(x, y, **options):
    names = [str(index) for index in range(x.shape[1])]
    return prepare(names, x.T, y, np.zeros(len(y), bool), **options)


def with_defaults(x, y, **options):
    """The cross-entropy at the end, and whether the run calls that far from the optimum."""
    end = logitlab.fit(x, y, test_fraction=0, record_every=10**9, **{"optimizer": "sgd"} | options)
    loss = np.logaddexp(0, (1 - 2 * y) * (x @ end.weights + end.bias)).mean()
    return loss, "far_from_optimum" in [warning.type for warning in end.warnings]


def is_far(reply):
    return "far_from_optimum" in [warning["type"] for warning in reply["warnings"]]


def test_generated_tables_end_near_the_optimum_or_say_so():
    shapes = [(80, 2), (81, 10), (321, 30), (1_025, 50), (2_049, 200)]
    others = [
        {"optimizer": "momentum"},
        {"optimizer": "adam"},
        {"batch_size": 8},
        {"batch_size": None},
    ]
    others.append({"standardize": False})
    tables = [(kind, *shape) for kind in KINDS for shape in shapes]
    tables += [(kind, 50_000, 12) for kind in ("one-hot", "heavy-tailed", "rare positives")]
    gaps = []
    for seed, (kind, rows, features) in enumerate(tables):
        x, y = table(kind, rows, features, seed)
        if (lowest := lowest_loss(x, y)) is None:
            continue
        for options in [{}, others[seed % 5]] if features < 50 and rows < 3_000 else [{}]:
            loss, says_far = with_defaults(x, y, **options)
            assert says_far == (loss - lowest > 0.05 * entropy([y.mean(), 1 - y.mean()])), (
                kind,
                rows,
                features,
                options,
            )
            gaps.append(loss - lowest)
    assert len(gaps) >= 50
    assert np.mean(np.array(gaps) <= 0.05) >= 0.95


@pytest.mark.parametrize("seed", range(12))
def test_a_last_batch_of_one_row_does_not_spoil_the_run(call, seed):
    x, y = table("copies of a bit", 3_201, 20, seed)
    data = {"x": x.tolist(), "y": y.tolist()}
    reply = call("train", dataset=data, test_fraction=0, learning_rate=0.1, epochs=20)
    assert reply["train"]["cross_entropy"] < lowest_loss(x, y) + 0.02


def test_a_short_batch_does_not_strengthen_the_penalty(call):
    x, y = table("plain", 33, 2, 0)
    peer = LogisticRegression(C=1 / (0.5 * 33), tol=1e-10).fit(x, y)
    data = {"x": x.tolist(), "y": y.tolist()}
    options = {"test_fraction": 0, "standardize": False, "l2": 0.5, "learning_rate": 0.02}
    weights = call("train", dataset=data, **options)["weights"]
    np.testing.assert_allclose(weights, peer.coef_[0], atol=0.005)


def test_the_curvature_is_the_hessians_largest_eigenvalue():
    x, y = table("correlated", 500, 40, 0)
    conditioning = problem_of(x, y, l2=0.1).train.conditioning
    assert conditioning.curvature == pytest.approx(
        np.linalg.eigvalsh(np.corrcoef(x.T))[-1] / 4 + 0.1
    )


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_the_reported_rate_gives_the_same_run(call, optimizer):
    body = {"dataset": {"id": "iris"}, "optimizer": optimizer, "batch_size": 10}
    reply = call("train", **body)
    assert call("train", **body, learning_rate=reply["learning_rate"]) == reply
    assert call("train", **body, learning_rate=0.123)["learning_rate"] == 0.123


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("size", [1e-99, 1e99])
def test_extreme_inputs_get_a_usable_rate(call, optimizer, size):
    data = {"x": [[size], [2 * size], [3 * size], [4 * size]], "y": [0, 1, 0, 1]}
    reply = call("train", dataset=data, optimizer=optimizer, standardize=False, epochs=5)
    assert reply["learning_rate"] > 0
    assert reply["train"]["cross_entropy"] <= np.log(2) + 0.01


def test_the_default_length_fits_a_history_of_every_step(call):
    reply = call("train", dataset={"id": "iris"}, standardize=False, batch_size=2, record_every=1)
    assert reply["history"]["step"] == list(range(reply["total_steps"] + 1))


@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
def test_a_run_that_stops_short_says_so(call, loss):
    reply = call("train", dataset=OVERLAP, loss=loss, learning_rate=1e-6, epochs=1)
    assert (reply["status"], is_far(reply)) == ("finished", True)
    assert reply["message"] == reply["warnings"][-1]["msg"]


@pytest.mark.parametrize(
    "body",
    [
        {"dataset": OVERLAP, "learning_rate": 1e-6, "steps": 1},
        {"dataset": OVERLAP, "epochs": 0},
        {"dataset": OVERLAP, "l2": 5},
        {"dataset": OVERLAP, "class_weight": 20},
        {"dataset": {"id": "outliers"}, "loss": "mse"},
        {"dataset": {"id": "xor"}},
        {"dataset": {"x": [[1], [2]], "y": [0, 1]}, "epochs": 1},
        {"dataset": {"x": [[1], [2]], "y": [1, 1]}, "epochs": 1},
        {"dataset": {"x": [[1], [2]], "y": [0.4, 0.6]}},
    ],
)
def test_a_high_loss_alone_is_not_far_from_the_optimum(call, body):
    assert not is_far(call("train", optimizer="sgd", **body))


@pytest.mark.parametrize("option", ["l2", "test_fraction"])
@pytest.mark.parametrize("zero", [0, 0.0, -0.0])
def test_a_resume_survives_a_restart_however_zero_is_written(make_client, option, zero):
    body = {"dataset": {"id": "iris"}, "steps": 1, "test_fraction": 0}
    state = make_client().post("/api/v1/train", json=body).json()["state"]
    reply = make_client().post("/api/v1/train", json=body | {option: zero, "state": state})
    assert reply.status_code == 200


def test_a_resume_survives_the_loss_of_a_zeros_sign_in_the_data(call):
    def body(zero):
        data = {"x": [[zero, zero], [1, zero]], "y": [zero, 1]}
        return {"dataset": data, "steps": 1, "standardize": False}

    state = call("train", **body(-0.0))["state"]
    assert call("train", **body(0), state=state)["state"]["step"] == 2


def test_newton_fits_a_wide_table(call):
    x, y = table("plain", 1_000, 450, 0)
    data = {"x": x.tolist(), "y": y.tolist()}
    options = {"test_fraction": 0, "standardize": False, "l2": 0.01}
    reply = call("train", dataset=data, optimizer="newton", **options)
    peer = LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-12).fit(x, y)
    assert (reply["status"], reply["learning_rate"]) == ("converged", None)
    np.testing.assert_allclose(reply["weights"], peer.coef_[0], atol=1e-6)


@pytest.mark.parametrize("path", ["train", "validate"])
@pytest.mark.parametrize("options", [{}, {"optimizer": "newton"}, {"optimizer": "sgd"}])
def test_only_a_length_that_the_caller_chose_can_be_too_much_work(
    call, refusal, monkeypatch, path, options
):
    monkeypatch.setattr(limits, "TRAINING_CELLS", 1)
    call(path, dataset=OVERLAP, **options)
    assert refusal(path, 413, dataset=OVERLAP, epochs=5, **options)["type"] == "too_large"


@pytest.mark.parametrize(
    ("bias", "threshold"), [(-1e-17, 0.5), (40, 1), (-800, 0), (-1, 0.5), (-2, float(expit(-2)))]
)
def test_yes_means_the_same_everywhere(call, bias, threshold):
    data = {"x": [[0], [0], [0]], "y": [1, 1, 0]}
    start = {"weights": [0], "bias": bias}
    reply = call("train", dataset=data, test_fraction=0, epochs=0, start=start, threshold=threshold)
    predicted = call("predict", model=reply["model"], rows=[[0]])
    judged = call("evaluate", model=reply["model"], dataset=data, test_fraction=0)
    is_yes = predicted["probabilities"][0] >= threshold
    assert predicted["labels"] == [is_yes]
    assert {
        reply["history"]["train_accuracy"][0],
        reply["train"]["accuracy"],
        judged["scores"]["accuracy"],
        judged["at_threshold"]["accuracy"],
    } == {2 / 3 if is_yes else 1 / 3}
