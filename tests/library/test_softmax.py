import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

import logitlab
from logitlab.losses.cross_entropy import of_softmax as cross_entropy
from logitlab.losses.targets import smoothed
from tests.referee import assert_exact

INF = np.inf
ROWS = st.lists(st.floats(-350, 350) | st.floats(-3, 3), min_size=2, max_size=6)


def referee(logits, truth, temperature=1):
    powers = [mpmath.exp(mpmath.mpf(x) / temperature) for x in logits]
    pairs = [(power / sum(powers), mpmath.mpf(p)) for power, p in zip(powers, truth, strict=True)]
    loss = -sum(p * mpmath.log(q) for q, p in pairs if p)
    return loss, [(q - p) / temperature for q, p in pairs]


@given(ROWS, st.integers(0, 2), st.integers(0, 7))
def test_hard_labels_are_exact_with_masked_classes(row, masks, index):
    logits = np.array([-INF] * masks + row)
    truth = np.eye(len(logits))[index % len(logits)]
    found, (loss, gradients) = cross_entropy(logits, truth), referee(logits, truth)
    assert_exact([found.values, *found.gradients], [loss, *gradients], relative=1e-14)


@given(ROWS, st.floats(0.5, 20), st.floats(0, 1), st.integers(0, 99))
def test_soft_labels_at_any_temperature(row, temperature, smoothing, seed):
    truth = smoothed(np.random.default_rng(seed).dirichlet(np.ones(len(row))), smoothing)
    found = cross_entropy(np.array(row), truth, temperature)
    loss, gradients = referee(row, truth, temperature)
    assert_exact([found.values], [loss], relative=1e-14)
    assert_exact(found.gradients, gradients, absolute=2e-15)


def test_a_large_vocabulary_is_exact():
    logits = np.random.default_rng(0).normal(0, 4, 3000)
    with mpmath.workdps(30):
        loss = mpmath.log(mpmath.fsum(map(mpmath.exp, logits))) - logits[7]
    assert_exact([logitlab.softmax_cross_entropy(logits, 7)], [loss], relative=1e-14)


def test_known_values():
    row, loss = [2, 1, 0.1], logitlab.softmax_cross_entropy
    assert logitlab.softmax(row, 2) == pytest.approx([0.501688, 0.304289, 0.194023], abs=1e-6)
    assert loss([row], [0]) == pytest.approx([0.417030], abs=1e-6)
    assert loss([row], [[1, 0, 0]], label_smoothing=0.1) == pytest.approx([0.513697], abs=1e-6)
    assert loss([40, 0, 0], 0) == pytest.approx(8.496708510583178e-18, rel=1e-14, abs=0)
    assert loss([1e308, -1e308], 1, temperature=1e308) == pytest.approx(np.logaddexp(0, 2))


def test_infinite_logits():
    rows = [[-INF, 0, 0], [-INF, 0, 0], [-INF] * 3, [INF, 0, 0], [INF, 0, 0], [INF, INF, 0]]
    found = logitlab.softmax_cross_entropy(rows, [1, 0, 0, 0, 1, 0])
    np.testing.assert_array_equal(found, [np.log(2), INF, np.nan, 0, INF, np.nan])


def test_the_last_axis_holds_the_classes():
    random = np.random.default_rng(0)
    logits, labels = random.normal(size=(2, 3, 4)), random.integers(0, 4, (2, 3))
    assert logitlab.softmax(logits) == pytest.approx(special.softmax(logits, axis=-1))
    picked = np.take_along_axis(special.log_softmax(logits, axis=-1), labels[..., None], -1)
    assert logitlab.softmax_cross_entropy(logits, labels) == pytest.approx(-picked[..., 0])


@pytest.mark.parametrize(
    ("labels", "options", "code", "place"),
    [
        ([0, 3], {}, "index_out_of_range", ("labels", 1)),
        ([0.5, 1], {}, "index_out_of_range", ("labels", 0)),
        ([[1, 0, 0], [1, 1, 0]], {}, "labels_not_distribution", ("labels", 1)),
        ([[1, 0]] * 3, {}, "shape_mismatch", ("labels",)),
        ([0, 1], {"temperature": 0}, "greater_than", ("temperature",)),
        ([0, 1], {"label_smoothing": 2}, "less_than_equal", ("label_smoothing",)),
    ],
)
def test_bad_input_is_refused(labels, options, code, place):
    with pytest.raises(logitlab.InputError) as caught:
        logitlab.softmax_cross_entropy(np.zeros((2, 3)), labels, **options)
    assert (caught.value.code, caught.value.location) == (code, place)
