"""All that anyone needs of an optimiser: its update, defaults, printed rule and code."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from logitlab.arrays import Floats
from logitlab.losses import Loss
from logitlab.training.conditioning import Conditioning
from logitlab.training.cost import descent_step_cells, loss_cost
from logitlab.training.descent import GradientDescent, Moment
from logitlab.training.objective import Objective
from logitlab.training.settings import Settings, Stepper

# Batches jolt the weights, which keeps the loss above its lowest. Default rates allow this much.
JITTER = 1 / 100


@dataclass(frozen=True, kw_only=True)
class Optimizer(ABC):
    name: str
    title: str
    rule: str
    """Its update, in a sentence."""
    moments: tuple[Moment, ...] = ()

    has_rate: ClassVar[bool]
    """Without one, it uses all rows and finds its own step."""

    @abstractmethod
    def stepper(self, objective: Objective, settings: Settings) -> Stepper: ...

    @abstractmethod
    def step_cells(self, objective: Objective, settings: Settings) -> int: ...

    def suits(self, loss: Loss) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class FirstOrder(Optimizer):
    """Updates its moments with the gradient, and then takes new = old − rate × direction."""

    direction: Callable[..., Floats]
    """From the gradient and then each moment, corrected."""
    working: str
    """That direction as a formula, in {gradient} and each moment's name."""
    numpy: str
    """The same as code."""
    torch: str
    """The same in `torch.optim`, from the parameters [w, b] and `rate`."""
    max_rate: float
    """The default, where the data allows it."""
    safe_rate: Callable[[Conditioning, float], float]
    """The number is the share of one row's variance that is left in a batch."""

    has_rate = True

    def stepper(self, objective: Objective, settings: Settings) -> GradientDescent:
        return GradientDescent(objective, settings, self.moments, self.direction)

    def steady(self, gradient: str, summed: str) -> dict[str, str]:
        """What the names in `working` or `numpy` settle at under a steady gradient, squares aside.

        `summed` writes a sum's limit, from the gradient and the decay.
        """
        return {"gradient": gradient} | {
            one.name: gradient if one.is_mean else summed.format(gradient, one.decay)
            for one in self.moments
            if one.power == 1
        }

    def step_cells(self, objective: Objective, settings: Settings) -> int:
        cells = descent_step_cells(objective, settings.batch_rows(objective.rows))
        return cells * loss_cost(objective, settings.loss)
