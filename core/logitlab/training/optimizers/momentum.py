"""The heavy ball. Its velocity holds gradients, so a new rate applies to all of it at once."""

from logitlab.messages import translatable
from logitlab.training.descent import Moment
from logitlab.training.optimizers import sgd
from logitlab.training.optimizers.optimizer import FirstOrder

DECAY = 0.9

MOMENTUM = FirstOrder(
    name="momentum",
    title=translatable("Momentum"),
    rule=translatable("The velocity v gathers the gradients: new = old − rate × v"),
    moments=(Moment("velocity", "v", "momentum_buffer", DECAY, is_mean=False),),
    direction=lambda gradient, velocity: velocity,
    working="{velocity}",
    numpy="{velocity}",
    torch=f"SGD([w, b], lr=rate, momentum={DECAY})",
    max_rate=0.03,
    # The velocity adds up ten gradients.
    safe_rate=lambda data, sampling: (1 - DECAY) * sgd.safe_rate(data, sampling),
)
