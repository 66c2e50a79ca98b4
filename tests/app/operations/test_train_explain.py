import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import logitlab
from logitlab.losses import LOSSES

WORKED = {
    "dataset": {"x": [[1, 2], [-1, 0.5]], "y": [1, 0]},
    "start": {"weights": [0.5, -1], "bias": 0},
    "learning_rate": 0.1,
    "standardize": False,
}
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(3, 2, (57, 3))
Y = (X[:, 0] + RANDOM.normal(0, 2, 57) > 4).astype(float)
ERRORS = {
    "cross_entropy": lambda x, z: expit(x) - z,
    "mse": lambda x, z: 2 * (expit(x) - z) * expit(x) * expit(-x),
    "perceptron": lambda x, z: (x >= 0) - z,
    "hinge": lambda x, z: (1 - 2 * z) * ((2 * z - 1) * x < 1),
}
METHODS = [
    {"loss": loss, "optimizer": optimizer, "batch_size": batch, "learning_rate": 0.05}
    for loss in LOSSES
    for optimizer in ("sgd", "momentum", "adam")
    for batch in (None, 1, 20)
] + [{"optimizer": "newton"}]


def vector(part):
    part = part if isinstance(part, dict) else vars(part)
    return np.append(part["weights"], part["bias"])


@pytest.mark.parametrize(
    ("loss", "gradient", "after"),
    [
        (
            "cross_entropy",
            [-0.54325795, -0.75033912, -0.27431653],
            [0.55432579, -0.92496609, 0.02743165],
        ),
        ("mse", [-0.17481543, -0.21743812, -0.06906124], [0.51748154, -0.97825619, 0.00690612]),
        ("perceptron", [-0.5, -1, -0.5], [0.55, -0.9, 0.05]),
    ],
)
def test_the_worked_step(call, loss, gradient, after):
    reply = call("train/explain", **WORKED, loss=loss)
    assert [row["logit"] for row in reply["rows"]] == [-1.5, -1]
    outputs = [0, 0] if loss == "perceptron" else [0.18242552, 0.26894142]
    assert_allclose([row["output"] for row in reply["rows"]], outputs, atol=1e-8)
    assert reply["before"] == WORKED["start"]
    assert_allclose(vector(reply["gradient"]), gradient, atol=1e-8)
    assert_allclose(vector(reply["after"]), after, atol=1e-8)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: str(list(method.values())))
@pytest.mark.parametrize("extras", [{"standardize": False}, {"l2": 0.3, "class_weight": 3}])
def test_the_working_leads_to_the_very_weights_of_the_next_step(method, extras):
    options = method | extras | {"start_deviation": 0.3}
    history = logitlab.fit(X, Y, **options, steps=4, record_every=1).history
    for done in range(len(history.step) - 1):
        state = logitlab.fit(X, Y, **options, steps=done).state
        step = logitlab.explain_step(X, Y, **options, state=state, most_rows=3)
        assert vector(step.after).tolist() == [
            *history.scaled_weights[done + 1],
            history.scaled_bias[done + 1],
        ]
        before, gradient = vector(step.before), vector(step.gradient)
        total = vector(step.rest.term)
        for row in step.rows:
            inputs = np.append(row.inputs, 1)
            assert row.label == Y[row.row]
            assert "l2" in extras or row.inputs.tolist() == X[row.row].tolist()
            error = ERRORS[step.loss](inputs @ before, row.label)
            assert_allclose(vector(row.term), row.class_weight * error * inputs, atol=1e-12)
            total += vector(row.term)
        assert_allclose(vector(step.total), total, atol=1e-12)
        penalty = step.l2 * np.append(step.before.weights, 0)
        assert_allclose(gradient, total / step.divisor + penalty, atol=1e-12)
        for moment in step.moments:
            kept = moment.decay * vector(moment.before) + moment.gain * gradient**moment.power
            assert_allclose(vector(moment.after), kept, atol=1e-12)
        if step.direction:
            used = [vector(one.after) / one.correction for one in step.moments] or [gradient]
            direction = used[0] / (np.sqrt(used[1]) + 1e-8) if len(used) == 2 else used[0]
            assert_allclose(vector(step.direction), direction, atol=1e-12)
            assert_allclose(vector(step.after), before - 0.05 * direction, atol=1e-12)


def test_a_short_last_batch_keeps_the_divisor_and_shrinks_the_penalty(call):
    body = {"dataset": {"x": X.tolist(), "y": Y.tolist()}, "test_fraction": 0, "l2": 0.5}
    state = call("train", **body, steps=1)["state"]
    reply = call("train/explain", **body, state=state)
    assert (reply["batch_rows"], reply["divisor"], reply["l2"]) == (25, 32, 0.5 * 25 / 32)
    assert reply["after"] == call("train", **body, steps=2)["scaled"]


def test_a_huge_batch_lists_its_strongest_rows_and_those_asked_for(call):
    body = {"dataset": {"id": "xor", "size": 20_000}, "batch_size": None, "test_fraction": 0}
    reply = call("train/explain", **body, show_rows=[7])
    pulls = [row["pull"] for row in reply["rows"]]
    assert pulls == sorted(pulls, reverse=True)
    assert pulls[0] == reply["largest_pull"]
    assert (len(pulls), reply["rest"]["rows"], reply["rows"][-1]["row"]) == (201, 19_799, 7)


def test_a_step_that_runs_away_is_not_taken(call):
    reply = call("train/explain", **WORKED | {"learning_rate": 1e300})
    assert (reply["ending"], reply["after"]) == ("diverged", reply["before"])


def test_a_row_that_does_not_exist_is_refused():
    with pytest.raises(logitlab.InputError, match="from 0 to 56"):
        logitlab.explain_step(X, Y, show_rows=[57])
