import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import logitlab
from logitlab_app import limits

RARE = {"dataset": {"id": "imbalanced"}, "optimizer": "newton"}


def messy_table(classes):
    random = np.random.default_rng(classes)
    size, kind = random.normal(size=240), random.choice(list("abc"), 240, p=[0.6, 0.3, 0.1])
    y = np.digitize(size + (kind == "b") + random.normal(size=240), [1, 2][: classes - 1])
    size[::9] = np.nan
    # One fold meets a category that its training never saw.
    kind[5] = "z"
    return pd.DataFrame({"size": 50 * size, "kind": kind}), y


def reference(x, y, l2, class_weight):
    encoder = make_column_transformer(
        (SimpleImputer(strategy="median"), ["size"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["kind"]),
    )
    fitter = LogisticRegression(
        C=1 / (l2 * len(y)), class_weight=class_weight, solver="newton-cg", tol=1e-10
    )
    return make_pipeline(encoder, StandardScaler(), fitter).fit(x, y)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("classes", [2, 3])
def test_folds_score_as_a_scikit_learn_pipeline_does(classes, class_weight):
    x, y = messy_table(classes)
    options = {"threshold": "f1"} if classes == 2 else {}
    found = logitlab.validate(
        x, y, optimizer="newton", l2=0.01, class_weight=class_weight, **options
    )
    f1s = []
    for index, fold in enumerate(found.folds):
        held = found.row_folds == index
        pipeline = reference(x[~held], y[~held], 0.01, class_weight)
        p = pipeline.predict_proba(x[held])
        answers = p.argmax(axis=1)
        if classes == 2:
            trained = pipeline.predict_proba(x[~held])[:, 1]
            precision, recall, _ = metrics.precision_recall_curve(y[~held], trained)
            best = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300))
            assert metrics.f1_score(y[~held], trained >= fold.threshold) == pytest.approx(best)
            assert fold.roc_auc == pytest.approx(metrics.roc_auc_score(y[held], p[:, 1]))
            answers = p[:, 1] >= fold.threshold
        f1s.append(metrics.f1_score(y[held], answers, average="macro" if classes > 2 else "binary"))
        assert fold.f1 == pytest.approx(f1s[-1])
        assert fold.accuracy == pytest.approx(metrics.accuracy_score(y[held], answers))
        assert fold.cross_entropy == pytest.approx(metrics.log_loss(y[held], p), abs=1e-7)
    assert found.mean["f1"] == pytest.approx(np.mean(f1s))
    assert found.deviation["f1"] == pytest.approx(np.std(f1s, ddof=1))


@pytest.mark.parametrize("seed", range(6))
def test_folds_share_out_the_rows_and_each_class_evenly(seed):
    random = np.random.default_rng(seed)
    folds = int(random.integers(2, 8))
    y = random.permutation(np.repeat([0, 1, 2], random.integers(folds, 30, 3)))
    found = logitlab.validate(random.normal(size=(len(y), 1)), y, folds=folds, epochs=0, seed=seed)
    counts = pd.crosstab(found.row_folds, y).to_numpy()
    assert counts.shape == (folds, 3)
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


def test_the_api_the_library_and_a_plain_fit_agree_on_default_rates(call):
    x = np.random.default_rng(0).normal(size=(60, 2)) * [1, 30]
    y = (x[:, 0] + np.cos(np.arange(60)) > 0).astype(int)
    options = {"epochs": 3, "standardize": False}
    reply = call("validate", dataset={"x": x.tolist(), "y": y.tolist()}, folds=3, **options)
    found = logitlab.validate(x, y, folds=3, **options)
    assert (reply["mean"], reply["deviation"]) == (found.mean, found.deviation)
    for index, fold in enumerate(reply["folds"]):
        held = np.flatnonzero(np.equal(reply["row_folds"], index))
        assert vars(logitlab.fit(x, y, test_rows=held, **options).test).items() <= fold.items()


def test_one_fold_at_a_time_ends_with_the_same_reply(call, refusal):
    reply = {"folds": []}
    for count in range(1, 6):
        reply = call("validate", **RARE, done=reply["folds"])
        assert len(reply["folds"]) == count
    assert reply == call("validate", **RARE)
    assert refusal("validate", **RARE, done=reply["folds"])["type"] == "all_done"


def test_a_score_that_one_fold_lacks_has_no_mean(call):
    folds = call("validate", **RARE, threshold=1, done=[])["folds"]
    reply = call("validate", **RARE, done=folds)
    assert [fold["precision"] is None for fold in reply["folds"]] == [True, False]
    assert reply["mean"]["precision"] is reply["deviation"]["precision"] is None
    assert reply["mean"]["recall"] > 0


def test_a_class_rarer_than_the_folds_is_named():
    with pytest.raises(logitlab.InputError, match=r"5 folds.*sick.* only 2"):
        logitlab.validate([[n] for n in range(12)], ["sick"] * 2 + ["well"] * 10, positive="sick")


def test_the_work_of_all_folds_counts_towards_the_limit(call, refusal, monkeypatch):
    request = {"dataset": {"id": "imbalanced"}, "epochs": 50}
    monkeypatch.setattr(limits, "TRAINING_CELLS", 4_000_000)
    assert len(call("validate", **request, done=[])["folds"]) == 1
    assert refusal("validate", status=413, **request)["type"] == "too_large"
