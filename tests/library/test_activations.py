import numpy as np

from logitlab.activations import logit, sigmoid, sigmoid_derivative
from tests import referee
from tests.referee import LOGITS, assert_exact


def test_sigmoid_is_exact():
    assert_exact(sigmoid(LOGITS), map(referee.sigmoid, LOGITS))


def test_derivative_is_exact_and_at_most_a_quarter():
    assert_exact(sigmoid_derivative(LOGITS), map(referee.derivative, LOGITS))
    assert sigmoid_derivative(LOGITS).max() == 0.25
    assert sigmoid_derivative(np.logspace(-17, -6, 5000)).max() <= 0.25


def test_logit_is_exact_at_both_ends_and_near_a_half():
    small = 10 ** np.random.default_rng(0).uniform(-16, -0.31, 200)
    p = np.concatenate([[0, 5e-324, 1e-300, 0.25, 0.5, 0.75, 1], small, 1 - small, 0.5 + small])
    assert_exact(logit(p), map(referee.logit, p))
