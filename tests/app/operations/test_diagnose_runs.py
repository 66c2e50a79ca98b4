"""Real training loops, as tools/record_runs.py recorded them."""

import json
from pathlib import Path

import pytest

import logitlab

RECORDING = Path(__file__).parents[2] / "library/diagnosis/recorded_runs.json"
RUNS = json.loads(RECORDING.read_bytes())


@pytest.mark.parametrize("name", RUNS)
def test_the_arrays_and_the_loss_name_the_fault(name):
    run = RUNS[name]
    options = {"loss": run["loss"], "dtype": run["dtype"], "library": "torch"}
    found = logitlab.diagnose(run["logits"], run["labels"], **options)
    assert found.answer.type == (run["fault"] or "nothing_wrong"), found.answer.msg


@pytest.mark.parametrize("style", range(3))
@pytest.mark.parametrize("name", RUNS)
def test_the_printout_names_the_fault(call, name, style):
    read = call("diagnose/read", logits=RUNS[name]["printouts"][style])
    assert float(read["loss"]) == pytest.approx(RUNS[name]["loss"], 1e-4, 1e-4, nan_ok=True)
    answer = call("diagnose", **read)["answer"]
    if name == "KL reversed":
        # Once trained, both directions print the same four decimals.
        assert (answer["type"], "kl_div" in answer["msg"]) == ("nothing_wrong", True)
    else:
        assert answer["type"] == (RUNS[name]["fault"] or "nothing_wrong"), answer["msg"]
