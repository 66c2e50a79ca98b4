"""What three libraries' losses do with probabilities, on a CPU.

tests/library/stability/test_libraries.py holds these to outputs recorded from the real libraries.
"""

import numpy as np

from logitlab.stability.arithmetic import Trace, Typed
from logitlab.stability.formulas import log_terms

TORCH_LEAST_LOG = -100.0
TORCH_LEAST_SLOPE = 1e-12
KERAS_EPSILON = 1e-7


def _widened(values: Typed) -> Typed:
    """PyTorch works on 16-bit types in float32, and rounds once at the end."""
    return values.astype(np.float32) if values.itemsize == 2 else values


def _record_sigmoid(trace: Trace, x: Typed, wide: Typed) -> Typed:
    p, is_finite = trace.kind.cast(wide), np.isfinite(x)
    return trace.record(
        "σ = sigmoid(x)", p, rounds_to_one=is_finite & (p == 1), rounds_to_zero=is_finite & (p == 0)
    )


def _reciprocal_sigmoid(trace: Trace, x: Typed) -> Typed:
    return _record_sigmoid(trace, x, 1 / (1 + np.exp(-_widened(x))))


def torch_bce(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, Typed]:
    cast, one = trace.kind.cast, trace.one
    p = _reciprocal_sigmoid(trace, x)
    trace.record("BCELoss", z, refused=~((z >= 0) & (z <= 1)) | np.isnan(p))
    q = trace.plus("1 − σ", one, -p)
    log_no = trace.record("ln(1 − σ)", np.log1p(-p), log_of_zero=p == 1)
    least = cast(TORCH_LEAST_LOG)
    log_yes = trace.clamp("max(ln σ, −100)", trace.log("ln σ", p), least, trace.zero)
    log_no = trace.clamp("max(ln(1 − σ), −100)", log_no, least, trace.zero)
    values = log_terms(trace, z, log_yes, log_no)
    by_output = (p - z) / np.maximum(q * p, cast(np.float32(TORCH_LEAST_SLOPE).item()))
    return values, cast(_widened(by_output) * (1 - _widened(p)) * _widened(p))


def keras_bce(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, Typed]:
    """With TensorFlow, on probabilities that it cannot trace back to their logits."""
    cast, one = trace.kind.cast, trace.one
    odds = np.exp(x)
    p = _record_sigmoid(trace, x, np.where(np.isinf(odds), one, odds / (one + odds)))
    held = trace.clamp("clip(σ, 1e-7, 1 − 1e-7)", p, cast(KERAS_EPSILON), cast(1 - KERAS_EPSILON))
    log_yes = trace.log("ln σ", held)
    q = trace.plus("1 − σ", one, -held)
    values = log_terms(trace, z, log_yes, trace.log("ln(1 − σ)", q))
    by_output = (one - z) * (one / q) - z * (one / held)
    return values, np.where(held == p, by_output, trace.zero) * p * (one - p)


def sklearn_log_loss(trace: Trace, x: Typed, z: Typed) -> tuple[Typed, None]:
    """After SciPy's expit. It is a score, and has no gradient."""
    p = _reciprocal_sigmoid(trace, x)
    trace.record("log_loss", z, refused=((z != 0) & (z != 1)) | np.isnan(p))
    q = trace.plus("1 − σ", trace.one, -p)
    epsilon = trace.kind.cast(trace.kind.epsilon)
    held = trace.clamp(
        "clip(σ, eps, 1 − eps)", np.where(z == 1, p, q), epsilon, trace.one - epsilon
    )
    return -trace.log("H = −ln σ", held), None
