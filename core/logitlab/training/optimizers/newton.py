"""Newton's method, which steps by the inverse of the Hessian."""

from logitlab.losses import CROSS_ENTROPY, Loss
from logitlab.messages import translatable
from logitlab.training.cost import newton_step_cells
from logitlab.training.newton import Newton
from logitlab.training.objective import Objective
from logitlab.training.optimizers.optimizer import Optimizer
from logitlab.training.settings import Settings


class SecondOrder(Optimizer):
    has_rate = False

    def stepper(self, objective: Objective, settings: Settings) -> Newton:
        return Newton(objective, shortcuts=settings.solves)

    def step_cells(self, objective: Objective, settings: Settings) -> int:
        return newton_step_cells(objective)

    def suits(self, loss: Loss) -> bool:
        return loss is CROSS_ENTROPY


NEWTON = SecondOrder(
    name="newton",
    title=translatable("Newton"),
    rule=translatable(
        "Newton's method has no rate. It divides the gradient by the loss's curvature, and halves "
        "that step until the loss falls; from a saturated start it goes to zero instead. "
        "new = old + step"
    ),
)
