"""Our bfloat16 against that of ml_dtypes, which JAX and TensorFlow use."""

import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from logitlab.diagnosis.arithmetic import FloatType, Trace
from logitlab.diagnosis.formulas import FORMS

KIND = FloatType.named("bfloat16")
TOP_HALVES = np.arange(2**16, dtype=np.uint32) << 16
EVERY_VALUE = TOP_HALVES.view(np.float32)


class Referee(FloatType):
    def cast(self, values):
        return np.asarray(values).astype(ml_dtypes.bfloat16)


REFEREE = Referee(**vars(KIND))


@pytest.fixture(autouse=True)
def _quietly():
    with np.errstate(all="ignore"):
        yield


def assert_same(ours, theirs):
    assert_array_equal(ours.astype(np.float64), theirs.astype(np.float64))


def test_its_limits():
    facts = ml_dtypes.finfo(ml_dtypes.bfloat16)
    limits = [float(limit) for limit in (facts.eps, facts.max, facts.smallest_normal)]
    assert [KIND.epsilon, KIND.largest, KIND.smallest_normal] == limits


@pytest.mark.parametrize("low_half", [0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF])
def test_rounding_on_both_sides_of_every_tie(low_half):
    values = (TOP_HALVES | low_half).view(np.float32)
    assert_same(KIND.cast(values), REFEREE.cast(values))


@pytest.mark.parametrize(
    "compute",
    [
        lambda a, b: a + b - a,
        lambda a, b: a * b / a,
        lambda a, b: np.where(a > b, a, b) * np.where(a > b, b, a),
        lambda a, b: np.multiply(a, b, out=a),
        lambda a, b: a.reshape(-1, 2).max(axis=1) * b[::2],
        lambda a, b: a.astype(np.float32) * b.astype(np.float32),
    ],
)
def test_every_operation_is_rounded_until_the_array_is_widened(compute):
    operands = EVERY_VALUE, np.random.default_rng(0).permutation(EVERY_VALUE)
    assert_same(compute(*map(KIND.cast, operands)), compute(*map(REFEREE.cast, operands)))


@pytest.mark.parametrize("label", [0, 1, 0.3])
@pytest.mark.parametrize("form", FORMS.values())
def test_each_form_on_every_logit(form, label):
    ours, theirs = (
        form(Trace(kind), kind.cast(EVERY_VALUE), kind.cast(np.full(2**16, label)))
        for kind in (KIND, REFEREE)
    )
    assert_same(ours[0], theirs[0])
    assert_same(ours[1], theirs[1])


def test_it_needs_only_numpy():
    program = (
        "import sys; sys.modules['ml_dtypes'] = None; import logitlab;"
        "logitlab.diagnose([7.0], [0], dtype='bfloat16')"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
