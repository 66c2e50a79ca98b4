import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logitlab_app.storage.builtin import STUDY_PASSES

HOURS, PASSES = np.arange(1.0, 11), np.array(STUDY_PASSES)
DATA = {"inputs": HOURS.tolist(), "labels": PASSES.tolist()}


@pytest.mark.parametrize(("weight", "bias"), [(1.5, -5.25), (-0.4, 2), (0, 1)])
def test_a_curve_is_measured_against_each_point(call, weight, bias):
    curve = call("loss/curve", data=DATA, weight=weight, bias=bias, threshold=0.7)
    outputs = expit(weight * HOURS + bias)
    assert curve["totals"]["cross_entropy"] == pytest.approx(10 * log_loss(PASSES, outputs))
    assert curve["losses"]["mse"] == pytest.approx((outputs - PASSES) ** 2)
    assert curve["decisions"] == (outputs >= 0.7).tolist()
    assert curve["line"] == pytest.approx(np.polyfit(HOURS, PASSES, 1))
    if weight:
        assert expit(weight * curve["boundary"] + bias) == pytest.approx(0.7)
    else:
        assert curve["boundary"] is None


def test_descent_goes_from_the_given_curve_to_the_best_fit(call):
    start = {"weight": 1.5, "bias": -5.25}
    curves = call("loss/curve/descent", data=DATA, **start, learning_rate=1, steps=400)["curves"]
    best = LogisticRegression(C=1e12, tol=1e-10).fit(HOURS[:, None], PASSES)
    assert curves[0] == call("loss/curve", data=DATA, **start)
    assert curves[-1]["weight"] == pytest.approx(best.coef_[0, 0], rel=1e-4)
    assert curves[-1]["bias"] == pytest.approx(best.intercept_[0], rel=1e-4)


def test_inputs_that_are_all_alike_are_fitted_by_their_share_of_yes(call):
    data = {"inputs": [0.1] * 3, "labels": [0, 1, 1]}
    reply = call("loss/curve/descent", data=data, weight=1, bias=0, learning_rate=1, steps=100)
    assert reply["curves"][-1]["outputs"] == pytest.approx([2 / 3] * 3)
    assert reply["curves"][-1]["line"] == pytest.approx([0, 2 / 3])


def test_labels_are_drawn_with_the_curves_chance_and_a_seed_repeats_them(call):
    def draw(seed):
        return call("loss/curve/labels", inputs=[2] * 100, weight=1, bias=-1, seed=seed)["labels"]

    assert draw(1) == draw(1) != draw(2)
    assert np.mean([draw(seed) for seed in range(20)]) == pytest.approx(expit(1), abs=0.03)
