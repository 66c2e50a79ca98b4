"""With no options, a fit is the optimum. The referees are scikit-learn and a linear program."""

import warnings

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit, logsumexp
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import StandardScaler

import logitlab
from logitlab.data.split import deal_folds

KINDS = ("correlated", "heavy-tailed", "rare class", "outlier", "separable", "rare level")


def table(kind, rows, classes, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, random.integers(2, 7)))
    if kind == "heavy-tailed":
        x = random.standard_t(1.5, x.shape)
    logits = x @ random.normal(size=(x.shape[1], classes))
    logits[:, 0] += 5 * (kind == "rare class")
    y = (logits + random.gumbel(size=logits.shape) * (kind != "separable")).argmax(axis=1)
    y[:classes] = y[:classes] if kind == "separable" else range(classes)
    if kind == "correlated":
        x[:, 1:] = x[:, :1] + x[:, 1:] / 100
    if kind == "outlier":
        x[random.integers(rows), 0] = random.choice([-1, 1]) * 10 ** random.uniform(3, 6)
    if kind == "rare level":
        x = np.column_stack([x, np.arange(rows) >= rows - random.integers(1, 5)])
    return x, np.unique(y, return_inverse=True)[1]


def is_separable(x, y):
    """Whether some direction helps a row and harms none."""
    inputs = np.column_stack([x, np.ones(len(y))])
    inputs /= np.abs(inputs).max(axis=1, keepdims=True)
    each = np.eye(y.max() + 1)
    leads = np.einsum("nkc,nd->nkcd", each[y][:, None] - each, inputs).reshape(
        len(y) * len(each), -1
    )
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-5


def loss_of(logits, y):
    logits = np.column_stack([np.zeros(len(y)), logits]) if logits.ndim == 1 else logits
    return np.mean(logsumexp(logits, axis=1) - logits[np.arange(len(y)), y])


def peer(l2, rows):
    strength = 1 / (l2 * rows) if l2 else np.inf
    return LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-13, max_iter=300)


def peers_objective(x, y, l2):
    scaled = StandardScaler().fit_transform(x)
    with warnings.catch_warnings(action="ignore"):
        model = peer(l2, len(y)).fit(scaled, y)
    return loss_of(model.decision_function(scaled), y) + l2 / 2 * (model.coef_**2).sum()


def objective(fit, x, y):
    penalty = fit.l2 / 2 * ((fit.weights * x.std(axis=0)) ** 2).sum()
    return loss_of(x @ fit.weights.T + fit.bias, y) + penalty


def types(fit):
    return [warning.type for warning in fit.warnings]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_a_default_fit_is_the_optimum_for_the_penalty_that_it_reports(kind, classes, seed):
    x, y = table(kind, [25, 60, 200, 400][seed], classes, seed)
    fit, separable = logitlab.fit(x, y, test_fraction=0), is_separable(x, y)
    assert (fit.status, fit.optimizer) == ("converged", "newton")
    assert (fit.l2 > 0, "separable" in types(fit)) == (separable, separable)
    assert objective(fit, x, y) == pytest.approx(peers_objective(x, y, fit.l2), abs=1e-9)
    free = logitlab.fit(x, y, test_fraction=0, l2=0)
    assert free.status == ("separable" if separable else "converged")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_shortcuts_on_many_rows_end_where_plain_steps_do(kind, classes):
    x, y = table(kind, 12_000, classes, 1)
    solved = logitlab.fit(x, y, l2=0, class_weight="balanced")
    plain = logitlab.fit(x, y, optimizer="newton", class_weight="balanced")
    assert solved.status == plain.status
    if plain.status == "converged":
        np.testing.assert_allclose(
            solved.weights, plain.weights, atol=1e-5 * abs(plain.weights).max()
        )


def test_the_pulsars_second_weight_is_negative(data_files):
    rows = np.loadtxt((data_files / "HTRU_2.csv").read_text().splitlines(), delimiter=",")
    x, y = rows[:, :-1], rows[:, -1]
    fit = logitlab.fit(x, y, test_fraction=0)
    np.testing.assert_allclose(fit.weights, peer(0, len(y)).fit(x, y).coef_[0], atol=1e-6)
    assert round(fit.weights[1], 3) == -0.035


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("cell", [1e5, -1e7, 1e9, 1e11, -1e11, 1e15, -1e20, 3.4e38, 1e90])
@pytest.mark.parametrize("seed", range(3))
def test_one_huge_cell_is_survived_or_named(classes, cell, seed):
    x, y = table("plain", 300, classes, seed)
    x[7, 0] = np.sign(cell) * 1e4
    # The row is as good as certain already, so a larger cell lowers the loss by a trifle only.
    lowest = peers_objective(x, y, 0)
    x[7, 0] = cell
    fit = logitlab.fit(x, y, test_fraction=0)
    assert fit.l2 == 0
    if fit.status == "converged":
        assert lowest - 2e-3 < objective(fit, x, y) < lowest + 1e-9
    else:
        assert abs(cell) > 1e11
        assert (fit.status, types(fit)[-1]) == ("finished", "not_converged")
        assert all(part in fit.message for part in (f"{cell:.6g}", "x1", "row 8"))


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_auto_has_the_lowest_cross_validated_loss(load):
    x, y = load(return_X_y=True)
    chosen = logitlab.fit(x, y, l2="auto", test_fraction=0).l2
    scaled, split = StandardScaler().fit_transform(x), PredefinedSplit(deal_folds(y, 5, 0))

    def loss(l2):
        model = peer(l2, 0.8 * len(y))
        return log_loss(y, cross_val_predict(model, scaled, y, cv=split, method="predict_proba"))

    assert chosen == min([1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1], key=loss)


def test_separable_rows_get_a_penalty_that_holds_on_new_ones():
    x, y = load_breast_cancer(return_X_y=True)
    fit = logitlab.fit(x, y)
    assert fit.test.cross_entropy < 0.1
    assert f"{fit.l2:g}" in fit.warnings[-1].msg
    assert fit.weights.tolist() == logitlab.fit(x, y, l2=fit.l2).weights.tolist()
    assert all(fold.l2 > 0 for fold in logitlab.validate(x, y).folds)


@pytest.mark.parametrize("y", [[0, 1], [0, 0, 1], [0, 1, 2]])
def test_the_smallest_tables_get_a_finite_fit(y):
    fit = logitlab.fit(np.arange(len(y)), y, test_fraction=0)
    assert (fit.status, fit.train.accuracy) == ("converged", 1)


def test_one_class_takes_no_penalty():
    fit = logitlab.fit([1, 2, 3], [1, 1, 1])
    assert (fit.status, fit.l2) == ("separable", 0)


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 0.1},
        {"batch_size": None},
        {"epochs": 2},
        {"steps": 2},
        {"start": {"weights": [0], "bias": 0}},
        {"start_deviation": 1},
        {"loss": "mse"},
    ],
)
def test_a_setting_of_descent_asks_for_descent(options):
    assert logitlab.fit([1, 2, 3, 4], [0, 1, 0, 1], **options).optimizer == "sgd"
    unset = {"loss": "cross_entropy", "learning_rate": None, "epochs": None, "optimizer": None}
    assert logitlab.fit([1, 2, 3, 4], [0, 1, 0, 1], **unset).optimizer == "newton"


def test_a_rare_class_can_be_far_from_the_optimum():
    random = np.random.default_rng(0)
    x = random.normal(size=(5_000, 2))
    y = random.random(5_000) < expit(2 * x[:, 0] - 6.5)
    start = {"weights": [0, 0], "bias": -4.6}
    fit = logitlab.fit(x, y, start=start, learning_rate=1e-6, epochs=1)
    assert fit.train.cross_entropy - logitlab.fit(x, y).train.cross_entropy < 0.05
    assert "far_from_optimum" in types(fit)
