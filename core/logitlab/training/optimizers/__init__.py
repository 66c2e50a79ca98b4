"""The optimisers. Each is one record, in a file of its own."""

from logitlab.training.optimizers.adam import ADAM
from logitlab.training.optimizers.momentum import MOMENTUM
from logitlab.training.optimizers.newton import NEWTON
from logitlab.training.optimizers.optimizer import Optimizer
from logitlab.training.optimizers.sgd import SGD

__all__ = ["NEWTON", "OPTIMIZERS", "SGD", "Optimizer"]

# The engine, the API and the pages all follow this list.
OPTIMIZERS: dict[str, Optimizer] = {one.name: one for one in (SGD, MOMENTUM, ADAM, NEWTON)}
