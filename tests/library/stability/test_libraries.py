"""Against outputs of the real libraries, written by tools/record_libraries.py."""

import json
from pathlib import Path

import numpy as np
import pytest

from logitlab.stability.arithmetic import FloatType
from logitlab.stability.breaking_points import breaking_points
from logitlab.stability.causes import LIBRARY_NAMES
from logitlab.stability.diagnosis import Case, run
from logitlab.stability.recipes import supports

RECORDED = json.loads(Path(__file__).with_name("recorded_libraries.json").read_bytes())


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
@pytest.mark.parametrize("name", LIBRARY_NAMES)
def test_each_recipe_gives_what_its_library_gave(name, dtype):
    kind = FloatType.named(dtype)
    assert supports(name, kind) == (dtype in RECORDED[name])
    if not supports(name, kind):
        return
    case = Case.of(*np.array(RECORDED["pairs"]).T, kind)
    outcome = run(name, case)
    saturation = breaking_points(kind)["rounds_to_one"]
    for row, result in enumerate(RECORDED[name][dtype]):
        assert outcome.is_refused[row] == (result is None)
        if result is None:
            continue
        loss, gradient = result
        near = {"rel": 4 * kind.epsilon, "abs": 4 * kind.epsilon, "nan_ok": True}
        assert (outcome.gradients is None) == (gradient is None)
        if gradient is not None:
            assert outcome.gradients[row] == pytest.approx(gradient, **near), row
        if dtype in ("float32", "float64") and 0 < case.logits[row] < saturation:
            # Another processor's exp may move σ by its last bit, which ln(1 − σ) magnifies.
            near["abs"] += kind.epsilon * np.exp(case.logits[row])
        assert outcome.values[row] == pytest.approx(loss, **near), row
