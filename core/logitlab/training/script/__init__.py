"""A run as a short Python program, with only the lines that its options need."""

from collections.abc import Mapping
from typing import Literal

from logitlab import checks
from logitlab.messages import InputError, gettext
from logitlab.training.fitting import Training
from logitlab.training.options import BOUNDS
from logitlab.training.script.data import data_lines, result_lines
from logitlab.training.script.descent import numpy_descent, torch_descent
from logitlab.training.script.newton import layer_newton, numpy_newton, torch_newton
from logitlab.training.script.writing import Plan

ScriptLibrary = Literal["numpy", "torch"]

_IMPORTS = {"numpy": [], "torch": ["import torch", "import torch.nn.functional as F"]}
_DESCENT = {"numpy": numpy_descent, "torch": torch_descent}
_NEWTON = {"numpy": numpy_newton, "torch": torch_newton}


def read_rate_changes(given: object) -> dict[int, float]:
    """From pairs of a step and the rate that holds once that many steps are done."""
    place = "rate_changes"
    pairs = [checks.items(pair, place) for pair in checks.items(given, place)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("not_pairs", "Give each change as a step and a rate.").at(place)
    return {
        checks.whole(step, place, within=BOUNDS["steps"]): checks.number(
            rate, place, within=BOUNDS["learning_rate"]
        )
        for step, rate in pairs
    }


def script_of(training: Training, library: ScriptLibrary, rate_changes: Mapping[int, float]) -> str:
    """It leaves `weights` and `bias` as `training` would, which must not have been run yet."""
    run = training.run
    start, until = run.state, run.state.step + run.steps
    is_newton = run.recipe.optimizer == "newton"
    if is_newton:
        if rate_changes:
            raise InputError(
                "ignored_option",
                "Newton's method uses all rows and finds its own step. Leave {option} out.",
                option="rate_changes",
            ).at("rate_changes")
        # Only running it tells when it stops.
        until = max((state.step for state in run), default=start.step)
    plan = Plan(run.problem, run.recipe, start, until, dict(sorted(rate_changes.items())))
    if is_newton and run.problem.classes:
        loop = layer_newton(plan, is_torch=library == "torch")
    else:
        loop = (_NEWTON if is_newton else _DESCENT)[library](plan)
    notation = gettext("One neuron: inputs u, weights w, bias b, logit x, label z.")
    if run.problem.classes:
        notation = gettext("A softmax layer: inputs u, weights w, biases b, logits x, labels z.")
    parts = [
        [f"# {notation}", "import numpy as np"]
        + [line for line in _IMPORTS[library] if "F." in "".join(loop) or " as F" not in line],
        data_lines(training.prepared),
        loop,
        result_lines(run.problem, is_torch=library == "torch"),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"
