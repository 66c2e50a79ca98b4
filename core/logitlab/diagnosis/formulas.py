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


def naive_sigmoid(trace: Trace, x: Typed) -> Typed:
    total = trace.plus("1 + exp(−x)", trace.one, trace.exp("exp(−x)", -x))
    return trace.over("σ = 1 / (1 + exp(−x))", trace.one, total)


def mirror_sigmoid(trace: Trace, x: Typed) -> Typed:
    odds = trace.exp("exp(x)", x)
    return trace.over("σ = exp(x) / (1 + exp(x))", odds, trace.plus("1 + exp(x)", trace.one, odds))


def stable_sigmoid(trace: Trace, x: Typed) -> Typed:
    above = trace.exp("a = exp(min(x, 0))", np.minimum(x, trace.zero))
    below = trace.plus("b = 1 + exp(−|x|)", trace.one, trace.exp("exp(−|x|)", -np.abs(x)))
    return trace.over("σ = a / b", above, below)


def log_terms(trace: Trace, z: Typed, log_yes: Typed, log_no: Typed) -> Typed:
    yes = trace.times("a = z · ln σ", z, log_yes)
    no = trace.times("b = (1 − z) · ln(1 − σ)", trace.one - z, log_no)
    return trace.record("H = −a − b", -yes - no, yes, no)


def logarithms(trace: Trace, p: Typed, z: Typed) -> tuple[Typed, Typed]:
    """The loss as it is defined, and its gradient by the probability."""
    log_yes = trace.log("ln σ", p)
    q = trace.plus("1 − σ", trace.one, -p)
    return log_terms(trace, z, log_yes, trace.log("ln(1 − σ)", q)), (trace.one - z) / q - z / p


def plain_logarithms(trace: Trace, p: Typed, z: Typed) -> tuple[Typed, Typed]:
    values, by_output = logarithms(trace, p, z)
    return values, by_output * p * (trace.one - p)


def naive(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, Typed]:
    p = naive_sigmoid(trace, x)
    values, by_output = logarithms(trace, p, z)
    return values, by_output * (p * p) * np.exp(-x)


def _less_xz(trace: Trace, operation: str, start: Typed, x: Typed, z: Typed) -> Typed:
    return trace.plus(operation, start, -trace.times("x · z", x, z), is_exact=(z == 0) | (z == 1))


def simplified(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, Typed]:
    linear = _less_xz(trace, "a = x − x · z", x, x, z)
    odds = trace.exp("exp(−x)", -x)
    total = trace.plus("1 + exp(−x)", trace.one, odds)
    values = trace.plus("H = a + b", linear, trace.log("b = ln(1 + exp(−x))", total))
    return values, trace.one - z - trace.one / total * odds


def stable(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, Typed]:
    positive_part = trace.record("max(x, 0)", np.maximum(x, trace.zero))
    linear = _less_xz(trace, "a = max(x, 0) − x · z", positive_part, x, z)
    tail = trace.record("b = log1p(exp(−|x|))", np.log1p(trace.exp("exp(−|x|)", -np.abs(x))))
    values = trace.record("H = a + b", linear + tail, linear, tail)
    return values, stable_sigmoid(Trace(trace.kind), x) - z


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
