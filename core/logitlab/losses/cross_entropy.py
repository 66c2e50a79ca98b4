"""Cross-entropy: the surprise, in nats, of the label under the model's probabilities."""

import numpy as np

from logitlab.activations import Softmax, gaps_to, odds, sigmoid_derivative, sigmoid_minus
from logitlab.arrays import Floats, Integers, flat, own_cells, times
from logitlab.losses.loss import Loss, LossValues, SigmoidForm, SoftmaxForm
from logitlab.messages import translatable


def values(z: Floats, y: Floats) -> Floats:
    """−y ln σ(z) − (1 − y) ln(1 − σ(z)).

    −ln σ(z) is max(−z, 0) + tail, and −ln(1 − σ(z)) is max(z, 0) + tail. Written so, nothing
    overflows and nothing cancels.
    """
    tail = np.log1p(np.exp(-np.abs(z)))
    losses: Floats = times(y, np.maximum(-z, 0)) + times(1 - y, np.maximum(z, 0)) + tail
    return losses


def gradients(z: Floats, y: Floats) -> Floats:
    """σ(z) − y. The sigmoid's own slope has cancelled."""
    return sigmoid_minus(z, y)


def by_output(z: Floats, y: Floats) -> Floats:
    """(1 − y) / σ(−z) − y / σ(z), which is (σ − y) / σ′: it grows as σ′ shrinks."""
    pull_down, pull_up = times(1 - y, 1 + odds(z)), times(y, 1 + odds(-z))
    slopes = sigmoid_derivative(z)
    # Near a soft label the pulls cancel, and would not multiply out to the gradient.
    is_quotient = slopes > 1e-300
    quotients = gradients(z, y) / np.where(is_quotient, slopes, 1.0)
    return np.where(is_quotient, quotients, pull_down - pull_up)


def of_softmax(z: Floats, p: Floats, temperature: float = 1.0) -> LossValues:
    """−Σ p ln q for each row, and (q − p) / T, where q is the softmax of z / T.

    A masked class costs nothing where p is 0, and ∞ where it is not.
    """
    q = Softmax.of(z, temperature)
    surprises = -gaps_to(z, q.highest, temperature)
    np.put_along_axis(surprises, q.argmax, 0.0, axis=-1)
    with np.errstate(over="ignore", invalid="ignore"):
        surprises += np.log1p(q.rest)
        return LossValues.of(np.asarray(times(p, surprises).sum(axis=-1)), q.minus(p) / temperature)


def by_class(z: Floats, classes: Integers, smoothing: float) -> tuple[Floats, Floats]:
    """As `of_softmax`, but several times quicker: sums over classes run along rows of memory.

    A row's own class is kept out of the sum, so that a tiny loss keeps its digits.
    """
    own = own_cells(classes)
    z = np.ascontiguousarray(z)
    gaps = z - z.max(axis=-2, keepdims=True)
    own_gap = flat(gaps).take(own, axis=-1)
    by_smoothing = smoothing * (own_gap - gaps.mean(axis=-2)) if smoothing else 0.0
    errors = np.exp(gaps, out=gaps)
    own_ratio = flat(errors).take(own, axis=-1)
    flat(errors).T[own] = 0
    others = errors.sum(axis=-2)
    total = others + own_ratio
    flat(errors).T[own] = (smoothing * total - others).T
    errors *= (1 / total)[..., None, :]
    if smoothing:
        errors -= smoothing / z.shape[-2]
    return np.log1p(others + (own_ratio - 1)) - own_gap + by_smoothing, errors


CROSS_ENTROPY = Loss(
    "cross_entropy",
    translatable("Cross-entropy"),
    SigmoidForm(
        formula="−y ln σ(z) − (1 − y) ln(1 − σ(z))",
        error="{output} − {label}",
        numpy="output - {y}",
        torch='F.binary_cross_entropy_with_logits(z, {y}, reduction="none")',
        values=values,
        gradients=gradients,
        by_output=by_output,
    ),
    SoftmaxForm(
        formula="−Σ p ln q",
        error="{output} − {label}",
        numpy="output - {y}",
        torch='F.cross_entropy(z, {y}, reduction="none")',
        of=of_softmax,
        by_class=by_class,
    ),
    is_compared=True,
    max_growth=2,
)
