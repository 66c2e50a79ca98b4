import numpy as np
import pytest
from sklearn.linear_model import Perceptron

import logitlab
from logitlab.data.generated import generate
from logitlab.randomness import Stream, generator

PLAIN = {"loss": "perceptron", "standardize": False, "test_fraction": 0}


def points(name):
    columns, labels = generate(name, 60, 0.2, 0)
    return columns.T, labels


def test_the_worked_step():
    start = {"weights": [0.5, -1], "bias": 0}
    fit = logitlab.fit(
        [[1, 2], [-1, 0.5]], [1, 0], **PLAIN, start=start, learning_rate=0.1, epochs=1
    )
    assert [*fit.weights, fit.bias] == pytest.approx([0.55, -0.9, 0.05])
    assert fit.history.train_loss[0] == 0.75


@pytest.mark.parametrize("name", ["blobs", "overlap", "xor"])
def test_row_by_row_it_is_scikit_learns_perceptron(name):
    inputs, labels = points(name)
    # Not from zeros: scikit-learn counts a logit of exactly 0 as wrong for both labels.
    start = {"weights": [-0.31, 0.17], "bias": 0.013}
    fit = logitlab.fit(
        inputs, labels, **PLAIN, start=start, learning_rate=1, batch_size=1, epochs=5
    )
    order = np.concatenate([generator(0, Stream.BATCHES, n).permutation(60) for n in range(5)])
    peer = Perceptron(shuffle=False, max_iter=1, tol=None).fit(
        inputs[order], labels[order], coef_init=start["weights"], intercept_init=start["bias"]
    )
    assert [*fit.weights, fit.bias] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-12)


def test_it_stops_at_the_first_line_that_separates():
    start = {"weights": [-2.5, -1.5], "bias": 0.5}
    fit = logitlab.fit(*points("blobs"), **PLAIN, start=start, learning_rate=0.1, epochs=100)
    first = np.argmax(fit.history.train_accuracy == 1)
    assert first > 0
    assert (fit.history.weights[first:] == fit.weights).all()
    assert "nothing left to correct" in fit.message
    assert fit.warnings == []


@pytest.mark.parametrize("rate", [1e-3, 0.3, 1e4])
@pytest.mark.parametrize("name", ["overlap", "xor"])
def test_it_never_settles_on_overlap_and_no_rate_is_blamed(name, rate):
    fit = logitlab.fit(*points(name), **PLAIN, learning_rate=rate, batch_size=None, epochs=200)
    assert np.diff(fit.history.weights, axis=0).any(axis=1).all()
    assert (fit.status, [one.type for one in fit.warnings]) == ("finished", ["unsettled"])
    assert f"wrong: {round(60 * (1 - fit.train.accuracy))}." in fit.message
    assert "overshooting" not in fit.history.condition


def test_a_penalty_can_still_be_overshot():
    fit = logitlab.fit(*points("overlap"), **PLAIN, learning_rate=3, l2=1, epochs=20)
    assert (fit.status, fit.history.condition[-1]) == ("diverged", "overshooting")
