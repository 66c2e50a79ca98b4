import itertools
import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats

from logitlab.messages import InputError
from logitlab_app.operations.calculators.estimate import EstimateRequest, descend_to_truth
from tests.referee import assert_exact

weight = st.just(0.0) | st.floats(0.001, 1) | st.integers(-300, 300).map(lambda power: 10.0**power)
pairs = st.lists(st.tuples(weight, weight), min_size=1, max_size=8).filter(
    lambda rows: all(map(any, zip(*rows, strict=True)))
)


def exactly(weights):
    total = mpmath.fsum(weights)
    return [value / total for value in map(mpmath.mpf, weights)]


def true_cross_entropy(p, q):
    return -mpmath.fsum(a * mpmath.log(b) for a, b in zip(p, q, strict=True) if a)


def true_kl(p, q):
    return true_cross_entropy(p, q) - true_cross_entropy(p, p)


@given(pairs)
def test_entropies_are_exact_and_ordered(call, rows):
    p, q = map(list, zip(*rows, strict=True))
    reply = {
        name: float(value)
        for name, value in call("divergence", p=p, q=q, normalize=True, unit="nats").items()
        if isinstance(value, float | str)
    }
    with mpmath.workdps(700):
        p, q = exactly(p), exactly(q)
        truths = [true_cross_entropy(p, p), true_cross_entropy(p, q)]
        assert_exact([reply["entropy"], reply["cross_entropy"]], truths, 1e-12)
        assert_exact(
            [reply["kl"], reply["reverse_kl"]], [true_kl(p, q), true_kl(q, p)], 1e-9, 1e-25
        )
    assert reply["cross_entropy"] >= reply["entropy"] >= 0
    assert min(reply["kl"], reply["reverse_kl"]) >= 0
    assert 0 <= reply["jensen_shannon"] <= math.log(2)


@pytest.mark.parametrize("gap", [1e-9, 1e-7, 1e-4, 1e-3, 0.1])
@pytest.mark.parametrize("p", [[0.3, 0.7], [0.2, 0.5, 0.3], [1e-12, 1 - 1e-12]])
def test_divergences_keep_five_digits_near_equality(call, p, gap):
    q = [p[0] + gap, p[1] - gap, *p[2:]]
    reply = call("divergence", p=p, q=q, unit="nats")
    p, q = exactly(p), exactly(q)
    middle = [(a + b) / 2 for a, b in zip(p, q, strict=True)]
    truths = [true_kl(p, q), true_kl(q, p), (true_kl(p, middle) + true_kl(q, middle)) / 2]
    assert_exact([reply["kl"], reply["reverse_kl"], reply["jensen_shannon"]], truths, 1e-5)


@pytest.mark.parametrize(("unit", "base"), [("bits", 2), ("nats", math.e), ("hartleys", 10)])
def test_a_hundred_thousand_outcomes_match_scipy(call, unit, base):
    p, q = np.random.default_rng(0).random((2, 100_000))
    reply = call("divergence", p=p.tolist(), q=q.tolist(), normalize=True, unit=unit)
    assert reply["entropy"] == pytest.approx(stats.entropy(p, base=base), rel=1e-12)
    assert reply["kl"] == pytest.approx(stats.entropy(p, q, base=base), rel=1e-11)
    assert reply["kl"] == pytest.approx(math.fsum(reply["terms"]["kl"]), rel=1e-11)


def test_zeros_one_outcome_and_extreme_weights(call):
    assert call("entropy", p=[1]) | {"probabilities": None} == {
        "entropy": 0,
        "information": [0],
        "max_entropy": 0,
        "perplexity": 1,
        "probabilities": None,
    }
    assert call("entropy", p=[0.5, 0, 0.5])["information"] == [1, "Infinity", 1]
    for size in (5e-324, 1.7e308):
        assert call("entropy", p=[size] * 4, normalize=True)["entropy"] == 2
    tiny = call("entropy", p=[2.0**1023, 2.0**-1074], normalize=True)["information"][1]
    assert tiny == pytest.approx(2097)
    assert call("divergence", p=[1e308, 1e-308], q=[1, 0], normalize=True)["kl"] == "Infinity"


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({"q": [0.3, 0.3]}, "not_normalized", "Q sums to 0.6"),
        ({"p": [1.5, -0.5]}, "negative", "Value 2 of P"),
        ({"p": []}, "too_short", "empty"),
        ({"q": [0, 0], "normalize": True}, "all_zero", "Every value of Q"),
        ({"q": [1]}, "length_mismatch", "P has 2 values but Q has 1"),
    ],
)
def test_what_is_not_a_distribution_is_named(refusal, body, code, words):
    detail = refusal("divergence", **{"p": [0.5, 0.5], "q": [0.5, 0.5]} | body)
    assert detail["type"] == code
    assert words in detail["msg"]


@pytest.mark.parametrize(
    ("p", "place"), [([0.6, 0.4], (0.6, 0)), ([0.5, 0.25, 0.25], (0.375, 0.25))]
)
def test_the_map_is_lowest_at_p(call, p, place):
    reply = call("divergence/map", p=p)
    heights = np.array(reply["cross_entropy"], dtype=float)
    row, column = np.unravel_index(np.nanargmin(heights), heights.shape)
    assert (reply["x"][column], reply["y"][row]) == pytest.approx(place)
    assert heights[row, column] == pytest.approx(stats.entropy(p, base=2))


def test_the_cost_of_messages_settles(call):
    reply = call("divergence/messages", p=[0.6, 0.4], q=[0.9, 0.1], count=100_000)
    assert reply["ideal"][-1] == pytest.approx(1.419973, abs=0.02)
    assert reply["whole_bits"][-1] == reply["whole_bit_limit"] == 1
    assert call("divergence/messages", p=[0.5, 0.5], q=[1, 0])["whole_bits"][-1] == "Infinity"


@given(st.lists(st.integers(0, 999), min_size=1, max_size=30).filter(any), st.integers(1, 99))
def test_the_same_distribution_at_another_scale_costs_nothing(call, counts, scale):
    reply = call("divergence", p=counts, q=[count / scale for count in counts], normalize=True)
    assert reply["kl"] == reply["reverse_kl"] == reply["jensen_shannon"] == 0


def test_descent_follows_the_gradient_by_the_logits(call):
    p, q = np.array([0.5, 0.25, 0.25]), np.array([0.1, 0.2, 0.7])
    reply = call("divergence/descent", p=p.tolist(), q=q.tolist())
    path = np.array([q, *reply["path"]])
    for before, after in itertools.pairwise(path[:50]):
        slope = optimize.approx_fprime(np.log(before), lambda x: -p @ special.log_softmax(x))
        move = np.log(after / before)
        move -= move.mean()  # A shift of all logits leaves Q as it is.
        assert move / np.linalg.norm(move) == pytest.approx(
            -slope / np.linalg.norm(slope), abs=1e-5
        )
    assert (np.diff(stats.entropy(p, path, axis=1)) < 0).all()
    assert reply["arrived"]
    assert path[-1] == pytest.approx(p, rel=1e-3)


def test_descent_leaves_a_tiny_q_but_never_reaches_a_label(call):
    assert call("divergence/descent", p=[0.5, 0.5], q=[1, 1e-300])["arrived"]
    reply = call("divergence/descent", p=[1, 0], q=[0.5, 0.5])
    assert not reply["arrived"]
    assert 0 < reply["path"][-1][1] < 1e-3


def test_descent_cannot_move_an_infinite_logit():
    with pytest.raises(InputError, match="Value 2 of Q is 0"):
        descend_to_truth(EstimateRequest(p=[0.8, 0.2], q=[1, 0]))


def test_the_curve_has_the_first_outcomes_information(call):
    curve = call("entropy/curve", unit="bits")
    assert curve["information"][0] in ("Infinity", math.inf)
    assert curve["information"][1:] == pytest.approx(-np.log2(curve["p"][1:]))
