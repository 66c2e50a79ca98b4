import json
import pickle
from pathlib import Path

import numpy as np
import pandas
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

import logitlab

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(200, 3))
SIGNAL = X[:, 0] + RANDOM.logistic(size=200)
Y, THREE = (SIGNAL > 0).astype(int), np.digitize(SIGNAL, [-1, 1])
TAG = "<b>$1 & $2</b>"
FRAME, WORDS = pandas.DataFrame({TAG: X[:, 0]}), np.array(["no", TAG, "so"])
WITH_TEXT = {
    "fit": lambda: logitlab.fit(FRAME, Y),
    "model": lambda: logitlab.fit(X, WORDS[THREE]).model,
    "odds": lambda: logitlab.coefficients(FRAME, Y),
    "two": lambda: logitlab.fit(X, WORDS[Y]).evaluate(),
    "many": lambda: logitlab.fit(X, WORDS[THREE]).evaluate(),
    "huffman": lambda: logitlab.huffman([0.5, 0.5], symbols=[TAG, "b"]),
    "step": lambda: logitlab.explain_step(FRAME, THREE),
}
LARGE = {
    "validation": lambda: logitlab.validate(X, Y),
    "divergence": lambda: logitlab.divergence(np.ones(999), np.ones(999), normalize=True),
    "diagnosis": lambda: logitlab.diagnose(np.full(999, 200.0), np.zeros(999)),
    "classes": lambda: logitlab.evaluate(np.arange(99), logits=np.eye(99)),
    "distributions": lambda: logitlab.distributions(RANDOM.normal(size=(200, 99)), Y),
}


@pytest.mark.parametrize("name", WITH_TEXT | LARGE)
def test_html_says_what_the_plain_text_says_and_is_short(name):
    result = (WITH_TEXT | LARGE)[name]()
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    assert page.table
    assert not page.b
    assert page.get_text(" ").split() == repr(result).split()
    assert (TAG in page.get_text()) == (name in WITH_TEXT)
    assert len(repr(result)) < 8_000


@pytest.mark.parametrize("name", ["odds", "two", "many"])
def test_a_figure_takes_no_markup_from_the_data(name):
    drawn = str(WITH_TEXT[name]().plot().to_dict())
    assert "&lt;b&gt;&#36;1" in drawn
    assert "<b>" not in drawn


@pytest.mark.parametrize(("y", "options"), [(Y, {"threshold": 0.3}), (THREE, {})])
def test_a_fit_is_judged_on_its_own_test_rows(y, options):
    labels, rows = WORDS[y].astype(object), np.arange(100, 200)
    labels[:7] = None
    fit = logitlab.fit(X, labels, test_rows=rows, **options)
    found, classes = fit.evaluate(), fit.model.classes
    answers = np.array(classes)[fit.model.predict(X[rows])]
    expected = metrics.confusion_matrix(labels[rows], answers, labels=classes)
    assert found.scores == fit.test
    assert np.array_equal(found.plot().data[-1].z, expected)
    direct = fit.model.probabilities(X[[found.worst[0].index]])
    assert np.isclose(direct, found.worst[0].probability).any()


def test_a_fit_with_no_test_rows_is_not_judged_on_others():
    with pytest.raises(logitlab.InputError, match="test_fraction"):
        logitlab.fit(X, Y, test_fraction=0).evaluate()


def test_a_large_fit_keeps_no_table_and_draws_its_two_ends_as_bars():
    x = RANDOM.normal(size=(5_000, 40))
    fit = logitlab.fit(x, x[:, 0] > RANDOM.logistic(size=5_000))
    assert len(pickle.dumps(fit)) < x.nbytes / 20
    assert {trace.type for trace in fit.plot().data} == {"bar"}
    assert fit.plot().data[1].y[-1] == pytest.approx(fit.test.cross_entropy)


def test_the_drawn_roc_curve_has_the_right_area():
    curve = logitlab.evaluate(Y, logits=X[:, 0].round()).plot().data[1]
    assert metrics.auc(curve.x, curve.y) == pytest.approx(metrics.roc_auc_score(Y, X[:, 0].round()))


def test_odds_of_zero_and_infinity_stay_on_the_axis():
    levels = ["a"] * 60 + ["b"] * 40 + ["never"] * 9 + ["sure"] * 9
    labels = [0, 1] * 30 + [1, 1, 1, 0] * 10 + [0] * 9 + [1] * 9
    drawn = logitlab.coefficients(pandas.DataFrame({"level": levels}), labels).plot()
    points, (left, right) = drawn.data[1], 10 ** np.array(drawn.layout.xaxis.range)
    assert points.text == ("", "0", "∞")
    assert points.x[0] == pytest.approx(3)
    assert left < points.x[1] < 1 < points.x[0] + points.error_x.array[0] < points.x[2] < right


def test_the_example_notebook_runs():
    notebook = json.loads(Path("docs/example.ipynb").read_text(encoding="utf-8"))
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            assert not cell["outputs"]
            exec("".join(cell["source"]), names)
    assert names["validation"].mean["accuracy"] > 0.85
    assert set(names["search"].predict(names["x"])) == {"female", "male"}
