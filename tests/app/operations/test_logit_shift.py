import csv
import io
import json

import numpy as np
import pytest

import logitlab


@pytest.mark.parametrize(("classes", "weight"), [(2, "balanced"), (2, 0.3), (3, "balanced")])
def test_without_the_shift_probabilities_are_each_groups_real_rates(classes, weight):
    counts = np.array([[40, 3, 7], [25, 9, 2]])[:, :classes]
    x = np.repeat([[0], [1]], counts.sum(axis=1), axis=0)
    y = np.concatenate([np.repeat(range(classes), row) for row in counts])
    model = logitlab.fit(x, y, optimizer="newton", class_weight=weight, test_fraction=0).model
    rates = counts / counts.sum(axis=1, keepdims=True)
    found = model.unweighted().probabilities([[0], [1]])
    assert found == pytest.approx(rates if classes > 2 else rates[:, 1])


@pytest.mark.parametrize("threshold", [0, 0.2, 0.5, "f1", 1])
def test_the_moved_threshold_keeps_every_answer(call, threshold):
    model = call(
        "train",
        dataset={"id": "imbalanced"},
        optimizer="newton",
        class_weight="balanced",
        threshold=threshold,
    )["model"]
    rows = np.random.default_rng(0).normal(size=(300, 2)).tolist()
    plain = call("model/unweighted", model=model)
    before, after = (call("predict", model=one, rows=rows) for one in (model, plain))
    assert before["labels"] == after["labels"]
    assert before["unweighted"]["threshold"] == plain["threshold"]
    assert before["unweighted"]["probabilities"] == pytest.approx(after["probabilities"])
    assert "logit_shift" not in plain
    assert "unweighted" not in after


@pytest.mark.parametrize("classes", [2, 3])
def test_the_file_and_the_script_carry_the_shift(call, client, classes):
    y = [0] * 9 + [1] * 3 + [classes - 1] * 2
    fit = logitlab.fit([[n % 5] for n in range(14)], y, class_weight="balanced", epochs=5)
    model, expected = fit.model.document(), fit.model.unweighted().probabilities([[2]]).ravel()
    files = {"file": ("new.csv", b"x1,id\n2,a\n"), "model": ("model.json", json.dumps(model))}
    text = client.post("/api/v1/predict/file", files=files).text
    (row,) = csv.DictReader(io.StringIO(text))
    added = [float(cell) for name, cell in row.items() if name.startswith("unweighted_")]
    assert added == pytest.approx(expected)
    script = {}
    exec(client.post("/api/v1/model/script", json={"model": model}).text, script)
    assert script["predict"]([{"x1": 2}], unweighted=True).ravel() == pytest.approx(expected)
