"""Rosenblatt's rule: cross-entropy's update, with a hard threshold in place of the sigmoid."""

import numpy as np

from logitlab.arrays import Floats, times
from logitlab.losses.loss import Loss, LossValues, SigmoidForm, SoftmaxForm
from logitlab.messages import translatable


def values(z: Floats, y: Floats) -> Floats:
    """max(z, 0) − yz: how far a logit is on the wrong side of 0."""
    # Adding 0 turns −0 into 0.
    return times(gradients(z, y), z) + 0.0


def gradients(z: Floats, y: Floats) -> Floats:
    """[z ≥ 0] − y. Counting 0 as yes lets a zero start move."""
    errors: Floats = (z >= 0) - y
    return errors


def of_softmax(z: Floats, p: Floats) -> LossValues:
    """A wrong row lowers the class that won, the first of equals, and raises its own."""
    errors = (z.argmax(axis=-1, keepdims=True) == np.arange(z.shape[-1])) - p
    return LossValues.of(times(errors, z).sum(axis=-1), errors)


PERCEPTRON = Loss(
    "perceptron",
    translatable("Perceptron"),
    SigmoidForm(
        formula="max(z, 0) − yz",
        error="{output} − {label}",
        numpy="output - {y}",
        torch="((z >= 0).double() - {y}) * z",
        values=values,
        gradients=gradients,
    ),
    SoftmaxForm(
        formula="max z − Σ p z",
        error="{output} − {label}",
        numpy="output - {y}",
        torch="((F.one_hot(z.argmax(1), len(b)) - {y}) * z).sum(1)",
        of=of_softmax,
    ),
    max_growth=2,
    is_mistake_driven=True,
)
