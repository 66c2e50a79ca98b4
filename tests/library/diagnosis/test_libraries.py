"""Against outputs of the real libraries, written by tools/record_libraries.py."""

import json
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

import logitlab
from logitlab.diagnosis.arithmetic import FloatType, Trace, TypeName
from logitlab.diagnosis.breaking_points import breaking_points
from logitlab.diagnosis.recipes import RECIPES, supports

RECORDED = json.loads(Path(__file__).with_name("recorded_libraries.json").read_bytes())
MODELS = [name for name, recipe in RECIPES.items() if recipe.library != "numpy"]


def modelled(recipe, inputs, kind, outputs, labels):
    """The losses and gradients, or None if the batch is refused."""
    loss = recipe.from_logits if inputs == "logits" else recipe.from_probabilities
    trace = Trace(kind)
    with np.errstate(all="ignore"):
        found = loss(trace, kind.cast(outputs), kind.cast(recipe.targets(labels)))
    return None if trace.rows_with("refused").any() else found


@pytest.mark.parametrize("dtype", get_args(TypeName))
@pytest.mark.parametrize("inputs", ["logits", "probabilities"])
@pytest.mark.parametrize("name", MODELS)
def test_each_recipe_gives_what_its_library_gave(name, inputs, dtype):
    kind, results = FloatType.named(dtype), RECORDED.get(f"{name} {inputs} {dtype}", {})
    assert supports(name, kind) == bool(results)
    for title, result in results.items():
        outputs, labels = map(kind.rounded, np.array(RECORDED["batches"][inputs][title], float))
        found = modelled(RECIPES[name], inputs, kind, outputs, labels)
        assert (found is None) == (result is None), title
        if result is None:
            continue
        assert (found[1] is None) == (result["gradients"] is None)
        for row, output in enumerate(outputs.tolist()):
            where = (title, output, labels[row])
            near = {"rel": 4 * kind.epsilon, "abs": 4 * kind.epsilon, "nan_ok": True}
            if found[1] is not None:
                slope = 1 if inputs == "logits" else output * (1 - output)
                gradient = result["gradients"][row] * slope
                assert float(found[1][row]) == pytest.approx(gradient, **near), where
            if inputs == "logits" and _last_bit_matters(name, kind, output):
                near["abs"] += kind.epsilon * np.exp(output)
            assert float(found[0][row]) == pytest.approx(result["values"][row], **near), where


def _last_bit_matters(name, kind, logit):
    """Another processor's exp may move σ by its last bit, which ln(1 − σ) magnifies."""
    is_wide = kind.name in ("float32", "float64")
    return is_wide and name != "keras_bce" and 0 < logit < breaking_points(kind)["rounds_to_one"]


def test_hand_written_logarithms_fail_only_where_pytorchs_sigmoid_rounds_to_one():
    logits, labels = RECORDED["batches"]["logits"]["both ends"]
    real = RECORDED["torch_hand logits float16"]["both ends"]["values"]
    found = logitlab.diagnose(logits, labels, dtype="float16").recipes["torch_hand"]
    assert found.failing.rows == np.flatnonzero(np.isnan(real)).tolist() == [2]


@pytest.mark.parametrize(
    ("dtype", "value", "failing"), [("float32", 17, []), ("float16", 15.9424, [0])]
)
def test_keras_finds_its_logits_again_except_in_mixed_precision(dtype, value, failing):
    found = logitlab.diagnose([17], [0], dtype=dtype).recipes["keras_bce"]
    assert (found.values[0], found.failing.rows) == (pytest.approx(value, abs=1e-4), failing)


@pytest.mark.parametrize("classes", [(0, 1), (1, 2), (-1, 1)])
def test_scikit_learn_takes_any_two_classes_and_widens_float16(classes):
    found = logitlab.diagnose([12, 3], classes, dtype="float16").recipes["sklearn_log_loss"]
    assert list(found.values) == pytest.approx(np.logaddexp(0, [12, -3]).tolist(), rel=1e-9)
    assert found.failing.rows == []


def test_the_plain_form_of_probabilities():
    kind, outputs, labels = FloatType.named("float64"), np.array([0.2, 0.9]), np.array([1, 0.0])
    values, gradients = modelled(RECIPES["naive"], "probabilities", kind, outputs, labels)
    assert values == pytest.approx(-np.log([0.2, 0.1]))
    assert gradients == pytest.approx(outputs - labels)
