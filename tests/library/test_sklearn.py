import pickle

import numpy as np
import pandas
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import logitlab
from logitlab.sklearn import Classifier

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(150, 3))
SIGNAL = 2 * X[:, 0] + RANDOM.logistic(size=150)
Y = (SIGNAL > 0).astype(int)
FRAME = pandas.DataFrame(
    {"dose": np.where(X[:, 1] > 1.5, np.nan, X[:, 0]), "site": ["a", "b", None] * 50},
    index=RANDOM.permutation(150),
)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_the_checks_of_scikit_learn():
    assert len(check_estimator(Classifier(), on_skip=None)) > 40


@pytest.mark.parametrize("y", [Y, np.digitize(SIGNAL, [-1, 1])])
def test_it_scores_as_logistic_regression_does_in_a_pipeline(y):
    ours, peers = (
        cross_val_score(make_pipeline(StandardScaler(), one), X, y, scoring="neg_log_loss")
        for one in (Classifier(), LogisticRegression(C=np.inf, tol=1e-10))
    )
    np.testing.assert_allclose(ours, peers, atol=1e-5)


@pytest.mark.parametrize("names", [[False, True], [-1, 1], [2.0, 7.0], ["NA", "na"], ["10", "9"]])
def test_it_predicts_the_callers_labels_from_a_raw_frame(names):
    labels = np.array(names)
    fitted = pickle.loads(pickle.dumps(Classifier().fit(FRAME, labels[Y])))
    plain = logitlab.fit(FRAME, Y, test_fraction=0).model
    assert fitted.fit_.train.rows == len(Y)
    np.testing.assert_array_equal(fitted.predict(FRAME), labels[plain.predict(FRAME)], strict=True)
    np.testing.assert_allclose(fitted.predict_proba(FRAME)[:, 1], plain.probabilities(FRAME))


def test_a_search_sets_options_that_were_not_given():
    base = clone(Classifier(kinds={"site": "category"}))
    search = GridSearchCV(base, {"l2": [100.0, 0.01]}, scoring="neg_log_loss", cv=3).fit(FRAME, Y)
    assert search.best_estimator_.fit_.l2 == 0.01


@pytest.mark.parametrize("option", ["l3", "test_fraction", "positive"])
def test_an_option_with_no_effect_is_refused(option):
    with pytest.raises(ValueError, match=option):
        Classifier(**{option: 0.5}).fit(X, Y)


@pytest.mark.parametrize("dtype", ["str", "string", "category", object])
def test_a_missing_label_is_no_class(dtype):
    with pytest.raises(ValueError, match="missing"):
        Classifier().fit(FRAME, pandas.Series(["yes", "no", None] * 50, dtype=dtype))


def test_a_column_is_not_left_out_in_silence():
    with pytest.warns(UserWarning, match="order_id"):
        Classifier().fit(FRAME.assign(order_id=[f"A{n}" for n in range(150)]), Y)
