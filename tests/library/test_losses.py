import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import logitlab
from logitlab import losses
from logitlab.arrays import mean
from logitlab.messages import InputError
from tests import referee
from tests.referee import LOGITS, assert_exact

FUNCTIONS = {
    "cross_entropy": losses.cross_entropy.values,
    "cross_entropy_gradient": losses.cross_entropy.gradients,
    "mse": losses.mse.values,
    "mse_gradient": losses.mse.gradients,
}


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("label", [0.0, 1.0, 0.5, 0.3, 1e-12, 1 - 1e-12])
def test_exact_over_the_whole_range(name, label):
    results = FUNCTIONS[name](LOGITS, np.full_like(LOGITS, label))
    may_cancel = 0 < label < 1 and name != "cross_entropy"
    truths = [getattr(referee, name)(x, label) for x in LOGITS]
    assert_exact(results, truths, absolute=5e-16 if may_cancel else 0)


@pytest.mark.parametrize("loss", losses.LOSSES.values(), ids=losses.LOSSES)
@given(x=st.floats(-20, 20), z=st.floats(0, 1))
def test_gradient_matches_finite_differences(loss, x, z):
    # A hard threshold has a corner at 0.
    assume(abs(x) > 1e-5 or not loss.is_mistake_driven)
    low, high = loss.sigmoid.values(np.array([x - 1e-5, x + 1e-5]), np.full(2, z))
    slope = loss.sigmoid.gradients(np.array([x]), np.array([z]))[0]
    assert slope == pytest.approx((high - low) / 2e-5, abs=1e-8)


@pytest.mark.parametrize("name", ["cross_entropy", "mse"])
def test_unequal_shapes_are_refused(name):
    with pytest.raises(InputError, match="3 logits but 1 labels"):
        getattr(logitlab, name)(np.zeros(3), np.zeros(1))


def test_mean_of_huge_losses_stays_finite():
    assert mean(np.full(4, 1.7e308)) == 1.7e308
    assert mean(np.array([1.0, np.inf])) == np.inf
