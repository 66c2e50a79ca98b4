"""The textbook forms of the sigmoid and of cross-entropy, one operation at a time.

Each loss gives its values and its gradients by the logit. The gradients of the first two are what
automatic differentiation makes of their operations.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from logitlab.diagnosis.arithmetic import Trace, Typed

FormName = Literal["naive", "simplified", "stable"]
SigmoidName = Literal["naive", "mirror", "stable"]


def naive_sigmoid(trace: Trace, z: Typed) -> Typed:
    total = trace.one_plus("1 + exp(−z)", trace.exp("exp(−z)", -z), -z)
    return trace.over("σ = 1 / (1 + exp(−z))", trace.one, total)


def mirror_sigmoid(trace: Trace, z: Typed) -> Typed:
    odds = trace.exp("exp(z)", z)
    return trace.over("σ = exp(z) / (1 + exp(z))", odds, trace.one_plus("1 + exp(z)", odds, z))


def stable_sigmoid(trace: Trace, z: Typed) -> Typed:
    above = trace.exp("a = exp(min(z, 0))", np.minimum(z, trace.zero))
    below = trace.one_plus("b = 1 + exp(−|z|)", trace.exp("exp(−|z|)", -np.abs(z)), z)
    return trace.over("σ = a / b", above, below)


def log_terms(trace: Trace, y: Typed, log_yes: Typed, log_no: Typed) -> Typed:
    yes = trace.times("a = y · ln σ", y, log_yes)
    no = trace.times("b = (1 − y) · ln(1 − σ)", trace.one - y, log_no)
    return trace.record("H = −a − b", -yes - no, yes, no)


def logarithms(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, Typed]:
    """The loss as it is defined, and its gradient by the probability."""
    log_yes = trace.log("ln σ", p)
    q = trace.plus("1 − σ", trace.one, -p)
    return log_terms(trace, y, log_yes, trace.log("ln(1 − σ)", q)), (trace.one - y) / q - y / p


def plain_logarithms(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, Typed]:
    values, by_output = logarithms(trace, p, y)
    return values, by_output * p * (trace.one - p)


def naive(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    p = naive_sigmoid(trace, z)
    values, by_output = logarithms(trace, p, y)
    return values, by_output * (p * p) * np.exp(-z)


def _less_yz(trace: Trace, operation: str, start: Typed, z: Typed, y: Typed) -> Typed:
    return trace.plus(operation, start, -trace.times("y · z", z, y), is_exact=(y == 0) | (y == 1))


def simplified(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    linear = _less_yz(trace, "a = z − y · z", z, z, y)
    odds = trace.exp("exp(−z)", -z)
    total = trace.one_plus("1 + exp(−z)", odds, -z)
    values = trace.plus("H = a + b", linear, trace.log("b = ln(1 + exp(−z))", total))
    return values, trace.one - y - trace.one / total * odds


def stable(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    positive_part = trace.record("max(z, 0)", np.maximum(z, trace.zero))
    linear = _less_yz(trace, "a = max(z, 0) − y · z", positive_part, z, y)
    tail = trace.record("b = log1p(exp(−|z|))", np.log1p(trace.exp("exp(−|z|)", -np.abs(z))))
    values = trace.record("H = a + b", linear + tail, linear, tail)
    return values, stable_sigmoid(Trace(trace.kind), z) - y


SIGMOIDS: dict[SigmoidName, Callable[[Trace, Typed], Typed]] = {
    "naive": naive_sigmoid,
    "mirror": mirror_sigmoid,
    "stable": stable_sigmoid,
}
FORMS: dict[FormName, Callable[[Trace, Typed, Typed], tuple[Typed, Typed]]] = {
    "naive": naive,
    "simplified": simplified,
    "stable": stable,
}
