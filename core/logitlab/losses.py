"""The losses of a neuron, elementwise in (logits, labels).

Labels lie in [0, 1] and may be soft. Logits may be infinite. Cross-entropy is in nats, MSE has
no factor ½, and gradients are by the logit. Nothing is clipped.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logitlab.activations import odds, sigmoid_derivative
from logitlab.arrays import Floats, mean, shape_of, shares
from logitlab.messages import InputError, translatable
from logitlab.results import Readable

# The cross-entropy of answering ½, whatever the label.
CHANCE = float(np.log(2))


def require_pairs(logits: Floats, labels: Floats) -> None:
    """Refuse unequal shapes, which broadcasting would turn into a plausible wrong answer."""
    if logits.shape != labels.shape and max(logits.ndim, labels.ndim) > 1:
        raise InputError(
            "shape_mismatch",
            "The logits have the shape {logits} but the labels {labels}. Give both one shape.",
            logits=shape_of(logits),
            labels=shape_of(labels),
        ).at("labels")
    if logits.size != labels.size:
        raise InputError(
            "length_mismatch",
            "There are {logits} logits but {labels} labels. Give one label for each logit.",
            logits=logits.size,
            labels=labels.size,
        ).at("labels")


def cross_entropy(logits: Floats, labels: Floats) -> Floats:
    """−z ln σ(x) − (1 − z) ln σ(−x), as a sum of terms that are never negative."""
    return perceptron(logits, labels) + np.log1p(np.exp(-np.abs(logits)))


def cross_entropy_gradient(logits: Floats, labels: Floats) -> Floats:
    """σ(x) − z, as (1 − z) σ(x) − z σ(−x), which does not cancel for a hard label."""
    require_pairs(logits, labels)
    tail = np.exp(-np.abs(logits))
    # The numerators of σ(x) and σ(−x): 1 for the likelier answer, and the tail for the other.
    yes, no = np.maximum(tail, logits >= 0), np.maximum(tail, logits < 0)
    errors: Floats = ((1 - labels) * yes - labels * no) / (1 + tail)
    return errors


def cross_entropy_by_output(logits: Floats, labels: Floats) -> Floats:
    """∂H/∂σ = (1 − z) / σ(−x) − z / σ(x), which is (σ − z) / σ′: it grows as σ′ shrinks."""
    require_pairs(logits, labels)
    pull_down = (1 - labels) * (1 + odds(np.where(labels == 1, 0.0, logits)))
    pull_up = labels * (1 + odds(np.where(labels == 0, 0.0, -logits)))
    slopes = sigmoid_derivative(logits)
    # Near a soft label the pulls cancel, and would not multiply out to the gradient.
    is_quotient = slopes > 1e-300
    quotients = cross_entropy_gradient(logits, labels) / np.where(is_quotient, slopes, 1.0)
    return np.where(is_quotient, quotients, pull_down - pull_up)


def mse(logits: Floats, labels: Floats) -> Floats:
    """(σ(x) − z)²."""
    return cross_entropy_gradient(logits, labels) ** 2


def mse_gradient(logits: Floats, labels: Floats) -> Floats:
    """2 (σ(x) − z) σ′(x). The last factor is why a confidently wrong neuron stalls."""
    return 2 * cross_entropy_gradient(logits, labels) * sigmoid_derivative(logits)


def mse_by_output(logits: Floats, labels: Floats) -> Floats:
    """∂MSE/∂σ = 2 (σ(x) − z), never above 2, so it cannot make up for a small σ′."""
    return 2 * cross_entropy_gradient(logits, labels)


def perceptron(logits: Floats, labels: Floats) -> Floats:
    """max(x, 0) − xz: how far a logit is on the wrong side of 0."""
    errors = perceptron_gradient(logits, labels)
    # An infinite logit on the label's side costs nothing: 0 · ∞ is 0 here.
    # Adding 0 turns −0 into 0. A label outside [0, 1] can truly make the loss negative.
    losses: Floats = errors * np.where(errors == 0, 0.0, logits) + 0.0
    return losses


def perceptron_gradient(logits: Floats, labels: Floats) -> Floats:
    """Rosenblatt's error, [x ≥ 0] − z. Counting 0 as yes lets a zero start move."""
    require_pairs(logits, labels)
    errors: Floats = (logits >= 0) - labels
    return errors


@dataclass(frozen=True, repr=False)
class LossValues(Readable):
    values: Floats
    gradients: Floats
    mean: float

    @classmethod
    def of(cls, values: Floats, gradients: Floats) -> "LossValues":
        return cls(values, gradients, mean(values))


@dataclass(frozen=True, repr=False)
class LossParts(LossValues):
    by_output: Floats | None
    shares: Floats
    gradient_shares: Floats
    mean_gradient: float


@dataclass(frozen=True)
class LossCode:
    """Python expressions in the logits x and the labels {z}, for generated training loops."""

    error: str
    """Each row's gradient by its logit, in NumPy. It may use `output`."""
    torch: str
    """Each row's loss, in PyTorch."""
    output: str = "sigmoid(x)"


@dataclass(frozen=True)
class Loss:
    name: str
    title: str
    values: Callable[[Floats, Floats], Floats]
    gradients: Callable[[Floats, Floats], Floats]
    by_output: Callable[[Floats, Floats], Floats] | None = None
    """Its derivative by σ(x), if it is a loss of the sigmoid's output."""
    suits_newton: bool = False
    most_growth: float = math.inf
    """Training on it has overshot if cross-entropy grows to this many times its start."""
    is_mistake_driven: bool = False
    """Its output is a hard threshold, so only wrong rows pull, however near or far they are.

    Such a rule seeks a separating line and no lowest loss: all-zero weights have a loss of 0.
    """
    code: LossCode | None = None

    @property
    def is_compared(self) -> bool:
        """The calculators set the sigmoid's losses side by side, and they race by default."""
        return self.by_output is not None

    def of(self, logits: Floats, labels: Floats) -> LossValues:
        return LossValues.of(self.values(logits, labels), self.gradients(logits, labels))

    def parts(self, logits: Floats, labels: Floats) -> LossParts:
        """With the other factor of the chain rule, and each example's share of the total."""
        found = self.of(logits, labels)
        return LossParts(
            **vars(found),
            by_output=self.by_output(logits, labels) if self.by_output else None,
            shares=shares(found.values),
            gradient_shares=shares(found.gradients),
            mean_gradient=mean(found.gradients),
        )


CROSS_ENTROPY = Loss(
    "cross_entropy",
    translatable("Cross-entropy"),
    cross_entropy,
    cross_entropy_gradient,
    cross_entropy_by_output,
    suits_newton=True,
    most_growth=2,
    code=LossCode("output - {z}", 'F.binary_cross_entropy_with_logits(x, {z}, reduction="none")'),
)
# MSE gives up on outliers, and so rightly lets their cross-entropy grow.
MSE = Loss(
    "mse",
    translatable("MSE"),
    mse,
    mse_gradient,
    mse_by_output,
    most_growth=50,
    code=LossCode("2 * (output - {z}) * output * sigmoid(-x)", "(torch.sigmoid(x) - {z}) ** 2"),
)
PERCEPTRON = Loss(
    "perceptron",
    translatable("Perceptron"),
    perceptron,
    perceptron_gradient,
    most_growth=2,
    is_mistake_driven=True,
    code=LossCode("output - {z}", "((x >= 0).double() - {z}) * x", "np.where(x >= 0, 1.0, 0.0)"),
)

# The one list of losses. The engine, the API and the pages all follow it.
LOSSES = {loss.name: loss for loss in (CROSS_ENTROPY, MSE, PERCEPTRON)}


def compared_losses() -> list[Loss]:
    return [loss for loss in LOSSES.values() if loss.is_compared]
