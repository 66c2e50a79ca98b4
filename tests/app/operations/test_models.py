import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import calibration, metrics

from logitlab_app.operations.data.model_file import EXAMPLE

DOCS = (Path(__file__).parents[3] / "docs" / "files.md").read_text(encoding="utf-8")
MODEL = json.loads(re.search(r"```json(.*?)```", DOCS, re.DOTALL)[1])


def predict_file(client, content, model=MODEL):
    files = {"file": ("new.csv", content), "model": ("model.json", json.dumps(model))}
    return client.post("/api/v1/predict/file", files=files)


def test_the_documented_model_predicts(call):
    rows = [[6, "law"], {"course": " ART", "hours": None}, [1, "music"]]
    reply = call("predict", model=MODEL, rows=rows)
    assert reply["probabilities"] == pytest.approx(expit([1.4, 0.8, -2.3]), rel=1e-14)
    assert reply["labels"] == [1, 1, 0]
    assert [warning["type"] for warning in reply["warnings"]] == ["filled", "unseen_category"]


def test_a_new_files_columns_are_matched_by_name(client):
    reply = predict_file(client, "who;Course;hours\n=cmd();law;6,0\n-3;art;?\n")
    first, second = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert float(first["probability"]) == pytest.approx(expit(1.4), rel=1e-14)
    assert (first["who"], first["prediction"]) == ("'=cmd()", "yes")
    assert (second["who"], second["note"]) == ("-3", "hours was filled in")
    assert "no column “course”" in predict_file(client, "hours,a\n1,2\n").json()["detail"][0]["msg"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": "other"}, "not_a_model"),
        ({"version": 5}, "newer_model"),
        ({"weights": [1]}, "weight_count"),
        ({"products": [[0, 7]], "weights": [1, 1, 1, 1]}, "unknown_feature"),
    ],
)
def test_a_wrong_model_file_says_why(refusal, change, code):
    assert refusal("model/check", model=MODEL | change)["type"] == code


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@given(st.sampled_from([*MODEL, *MODEL["columns"][1]]), anything)
def test_a_damaged_model_file_works_or_is_refused(client, key, value):
    hours, course = MODEL["columns"]
    model = MODEL | ({key: value} if key in MODEL else {"columns": [hours, course | {key: value}]})
    reply = client.post("/api/v1/predict", json={"model": model, "rows": [[2, "law"]]})
    assert reply.status_code in (200, 422)
    if reply.status_code == 200:
        assert 0 <= reply.json()["probabilities"][0] <= 1


@pytest.mark.parametrize("seed", range(4))
def test_judging_matches_scikit_learn_with_ties(call, seed):
    random = np.random.default_rng(seed)
    x = random.integers(-2, 4, (300, 2)).astype(float)
    logits = x @ EXAMPLE["weights"] + EXAMPLE["bias"]
    y, probabilities = random.random(300) < expit(logits / 2), expit(logits)
    dataset = {"x": x.tolist(), "y": y.astype(float).tolist()}
    report = call("evaluate", model=EXAMPLE, dataset=dataset, test_fraction=0)

    curves = report["curves"]
    rate, recall, _ = metrics.roc_curve(y, logits, drop_intermediate=False)
    assert curves["false_positive_rate"] == pytest.approx(rate[1:])
    assert curves["recall"] == pytest.approx(recall[1:])
    precision, recall, _ = metrics.precision_recall_curve(y, logits)
    assert curves["precision"] == pytest.approx(precision[-2::-1])
    assert curves["average_precision"] == pytest.approx(metrics.average_precision_score(y, logits))
    assert report["scores"]["roc_auc"] == pytest.approx(metrics.roc_auc_score(y, logits))
    observed, predicted = calibration.calibration_curve(y, probabilities, n_bins=10)
    assert report["calibration"]["observed"] == pytest.approx(observed)
    assert report["calibration"]["predicted"] == pytest.approx(predicted)
    for point in report["sweep"][1::111]:
        counts = metrics.confusion_matrix(y, probabilities >= point["threshold"]).ravel().tolist()
        names = ("true_negatives", "false_positives", "false_negatives", "true_positives")
        assert [point[name] for name in names] == counts
    best = np.max(2 * precision * recall / (precision + recall))
    assert metrics.f1_score(y, probabilities >= report["best_f1_threshold"]) == pytest.approx(best)
    assert report["baseline_accuracy"] == pytest.approx(1 - y.mean())
    assert report["worst"][0]["row"] == np.argmax(np.where(y, -logits, logits)) + 1


def test_the_chosen_threshold_finds_pulsars(call, data_files):
    request = {"dataset": {"id": "pulsar"}, "optimizer": "newton", "threshold": "f1"}
    scores = [call("train", **request, seed=seed)["test"]["f1"] for seed in range(10)]
    assert np.mean(scores) >= 0.88
