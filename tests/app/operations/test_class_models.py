import csv
import io
import json
import runpy

import numpy as np
import pytest
from scipy.special import softmax
from sklearn import calibration, metrics

import logitlab
from logitlab_app import limits
from logitlab_app.operations.data.model_file import EXAMPLE

NAMES = ["1", "NaN", "<b>", "=A1"]


def layer(classes=NAMES, seed=0):
    random = np.random.default_rng(seed)
    return {
        "format": "logitlab-model",
        "version": 2,
        "columns": [{"name": name, "fill": 0.0, "categories": None} for name in ("x1", "x2")],
        "products": [],
        "weights": random.normal(size=(len(classes), 2)).tolist(),
        "bias": random.normal(size=len(classes)).tolist(),
        "label": {"name": "y", "classes": classes},
    }


def reference(model, x):
    return softmax(np.array(x) @ np.transpose(model["weights"]) + model["bias"], axis=1)


def uploaded(client, labels):
    text = "x1,x2,y\n" + "".join(f"{at % 3}.5,{at % 5},{y}\n" for at, y in enumerate(labels))
    return {"id": client.post("/api/v1/datasets", files={"file": ("a.csv", text)}).json()["id"]}


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize(("count", "rows"), [(3, 200), (5, 4), (100, 150)])
def test_judging_agrees_with_scikit_learn(call, count, rows):
    random, every = np.random.default_rng(count), range(count)
    model = layer([f"c{at}" for at in every], count)
    x, y = 2 * random.normal(size=(rows, 2)), random.integers(count, size=rows)
    # The data lists the classes the other way round.
    names = model["label"]["classes"][::-1]
    dataset = {"x": x.tolist(), "y": (count - 1 - y).tolist(), "classes": names}
    reply = call("evaluate", model=model, dataset=dataset, part="all")
    q = reference(model, x)
    answers = q.argmax(axis=1)
    assert reply["confusion"] == metrics.confusion_matrix(y, answers, labels=every).tolist()
    each = metrics.precision_recall_fscore_support(y, answers, labels=every, zero_division=np.nan)
    for name, expected in zip(("precision", "recall", "f1"), each, strict=False):
        defined = [None if np.isnan(one) else one for one in expected]
        assert [one[name] for one in reply["per_class"]] == pytest.approx(defined)
    scores = reply["scores"]
    means = metrics.precision_recall_fscore_support(y, answers, average="macro", zero_division=0)
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx(means[:3])
    assert scores["accuracy"] == metrics.accuracy_score(y, answers)
    assert scores["cross_entropy"] == pytest.approx(metrics.log_loss(y, q, labels=every))
    assert scores["mse"] == pytest.approx(metrics.brier_score_loss(y, q, labels=list(every)))
    observed, predicted = calibration.calibration_curve(answers == y, q.max(axis=1), n_bins=10)
    assert reply["calibration"]["observed"] == pytest.approx(observed)
    assert reply["calibration"]["predicted"] == pytest.approx(predicted)
    at, worst = q[range(rows), y].argmin(), reply["worst"][0]
    assert (worst["row"], worst["label"], worst["prediction"]) == (at + 1, y[at], answers[at])
    assert worst["probability"] == pytest.approx(q[at, y[at]])


def test_a_trained_model_is_judged_on_the_rows_that_were_held_out(call):
    rows = {"dataset": {"id": "iris3"}, "seed": 3}
    fit = call("train", **rows, optimizer="newton", l2=0.01)
    assert call("evaluate", **rows, model=fit["model"])["scores"] == pytest.approx(fit["test"])


@pytest.mark.parametrize(
    ("labels", "counts"), [(["<B>", "=A1"] * 3, [0, 0, 3, 3]), (["1"] * 6, [6, 0, 0, 0])]
)
def test_a_file_may_lack_some_classes(client, call, labels, counts):
    reply = call("evaluate", model=layer(), dataset=uploaded(client, labels), part="all")
    assert [sum(row) for row in reply["confusion"]] == counts


def test_one_row_of_each_class_can_be_judged_though_not_learnt(client, call, refusal):
    names = list("abcdefghijkl")
    dataset = uploaded(client, names) | {"label": "y"}
    reply = call("evaluate", model=layer(names), dataset=dataset, part="all")
    assert [sum(row) for row in reply["confusion"]] == [1] * 12
    assert refusal("train", dataset=dataset)["type"] == "positive_needed"


def test_a_class_named_nan_is_told_why_it_is_left_out(client, call, refusal):
    dataset = uploaded(client, NAMES * 5) | {"label": "y"}
    reply = call("train", dataset=dataset, steps=1)
    assert "NaN" not in reply["classes"]
    assert "5 in all, first row 3. A cell such as NaN" in reply["warnings"][0]["msg"]
    assert call("evaluate", model=layer(), dataset=dataset)["warnings"] == reply["warnings"][:1]
    assert "rename that class" in refusal("train", dataset=dataset | {"positive": "NaN"})["msg"]


def test_data_that_asks_another_question_is_refused(client, refusal):
    dataset = uploaded(client, ["1", "<b>", "new"] * 2)
    assert "Row 4 has the class “new”" in refusal("evaluate", model=layer(), dataset=dataset)["msg"]
    inline = {"x": [[0, 0]] * 3, "y": [0, 1, 2], "classes": ["a", "b", "c"]}
    assert refusal("evaluate", model=EXAMPLE, dataset=inline)["type"] == "positive_needed"


def test_the_api_the_library_and_the_script_predict_alike(client, call, tmp_path):
    model, x = layer(), [[0.5, -1], [3, 2], [-4, 1], [900, -2000]]
    q = reference(model, x)
    reply = call("predict", model=model, rows=x)
    assert reply["probabilities"] == pytest.approx(q, rel=1e-12)
    assert (reply["labels"], reply["classes"]) == (q.argmax(axis=1).tolist(), NAMES)

    (tmp_path / "model.json").write_text(json.dumps(model))
    loaded = logitlab.load(tmp_path / "model.json")
    assert loaded.probabilities(x).tolist() == reply["probabilities"]
    assert loaded.document() == model == call("model/check", model=model)
    assert repr(loaded).splitlines()[1].split() == NAMES

    script = tmp_path / "predict.py"
    script.write_text(client.post("/api/v1/model/script", json={"model": model}).text, "utf-8")
    found = runpy.run_path(str(script))["answers"]([{"x1": a, "x2": b} for a, b in x])
    assert [name for _, name in found] == [NAMES[at] for at in reply["labels"]]
    assert [p for p, _ in found] == pytest.approx(q.max(axis=1))


def test_a_predicted_file_has_every_probability_and_no_formula(client):
    model = layer() | {"bias": [0, 0, 0, 9]}
    files = {"file": ("new.csv", "x1,x2\n0.5,1\n"), "model": ("m.json", json.dumps(model))}
    content = client.post("/api/v1/predict/file", files=files).content
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (row["prediction"], row["probability"]) == ("'=A1", row["probability_=A1"])
    found = [float(row[f"probability_{name}"]) for name in NAMES]
    assert found == pytest.approx(reference(model, [[0.5, 1]])[0])


def test_too_many_answers_are_refused(refusal):
    model = layer([str(at) for at in range(100)])
    rows = [[0, 0]] * (limits.ANSWER_CELLS // 100 + 1)
    assert "Rows × classes" in refusal("predict", 413, model=model, rows=rows)["msg"]


@pytest.mark.parametrize(
    ("change", "code", "place"),
    [
        ({"bias": [0]}, "weight_count", "bias"),
        ({"weights": [[1]] * 4}, "weight_count", "weights"),
        ({"weights": [[1], [1, 2]] * 2}, "ragged_rows", "weights"),
        ({"label": {"name": "y", "classes": ["a"] * 4}}, "class_names", "label"),
        ({"threshold": 0.5}, "extra_forbidden", "threshold"),
    ],
)
def test_a_wrong_model_file_says_why(refusal, change, code, place):
    detail = refusal("model/check", model=layer() | change)
    assert (detail["type"], detail["loc"][2]) == (code, place)
