"""Seeded tables of the kinds that people bring, and their optimum by scikit-learn."""

import warnings

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression


def _correlated(random, shape):
    share = random.choice([0.5, 0.9, 0.98])
    common = random.normal(size=(shape[0], 1))
    return np.sqrt(share) * common + np.sqrt(1 - share) * random.normal(size=shape)


def _one_hot(random, shape):
    rows, features = shape
    groups = np.array_split(np.arange(features), max(1, features // 12))
    sizes = [len(group) for group in groups]
    return np.hstack([np.eye(k)[random.choice(k, rows, p=_zipf(k))] for k in sizes])


def _zipf(levels):
    shares = 1 / np.arange(1, levels + 1)
    return shares / shares.sum()


def _copies_of_a_bit(random, shape):
    return 1.0 * ((random.random((shape[0], 1)) < 0.3) ^ (random.random(shape) < 0.15))


KINDS = {
    "plain": lambda random, shape: random.normal(size=shape),
    "correlated": _correlated,
    "one-hot": _one_hot,
    "heavy-tailed": lambda random, shape: random.standard_t(2, shape),
    "skewed": lambda random, shape: np.exp(1.5 * _correlated(random, shape)),
    "copies of a bit": _copies_of_a_bit,
    "rare positives": lambda random, shape: random.normal(size=shape),
}


def table(kind, rows, features, seed):
    random = np.random.default_rng(seed)
    x = KINDS[kind](random, (rows, features))
    signal = x @ random.normal(size=features)
    logits = random.uniform(0.5, 3) * (signal - signal.mean()) / signal.std()
    offset = -5 if kind == "rare positives" else random.uniform(-1.5, 0.5)
    y = 1.0 * (random.random(rows) < expit(logits + offset))
    y[:4] = 0, 1, 0, 1
    return x, y


def lowest_loss(x, y, weights=None):
    """The mean cross-entropy at the optimum, or None if the fit separates the classes."""
    spread = x.std(axis=0)
    x = (x - x.mean(axis=0)) / np.where(spread > 0, spread, 1)
    with warnings.catch_warnings(action="ignore"):
        model = LogisticRegression(C=1e6, solver="newton-cholesky", tol=1e-6).fit(x, y, weights)
    margins = (2 * y - 1) * model.decision_function(x)
    return None if margins.min() > 0 else np.average(np.logaddexp(0, -margins), weights=weights)
