"""The MSE of a softmax, against mpmath and the Jacobian written out in full."""

import mpmath
import numpy as np
import pytest

from logitlab import losses
from logitlab.losses.mse import of_softmax as mse
from logitlab.losses.targets import one_hot, smoothed


def referee(logits, truth, temperature):
    with mpmath.workdps(400):
        powers = [mpmath.exp(mpmath.mpf(x) / temperature) for x in logits]
        q = [power / sum(powers) for power in powers]
        errors = [share - mpmath.mpf(p) for share, p in zip(q, truth, strict=True)]
        gradients = [
            sum(2 * error * q[j] * ((j == k) - q[k]) for j, error in enumerate(errors))
            for k in range(len(q))
        ]
        return float(sum(e**2 for e in errors)), [float(g / temperature) for g in gradients]


@pytest.mark.parametrize("label", [0, 1, 2])
@pytest.mark.parametrize("logits", [[2, 1, 0.1], [40, 0, 0], [0, 300, 10], [5, -np.inf, -60]])
def test_the_tails_keep_their_digits(logits, label):
    truth = np.eye(3)[label]
    found = mse(np.array(logits, dtype=float), truth)
    value, gradients = referee(logits, truth, 1)
    assert found.values == pytest.approx(value, rel=1e-14, abs=0)
    assert found.gradients == pytest.approx(gradients, rel=1e-13, abs=0)


@pytest.mark.parametrize(("temperature", "smoothing"), [(1, 0), (0.3, 0), (2, 0.1)])
def test_random_rows(temperature, smoothing):
    random = np.random.default_rng(0)
    logits = random.normal(size=(30, 5)) * 6
    truth = smoothed(one_hot(random.integers(5, size=30).astype(float), 5), smoothing)
    found = mse(logits, truth, temperature)
    for row in range(30):
        value, gradients = referee(logits[row], truth[row], temperature)
        assert found.values[row] == pytest.approx(value, rel=1e-12, abs=0)
        assert found.gradients[row] == pytest.approx(gradients, rel=1e-10, abs=0)


def test_two_classes_count_the_sigmoids_error_twice():
    x = np.linspace(-50, 50, 21)
    found = mse(np.stack([x, 0 * x], axis=-1), np.tile([1.0, 0.0], (21, 1)))
    np.testing.assert_allclose(found.values, 2 * losses.mse.values(x, np.ones(21)), rtol=1e-14)
    np.testing.assert_allclose(
        found.gradients[:, 0], 2 * losses.mse.gradients(x, np.ones(21)), rtol=1e-14
    )
