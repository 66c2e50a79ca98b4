import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

OVERLAP = {"id": "overlap", "size": 50}
PULSAR = {"id": "pulsar"}


@pytest.mark.parametrize(
    ("loss", "crossing", "end"), [("cross_entropy", 17, 0.0120087), ("mse", 117, 0.0775375)]
)
def test_stuck_neuron(call, loss, crossing, end):
    history = call(
        "train",
        dataset={"x": [[1]], "y": [0]},
        loss=loss,
        start={"weights": [2], "bias": 2},
        learning_rate=0.15,
        epochs=300,
        standardize=False,
    )["history"]
    outputs = expit(np.ravel(history["weights"]) + history["bias"])
    assert history["step"] == list(range(301))
    assert np.argmax(outputs < 0.5) == crossing
    assert outputs[-1] == pytest.approx(end, abs=5e-8)


def test_newton_reaches_the_pulsar_optimum(call, data_files):
    reply = call("train", dataset=PULSAR, optimizer="newton", test_fraction=0)
    table = np.loadtxt((data_files / "HTRU_2.csv").read_text().splitlines(), delimiter=",")
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    peer.fit(table[:, :-1], table[:, -1])
    assert reply["status"] == "converged"
    assert reply["train"]["cross_entropy"] == pytest.approx(0.0730761264, abs=1e-9)
    np.testing.assert_allclose(reply["weights"], peer.coef_[0], rtol=1e-6)
    assert reply["bias"] == pytest.approx(peer.intercept_[0], rel=1e-6)


@pytest.mark.usefixtures("data_files")
def test_defaults_and_the_textbook_recipe_find_pulsars(call):
    def average(measure, **options):
        runs = [call("train", dataset=PULSAR, seed=seed, **options) for seed in range(10)]
        return np.mean([run["test"][measure] for run in runs])

    recipe = {"learning_rate": 0.001, "batch_size": 10, "epochs": 10, "start_deviation": 0.003}
    assert average("f1") >= 0.86
    assert average("accuracy", standardize=False, **recipe) >= 0.965


@given(
    optimizer=st.sampled_from(["sgd", "momentum", "adam", "newton"]),
    loss=st.sampled_from(["cross_entropy", "mse"]),
    batch=st.sampled_from([1, 7, None]),
    steps=st.integers(3, 50),
)
def test_pieces_end_on_the_same_bits_as_one_run(call, optimizer, loss, batch, steps):
    body = {"dataset": OVERLAP, "optimizer": optimizer, "epochs": 5, "l2": 0.01}
    if optimizer != "newton":
        body |= {"loss": loss, "batch_size": batch}
    whole = call("train", **body)
    pieces = [call("train", **body, steps=steps)]
    while pieces[-1]["status"] == "paused":
        pieces.append(call("train", **body, steps=steps, state=pieces[-1]["state"]))
    for field in ("status", "weights", "bias", "state", "test"):
        assert pieces[-1][field] == whole[field]
    joined = [weights for piece in pieces for weights in piece["history"]["weights"]]
    assert joined == whole["history"]["weights"]


def test_a_new_rate_applies_from_the_pause(call):
    body = {"dataset": OVERLAP, "batch_size": None, "standardize": False}
    first = call("train", **body, learning_rate=0.1, steps=5)
    resumed = call("train", **body, learning_rate=1, steps=5, state=first["state"])
    start = {"weights": first["weights"], "bias": first["bias"]}
    assert (
        resumed["weights"]
        == call("train", **body, learning_rate=1, steps=5, start=start)["weights"]
    )


@pytest.mark.parametrize(
    "change", [{"dataset": OVERLAP | {"seed": 1}}, {"loss": "mse"}, {"l2": 1}, {"batch_size": 3}]
)
def test_a_state_is_refused_with_other_data_or_options(call, refusal, change):
    state = call("train", dataset=OVERLAP, steps=3)["state"]
    assert (
        refusal("train", **{"dataset": OVERLAP} | change, state=state)["type"] == "state_mismatch"
    )


def test_weights_are_in_the_callers_units(call):
    x, y = [[100, 0.01], [130, 0.03], [170, 0.02], [200, 0.05]], np.array([0, 1, 0, 1])
    data = {"x": x, "y": y.tolist()}
    reply = call("train", dataset=data, epochs=5, test_fraction=0)
    by_hand = np.mean((expit(np.dot(x, reply["weights"]) + reply["bias"]) - y) ** 2)
    start = {"weights": reply["weights"], "bias": reply["bias"]}
    again = call("train", dataset=data, epochs=0, test_fraction=0, start=start)
    assert reply["train"]["mse"] == pytest.approx(by_hand) == again["train"]["mse"]
    assert reply["test"] is None


NEWTON = {"optimizer": "newton"}


@pytest.mark.parametrize(
    ("body", "status", "warning"),
    [
        ({"dataset": {"x": [[1, 5], [2, 5]], "y": [0, 1]}}, "converged", "constant_column"),
        ({"dataset": {"x": [[1, 1], [2, 2]], "y": [0, 1]}}, "converged", "duplicate_column"),
        ({"dataset": {"x": [[1], [2]], "y": [0, 1]}}, "converged", "separable"),
        ({"dataset": {"x": [[1], [2]], "y": [0, 1]}, "optimizer": "sgd"}, "finished", "separable"),
        ({"dataset": {"x": [[1], [2]], "y": [0, 1]}} | NEWTON, "separable", None),
        ({"dataset": {"x": [[1], [2]], "y": [1, 1]}} | NEWTON, "separable", "single_class"),
        ({"dataset": OVERLAP, "learning_rate": 1e6}, "diverged", None),
        ({"dataset": OVERLAP, "learning_rate": 1e308, "optimizer": "adam"}, "diverged", None),
        ({"dataset": OVERLAP, "learning_rate": 50, "l2": 1}, "diverged", None),
        ({"dataset": OVERLAP, "learning_rate": 1e6, "loss": "mse"}, "diverged", None),
    ],
)
def test_hard_cases_end_in_finite_weights_and_an_explanation(call, body, status, warning):
    reply = call("train", **body)
    assert reply["status"] == status
    assert np.isfinite([*reply["weights"], reply["bias"]]).all()
    assert warning is None or warning in [found["type"] for found in reply["warnings"]]


@pytest.mark.parametrize(
    ("body", "status", "code", "field"),
    [
        ({"epoch": 3}, 422, "extra_forbidden", "epoch"),
        ({"epochs": "3"}, 422, "int_type", "epochs"),
        (NEWTON | {"learning_rate": 1}, 422, "ignored_option", "learning_rate"),
        (NEWTON | {"batch_size": 32}, 422, "ignored_option", "batch_size"),
        (NEWTON | {"loss": "mse"}, 422, "newton_needs_cross_entropy", "loss"),
        ({"start": {"weights": [1], "bias": 0}}, 422, "weight_count", "weights"),
        ({"start": {"weights": [1e308, 1], "bias": 0}}, 422, "weights_too_large", "start"),
        ({"dataset": {"x": [[1], [1, 2]], "y": [0, 1]}}, 422, "ragged_rows", 1),
        ({"dataset": {"x": [[1]], "y": [0, 1]}}, 422, "length_mismatch", "y"),
        ({"dataset": {"x": [[1]], "y": [0], "test_rows": [0]}}, 422, "test_rows", "test_rows"),
        ({"dataset": {"id": "iris", "noise": 0.1}}, 422, "ignored_option", "noise"),
        ({"dataset": {"id": "nothing"}}, 404, "unknown_id", "id"),
        ({"epochs": 10**6, "batch_size": 1}, 413, "too_large", "epochs"),
    ],
)
def test_bad_requests_name_the_field(refusal, body, status, code, field):
    detail = refusal("train", status, **{"dataset": OVERLAP} | body)
    assert (detail["type"], detail["loc"][-1]) == (code, field)


def test_the_stream_ends_with_the_same_result(client, call):
    text = client.post("/api/v1/train/stream", json={"dataset": OVERLAP}).text
    events = [block.split("\ndata: ") for block in text.strip().split("\n\n")]
    assert {name for name, _ in events[:-1]} == {"event: progress"}
    assert events[-1][0] == "event: result"
    assert json.loads(events[-1][1]) == call("train", dataset=OVERLAP, optimizer="sgd")


def test_the_stream_refuses_before_it_starts(refusal):
    assert refusal("train/stream", 404, dataset={"id": "nothing"})["type"] == "unknown_id"


@pytest.mark.parametrize(("shape", "products"), [("xor", [[0, 1]]), ("circle", [[0, 0], [1, 1]])])
def test_products_make_the_impossible_solvable(call, shape, products):
    assert call("train", dataset={"id": shape})["train"]["accuracy"] < 0.7
    assert call("train", dataset={"id": shape, "products": products})["train"]["accuracy"] > 0.98


numbers = st.floats(allow_nan=False, allow_infinity=False)


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "step": st.integers(-1, 2**54),
            "scaled": st.fixed_dictionaries(
                {"weights": st.lists(numbers, max_size=3), "bias": numbers}
            ),
            "moments": st.lists(st.lists(numbers, min_size=1, max_size=3), min_size=1, max_size=2),
            "bias_moments": st.lists(numbers, min_size=1, max_size=2),
        },
    )
)
def test_an_altered_state_is_refused_or_ends_on_finite_weights(client, call, changes):
    request = {"dataset": {"id": "xor", "size": 8}, "optimizer": "adam", "steps": 3}
    state = call("train", **request)["state"] | changes
    reply = client.post("/api/v1/train", json=request | {"state": state})
    assert reply.status_code in (200, 422)
    if reply.status_code == 200:
        assert np.isfinite([*reply.json()["weights"], reply.json()["bias"]]).all()
