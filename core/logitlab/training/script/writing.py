"""What the parts of a script share."""

from collections.abc import Iterable
from dataclasses import dataclass

from logitlab.arrays import Floats
from logitlab.losses import LOSSES, LossCode
from logitlab.messages import InputError, gettext
from logitlab.training.problem import Problem
from logitlab.training.recipe import Recipe, State
from logitlab.training.script.layer import LAYER_CODE

WIDTH = 88
INDENT = "    "


@dataclass(frozen=True)
class Plan:
    problem: Problem
    recipe: Recipe
    start: State
    until: int
    rate_changes: dict[int, float]
    """In the order of their steps."""

    @property
    def code(self) -> LossCode:
        loss = self.recipe.loss
        if code := LAYER_CODE.get(loss) if self.problem.classes else LOSSES[loss].code:
            return code
        raise InputError("no_script", "There is no code for this loss. Choose another.").at("loss")

    @property
    def step_range(self) -> str:
        return f"range({self.start.step}, steps)" if self.start.step else "range(steps)"


def noted(line: str, note: str) -> str:
    """`note` is never a user's text. That goes into a script only through `repr`."""
    return f"{line}  # {note}"


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line for line in lines]


def listed(opening: str, items: Iterable[object], closing: str) -> list[str]:
    """Literals between brackets, on as few lines as hold them."""
    lines = [""]
    for item in map(repr, items):
        if lines[-1] and len(INDENT) + len(lines[-1]) + len(item) >= WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1 and len(opening + lines[0] + closing) <= WIDTH:
        return [opening + lines[0].removesuffix(", ") + closing]
    return [opening, *indented(line.rstrip() for line in lines), closing]


def array(name: str, values: Floats) -> list[str]:
    if not values.any():
        return [f"{name} = np.zeros({values.shape if values.ndim > 1 else len(values)})"]
    return listed(f"{name} = np.array([", values.tolist(), "])")


def sigmoid_lines() -> list[str]:
    body = noted("return np.exp(-np.logaddexp(0, -x))", gettext("1 / (1 + e^-x), without overflow"))
    return ["def sigmoid(x):", INDENT + body, ""]
