"""Whatever a typed loss does, its numbers reach the caller. A NumPy warning fails a test."""

import json
from random import Random

import pytest

from tools.formula_cases import NASTY, WELL_KNOWN, generated

DATA = {"dataset": {"id": "blobs", "size": 30}}
AXIS = {"min": -800, "max": 800, "points": 3}
RUNS = [
    {},
    {"learning_rate": 50, "batch_size": None, "class_weight": 3, "l1": 0.01},
    {"optimizer": "adam", "start_deviation": 300, "label_smoothing": 0.1, "l1": 0.01},
    {"momentum": 0.5, "start_deviation": 0.1, "batch_size": 7, "l2": 0.1},
]


def strictly(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    "formula", [*NASTY, WELL_KNOWN["flat"], *(generated(Random(seed)) for seed in range(3))]
)
def test_every_operation_of_training_answers(client, formula):
    def post(path, **body):
        reply = client.post(f"/api/v1/{path}", json=DATA | body)
        assert reply.status_code == 200, reply.text
        return reply.text

    loss = {"formula": formula}
    for run in RUNS:
        run = run | {"loss": loss, "epochs": 8}
        fit = strictly(post("train", **run))
        events = [line for line in post("train/stream", **run).splitlines() if line[:5] == "data:"]
        assert [strictly(event[5:]) for event in events][-1]["message"] == fit["message"]
        strictly(post("train/explain", **run, state=fit["state"]))
        strictly(post("validate", **run, folds=2))
    compile(post("train/script", **run), "script", "exec")
    axes = {"x": AXIS | {"parameter": 0}, "y": AXIS | {"parameter": "bias"}}
    strictly(post("surface", losses=[loss], l1=0.1, **axes))
