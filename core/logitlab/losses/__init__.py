"""The losses. Each is one `Loss` record, in a file of its own.

z is a logit and y a label in [0, 1]; with many classes, q is the softmax and p the target. Logits
may be infinite, and nothing is clipped. Cross-entropy is in nats, and MSE has no factor ½.
"""

from logitlab.losses.cross_entropy import CROSS_ENTROPY
from logitlab.losses.loss import Loss
from logitlab.losses.mse import MSE
from logitlab.losses.perceptron import PERCEPTRON

__all__ = ["CROSS_ENTROPY", "LOSSES", "MSE", "PERCEPTRON", "Loss", "compared_losses"]

# The engine, the API and the pages all follow this list.
LOSSES = {loss.name: loss for loss in (CROSS_ENTROPY, MSE, PERCEPTRON)}


def compared_losses() -> list[Loss]:
    return [loss for loss in LOSSES.values() if loss.is_compared]
