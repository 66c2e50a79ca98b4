import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas
import pytest

import logitlab
from tools.script_cases import LABELS, ROWS, cases, digest, result_of, torch_scripts, typed_cases

CASES = dict(cases()) | dict(typed_cases())
RECORDED = json.loads(Path(__file__).with_name("recorded_scripts.json").read_text())["runs"]
NASTY = 'a\'"""\\\nraise SystemExit # {z}\u2028'


def engine(x, y, rate_changes=(), within=1e-9, **options):
    """The engine's parameters, trained in pieces as the Train page does."""
    done = options["state"]["step"] if "state" in options else 0
    end = done + options.pop("steps", 10**9)
    for (since, rate), (until, _) in pairwise(
        [(done, options.get("learning_rate")), *rate_changes, (end, None)]
    ):
        fit = logitlab.fit(x, y, **options | {"learning_rate": rate, "steps": until - since})
        options["state"] = fit.state
    return pytest.approx(np.append(fit.weights, fit.bias).tolist(), rel=1e-9, abs=within)


def assert_reproduced(x, y, **options):
    script = logitlab.training_script(x, y, **options)
    assert result_of(script) == engine(x, y, **options)
    return script


@pytest.mark.parametrize("name", CASES)
def test_the_numpy_code_reaches_the_engines_weights(name):
    assert_reproduced(ROWS, LABELS, **CASES[name])
    if not any(word in name for word in ("newton", "typed")):
        assert_reproduced(ROWS, LABELS, **CASES[name], rate_changes=[(5, 0.3), (11, 0.002)])


def test_the_torch_code_reached_the_engines_weights():
    for name, options, script in torch_scripts():
        assert digest(script) == RECORDED[name]["code"], "Run tools/record_scripts.py again."
        # On a wide layer the engine finds its steps by conjugate gradients, and the code exactly.
        within = 1e-6 if name == "layer-wide" else 1e-9
        assert RECORDED[name]["parameters"] == engine(**options, within=within), name


@pytest.mark.parametrize("steps", range(6))
def test_newton_takes_the_engines_steps_from_a_wrong_start(steps):
    start = {"weights": [-2.5, -1.5], "bias": 0.5}
    assert_reproduced(ROWS, LABELS, optimizer="newton", start=start, steps=steps)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("optimizer", ["sgd", "newton"])
def test_a_table_with_categories_gaps_and_odd_names(optimizer, standardize):
    random = np.random.default_rng(0)
    frame = pandas.DataFrame(
        {
            NASTY: np.where(random.random(70) < 0.1, np.nan, ROWS[:, 0]),
            "색": random.choice(["red", NASTY], 70),
            "same": 0.1,
        }
    )
    labels = pandas.Series(np.where(LABELS == 1, NASTY, "no"), name=NASTY * 2)
    options = {"optimizer": optimizer, "standardize": standardize, "class_weight": 3, "epochs": 20}
    assert repr(NASTY) in assert_reproduced(frame, labels, positive=NASTY, **options)


@pytest.mark.parametrize("batch_size", [None, 1])
@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [0, 1, 1, 1], [0, 1, 1, 0]])
def test_the_perceptron_breaks_ties_alike_on_logic_gates(labels, batch_size):
    options = {"standardize": False, "test_fraction": 0, "learning_rate": 0.1, "epochs": 40}
    gate = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert_reproduced(gate, labels, loss="perceptron", batch_size=batch_size, **options)


def test_a_plain_run_has_only_the_lines_that_it_needs():
    script = logitlab.training_script(ROWS, LABELS, **CASES["cross_entropy-sgd-plain"])
    code = [line for line in script.splitlines() if line and not line.startswith("    [")]
    assert len(code) < 25
    assert not any(word in script for word in ("l2", "batch", "class_weight", "mean", "test"))
