"""A loss that a user types, in z, y, p = σ(z) and the margin m = (2y − 1) z."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from logitlab.losses.formula.derivative import derivative
from logitlab.losses.formula.evaluation import Program
from logitlab.losses.formula.parsing import parse
from logitlab.losses.formula.safe_forms import safe
from logitlab.losses.formula.tidying import tidied
from logitlab.losses.formula.tree import Tree
from logitlab.losses.formula.writing import as_numpy, as_printed, as_torch, as_working
from logitlab.losses.loss import Loss, SigmoidForm
from logitlab.messages import translatable

NAME = "formula"
TITLE = translatable("Your loss")
# A built-in loss makes about this many NumPy calls.
USUAL_CALLS = 10


@dataclass(frozen=True)
class Formula:
    tree: Tree
    derivative: Tree
    """By z, tidied for reading."""
    loss: Loss


@lru_cache(maxsize=64)
def read_formula(text: str) -> Formula:
    tree = parse(text)
    slope = derivative(tree)
    values, gradients, shown = Program(safe(tree)), Program(safe(slope)), tidied(slope)
    form = SigmoidForm(
        formula=as_printed(tree),
        error=as_working(shown),
        numpy=as_numpy(slope),
        torch=as_torch(tree),
        values=values,
        gradients=gradients,
    )
    cost = 1 + max(len(values), len(gradients)) // USUAL_CALLS
    return Formula(tree, shown, Loss(NAME, TITLE, form, cost=cost, sharpness=_sharpness(form)))


def _sharpness(form: SigmoidForm) -> float:
    """Its mean curvature from z = −1 to 1, over cross-entropy's greatest, which is ¼."""
    low, high = form.gradients(np.array([[-1.0], [1.0]]), np.array([0.0, 1.0]))
    with np.errstate(all="ignore"):
        ratio = float(2 * (high - low).max())
    return ratio if 1 < ratio < math.inf else 1.0
