"""The hinge, a support vector machine's loss: a row pulls until it is right by a margin of 1.

A soft label costs what its hard labels would on average. At the corner the slope is 0.
"""

import numpy as np

from logitlab.arrays import Floats, times
from logitlab.losses.loss import Loss, LossValues, SigmoidForm, SoftmaxForm
from logitlab.messages import translatable


def values(z: Floats, y: Floats) -> Floats:
    """max(0, 1 − m) for a hard label, whose margin m is z for yes and −z for no."""
    return times(y, np.maximum(0, 1 - z)) + times(1 - y, np.maximum(0, 1 + z))


def gradients(z: Floats, y: Floats) -> Floats:
    errors: Floats = (1 - y) * (z > -1) - y * (z < 1)
    return errors


def of_softmax(z: Floats, p: Floats) -> LossValues:
    """Each rival within 1 of the true class is lowered, and raises the true class as much."""
    losses, errors = np.zeros(z.shape[:-1]), np.zeros(z.shape)
    # Each round takes the next likeliest class of each row as true. Hard labels need only one.
    ranked = np.argsort(-p, axis=-1)
    for rank in range(np.count_nonzero(p, axis=-1).max(initial=0)):
        true = ranked[..., [rank]]
        shares = np.take_along_axis(p, true, axis=-1)
        with np.errstate(over="ignore", invalid="ignore"):
            # Two masked classes give NaN, which `fmax` passes over.
            shortfalls = np.fmax(0, z - np.take_along_axis(z, true, axis=-1) + 1)
            np.put_along_axis(shortfalls, true, 0, axis=-1)
            losses += times(shares, shortfalls).sum(axis=-1)
        pulls = np.sign(shortfalls)
        np.put_along_axis(pulls, true, -pulls.sum(axis=-1, keepdims=True), axis=-1)
        errors += shares * pulls
    return LossValues.of(losses, errors)


HINGE = Loss(
    "hinge",
    translatable("Hinge"),
    SigmoidForm(
        formula="y max(0, 1 − z) + (1 − y) max(0, 1 + z)",
        error="(1 − {label}) × [{logit} > −1] − {label} × [{logit} < 1]",
        numpy="(1 - {y}) * (z > -1) - {y} * (z < 1)",
        torch="{y} * F.relu(1 - z) + (1 - {y}) * F.relu(1 + z)",
        values=values,
        gradients=gradients,
    ),
    SoftmaxForm(
        formula="Σₖ pₖ Σⱼ max(0, zⱼ − zₖ + 1), j ≠ k",
        error="Σₖ (pₖ × [{logit} − zₖ > −1] − {label} × [zₖ − {logit} > −1])",
        numpy="((near := z[:, :, None] - z[:, None] + 1 > 0) * {y}[:, None]).sum(2)"
        " - {y} * near.sum(1)",
        torch="((F.relu(z[:, :, None] - z[:, None] + 1).sum(1) - 1) * {y}).sum(1)",
        of=of_softmax,
        is_pairwise=True,
    ),
    # Cross-entropy is at most 0.32 above it for two classes, and so 1.32 at its optimum.
    max_growth=4,
)
