"""What each explanation claims is true wherever the engine chooses it."""

import itertools
import sys
from typing import get_args

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from logitlab.diagnosis.arithmetic import Verdict
from logitlab.explain.situations import Region, Situation

SIZES = [0, 1e-9, 0.4, 1, 2, 2.8, 2.9, 3.5, 4, 4.5, 4.7, 8, 17, 40, 100, 700, 720, 800, np.inf]
LOGITS = [sign * size for size in SIZES for sign in (1, -1)]


def sent(x):
    return {np.inf: "Infinity", -np.inf: "-Infinity"}.get(x, x)


def yes_and_no(x):
    return [1 / (1 + mpmath.exp(-side * mpmath.mpf(x))) for side in (1, -1)]


def test_each_situation_is_true_where_it_is_named(call):
    cases = list(itertools.product(LOGITS, [0, 0.005, 0.03, 0.3, 0.5, 0.7, 0.97, 1], [0, -3]))
    logits, labels, inputs = zip(*cases, strict=True)
    reply = call("loss/parts", logits=list(map(sent, logits)), labels=labels, inputs=inputs)
    for (x, z, u), name, ratio in zip(
        cases, reply["situations"], reply["push_ratios"], strict=True
    ):
        p, q = yes_and_no(x)
        answer, truth = ("yes" if p > q else "no"), ("yes" if z > 0.5 else "no" if z < 0.5 else "")
        is_off, is_flat = abs(p - z) >= 0.01, p * q < 0.05
        is_surer = max(p, q) > max(z, 1 - z)
        claims = {
            "no_input": u == 0,
            "certain_and_wrong": p * q == 0 and p != z,
            "matches": not is_off,
            "steep": is_off and not is_flat,
            "beyond_floats": is_off and 0 < 2 * p * q < mpmath.mpf("1e-308"),
            "confidently_wrong": is_flat and truth not in (answer, ""),
            "too_sure": is_off and is_flat and truth in (answer, "") and is_surer,
            "nearly_right": is_flat and answer == truth and not is_surer and abs(p - z) < 0.06,
        }
        assert claims[name], (x, z, u, name)
        assert (name == "no_input") == (u == 0)
        if name in ("steep", "confidently_wrong", "too_sure", "nearly_right"):
            assert ratio == pytest.approx(float(1 / (2 * p * q)))
    assert set(reply["situations"]) == set(get_args(Situation))


def test_an_output_of_098_for_label_1_is_nearly_right(call):
    reply = call("loss/parts", logits=[4, -4], labels=[1, 1])
    assert reply["situations"] == ["nearly_right", "confidently_wrong"]


def test_inputs_must_pair_with_logits(refusal):
    assert refusal("loss/parts", logits=[1], labels=[1], inputs=[1, 2])["type"] == "length_mismatch"
    assert refusal("loss/parts", logits=[1, 2], labels=[1, 0, 1])["type"] == "length_mismatch"


@given(st.lists(st.tuples(st.integers(-60, 60), st.integers(0, 1)), min_size=1, max_size=6))
def test_the_worst_rows_are_the_furthest_on_the_wrong_side(call, rows):
    logits, labels = zip(*rows, strict=True)
    misses = [-x if z else x for x, z in rows]
    worst = [row for row, miss in enumerate(misses) if miss == max(misses)]
    assert call("loss/parts", logits=logits, labels=labels)["worst_rows"] == worst


def test_no_row_is_worst_when_all_match(call):
    assert call("loss/parts", logits=[0, "Infinity"], labels=[0.5, 1])["worst_rows"] == []


def test_each_region_is_true_where_it_is_named(call):
    seen = set()
    for x in LOGITS:
        p, q = yes_and_no(x)
        claims = {
            "certain": p * q == 0,
            "beyond_floats": p * q > 0 and float(min(p, q)) == 0,
            "saturated": 0 < float(min(p, q)) < 0.01,
            "even": p == q,
            "yes": p > q >= 0.01,
            "no": q > p >= 0.01,
        }
        region = call("sigmoid/neuron", input=sent(x))["region"]
        assert [name for name, holds in claims.items() if holds] == [region]
        seen.add(region)
    assert seen == set(get_args(Region))


@pytest.mark.parametrize("weight", [0, 1e-3, -2, 7.9, 8, -40])
def test_the_answer_flips_at_the_threshold(call, weight):
    reply = call("sigmoid/neuron", input=1, weight=weight, bias=3)
    assert (reply["shape"] == "level") == (reply["threshold"] is None) == (weight == 0)
    if weight:
        before, after = expit(weight * (reply["threshold"] + np.array([-0.5, 0.5])) + 3)
        assert before + after == pytest.approx(1)
        assert (reply["shape"] == "step") == (abs(after - before) > 0.964)


def test_each_verdict_is_true_of_its_result(call):
    seen = set()
    for x, z, dtype in itertools.product([*LOGITS[::3], 15], [0, 1], ["float16", "float32"]):
        reply = call("stability/trace", logit=sent(x), label=z, dtype=dtype)
        truth = float(mpmath.log1p(mpmath.exp((1 - 2 * z) * float(reply["logit"]))))
        kind = np.finfo(dtype)
        for form in reply["forms"].values():
            value = float(form["value"])
            error = 0 if value == truth else abs(value - truth)
            is_small = error <= float(kind.eps) ** 0.5 * max(1, min(truth, sys.float_info.max))
            has_half = error <= truth * 10 ** (-reply["most_digits"] / 2) or error == 0
            claims = {
                "nan": np.isnan(value),
                "infinite": np.isinf(value) and np.isfinite(truth),
                "wrong": np.isfinite(value) and not is_small,
                "tiny": max(truth, abs(value)) < float(kind.smallest_normal),
                "imprecise": is_small and not has_half,
                "right": has_half,
            }
            assert claims[form["verdict"]], (x, z, dtype, form)
            seen.add(form["verdict"])
    assert seen == set(get_args(Verdict))
