"""A run as a short Python program, with only the lines that its options need."""

from collections.abc import Mapping
from typing import Literal

from logitlab import checks
from logitlab.explain.script.data import data_lines, result_lines
from logitlab.explain.script.descent import descent_loop
from logitlab.explain.script.newton import newton_loop
from logitlab.explain.script.writing import Plan, activation_lines
from logitlab.messages import InputError, gettext
from logitlab.training.fitting import Training
from logitlab.training.optimizers.optimizer import FirstOrder
from logitlab.training.options import OPTIONS

ScriptLibrary = Literal["numpy", "torch"]


def read_rate_changes(given: object) -> dict[int, float]:
    """From pairs of a step and the rate that holds once that many steps are done."""
    place = "rate_changes"
    pairs = [checks.items(pair, place) for pair in checks.items(given, place)]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("not_pairs", "Give each change as a step and a rate.").at(place)
    return {
        checks.whole(step, place, within=OPTIONS["steps"].bounds): checks.number(
            rate, place, within=OPTIONS["learning_rate"].bounds
        )
        for step, rate in pairs
    }


def script_of(training: Training, library: ScriptLibrary, rate_changes: Mapping[int, float]) -> str:
    """It leaves `weights` and `bias` as `training` would, which must not have been run yet."""
    run = training.run
    start, until = run.state, run.state.step + run.steps
    optimizer, is_torch = run.optimizer, library == "torch"
    if not optimizer.has_rate:
        if rate_changes:
            raise InputError(
                "ignored_option",
                "Newton's method uses all rows and finds its own step. Leave {option} out.",
                option="rate_changes",
            ).at("rate_changes")
        # Only running it tells when it stops.
        until = max((state.step for state in run), default=start.step)
    rates = dict(sorted(rate_changes.items()))
    plan = Plan(run.problem.train, run.settings, start, until, rates, is_torch)
    loop = descent_loop(plan, optimizer) if isinstance(optimizer, FirstOrder) else newton_loop(plan)
    imports = ["import numpy as np"] + ["import torch"] * is_torch
    imports += ["import torch.nn.functional as F"] * ("F." in "".join(loop))
    parts = [
        ["# " + gettext("Inputs x, weights w, bias b, logits z, labels y."), *imports],
        data_lines(training.prepared),
        loop if is_torch else activation_lines(loop) + loop,
        result_lines(run.problem, is_torch=is_torch),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"
