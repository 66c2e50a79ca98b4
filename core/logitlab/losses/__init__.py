"""The losses. Each is one `Loss` record, in a file of its own.

z is a logit and y a label in [0, 1]; with many classes, q is the softmax and p the target. Logits
may be infinite, and nothing is clipped. Cross-entropy is in nats, and MSE has no factor ½.
"""

from collections.abc import Mapping
from typing import Any

from logitlab import checks
from logitlab.losses.cross_entropy import CROSS_ENTROPY
from logitlab.losses.formula import read_formula
from logitlab.losses.hinge import HINGE
from logitlab.losses.loss import Loss
from logitlab.losses.mse import MSE
from logitlab.losses.perceptron import PERCEPTRON
from logitlab.messages import InputError

__all__ = ["CROSS_ENTROPY", "LOSSES", "MSE", "PERCEPTRON", "Loss", "compared_losses", "loss_of"]

# The engine, the API and the pages all follow this list.
LOSSES = {loss.name: loss for loss in (CROSS_ENTROPY, MSE, PERCEPTRON, HINGE)}


def compared_losses() -> list[Loss]:
    return [loss for loss in LOSSES.values() if loss.is_compared]


def loss_of(choice: Any, *place: str) -> Loss:
    """From a name, or from `{"formula": text}`."""
    if not isinstance(choice, Mapping):
        return LOSSES[checks.one_of(choice, LOSSES, *place)]
    if others := [str(key) for key in choice if key != "formula"]:
        raise checks.refusal("extra_forbidden", *place, others[0])
    text = checks.text(checks.field(choice, "formula", *place), *place, "formula")
    try:
        return read_formula(text).loss
    except InputError as error:
        raise error.at(*place, "formula", *error.location) from None
