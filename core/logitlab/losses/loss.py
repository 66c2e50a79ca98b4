"""All that anyone needs of a loss: its values, gradients, printed formulas and code."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from logitlab.arrays import Floats, Integers, mean, shape_of, shares
from logitlab.messages import InputError
from logitlab.results import Partial, Readable, Real, Reals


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


@dataclass(frozen=True, repr=False)
class LossValues(Readable):
    values: Reals
    gradients: Reals
    """Of each example's loss, by its logit."""
    mean: Real

    @classmethod
    def of(cls, values: Floats, gradients: Floats) -> "LossValues":
        return cls(values, gradients, mean(values))


@dataclass(frozen=True, repr=False)
class LossParts(LossValues):
    by_output: Floats | None
    shares: Partial
    """Of the total loss."""
    gradient_shares: Partial
    """Of the total gradient size."""
    mean_gradient: float


@dataclass(frozen=True, kw_only=True)
class Form:
    """A loss as it is written for one kind of output."""

    formula: str
    error: str
    """The formula of its gradient by the logit. Where it has {output}, {label}, {miss} (output −
    label), {slope} (σ′), {mean_miss} (Σ q × miss), {logit} or {margin}, pages write a row's
    numbers in."""
    numpy: str
    """That gradient as code, in z, {y}, the margin m and `output`."""
    torch: str
    """Each row's loss as code, in z, {y} and m."""


@dataclass(frozen=True, kw_only=True)
class SigmoidForm(Form):
    """Its functions are elementwise in (z, y)."""

    values: Callable[[Floats, Floats], Floats]
    gradients: Callable[[Floats, Floats], Floats]
    by_output: Callable[[Floats, Floats], Floats] | None = None
    """The derivative by σ(z), where the chain rule is shown."""

    def of(self, z: Floats, y: Floats) -> LossValues:
        require_pairs(z, y)
        return LossValues.of(self.values(z, y), self.gradients(z, y))

    def parts(self, z: Floats, y: Floats) -> LossParts:
        """With the other factor of the chain rule, and each example's share of the total."""
        found = self.of(z, y)
        return LossParts(
            **vars(found),
            by_output=self.by_output(z, y) if self.by_output else None,
            shares=shares(found.values),
            gradient_shares=shares(found.gradients),
            mean_gradient=mean(found.gradients),
        )


@dataclass(frozen=True, kw_only=True)
class SoftmaxForm(Form):
    of: Callable[[Floats, Floats], LossValues]
    """Takes the logits and the targets p, with the classes along the last axis."""
    by_class: Callable[[Floats, Integers, float], tuple[Floats, Floats]] | None = None
    """A quicker way to the same, for training: from [class][row], class indices and smoothing."""
    is_pairwise: bool = False
    """With smoothed labels, its work grows with the pairs of classes."""


@dataclass(frozen=True)
class Loss:
    name: str
    title: str
    sigmoid: SigmoidForm
    softmax: SoftmaxForm | None = None
    is_compared: bool = False
    """The calculators set these side by side, and they race by default."""
    max_growth: float = math.inf
    """Training on it has overshot if cross-entropy grows to this many times its start."""
    cost: int = 1
    """Its work, as a multiple of a built-in loss's."""
    sharpness: float = 1.0
    """How many times as sharply as cross-entropy it bends. A default rate is as much lower."""
    is_mistake_driven: bool = False
    """Its output is a hard threshold, so only wrong rows pull, however near or far they are.

    Such a rule seeks a separating line and no lowest loss: all-zero weights have a loss of 0.
    """
