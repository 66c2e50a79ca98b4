"""The heavy ball. Its velocity holds gradients, so a new rate applies to all of it at once."""

from logitlab.messages import translatable
from logitlab.training.descent import Moment
from logitlab.training.optimizers import sgd
from logitlab.training.optimizers.optimizer import FirstOrder

DECAY = 0.9


def with_momentum(decay: float) -> FirstOrder:
    """The velocity adds up 1 / (1 − decay) gradients, so the default rate is as much lower."""
    return FirstOrder(
        name="momentum",
        title=translatable("Momentum"),
        rule=translatable("The velocity v gathers the gradients: new = old − rate × v"),
        moments=(Moment("velocity", "v", "momentum_buffer", decay, is_mean=False),),
        direction=lambda gradient, velocity: velocity,
        working="{velocity}",
        numpy="{velocity}",
        torch=f"SGD([w, b], lr=rate, momentum={decay})",
        max_rate=float(f"{(1 - decay) * sgd.SGD.max_rate:.2g}"),
        safe_rate=lambda data, sampling: (1 - decay) * sgd.safe_rate(data, sampling),
    )


MOMENTUM = with_momentum(DECAY)
