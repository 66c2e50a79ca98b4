"""The squared error of the model's probabilities."""

import numpy as np

from logitlab.activations import Softmax, sigmoid_derivative, sigmoid_minus
from logitlab.arrays import Floats
from logitlab.losses.loss import Loss, LossValues, SigmoidForm, SoftmaxForm
from logitlab.messages import translatable


def values(z: Floats, y: Floats) -> Floats:
    """(σ(z) − y)²."""
    return sigmoid_minus(z, y) ** 2


def gradients(z: Floats, y: Floats) -> Floats:
    """2 (σ(z) − y) σ′(z). The last factor is why a confidently wrong neuron stalls."""
    return 2 * sigmoid_minus(z, y) * sigmoid_derivative(z)


def by_output(z: Floats, y: Floats) -> Floats:
    """2 (σ(z) − y), never above 2, so it cannot make up for a small σ′."""
    return 2 * sigmoid_minus(z, y)


def of_softmax(z: Floats, p: Floats, temperature: float = 1.0) -> LossValues:
    """Σ e² for each row, where e = q − p, and 2 q (e − Σ q e) / T.

    The factor q is why a true class that has been given no chance stalls.
    """
    q = Softmax.of(z, temperature)
    misses = q.minus(p)
    # Measured from the highest class's miss, e − Σ q e is the same, and does not cancel.
    gaps = misses - np.take_along_axis(misses, q.argmax, axis=-1)
    gaps -= (q.probabilities * gaps).sum(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        errors = 2 * q.probabilities * gaps / temperature
    return LossValues.of(np.asarray((misses**2).sum(axis=-1)), errors)


MSE = Loss(
    "mse",
    translatable("MSE"),
    SigmoidForm(
        formula="(σ(z) − y)²",
        error="2 × ({miss}) × {slope}",
        numpy="2 * (output - {y}) * output * sigmoid(-z)",
        torch="(torch.sigmoid(z) - {y}) ** 2",
        values=values,
        gradients=gradients,
        by_output=by_output,
    ),
    SoftmaxForm(
        formula="Σ (q − p)²",
        error="2 × {output} × ({miss} − {mean_miss})",
        numpy="2 * output * (output - {y} - (output * (output - {y})).sum(axis=1, keepdims=True))",
        torch="((z.softmax(1) - {y}) ** 2).sum(1)",
        of=of_softmax,
    ),
    is_compared=True,
    # MSE gives up on outliers, and so rightly lets their cross-entropy grow.
    max_growth=50,
)
