"""Entropy and divergences, in nats. 0 · log 0 is 0, and an infinite result is infinite."""

import math
from typing import Literal

import numpy as np

from logitlab.arrays import Floats
from logitlab.information.distribution import Distribution, require_same_outcomes

Unit = Literal["bits", "nats", "hartleys"]
NATS_PER: dict[Unit, float] = {"bits": math.log(2), "nats": 1.0, "hartleys": math.log(10)}
# Dividing by the total rounds, so 1 : 2 and 0.1 : 0.2 can differ by this share.
RESCALING_ERROR = 2.0**-50


def information(p: Distribution) -> Floats:
    # Subtracting from 0 gives a certain outcome 0, where negating would give −0.
    return 0 - p.logs


def _weighted(p: Distribution, values: Floats) -> Floats:
    """p · value: 0 where p is 0, and infinite where only the value is, however small p."""
    with np.errstate(invalid="ignore"):
        return np.where(p.possible, np.where(np.isinf(values), values, p.probabilities * values), 0)


def cross_entropy_terms(p: Distribution, q: Distribution) -> Floats:
    require_same_outcomes(p, q)
    return _weighted(p, information(q))


def kl_terms(p: Distribution, q: Distribution) -> Floats:
    """p log(p / q). One may be negative, though their sum never is."""
    with np.errstate(invalid="ignore"):
        return _weighted(p, p.logs - q.logs)


def cross_entropy(p: Distribution, q: Distribution) -> float:
    # Rounding must not take it below the entropy when Q is all but P.
    return max(float(cross_entropy_terms(p, q).sum()), entropy(p))


def entropy(p: Distribution) -> float:
    return min(float(cross_entropy_terms(p, p).sum()), math.log(len(p)))


def kl(p: Distribution, q: Distribution) -> float:
    """Sums p log(p / q) + q − p. The added parts cancel in total, and make each term ≥ 0."""
    require_same_outcomes(p, q)
    gaps = q.probabilities - p.probabilities
    is_rounding = np.abs(gaps) <= RESCALING_ERROR * p.probabilities
    if is_rounding.all() and np.array_equal(p.possible, q.possible):
        return 0.0
    terms = kl_terms(p, q) + gaps
    near = np.abs(gaps) < p.probabilities / 2
    d = gaps[near] / p.probabilities[near]
    series = d * d * (1 / 2 - d * (1 / 3 - d * (1 / 4 - d / 5)))
    terms[near] = p.probabilities[near] * np.where(np.abs(d) < 1e-3, series, d - np.log1p(d))
    return float(np.maximum(terms, 0).sum())


def jensen_shannon(p: Distribution, q: Distribution) -> float:
    require_same_outcomes(p, q)
    mixed = (p.probabilities + q.probabilities) / 2
    middle = Distribution(mixed, mixed, np.logaddexp(p.logs, q.logs) - math.log(2))
    return min((kl(p, middle) + kl(q, middle)) / 2, math.log(2))


def cross_entropy_of_many(p: Distribution, estimates: Floats) -> Floats:
    """H(P, Q) for each Q along the last axis of `estimates`."""
    with np.errstate(divide="ignore"):
        totals: Floats = _weighted(p, -np.log(estimates)).sum(axis=-1)
    return totals
