"""Logits to probabilities and back, to the last digits over the whole float64 range."""

import numpy as np

from logitlab.arrays import Floats, shares

# Beyond this logit the output is within 1% of 0 or 1, and σ′ is under 4% of its peak.
SATURATION = float(np.log(99))


def sigmoid(logits: Floats) -> Floats:
    """σ(x). For 1 − σ(x) call `sigmoid(-x)`: subtracting would lose the tail."""
    tail = np.exp(-np.abs(logits))
    # The numerator is e^min(x, 0): 1 for a positive logit, and the tail for a negative one.
    probabilities: Floats = np.maximum(tail, logits >= 0) / (1 + tail)
    return probabilities


def sigmoid_derivative(logits: Floats) -> Floats:
    """σ′(x) = σ(x) σ(−x), at most 1/4."""
    tail = np.exp(-np.abs(logits))
    # (1 + tail)² rounds so that the quotient could pass 1/4 by a bit; this denominator cannot.
    derivatives: Floats = tail / (4 * tail + (1 - tail) ** 2)
    return derivatives


def logit(probabilities: Floats) -> Floats:
    """ln(p / (1 − p)); infinite at 0 and 1."""
    p = probabilities
    with np.errstate(divide="ignore"):
        # Near ½ the odds round to 1 and their logarithm keeps no digits.
        return np.where(
            np.abs(p - 0.5) < 0.25, np.log1p((2 * p - 1) / (1 - p)), np.log(p / (1 - p))
        )


def odds(logits: Floats) -> Floats:
    """e^x: how many times likelier yes is than no."""
    with np.errstate(over="ignore"):
        return np.exp(logits)


def logit_of_odds(ratios: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(ratios)


def ratios_to(logits: Floats, reference: float) -> Floats:
    """e^(x − reference); NaN where both are the same infinity."""
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = logits - reference
        # The exponential would magnify the subtraction's rounding error, so Knuth's two-sum
        # recovers it.
        taken = gaps - logits
        lost = (logits - (gaps - taken)) - (reference + taken)
        ratios: Floats = np.exp(gaps) * np.where(np.abs(lost) < 1e-9, 1 + lost, 1.0)
    return ratios


def softmax(logits: Floats) -> Floats:
    """Probabilities in the ratio of e^x. NaN where infinite logits tie for the lead."""
    highest = float(logits.max())
    if np.isinf(highest):
        return shares(np.where(logits == highest, np.inf, 0.0))
    return shares(ratios_to(logits, highest))
