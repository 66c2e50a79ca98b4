import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from logitlab.losses import LOSSES
from logitlab.randomness import Stream, generator
from logitlab.training.history import History
from logitlab.training.newton import Newton
from logitlab.training.optimizers import OPTIMIZERS
from logitlab.training.problem import prepare
from logitlab.training.run import Run, first_state
from logitlab.training.settings import Settings


def method(loss, optimizer, rate, batch, epochs, seed=0):
    return OPTIMIZERS[optimizer], Settings(LOSSES[loss], epochs, rate, batch, seed)


NEWTON = method("cross_entropy", "newton", None, None, 100)


def noisy_data(seed=0, rows=60, features=3):
    random = np.random.default_rng(seed)
    x = random.normal(0, 1, (rows, features))
    return x, (random.random(rows) < expit(x.sum(axis=1))) * 1.0


def trained(x, y, recipe, start=None, **options):
    x = np.array(x, dtype=float)
    names = [str(index) for index in range(x.shape[1])]
    problem = prepare(names, x.T, np.array(y, dtype=float), np.zeros(len(y), bool), **options)
    run = Run(
        problem,
        *recipe,
        first_state(recipe[0], np.zeros(len(names) + 1) if start is None else start),
    )
    history = History.of(run, list(run), 0.5)
    return run, np.array([*history.weights[-1], history.bias[-1]]), history


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("loss", ["cross_entropy", "mse"])
@pytest.mark.parametrize("batch", [7, 60])
@pytest.mark.parametrize("is_soft", [False, True])
def test_updates_follow_the_textbook(optimizer, loss, batch, is_soft):
    x, y = noisy_data()
    y = 0.1 + 0.8 * y if is_soft else y
    recipe = method(loss, optimizer, 0.1, batch, 3, seed=4)
    _, ours, _ = trained(x, y, recipe, standardize=False, l2=0.05, class_weight=3.0)

    inputs, shares = np.c_[x, np.ones(60)], np.where(y >= 0.5, 3.0, 1.0)
    shares /= shares.mean()
    w, first, second, step = np.zeros(4), 0, 0, 0
    for epoch in range(3):
        order = generator(4, Stream.BATCHES, epoch).permutation(60)
        for rows in np.split(order, range(batch, 60, batch)):
            p = expit(inputs[rows] @ w)
            error = (p - y[rows]) * (2 * p * (1 - p) if loss == "mse" else 1) * shares[rows]
            gradient = (error @ inputs[rows] + len(rows) * 0.05 * w * [1, 1, 1, 0]) / batch
            step += 1
            if optimizer == "adam":
                first, second = 0.9 * first + 0.1 * gradient, 0.999 * second + 0.001 * gradient**2
                move = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.999**step)) + 1e-8)
            else:
                move = first = gradient + (0.9 * first if optimizer == "momentum" else 0)
            w = w - 0.1 * move
    np.testing.assert_allclose(ours, w, rtol=1e-9)


def reference_fit(x, y, l2=0.0):
    strength = 1 / (l2 * len(y)) if l2 else np.inf
    model = LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-13).fit(x, y)
    return np.append(model.coef_, model.intercept_)


@given(st.integers(0, 999), st.sampled_from([0, 0.01]), st.sampled_from([0, 3, 300, 1e50]))
def test_newton_finds_the_optimum_from_any_start(seed, l2, spread):
    x, y = noisy_data(seed, rows=120)
    start = np.random.default_rng(seed).normal(0, spread, 4)
    run, ours, history = trained(x, y, NEWTON, start, standardize=False, l2=l2)
    assert run.status == "converged"
    np.testing.assert_allclose(ours, reference_fit(x, y, l2), atol=1e-6)
    losses = history.train_loss
    assert (np.diff(losses) <= 1e-13 * losses[:-1]).all()


@pytest.mark.parametrize("standardize", [True, False])
def test_newton_copes_with_constant_repeated_and_offset_columns(standardize):
    x, y = noisy_data()
    awkward = np.c_[x[:, 0], x[:, 0], np.full(60, 0.1), x[:, 1] + 1e6, x[:, 2] * 1e-6]
    run, ours, _ = trained(awkward, y, NEWTON, standardize=standardize)
    first, second, third, _ = reference_fit(x, y)
    assert run.status == "converged"
    expected = [first / 2, first / 2, 0, second, third * 1e6]
    np.testing.assert_allclose(ours[:-1], expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("far", [1e3, 1e6])
def test_a_far_outlier_is_not_mistaken_for_separation(far):
    x, y = noisy_data()
    run, ours, _ = trained(np.r_[x, [[far, 0, 0]]], np.r_[y, 1], NEWTON)
    assert run.status == "converged"
    np.testing.assert_allclose(ours, reference_fit(x, y), atol=1e-5)


@pytest.mark.parametrize("seed", range(150))
def test_newton_says_separable_exactly_when_a_linear_program_does(seed):
    random = np.random.default_rng(seed)
    rows = random.integers(1, 16)
    x, y = random.integers(0, 3, (rows, 3)), random.integers(0, 2, rows)
    margins = np.c_[x, np.ones(rows)] * (2 * y - 1)[:, None]
    widest = linprog(-margins.sum(axis=0), -margins, np.zeros(rows), bounds=(-1, 1))
    run, ours, _ = trained(x, y, NEWTON)
    assert run.status == ("separable" if -widest.fun > 1e-7 else "converged")
    assert np.isfinite(ours).all()


def test_a_penalty_gives_separable_data_an_optimum_but_not_a_single_class():
    assert trained([[-1], [1]], [0, 1], NEWTON, l2=1e-3)[0].status == "converged"
    assert trained([[-1], [1]], [1, 1], NEWTON, l2=1e-3)[0].status == "separable"


def test_scoring_is_thinned_on_long_runs_of_large_data():
    x, y = noisy_data(rows=20_000)
    run, _, history = trained(x, y, method("cross_entropy", "sgd", 0.1, 32, 5))
    assert len(history.step) < run.total_steps / 100
    assert (history.step[0], history.step[-1]) == (0, run.total_steps)


@pytest.mark.parametrize("outlier", [0, 1e4])
@pytest.mark.parametrize("l2", [0, 0.01])
def test_newton_on_many_rows_reaches_the_optimum_and_resumes_exactly(outlier, l2):
    x, y = noisy_data(rows=12_000)
    x[1] += outlier
    run, ours, history = trained(x, y, NEWTON, standardize=False, l2=l2)
    assert run.status == "converged"
    np.testing.assert_allclose(ours, reference_fit(x, y, l2), atol=1e-6)
    assert history.train_loss[1] < history.train_loss[0]
    state = first_state(NEWTON[0], np.zeros(len(ours)))
    while state.step < run.state.step:
        state, _ = Newton(run.problem.train).advance(state, state.step + 1)
    assert state.parameters.tolist() == run.state.parameters.tolist()
