"""Training beside scikit-learn. Each gets the same standardised values in its own layout."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.report import Figure, best_seconds
from logitlab.arrays import Floats
from logitlab.training.descent import Descent
from logitlab.training.newton import Newton
from logitlab.training.objective import Objective
from logitlab.training.recipe import Recipe, State
from logitlab.training.run import first_state
from tools.public_data import PULSAR_FILE

GAP = 1e-9
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
RATE = 0.01


def generated(rows: int) -> tuple[Floats, Floats]:
    """Twenty normal features, and labels drawn from a logistic model."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 20))
    return x, (random.random(rows) < expit(x @ random.normal(size=20))).astype(np.float64)


def _objective(x: Floats, y: Floats) -> Objective:
    return Objective(np.vstack([x.T, np.ones(len(y))]).copy("C"), y, np.ones(len(y)), 0.0)


def _newton(objective: Objective, steps: int) -> Floats:
    start = State(0, np.zeros(len(objective.columns)), np.zeros(0))
    # A copy has none of the arrays that an objective derives and keeps.
    return Newton(replace(objective)).advance(start, steps)[0].parameters


def _peer_fit(x: Floats, y: Floats, solver: str, tolerance: float) -> Floats:
    penalty = 1e12 if solver == "liblinear" else np.inf
    model = LogisticRegression(C=penalty, solver=solver, tol=tolerance, max_iter=1000).fit(x, y)
    return np.append(model.coef_, model.intercept_)


def _fit(name: str, x: Floats, y: Floats, target: float) -> Figure:
    """Each side stops as early as it can: the fewest steps, or the loosest tolerance, that do."""

    def loss(fit: Callable[[], Floats]) -> float:
        parameters = fit()
        logits = x @ parameters[:-1] + parameters[-1]
        return float(np.mean(np.logaddexp(0, logits) - y * logits))

    enough = loss(partial(_peer_fit, x, y, "newton-cholesky", 1e-12)) + GAP
    objective = _objective(x, y)
    ours = next(fit for n in range(1, 50) if loss(fit := partial(_newton, objective, n)) <= enough)
    peers = {}
    for solver in SOLVERS:
        fits = (partial(_peer_fit, x, y, solver, 10 ** (-half / 2)) for half in range(4, 25))
        if found := next((fit for fit in fits if loss(fit) <= enough), None):
            peers[solver] = found
    own, *others = best_seconds(ours, *peers.values(), rounds=15)
    best, solver = min(zip(others, peers, strict=True))
    measured = f"{own * 1e3:,.1f} ms; `{solver}` {best * 1e3:,.1f} ms"
    return Figure(f"Fit to within 1e-9, {name}", measured, best / own, ("≥", target))


def _epoch(objective: Objective, batch: int) -> None:
    recipe = Recipe("cross_entropy", "sgd", RATE, batch, 1, 0)
    start = first_state(recipe, np.zeros(len(objective.columns)))
    Descent(replace(objective), recipe).advance(start, recipe.total_steps(objective.rows))


def _epochs(name: str, x: Floats, y: Floats) -> Iterator[Figure]:
    network = MLPClassifier(
        (), solver="sgd", batch_size=10, learning_rate_init=RATE, momentum=0, alpha=0, max_iter=1
    )
    linear = SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=RATE, max_iter=1, tol=None
    )
    for batch, peer, target in ((10, network, 10), (256, linear, 1.5)):
        own, other = best_seconds(
            partial(_epoch, _objective(x, y), batch), partial(peer.fit, x, y), rounds=5
        )
        measured = f"{own * 1e3:,.1f} ms; `{type(peer).__name__}` {other * 1e3:,.1f} ms"
        yield Figure(f"One epoch, batch {batch}, {name}", measured, other / own, ("≥", target))


def measure() -> Iterator[Figure]:
    sets = {"200,000 × 20": (*generated(200_000), 1.5)}
    if PULSAR_FILE.exists():
        table = np.loadtxt(PULSAR_FILE.read_text().splitlines(), delimiter=",")
        sets = {"pulsars": (table[:, :-1], table[:, -1].copy(), 2.5), **sets}
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for name, (raw, y, target) in sets.items():
            x = (raw - raw.mean(axis=0)) / raw.std(axis=0)
            yield _fit(name, x, y, target)
            yield from _epochs(name, x, y)
