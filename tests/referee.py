"""The textbook formulas in mpmath, with so many digits that nothing cancels."""

import sys

import mpmath
import numpy as np
from mpmath import exp, log, log1p, mpf

mpmath.mp.dps = 400
RELATIVE_BOUND = 2e-15
# Past this size e^-|x| is far below every float64, and mpmath would only be slow.
FAR = 2000

EDGES = [0, 5e-324, 1e-300, 1e-17, 1e-8, 0.5, 1, 17, 36.7, 40, 354, 708, 709.8, 745, 1000, 1e308]
_random = np.random.default_rng(0)
_sizes = [*EDGES, np.inf, *10 ** _random.uniform(-20, 3, 200), *_random.uniform(0, 720, 100)]
LOGITS = np.array([*_sizes, *(-size for size in _sizes)], dtype=float)


def sigmoid(x):
    return 1 / (1 + exp(-mpf(min(max(x, -FAR), FAR))))


def derivative(x):
    return sigmoid(x) * sigmoid(-x)


def logit(p):
    return log(mpf(p)) - log(1 - mpf(p))


def cross_entropy(x, z):
    def surprise(t):
        return mpf(-t) if t < -FAR else log1p(exp(-mpf(min(t, FAR))))

    return (z * surprise(x) if z else 0) + ((1 - mpf(z)) * surprise(-x) if z != 1 else 0)


def cross_entropy_gradient(x, z):
    return sigmoid(x) - mpf(z)


def mse(x, z):
    return (sigmoid(x) - mpf(z)) ** 2


def mse_gradient(x, z):
    return 2 * (sigmoid(x) - mpf(z)) * derivative(x)


def assert_exact(results, truths, relative=RELATIVE_BOUND, absolute=0.0):
    """Relative error wherever the truth is a normal float64, and one of those at most elsewhere."""
    for index, (result, truth) in enumerate(zip(results, truths, strict=True)):
        if mpmath.isinf(truth):
            assert float(result) == truth, index
        else:
            is_normal = abs(truth) >= sys.float_info.min
            allowed = relative * abs(truth) if is_normal else sys.float_info.min * relative * 10
            assert abs(mpf(float(result)) - truth) <= max(allowed, absolute), (index, result)
