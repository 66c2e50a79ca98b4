"""Anyone's scores, and distributions by class."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn import metrics

import logitlab


def upload(client, text):
    return client.post(
        "/api/v1/datasets", files={"file": ("scores.csv", text)}, data={"header": "yes"}
    ).json()


@pytest.mark.parametrize("kind", ["logits", "probabilities"])
@pytest.mark.parametrize("seed", range(4))
def test_two_classes_match_scikit_learn(call, client, kind, seed):
    random = np.random.default_rng(seed)
    p = random.integers(1, 100, 300) / 100
    y, threshold = (random.random(300) < p).astype(int), p[0]
    values = p if kind == "probabilities" else np.log(p / (1 - p))
    threshold += 0.005 * (kind == "logits")
    body = {"labels": y.tolist(), kind: values.tolist(), "threshold": threshold}
    reply = call("evaluate", **body)
    assert reply["scores"] == pytest.approx(
        {
            "rows": 300,
            "cross_entropy": metrics.log_loss(y, p),
            "mse": metrics.brier_score_loss(y, p),
            "accuracy": metrics.accuracy_score(y, p >= threshold),
            "precision": metrics.precision_score(y, p >= threshold),
            "recall": metrics.recall_score(y, p >= threshold),
            "f1": metrics.f1_score(y, p >= threshold),
            "roc_auc": metrics.roc_auc_score(y, p),
        },
        rel=1e-12,
    )
    average = metrics.average_precision_score(y, p)
    assert reply["curves"]["average_precision"] == pytest.approx(average)
    assert "effects" not in reply
    assert vars(logitlab.evaluate(**body).scores) == reply["scores"]
    table = upload(
        client, "y,out\n" + "".join(f"{a},{b}\n" for a, b in zip(y, values, strict=True))
    )
    stored = call("evaluate", dataset={"id": table["id"]}, scores="guess", threshold=threshold)
    assert stored["scores"] == pytest.approx(reply["scores"], rel=1e-12)


def test_a_probability_on_the_threshold_is_a_yes():
    for p in np.arange(1, 100, 3) / 100:
        assert logitlab.evaluate([1], probabilities=[p], threshold=p).scores.recall == 1


def test_zero_and_one_are_exact(call):
    assert call("evaluate", labels=[0, 1], probabilities=[0, 1])["scores"]["cross_entropy"] == 0
    for scores in ([0, 0, 1], [[1, 0], [1, 0], [0, 1]], [[1, 0, 0], [1, 0, 0], [0, 1, 0]]):
        reply = call("evaluate", labels=[0, 1, 1], probabilities=scores)
        assert reply["scores"]["cross_entropy"] == reply["worst"][0]["cross_entropy"] == "Infinity"
        assert (reply["worst"][0]["row"], reply["warnings"][0]["type"]) == (2, "certain_and_wrong")


def test_many_classes_match_scikit_learn(call):
    random = np.random.default_rng(0)
    logits, y = random.normal(size=(90, 3)), random.choice(["dog", "cat", "eel"], 90).tolist()
    p = softmax(logits, axis=1)
    for given in ({"logits": logits.tolist()}, {"probabilities": p.tolist()}):
        reply = call("evaluate", labels=y, **given)
        assert reply["scores"]["cross_entropy"] == pytest.approx(metrics.log_loss(y, p))
        answers = np.array(reply["classes"])[p.argmax(axis=1)]
        assert reply["confusion"] == metrics.confusion_matrix(y, answers).tolist()


@pytest.mark.parametrize(
    ("text", "kind", "truths"),
    [
        (
            ",y_true,y_prob,y_pred\n0,1,0.9,1\n1,0,0.2,0\n2,1,0.4,0",
            "probabilities",
            [0.9, 0.8, 0.4],
        ),
        ("label,p_ham\nham,0.9\nspam,0.2\nham,0.4", "probabilities", [0.9, 0.8, 0.4]),
        ("logit,target\n0.5,True\n0.25,False\n1,True", "logits", expit([0.5, -0.25, 1])),
        ("logit_0,logit_1,label\n1,2.5,1\n3,1.5,0\n0.5,1,0", "logits", expit([1.5, 1.5, -0.5])),
        (
            "label,p_z,p_x,p_w\nw,0.1,0.2,0.7\nx,0.2,0.5,0.3\nz,0.6,0.3,0.1",
            "probabilities",
            [0.7, 0.5, 0.6],
        ),
        ("label,prob_0,prob_1\n0,1,0\n1,0.25,0.75\n1,0,1", "probabilities", [1, 0.75, 1]),
    ],
)
def test_exported_tables_are_understood(call, client, text, kind, truths):
    table = upload(client, text)
    assert table["looks_like_scores"]
    body = {"dataset": {"id": table["id"]}, "scores": "guess"}
    assert call("datasets/describe", **body)["scores"] == kind
    loss = call("evaluate", **body)["scores"]["cross_entropy"]
    assert loss == pytest.approx(-np.log(truths).mean())


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["prob_1"], []),
        (["id"], ["id_as_scores"]),
        (["counter"], ["id_as_scores"]),
        (["confidence"], ["one_sided_scores"]),
        (["percent"], ["one_sided_scores"]),
        (["prob_percent"], ["not_probabilities"]),
        (["log_prob"], ["not_probabilities"]),
        (["prob_0", "prob_1"], ["not_normalised"]),
    ],
)
def test_numbers_that_are_no_scores_of_yes_are_remarked_on(client, call, names, said):
    rows = (
        f"{at * 7 % 20},{at},{p},{p / 2},{max(p, 1 - p)},{100 * p},{100 * p},{np.log(p)},{at % 2}"
        for at, p in enumerate(np.random.default_rng(0).random(20))
    )
    header = "id,counter,prob_1,prob_0,confidence,percent,prob_percent,log_prob,label"
    dataset = {"id": upload(client, "\n".join([header, *rows]))["id"], "features": names}
    table = call("datasets/describe", dataset=dataset, scores="guess")
    assert [one["type"] for one in (table["problem"], *table["warnings"]) if one] == said


@pytest.mark.parametrize("names", [[-1, 1], [1, 2], [1, 2, 3], [3, 5, 8], list(range(2, 14))])
def test_classes_may_be_numbered_in_any_way(call, names):
    random = np.random.default_rng(0)
    y, p = random.permutation(names * 4), random.dirichlet([1] * len(names), 4 * len(names))
    expected = pytest.approx(metrics.log_loss(y, p))
    texts = {"labels": list(map(str, y)), "classes": list(map(str, names))}
    for labels in ({"labels": y.tolist()}, texts):
        reply = call("evaluate", **labels, probabilities=p.tolist())
        assert reply["scores"]["cross_entropy"] == expected
    if len(names) == 2:
        assert logitlab.evaluate(y, probabilities=p[:, 1]).scores.cross_entropy == expected
    y, p = y[y != names[-1]], p[y != names[-1]]
    found = logitlab.evaluate(y, probabilities=p, classes=names).scores.cross_entropy
    assert found == pytest.approx(metrics.log_loss(y, p, labels=names))


def test_an_ordinary_table_is_not_taken_for_scores(client):
    assert not upload(client, "score,passed\n1.5,no\n6,yes\n7,yes")["looks_like_scores"]


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({}, "missing", "model"),
        ({"logits": [1]}, "missing", "labels"),
        ({"labels": [1]}, "one_of_two", "logits"),
        ({"labels": [1], "logits": [1, 2]}, "length_mismatch", "labels"),
        ({"labels": [1], "logits": [1], "seed": 1}, "ignored_option", "seed"),
        ({"labels": [0, 1, 2], "logits": [1, 2, 3]}, "two_labels", "labels"),
        ({"labels": ["a", "NaN"], "logits": [1, 2]}, "missing_label", "labels"),
        ({"labels": [3], "logits": [[1, 2, 3]]}, "index_out_of_range", "labels"),
        ({"labels": [0, 1], "logits": [[1, 2], 3]}, "ragged_rows", "logits"),
        ({"labels": [0], "probabilities": [[0.5, 0.9]]}, "not_normalised", "probabilities"),
    ],
)
def test_refusals_name_the_field(refusal, body, code, field):
    reason = refusal("evaluate", **body)
    assert (reason["type"], reason["loc"][1]) == (code, field)


def test_distributions_match_numpy():
    random = np.random.default_rng(0)
    y, x = random.integers(0, 3, 400), random.standard_cauchy((400, 3))
    x[:, 1], x[:, 2] = x[:, 1].round(), y % 2
    found = logitlab.distributions(x, y)
    for values, spread in zip(x.T[:2], found.columns.values(), strict=False):
        assert spread.extremes == [values.min(), values.max()]
        inside = np.clip(values, spread.edges[0], spread.edges[-1])
        for at in range(3):
            assert spread.counts[at] == np.histogram(inside[y == at], spread.edges)[0].tolist()
            assert spread.medians[at] == pytest.approx(np.median(values[y == at]))
    assert found.columns["x3"].counts[1] == [0, (y == 1).sum()]


def test_the_penguins_fit_without_a_warning(call):
    dataset = {"id": "penguins"}
    fit = call("train", dataset=dataset, optimizer="newton")
    assert (fit["status"], fit["warnings"]) == ("converged", [])
    found = call("datasets/describe", dataset=dataset, distributions=True)["distributions"]
    assert (found["classes"], found["rows"]) == (["male", "female"], [168, 165])
    assert found["columns"]["species"]["counts"] == [[73, 34, 61], [73, 34, 58]]


def scored_classes(names, seed=0):
    random = np.random.default_rng(seed)
    p = random.dirichlet([0.5] * len(names), 120)
    return np.array([random.choice(names, p=row) for row in p]), p


def own_loss(y, p, names):
    return pytest.approx(-np.log(p[np.arange(len(y)), list(map(names.index, y))]).mean())


def scores_of(client, frame):
    table = upload(client, frame.to_csv(index=False))
    return {"dataset": {"id": table["id"]}, "scores": "guess"}


@pytest.mark.parametrize(
    ("truth", "answer", "is_clear"),
    [("y_true", "y_hat", True), ("passed", "pred", True), ("gold", "model", False)],
)
def test_the_label_is_never_the_models_own_answer(call, refusal, client, truth, answer, is_clear):
    y, p = scored_classes([0, 1])
    body = scores_of(client, pd.DataFrame({truth: y, "y_prob": p[:, 1], answer: p.argmax(axis=1)}))
    if not is_clear:
        assert call("datasets/describe", **body)["label"] is None
        assert refusal("evaluate", **body)["loc"][1:] == ["dataset", "label"]
        body["dataset"]["label"] = truth
    reply = call("evaluate", **body)
    assert (reply["label"], reply["score_classes"]) == (truth, {"y_prob": "1"})
    assert reply["scores"]["accuracy"] == metrics.accuracy_score(y, p.argmax(axis=1))


def test_a_class_that_no_name_spells_out_is_asked_for(call, refusal, client):
    y, p = scored_classes(names := ["low", "medium", "high"])
    frame = pd.DataFrame(p, columns=["p_low", "p_med", "p_high"])
    body = scores_of(client, frame.assign(label=y))
    shown = call("datasets/describe", **body)["score_classes"]
    assert shown == {"p_low": "low", "p_med": None, "p_high": "high"}
    assert refusal("evaluate", **body)["type"] == "score_classes_needed"
    for slip in ("low", "medum"):
        reason = refusal("evaluate", **body, score_classes=shown | {"p_med": slip})
        assert reason["type"] == "score_columns"
    reply = call("evaluate", **body, score_classes=shown | {"p_med": "medium"})
    assert reply["scores"]["cross_entropy"] == own_loss(y, p, names)
    with pytest.raises(ValueError, match="classes"):
        logitlab.evaluate(y, probabilities=frame)
    found = logitlab.evaluate(y, probabilities=frame, classes=names)
    assert found.scores.cross_entropy == own_loss(y, p, names)


@pytest.mark.parametrize(
    ("column", "names", "yes"),
    [
        ("prob_no_show", ["no", "yes"], "yes"),
        ("prob_no_show", ["show", "no_show"], "no_show"),
        ("p_not_spam", ["spam", "ham"], None),
        ("pred", ["red", "blue"], None),
        ("y_prob", [1, 2], None),
        ("y_prob", [-1, 1], "1"),
        ("P(no)", ["no", "yes"], "no"),
        ("cat_prob", ["cat", "dog", "eel"], "cat"),
    ],
)
def test_one_column_scores_a_class_only_by_its_whole_name(call, client, column, names, yes):
    y, p = scored_classes(names)
    body = scores_of(client, pd.DataFrame({"label": y, column: p[:, 1]}))
    table = call("datasets/describe", **body)
    assert (table["score_classes"], table["positive"]) == ({column: yes}, yes)
    body["dataset"]["positive"] = str(names[1])
    area = call("evaluate", **body)["scores"]["roc_auc"]
    assert area == pytest.approx(metrics.roc_auc_score(y == names[1], p[:, 1]))


@pytest.mark.parametrize("lacks_one", [False, True])
@pytest.mark.parametrize("pattern", ["{}", "p_{}", "{}_prob"])
@pytest.mark.parametrize(
    "names", [["yes", "no"], [True, False], ["1", "10", "2"], [1, -1, 0], ["z", "a b", "b"]]
)
def test_named_columns_may_come_in_any_order(call, client, names, pattern, lacks_one):
    y, p = scored_classes(names)
    if lacks_one:
        y, p = y[y != names[0]], p[y != names[0]]
    frame = pd.DataFrame(p, columns=list(map(pattern.format, names)))
    found = logitlab.evaluate(y, probabilities=frame)
    reply = call("evaluate", **scores_of(client, frame.assign(label=y)))
    assert found.scores.cross_entropy == own_loss(y, p, names)
    assert reply["scores"] == pytest.approx(vars(found.scores))


@pytest.mark.parametrize(
    "labels",
    [["1", "10", "2"], ["a", "b", "a"], pd.Categorical(["lo", "mid", "hi"], ["lo", "mid", "hi"])],
)
def test_an_order_that_is_not_clear_is_asked_for(labels):
    with pytest.raises(ValueError, match="Give classes"):
        logitlab.evaluate(labels, logits=np.eye(3))


def test_one_score_can_be_judged_on_rows_with_no_yes(call, client):
    body = scores_of(client, pd.DataFrame({"label": "ham", "prob": [0.1, 0.7, 0.2, 0.4]}))
    reply = call("evaluate", **body, score_classes={"prob": "spam"})
    found = logitlab.evaluate(["ham"] * 4, probabilities=[0.1, 0.7, 0.2, 0.4], positive="spam")
    assert reply["classes"] == found.classes == ["ham", "spam"]
    assert reply["scores"]["accuracy"] == found.scores.accuracy == 0.75


@pytest.mark.parametrize("seed", range(8))
def test_means_over_classes_match_scikit_learn_when_some_are_absent(seed):
    random = np.random.default_rng(seed)
    y, logits = random.integers(0, 6, 8), random.normal(size=(8, 6))
    found = logitlab.evaluate(y, logits=logits, classes=range(6)).scores
    expected = metrics.precision_recall_fscore_support(
        y, logits.argmax(axis=1), average="macro", zero_division=0
    )
    assert (found.precision, found.recall, found.f1) == pytest.approx(expected[:3])


def test_a_lone_column_gives_its_class_by_name_but_not_by_number():
    p = pd.DataFrame([[0.9, 0.1], [0.2, 0.8], [0.3, 0.7]])
    assert logitlab.evaluate([1, 2, 2], probabilities=p[1]).scores.accuracy == 1
    assert logitlab.evaluate(["a", "b", "b"], probabilities=p[1].rename("p_b")).scores.accuracy == 1


def test_numbered_columns_are_not_matched_to_some_of_the_labels(client, call):
    table = b"y_true,logit_0,logit_1,logit_2\n1,2.5,0.5,0.1\n2,0.5,2.5,0.1\n3,0.1,0.5,2.5\n"
    upload = client.post("/api/v1/datasets", files={"file": ("scores.csv", table)}).json()
    found = call("datasets/describe", dataset={"id": upload["id"]}, scores="guess")
    assert set(found["score_classes"].values()) == {None}
