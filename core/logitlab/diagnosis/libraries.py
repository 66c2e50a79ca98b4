"""What three libraries' losses do with probabilities, on a CPU.

tests/library/diagnosis/test_libraries.py holds these to outputs recorded from the real libraries.
"""

import numpy as np

from logitlab.arrays import Flags
from logitlab.diagnosis.arithmetic import Trace, Typed
from logitlab.diagnosis.formulas import log_terms, logarithms, stable

TORCH_LEAST_LOG = -100.0
TORCH_LEAST_SLOPE = 1e-12
KERAS_EPSILON = 1e-7


def _widened(values: Typed) -> Typed:
    """PyTorch works on 16-bit types in float32, and rounds once at the end."""
    return values.astype(np.promote_types(values.dtype, np.float32))


def _is_refused(p: Typed, y: Typed) -> Flags:
    """A label that the library does not accept has come here as NaN."""
    return np.asarray(np.isnan(y) | ~((p >= 0) & (p <= 1)))


def _record_sigmoid(trace: Trace, z: Typed, wide: Typed) -> Typed:
    p, is_finite = trace.kind.cast(wide), np.isfinite(z)
    return trace.record(
        "σ = sigmoid(z)", p, rounds_to_one=is_finite & (p == 1), rounds_to_zero=is_finite & (p == 0)
    )


def _reciprocal_sigmoid(trace: Trace, z: Typed) -> Typed:
    return _record_sigmoid(trace, z, 1 / (1 + np.exp(-_widened(z))))


def _through_torch_sigmoid(trace: Trace, by_output: Typed, p: Typed) -> Typed:
    return trace.kind.cast(_widened(by_output) * (1 - _widened(p)) * _widened(p))


def torch_hand(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    return torch_hand_of_probabilities(trace, _reciprocal_sigmoid(trace, z), y)


def torch_hand_of_probabilities(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, Typed]:
    values, by_output = logarithms(trace, p, y)
    return values, _through_torch_sigmoid(trace, by_output, p)


def torch_bce(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    return torch_bce_of_probabilities(trace, _reciprocal_sigmoid(trace, z), y)


def torch_bce_of_probabilities(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, Typed]:
    cast = trace.kind.cast
    trace.record("BCELoss", y, refused=_is_refused(p, y))
    q = trace.plus("1 − σ", trace.one, -p)
    log_no = trace.record("ln(1 − σ)", np.log1p(-p), log_of_zero=p == 1)
    least = cast(TORCH_LEAST_LOG)
    log_yes = trace.clamp("max(ln σ, −100)", trace.log("ln σ", p), least, trace.zero)
    log_no = trace.clamp("max(ln(1 − σ), −100)", log_no, least, trace.zero)
    values = log_terms(trace, y, log_yes, log_no)
    by_output = (p - y) / np.maximum(q * p, cast(np.float32(TORCH_LEAST_SLOPE).item()))
    return values, _through_torch_sigmoid(trace, by_output, p)


def _is_mixed_precision(trace: Trace) -> bool:
    return trace.kind.name in ("float16", "bfloat16")


def keras_bce(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, Typed]:
    """After Dense(1, activation="sigmoid") on TensorFlow, whose logits Keras finds again and uses.

    In mixed precision the loss first casts the probabilities to float32, which loses the logits.
    """
    if not _is_mixed_precision(trace):
        return stable(trace, z, y)
    odds = np.exp(z)
    p = _record_sigmoid(trace, z, np.where(np.isinf(odds), trace.one, odds / (trace.one + odds)))
    return keras_bce_of_probabilities(trace, p, y)


def keras_bce_of_probabilities(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, Typed]:
    """On probabilities that Keras cannot trace back to their logits."""
    loss = trace.continued_in("float32") if _is_mixed_precision(trace) else trace
    cast = loss.kind.cast
    held = loss.clamp(
        "clip(σ, 1e-7, 1 − 1e-7)", cast(p), cast(KERAS_EPSILON), cast(1 - KERAS_EPSILON)
    )
    values, by_held = logarithms(loss, held, cast(y))
    by_output = trace.kind.cast(np.where(held == p, by_held, loss.zero))
    return values, by_output * p * (trace.one - p)


def sklearn_log_loss(trace: Trace, z: Typed, y: Typed) -> tuple[Typed, None]:
    """After SciPy's expit, which gives float64 for float16."""
    if trace.kind.name == "float16":
        trace = trace.continued_in("float64")
    p = _reciprocal_sigmoid(trace, trace.kind.cast(z))
    return sklearn_log_loss_of_probabilities(trace, p, y)


def sklearn_log_loss_of_probabilities(trace: Trace, p: Typed, y: Typed) -> tuple[Typed, None]:
    """It is a score, and has no gradient."""
    trace.record("log_loss", y, refused=_is_refused(p, y))
    q = trace.plus("1 − σ", trace.one, -p)
    epsilon = trace.kind.cast(trace.kind.epsilon)
    held = trace.clamp(
        "clip(σ, eps, 1 − eps)", np.where(y == 1, p, q), epsilon, trace.one - epsilon
    )
    return -trace.log("H = −ln σ", held), None
