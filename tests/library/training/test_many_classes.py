"""The softmax layer, against scikit-learn, SciPy and the two-class neuron."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from sklearn.datasets import load_digits, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.preprocessing import StandardScaler

import logitlab
from logitlab.data.generated import generate
from logitlab.losses import LOSSES, cross_entropy
from logitlab.losses.targets import smoothed
from logitlab.messages import InputError
from logitlab.training import softmax_hessian
from tools.script_cases import FIRST_ORDER, result_of

_COLUMNS, Y = generate("imbalanced", 90, 0.8, 1, classes=4)
X = _COLUMNS.T
OPTIMUM = {"optimizer": "newton", "test_fraction": 0}
METHODS = [
    *({"loss": loss, "optimizer": optimizer} for loss in LOSSES for optimizer in FIRST_ORDER),
    {"loss": "cross_entropy", "optimizer": "newton"},
]


@pytest.fixture(params=[10**6, 0], ids=["hessian", "conjugate"])
def solver(request, monkeypatch):
    monkeypatch.setattr(softmax_hessian, "MAX_HESSIAN_WEIGHTS", request.param)


def parameters(found):
    return np.column_stack([found.weights, found.bias])


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_the_training_loss_is_the_calculators_even_in_the_tails(smoothing):
    random = np.random.default_rng(0)
    logits = random.normal(size=(300, 5)) * random.choice([0.1, 5, 40, 1e4], (300, 1))
    classes = random.integers(5, size=300)
    losses, errors = cross_entropy.by_class(logits.T, classes, smoothing)
    exact = cross_entropy.of_softmax(logits, smoothed(np.eye(5)[classes], smoothing))
    np.testing.assert_allclose(losses, exact.values, rtol=1e-12)
    np.testing.assert_allclose(errors.T, exact.gradients, rtol=1e-11, atol=1e-300)


@pytest.mark.parametrize("load", [load_digits, load_wine])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_probabilities_are_scikit_learns(load, class_weight):
    x, y = load(return_X_y=True)
    fit = logitlab.fit(x, y, l2=0.01, class_weight=class_weight, **OPTIMUM)
    scaled = StandardScaler().fit_transform(x)
    peer = LogisticRegression(
        C=100 / len(y), solver="newton-cg", tol=1e-11, class_weight=class_weight
    ).fit(scaled, y)
    assert fit.status == "converged"
    np.testing.assert_allclose(fit.model.probabilities(x), peer.predict_proba(scaled), atol=1e-6)
    np.testing.assert_allclose(parameters(fit).sum(axis=0), 0, atol=1e-12)
    f1 = f1_score(y, peer.predict(scaled), average="macro")
    assert (fit.train.f1, fit.history.train_f1[-1]) == pytest.approx((f1, f1))


@pytest.mark.parametrize("smoothing", [0, 0.2])
def test_two_classes_give_the_sigmoids_probabilities(solver, smoothing):
    options = OPTIMUM | {"label_smoothing": smoothing}
    # Two weights of ±w/2 have half the square of one weight w.
    layer = logitlab.fit(X, 1.0 * (Y > 0), classes=["no", "yes"], l2=0.02, **options)
    neuron = logitlab.fit(X, Y > 0, l2=0.01, **options)
    expected = neuron.model.probabilities(X)
    np.testing.assert_allclose(layer.model.probabilities(X)[:, 1], expected, atol=1e-10)


@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
def test_the_loss_and_its_gradient_are_the_textbooks(loss):
    start, truth = (
        np.random.default_rng(0).normal(size=(4, 3)),
        0.9 * np.eye(4)[Y.astype(int)] + 0.025,
    )
    shares = 1 / (4 * np.bincount(Y.astype(int))[Y.astype(int)])

    def objective(flat):
        w = flat.reshape(4, 3)
        x = X @ w[:, :-1].T + w[:, -1]
        terms = (
            (softmax(x, axis=1) - truth) ** 2 if loss == "mse" else -truth * log_softmax(x, axis=1)
        )
        return shares @ terms.sum(axis=1) + 0.05 * (w[:, :-1] ** 2).sum()

    options = {
        "loss": loss,
        "l2": 0.1,
        "label_smoothing": 0.1,
        "class_weight": "balanced",
        "standardize": False,
        "test_fraction": 0,
        "batch_size": None,
        "start": {"weights": start[:, :-1], "bias": start[:, -1]},
    }
    assert logitlab.fit(X, Y, epochs=0, **options).history.train_loss[0] == pytest.approx(
        objective(start), rel=1e-13
    )
    gradient = parameters(logitlab.explain_step(X, Y, **options).gradient)
    np.testing.assert_allclose(gradient.ravel(), approx_fprime(start.ravel(), objective), atol=1e-6)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: "-".join(method.values()))
def test_pieces_explanations_and_code_all_follow_one_run(method):
    options = method | {"l2": 0.03, "class_weight": "balanced", "start_deviation": 0.3, "epochs": 6}
    if method["loss"] != "perceptron":
        options["label_smoothing"] = 0.1
    whole, state = logitlab.fit(X, Y, **options), logitlab.fit(X, Y, steps=2, **options).state
    assert (parameters(logitlab.fit(X, Y, state=state, **options)) == parameters(whole)).all()
    step = logitlab.explain_step(X, Y, state=state, **options)
    assert (step.after.weights == whole.history.scaled_weights[3]).all()
    total = sum(parameters(row.term) for row in step.rows)
    np.testing.assert_allclose(total, parameters(step.total), atol=1e-12)
    for resumed in ({}, {"state": state}):
        script = logitlab.training_script(X, Y, **options, **resumed)
        np.testing.assert_allclose(
            result_of(script), np.append(whole.weights, whole.bias), atol=1e-9
        )


@pytest.mark.parametrize("l2", [0, 0.01])
def test_newton_without_the_hessian_resumes_and_is_written_as_code(l2):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(400, 20)), random.integers(8, size=400)
    x[:, 1], x[:, 2] = x[:, 0], 7
    options = OPTIMUM | {"l2": l2}
    whole, state = logitlab.fit(x, y, **options), logitlab.fit(x, y, steps=2, **options).state
    assert (parameters(logitlab.fit(x, y, state=state, **options)) == parameters(whole)).all()
    script = logitlab.training_script(x, y, **options)
    np.testing.assert_allclose(result_of(script), np.append(whole.weights, whole.bias), atol=1e-6)


@pytest.mark.parametrize("scale", [1, 1e-60, 1e60])
def test_newton_ends_alike_from_any_start_and_in_any_units(solver, scale):
    best = logitlab.fit(X, Y, **OPTIMUM).train.cross_entropy
    x = (np.column_stack([X, X[:, 0]]) + 1e4) * scale
    fit = logitlab.fit(x, Y, standardize=False, start_deviation=30, **OPTIMUM)
    assert (fit.status, fit.train.cross_entropy) == ("converged", pytest.approx(best, abs=1e-10))


@pytest.mark.parametrize("seed", range(8))
def test_one_class_apart_is_separation_unless_something_bounds_it(solver, seed):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(200, 3)), random.integers(4, size=200)
    assert logitlab.fit(x, y, **OPTIMUM).status == "converged"
    x[y == 2, 0] += 8
    assert logitlab.fit(x, y, **OPTIMUM).status == "separable"
    for bound in ({"l2": 1e-6}, {"label_smoothing": 0.01}):
        assert logitlab.fit(x, y, **OPTIMUM, **bound).status == "converged"


def test_a_class_with_no_training_row_has_no_optimum(solver):
    fit = logitlab.fit(X, Y, classes=list("abcde"), l2=0.1, **OPTIMUM)
    assert (fit.status, [one.type for one in fit.warnings]) == ("separable", ["absent_class"])


def test_a_class_with_one_row_is_trained_on_and_left_out_of_the_test_scores():
    y = np.append(Y[:-1], 9)
    fit = logitlab.fit(X, y, optimizer="newton", l2=0.01)
    assert (fit.status, [one.type for one in fit.warnings]) == ("converged", ["lone_class"])
    assert fit.classes == ["0", "1", "2", "3", "9"]
    assert fit.test.f1 == pytest.approx(fit.history.test_f1[-1])


def test_a_hundred_classes_train_and_one_more_is_refused():
    random, y = np.random.default_rng(0), np.arange(505) % 100
    x = random.normal(size=(100, 6))[y] + random.normal(0, 0.2, (505, 6))
    fit = logitlab.fit(x, y, optimizer="newton", l2=1e-3)
    assert (fit.status, fit.weights.shape) == ("converged", (100, 6))
    assert fit.test.accuracy > 0.85
    with pytest.raises(InputError, match="an id or a quantity"):
        logitlab.fit(x, np.arange(505) % 101)


@pytest.mark.parametrize("optimizer", FIRST_ORDER)
def test_the_defaults_come_near_the_optimum_and_a_short_run_says_that_it_has_not(optimizer):
    best = logitlab.fit(X, Y, **OPTIMUM).train.cross_entropy
    fit = logitlab.fit(X, Y, optimizer=optimizer, test_fraction=0, record_every=500)
    assert (fit.warnings, fit.train.cross_entropy) == ([], pytest.approx(best, abs=0.02))
    short = logitlab.fit(X, Y, optimizer=optimizer, epochs=1)
    assert [one.type for one in short.warnings] == ["far_from_optimum"]
