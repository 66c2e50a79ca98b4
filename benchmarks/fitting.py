"""`logitlab.fit` and `/train` beside scikit-learn, from raw values to scores."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

import httpx2
import numpy as np
from scipy.special import expit
from sklearn import metrics
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import logitlab
from benchmarks.report import Figure, best_seconds
from logitlab.arrays import Floats
from tools.public_data import PULSAR_FILE
from tools.server import running_server

GAP = 1e-9
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg", "liblinear")
# The peer is given all rows too.
OPTIMUM: dict[str, Any] = {"test_fraction": 0}


def generated(rows: int) -> tuple[Floats, Floats]:
    """Twenty normal features, and labels drawn from a logistic model."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 20))
    return x, (random.random(rows) < expit(x @ random.normal(size=20))).astype(np.float64)


def generated_classes(rows: int, classes: int) -> tuple[Floats, Floats]:
    """Twenty normal features, and labels drawn from a softmax model."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 20))
    logits = x @ random.normal(0, 0.5, (20, classes)) + random.gumbel(size=(rows, classes))
    return x, logits.argmax(axis=1).astype(np.float64)


def _peer_layer(l2: float, x: Floats, y: Floats, solver: str, tolerance: float) -> float:
    """Gives the objective, and computes the scores that a fit of ours comes with."""
    scaled = StandardScaler().fit_transform(x)
    strength = 1 / (l2 * len(y)) if l2 else np.inf
    model = LogisticRegression(C=strength, solver=solver, tol=tolerance, max_iter=1000)
    probabilities = model.fit(scaled, y).predict_proba(scaled)
    metrics.precision_recall_fscore_support(y, probabilities.argmax(axis=1), average="macro")
    return float(metrics.log_loss(y, probabilities) + l2 / 2 * (model.coef_**2).sum())


def _layers() -> Iterator[Figure]:
    # The digits are separable, so they have an optimum only with a penalty.
    for name, (x, y), l2, target in (
        ("digits", load_digits(return_X_y=True), 1e-3, 1),
        ("50,000 × 20, 10 classes", generated_classes(50_000, 10), None, 2),
    ):
        peers = _peers(x, y, partial(_peer_layer, l2 or 0), SOLVERS[:3])
        ours = partial(logitlab.fit, x, y, l2=l2, **OPTIMUM)
        assert ours().history.train_loss[-1] <= min(fit() for fit in peers.values()) + GAP
        yield _beside(f"`logitlab.fit`, {name}", ours, peers, target, rounds=5)


def _peer_lasso(l1: float, x: Floats, y: Floats, solver: str, tolerance: float) -> float:
    """Gives the objective. liblinear penalises the bias too, unless its input is made large."""
    scaled = StandardScaler().fit_transform(x)
    model = LogisticRegression(
        C=1 / (l1 * len(y)), l1_ratio=1, solver=solver, tol=tolerance, intercept_scaling=1e4
    )
    logits = model.fit(scaled, y).decision_function(scaled)
    return _scored(y, logits) + l1 * float(np.abs(model.coef_).sum())


def _lasso(l1: float = 0.01) -> Figure:
    x, y = generated(50_000)
    ours = partial(logitlab.fit, x, y, l1=l1, **OPTIMUM)
    peers = _peers(x, y, partial(_peer_lasso, l1), ("saga", "liblinear"), "saga")
    assert ours().history.train_loss[-1] <= min(fit() for fit in peers.values()) + GAP
    return _beside("`logitlab.fit`, 50,000 × 20, L1", ours, peers, 2, rounds=5)


def _peer_fit(x: Floats, y: Floats, solver: str, tolerance: float) -> float:
    scaled = StandardScaler().fit_transform(x)
    penalty = 1e12 if solver == "liblinear" else np.inf
    model = LogisticRegression(C=penalty, solver=solver, tol=tolerance, max_iter=1000)
    return _scored(y, model.fit(scaled, y).decision_function(scaled))


def _scored(y: Floats, logits: Floats) -> float:
    """Gives the cross-entropy, and computes the other scores that a fit of ours comes with."""
    probabilities = expit(logits)
    metrics.accuracy_score(y, logits >= 0)
    metrics.precision_recall_fscore_support(y, logits >= 0, average="binary")
    metrics.roc_auc_score(y, logits)
    metrics.mean_squared_error(y, probabilities)
    return float(metrics.log_loss(y, probabilities))


def _peers(
    x: Floats,
    y: Floats,
    peer: Callable[..., float] = _peer_fit,
    solvers: tuple[str, ...] = SOLVERS,
    exact: str = "newton-cholesky",
) -> dict[str, Callable[[], float]]:
    """Each solver, at the loosest tolerance that reaches the optimum."""
    enough, peers = peer(x, y, exact, 1e-12) + GAP, {}
    for solver in solvers:
        fits = (partial(peer, x, y, solver, 10 ** (-half / 2)) for half in range(4, 25))
        peers[solver] = next((fit for fit in fits if fit() <= enough), None)
    return {solver: fit for solver, fit in peers.items() if fit}


def _beside(
    name: str,
    ours: Callable[[], object],
    peers: dict[str, Callable[[], float]],
    target: float | None,
    rounds: int = 10,
) -> Figure:
    own, *others = best_seconds(ours, *peers.values(), rounds=rounds)
    best, solver = min(zip(others, peers, strict=True))
    measured = f"{own * 1e3:,.1f} ms; `{solver}` {best * 1e3:,.1f} ms"
    return Figure(name, measured, best / own, ("≥", target) if target else None)


def _whole_call(peers: dict[str, Callable[[], float]]) -> Figure:
    # With a new seed each time, the server cannot reuse data that it has prepared.
    bodies = ({"dataset": {"id": "pulsar"}, **OPTIMUM, "seed": seed} for seed in count())
    with running_server() as server, httpx2.Client(base_url=server.url, timeout=60) as client:

        def call() -> object:
            return client.post("/api/v1/train", json=next(bodies)).raise_for_status().json()

        return _beside("`/train`, pulsars", call, peers, 1)


def measure() -> Iterator[Figure]:
    sets = {"200,000 × 20": generated(200_000)}
    if PULSAR_FILE.exists():
        table = np.loadtxt(PULSAR_FILE.read_text().splitlines(), delimiter=",")
        sets = {"pulsars": (table[:, :-1], table[:, -1].copy()), **sets}
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for name, (x, y) in sets.items():
            peers, ours = _peers(x, y), partial(logitlab.fit, x, y, **OPTIMUM)
            assert ours().train.cross_entropy <= min(fit() for fit in peers.values()) + GAP
            yield _beside(f"`logitlab.fit`, {name}", ours, peers, 3)
            if name == "pulsars":
                yield _whole_call(peers)
        yield _lasso()
        yield from _layers()
