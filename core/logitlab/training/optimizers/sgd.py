"""Plain gradient descent. On mini-batches it is called stochastic."""

from logitlab.messages import translatable
from logitlab.training.conditioning import Conditioning
from logitlab.training.optimizers.optimizer import JITTER, FirstOrder


def safe_rate(data: Conditioning, sampling: float) -> float:
    """Steps overshoot past 2 / curvature, and cost rate · sampling · variance / 4 in jitter."""
    return 1 / (data.curvature + sampling * float(data.variances.sum()) / (4 * JITTER))


SGD = FirstOrder(
    name="sgd",
    title=translatable("SGD"),
    rule=translatable("new = old − rate × g"),
    direction=lambda gradient: gradient,
    working="{gradient}",
    numpy="{gradient}",
    torch="SGD([w, b], lr=rate)",
    max_rate=0.3,
    safe_rate=safe_rate,
)
