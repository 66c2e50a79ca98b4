"""The hinge, momentum's factor, the L1 penalty, and what a run says of an unusual loss."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import logitlab
import logitlab.sklearn
from logitlab.losses import LOSSES
from logitlab.messages import InputError

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(150, 5)) * [1, 1, 1, 20, 0.1]
CLASSES = (2 * X[:, :3] + RANDOM.gumbel(size=(150, 3))).argmax(axis=1)
YES, SEPARABLE = CLASSES == 0, np.array([[-2.0], [-1], [1], [2]])
HINGE = LOSSES["hinge"]


def fit(y=YES, x=X, **options):
    return logitlab.fit(x, y, test_fraction=0, **options)


def types(found):
    return [warning.type for warning in found.warnings]


def test_the_hinge_has_the_textbooks_values():
    found = HINGE.sigmoid.of(np.array([-2, 0.5, 1, 3, 3]), np.array([1, 1, 1, 0, 0.75]))
    assert found.values.tolist() == [3, 0.5, 0, 4, 1]
    assert found.gradients.tolist() == [-1, -1, 0, 1, 0.25]
    layer = HINGE.softmax.of(np.array([[-2.85, 0.86, 0.28]]), np.array([[0, 0, 1.0]]))
    assert layer.values == pytest.approx([1.58])
    assert layer.gradients.tolist() == [[0, 1, -1]]


def test_the_hinge_with_l2_is_a_support_vector_machine():
    found = fit(loss="hinge", l2=0.1, batch_size=None, learning_rate=0.02, epochs=3000)
    peer = SVC(kernel="linear", C=1 / (0.1 * len(X)), tol=1e-8).fit(scale(X), YES)
    assert found.scaled.weights == pytest.approx(peer.coef_[0], abs=0.005)


def test_the_momentum_is_the_velocitys_decay():
    plain = {"learning_rate": 0.1, "epochs": 3}
    assert fit(momentum=0, **plain).weights == pytest.approx(fit(**plain).weights, rel=1e-12)
    usual = fit(optimizer="momentum", steps=3)
    assert fit(momentum=0.9, steps=3).state.fingerprint == usual.state.fingerprint
    assert fit(momentum=0.99, steps=0).learning_rate == pytest.approx(usual.learning_rate / 10)
    assert logitlab.explain_step(X, YES, momentum=0.5).moments[0].decay == 0.5


@pytest.mark.parametrize("change", [{"momentum": 0.5}, {"l1": 0.1}])
def test_neither_setting_may_change_in_mid_run(change):
    run = {"optimizer": "momentum", "batch_size": 32, "steps": 3}
    with pytest.raises(InputError, match="belongs to other"):
        fit(**run, **change, state=fit(**run).state)


@pytest.mark.parametrize(
    "options", [{"optimizer": "adam", "momentum": 0.9}, {"optimizer": "newton", "l1": 0.1}]
)
def test_a_setting_that_the_optimiser_lacks_is_refused(options):
    with pytest.raises(InputError) as refusal:
        fit(**options)
    assert refusal.value.location == (list(options)[1],)


@pytest.mark.parametrize("y", [YES, CLASSES], ids=["sigmoid", "softmax"])
@pytest.mark.parametrize("l2", [0, 0.02])
def test_every_optimiser_finds_the_l1_optimum_and_its_zeros(y, l2):
    total = 0.04 + l2
    peer = LogisticRegression(
        C=1 / (total * len(X)), l1_ratio=0.04 / total, solver="saga", tol=1e-10, max_iter=10_000
    )
    expected = np.squeeze(peer.fit(scale(X), y).coef_) / X.std(axis=0)
    assert (expected == 0).any()
    for options in [{}, {"optimizer": "sgd"}, {"momentum": 0.7}, {"optimizer": "adam"}]:
        found = fit(y, l1=0.04, l2=l2, **options)
        assert found.weights == pytest.approx(expected, abs=1e-5)
        assert ((found.weights == 0) == (expected == 0)).all()
        assert found.history.gradient_norm[-1] < 1e-5
        assert not found.warnings


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
@pytest.mark.parametrize("l1", [1, 1e-2, 1e-6])
def test_solving_with_l1_meets_the_conditions_of_an_optimum_on_raw_repeated_columns(load, l1):
    x, y = load(return_X_y=True)
    x = np.column_stack([x, x[:, 0], np.ones(len(x))])
    found = fit(y, x, l1=l1, standardize=False)
    truth = np.eye(3)[y] if found.classes else y
    gradient = (found.model.probabilities(x) - truth).T @ x / len(x)
    assert found.status == "converged"
    assert np.abs(gradient).max() <= l1 + 1e-7
    free = found.weights != 0
    assert gradient[free] == pytest.approx(-l1 * np.sign(found.weights[free]), abs=1e-7)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_a_step_shows_its_shrinking(optimizer):
    run = {"l1": 0.1, "optimizer": optimizer, "batch_size": 100, "test_fraction": 0}
    state = logitlab.fit(X, YES, **run, steps=1).state
    step = logitlab.explain_step(X, YES, **run, state=state)
    moved, amount = step.shrinking.moved.vector(), step.shrinking.amount.vector()
    assert (step.shrinking.l1, amount[-1]) == (0.05, 0)
    assert (step.after.vector() == np.sign(moved) * np.maximum(np.abs(moved) - amount, 0)).all()


def test_l1_reaches_everything_that_fits():
    assert logitlab.validate(X, YES, l1=10).mean["roc_auc"] == 0.5
    assert not logitlab.sklearn.Classifier(l1=10).fit(X, YES).fit_.weights.any()
    assert (fit(l1=0.04, l2="auto").weights == 0).any()
    assert [one.type for one in logitlab.coefficients(X, YES, l1=0.04).withheld] == ["penalty"]


@pytest.mark.parametrize(
    ("loss", "grows"),
    [
        ("mse", True),
        ("hinge", False),
        ({"formula": "exp(-m)"}, True),
        ({"formula": "sigmoid(-m)^2 * softplus(-m)"}, True),
        ({"formula": "(1 - m)^2"}, False),
        ({"formula": "max(0, 500 - m)"}, False),
    ],
)
def test_only_a_loss_that_never_lets_go_is_said_to_grow_the_weights(loss, grows):
    assert ("separable" in types(fit([0, 0, 1, 1], SEPARABLE, loss=loss, epochs=50))) == grows


@pytest.mark.parametrize(
    ("formula", "rate", "status", "cause"),
    [
        ("sqrt(m)", 0.1, "diverged", "gradient is undefined"),
        ("sqrt(1 - m)", 0.1, "diverged", "gradient is undefined"),
        ("-exp(m)", 0.1, "diverged", "no floor"),
        ("exp(-m)", 100, "diverged", "Lower the learning rate"),
        ("(1 - m)^2", 100, "diverged", "Lower the learning rate"),
        ("-m", 0.1, "finished", "no floor"),
        ("log(m - 50)", 0.1, "finished", "no finite value"),
        ("step(-m)", 0.1, "finished", "no push"),
    ],
)
def test_a_run_names_what_went_wrong(formula, rate, status, cause):
    found = fit(loss={"formula": formula}, learning_rate=rate, epochs=100)
    (said,) = {one.msg for one in found.warnings} or {found.message}
    assert (found.status, cause in said) == (status, True)


@pytest.mark.parametrize("formula", ["3", "-3", "sqrt(m)", "log(m - 50)", "-m"])
def test_a_loss_that_does_not_rise_is_not_overshooting(formula):
    found = fit(loss={"formula": formula}, learning_rate=10, batch_size=None, epochs=3)
    assert "overshooting" not in found.history.condition
