import tracemalloc

import numpy as np
import pytest
from scipy.special import expit

from logitlab.analysis.one_input import one_input
from logitlab.analysis.surfaces import loss_surfaces
from logitlab.losses import CROSS_ENTROPY, MSE

BOTH = CROSS_ENTROPY, MSE


@pytest.mark.parametrize("rows", [1, 200, 700])
@pytest.mark.parametrize("reach", [5, 20, 80, 300, 1e6])
@pytest.mark.parametrize("labels", [[0, 1], [0, 0.3, 1]])
def test_both_surfaces_agree_with_broadcasting(rows, reach, labels):
    random = np.random.default_rng(rows)
    u, z = random.normal(size=rows), random.choice(labels, rows).astype(float)
    xs, ys = np.linspace(-reach, reach, 64), np.linspace(-reach, reach / 2, 9)
    entropy, mse = loss_surfaces(one_input(u, z), BOTH, np.zeros(2), np.eye(2), xs, ys).values()
    x = xs[None, :, None] * u + ys[:, None, None]
    expected = (1 - z) * np.logaddexp(0, x) + z * np.logaddexp(0, -x)
    errors = (1 - z) * expit(x) - z * expit(-x)
    np.testing.assert_allclose(entropy, expected.mean(axis=2), rtol=1e-12, atol=1e-300)
    np.testing.assert_allclose(mse, (errors**2).mean(axis=2), rtol=1e-12, atol=1e-300)


def test_memory_does_not_grow_with_grid_times_rows():
    rows, axis = 20_000, np.linspace(-5, 5, 64)
    objective = one_input(np.linspace(-1, 1, rows), np.ones(rows))
    tracemalloc.start()
    loss_surfaces(objective, BOTH, np.zeros(2), np.eye(2), axis, axis)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 20 * rows
