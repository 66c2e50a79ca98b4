"""What the parts of a script share. In a script x is the inputs, z the logits and y the labels."""

from collections.abc import Iterable
from dataclasses import dataclass

from logitlab.arrays import Floats
from logitlab.losses.loss import Form
from logitlab.messages import gettext
from logitlab.training.objective import Objective
from logitlab.training.settings import Settings, State

WIDTH = 88
INDENT = "    "


@dataclass(frozen=True)
class Dialect:
    """How an output's code is written. A softmax has a row of weights for each class."""

    transposed: str
    each_row: str
    per_class: str
    activation: str
    threshold: str


SIGMOID = Dialect("", "", "", "sigmoid(z)", "np.where(z >= 0, 1.0, 0.0)")
SOFTMAX = Dialect(".T", ":, ", "[:, None]", "softmax(z)", "np.eye(len(b))[z.argmax(axis=1)]")


@dataclass(frozen=True)
class Plan:
    objective: Objective
    settings: Settings
    start: State
    until: int
    rate_changes: dict[int, float]
    """In the order of their steps."""
    is_torch: bool

    @property
    def dialect(self) -> Dialect:
        return SOFTMAX if self.objective.output.shape else SIGMOID

    @property
    def form(self) -> Form:
        return self.objective.output.form(self.settings.loss)

    @property
    def step_range(self) -> str:
        return f"range({self.start.step}, steps)" if self.start.step else "range(steps)"

    def tensor_lines(self) -> list[str]:
        weighted = ["class_weight = torch.tensor(class_weight)"] * self.objective.is_weighted
        return ["x, y = torch.tensor(x), torch.tensor(y)", *weighted]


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


def activation_lines(loop: list[str]) -> list[str]:
    """The functions that `loop` calls."""
    safe = gettext("taking the highest off changes nothing, and prevents overflow")
    overflow = gettext("1 / (1 + e^-z), without overflow")
    bodies = {
        "sigmoid(z)": [noted("return np.exp(-np.logaddexp(0, -z))", overflow)],
        "softmax(z)": [
            noted("ratios = np.exp(z - z.max(axis=1, keepdims=True))", safe),
            "return ratios / ratios.sum(axis=1, keepdims=True)",
        ],
        "times(a, b)": [
            noted("return np.where((a == 0) | (b == 0), 0.0, a * b)", gettext("0 × anything is 0"))
        ],
    }
    code = "".join(loop)
    used = [head for head in bodies if head[: head.index("(") + 1] in code]
    return [line for head in used for line in [f"def {head}:", *indented(bodies[head]), ""]]
