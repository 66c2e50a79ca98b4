"""Adam: Kingma and Ba's algorithm 1."""

import math

import numpy as np

from logitlab.messages import translatable
from logitlab.training.conditioning import Conditioning
from logitlab.training.descent import Moment
from logitlab.training.optimizers.optimizer import JITTER, FirstOrder

EPSILON = 1e-8


def safe_rate(data: Conditioning, sampling: float) -> float:
    """Each step is divided by its gradient's deviation, so jitter grows with that instead."""
    deviations = float(np.sqrt(data.variances).sum())
    # Even without noise all weights move by the whole rate at once. The 4 holds what that does
    # to a usual logit to ½.
    return 1 / (deviations * (4 + math.sqrt(sampling) / (4 * JITTER)))


ADAM = FirstOrder(
    name="adam",
    title=translatable("Adam"),
    rule=translatable(
        "m and s are running means of g and g². Each is corrected for starting at 0, and they "
        "give the direction d: new = old − rate × d"
    ),
    moments=(
        Moment("average", "m", "exp_avg", 0.9, is_mean=True),
        Moment("squares", "s", "exp_avg_sq", 0.999, is_mean=True, power=2),
    ),
    direction=lambda gradient, average, squares: average / (np.sqrt(squares) + EPSILON),
    working=f"({{average}}) ÷ (√({{squares}}) + {EPSILON})",
    numpy=f"{{average}} / (np.sqrt({{squares}}) + {EPSILON})",
    torch="Adam([w, b], lr=rate)",
    max_rate=0.01,
    safe_rate=safe_rate,
)
