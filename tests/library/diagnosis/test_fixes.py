"""Today's fixes and multi-class recipes, against what tools/record_fixes.py recorded."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import special

import logitlab
from logitlab.diagnosis.arithmetic import FloatType
from logitlab.diagnosis.fixes import LOSSES, MENDS
from tools.fix_cases import CASES, ROWS

RECORDED = json.loads(Path(__file__).with_name("recorded_fixes.json").read_bytes())


def true_loss(logits, labels, task):
    x, z = np.array(logits, float), np.array(labels, float)
    if task != "multiclass":
        x, z = x.ravel(), z.ravel()
        return -np.mean(z * special.log_expit(x) + (1 - z) * special.log_expit(-x))
    logarithms = special.log_softmax(x, axis=-1).reshape(-1, x.shape[-1])
    if z.shape == x.shape:
        return -np.sum(z[z > 0] * logarithms[z > 0]) / len(z)
    costs = [-row[int(at)] for row, at in zip(logarithms, z.ravel(), strict=True) if at >= 0]
    return np.mean(costs or [0])


@pytest.mark.parametrize("library", ["torch", "keras", "sklearn", "numpy"])
@pytest.mark.parametrize("name", CASES)
def test_the_fix_ran_and_gave_the_true_loss(name, library):
    case, ran = CASES[name], RECORDED["fixes"][name][library]
    found = case.diagnosed(library)
    if ran is None:
        # SciPy's expit widens float16, so scikit-learn has nothing to mend.
        assert (library, found.dtype, found.answer.type) == ("sklearn", "float16", "nothing_wrong")
        return
    assert found.answer.fix == ran["fix"], "A fix has changed. Run tools/record_fixes.py again."
    truth = true_loss(*(case.sound or case.given), found.task)
    # Keras computes its losses in float32.
    assert ran["loss"] == pytest.approx(
        truth, rel=4 * max(FloatType.named(found.dtype).epsilon, 1e-7)
    )
    assert ran["finite_gradient"] is (True if library in ("torch", "keras") else None)
    assert ran["stops"] == ("assert" in ran["fix"].lower())


@pytest.mark.parametrize("name", CASES)
def test_the_root_cause_and_its_place(name):
    answer = CASES[name].diagnosed("torch").answer
    assert (answer.type, (answer.row, answer.column)) == (CASES[name].cause, CASES[name].place)


@pytest.mark.parametrize("table", [LOSSES, MENDS], ids=["losses", "mends"])
def test_every_line_is_among_the_recorded(table, monkeypatch):
    for key, lines in table.items():
        monkeypatch.setitem(table, key, lines._replace(torch=f"<{key}>"))
    fixes = "".join(case.diagnosed("torch").answer.fix for case in CASES.values())
    assert [key for key in table if f"<{key}>" not in fixes] == []


def test_real_tensors_gave_their_type_library_and_meaning():
    assert {name: found[:3] for name, found in RECORDED["tensors"].items()} == {
        "torch": ["float32", "torch", "nothing_wrong"],
        "torch half": ["float16", "torch", "nothing_wrong"],
        "torch bfloat16": ["bfloat16", "torch", "nothing_wrong"],
        "torch softmax": ["float32", "torch", "softmax_twice"],
        "torch log_softmax": ["float32", "torch", "nothing_wrong"],
        "torch parameter": ["float64", "torch", "nothing_wrong"],
        "tensorflow variable": ["float32", "keras", "nothing_wrong"],
        "tensorflow bfloat16": ["bfloat16", "keras", "nothing_wrong"],
        "keras variable": ["float16", "keras", "nothing_wrong"],
    }
    for found in RECORDED["tensors"].values():
        assert found[3] == pytest.approx(0.306882, abs=1e-4)


@pytest.mark.parametrize("dtype", RECORDED["recipes"])
@pytest.mark.parametrize("name", RECORDED["recipes"]["float32"][0])
def test_a_multi_class_recipe_gives_what_its_library_gave(name, dtype):
    recipe, _, inputs = name.partition(", ")
    kind, classes = FloatType.named(dtype), ROWS.shape[1]
    logits = kind.rounded(ROWS).repeat(classes, axis=0)
    given = logitlab.softmax(logits) if inputs else logits
    labels = np.tile(np.arange(classes), len(ROWS))
    found = logitlab.diagnose(given, labels, dtype=dtype, inputs=inputs or "logits").recipes[recipe]
    real = np.array([results[name] for results in RECORDED["recipes"][dtype]])
    ours = np.c_[found.values, found.gradients]
    np.testing.assert_allclose(ours, real, rtol=8 * kind.epsilon, atol=8 * kind.epsilon)
