"""Logits to probabilities and back, to the last digits over the whole float64 range."""

from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers

# Beyond this logit the output is within 1% of 0 or 1, and σ′ is under 4% of its peak.
SATURATION = float(np.log(99))


def sigmoid(logits: Floats) -> Floats:
    """σ(z). For 1 − σ(z) call `sigmoid(-z)`: subtracting would lose the tail."""
    tail = np.exp(-np.abs(logits))
    # The numerator is e^min(z, 0): 1 for a positive logit, and the tail for a negative one.
    probabilities: Floats = np.maximum(tail, logits >= 0) / (1 + tail)
    return probabilities


def sigmoid_derivative(logits: Floats) -> Floats:
    """σ′(z) = σ(z) σ(−z), at most 1/4."""
    tail = np.exp(-np.abs(logits))
    # (1 + tail)² rounds so that the quotient could pass 1/4 by a bit; this denominator cannot.
    derivatives: Floats = tail / (4 * tail + (1 - tail) ** 2)
    return derivatives


def sigmoid_minus(z: Floats, y: Floats) -> Floats:
    """σ(z) − y, as (1 − y) σ(z) − y σ(−z), which does not cancel for a hard label."""
    tail = np.exp(-np.abs(z))
    # The numerators of σ(z) and σ(−z): 1 for the likelier answer, and the tail for the other.
    yes, no = np.maximum(tail, z >= 0), np.maximum(tail, z < 0)
    misses: Floats = ((1 - y) * yes - y * no) / (1 + tail)
    return misses


def logit(probabilities: Floats) -> Floats:
    """ln(p / (1 − p)); infinite at 0 and 1."""
    p = probabilities
    with np.errstate(divide="ignore"):
        # Near ½ the odds round to 1 and their logarithm keeps no digits.
        return np.where(
            np.abs(p - 0.5) < 0.25, np.log1p((2 * p - 1) / (1 - p)), np.log(p / (1 - p))
        )


def odds(logits: Floats) -> Floats:
    """e^z: how many times likelier yes is than no."""
    with np.errstate(over="ignore"):
        return np.exp(logits)


def logit_of_odds(ratios: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(ratios)


def gaps_to(logits: Floats, reference: Floats | float, temperature: float = 1.0) -> Floats:
    """(z − reference) / T."""
    with np.errstate(over="ignore", invalid="ignore"):
        if temperature > 1:
            # Halving is exact, and keeps the difference from overflowing before it is divided.
            return (logits / 2 - reference / 2) / (temperature / 2)
        return (logits - reference) / temperature


def ratios_to(logits: Floats, reference: Floats | float, temperature: float = 1.0) -> Floats:
    """e^((z − reference) / T); NaN where both are the same infinity."""
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = logits - reference
        # The exponential would magnify the subtraction's rounding error, so Knuth's two-sum
        # recovers it.
        taken = gaps - logits
        lost = (logits - (gaps - taken)) - (reference + taken)
        if temperature != 1:
            gaps, lost = gaps_to(logits, reference, temperature), lost / temperature
        ratios: Floats = np.exp(gaps) * np.where(np.abs(lost) < 1e-9, 1 + lost, 1.0)
    return ratios


@dataclass(frozen=True)
class Softmax:
    """Along the last axis, which `argmax`, `highest` and `rest` keep with a length of 1."""

    probabilities: Floats
    argmax: Integers
    highest: Floats
    rest: Floats
    """The other classes' ratios to the highest, summed apart from its 1 to keep their digits."""

    @classmethod
    def of(cls, logits: Floats, temperature: float = 1.0) -> "Softmax":
        argmax = logits.argmax(axis=-1, keepdims=True)
        highest = np.take_along_axis(logits, argmax, axis=-1)
        ratios = ratios_to(logits, highest, temperature)
        np.put_along_axis(ratios, argmax, 0.0, axis=-1)
        rest = ratios.sum(axis=-1, keepdims=True)
        np.put_along_axis(ratios, argmax, 1.0, axis=-1)
        # A class that is infinitely far behind has no chance, even if the highest tie.
        return cls(
            np.divide(ratios, 1 + rest, out=ratios, where=ratios != 0), argmax, highest, rest
        )

    def minus(self, p: Floats) -> Floats:
        """q − p. The highest q may round to 1, so its miss comes from what the others hold."""
        misses = self.probabilities - p
        missing = 1 - np.take_along_axis(p, self.argmax, axis=-1)
        np.put_along_axis(misses, self.argmax, missing - self.rest / (1 + self.rest), axis=-1)
        return misses


def softmax(logits: Floats, temperature: float = 1.0) -> Floats:
    """Probabilities in the ratio of e^(z / T). NaN where infinite logits tie for the lead."""
    return Softmax.of(logits, temperature).probabilities
