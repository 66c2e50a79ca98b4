"""The loop of Newton's method, in NumPy and in PyTorch."""

import numpy as np

from logitlab.messages import gettext
from logitlab.training.curvature import LEAST_CURVATURE, Axes
from logitlab.training.newton import SUFFICIENT_DECREASE
from logitlab.training.script.descent import tensor_lines
from logitlab.training.script.writing import Plan, array, indented, listed, noted, sigmoid_lines


def numpy_newton(plan: Plan) -> list[str]:
    train = plan.problem.train
    weighted = " * class_weight" * train.is_weighted
    derivatives = [
        noted("x = u @ w", gettext("logits")),
        f"error = (sigmoid(x) - z){weighted}" if weighted else "error = sigmoid(x) - z",
        f"bend = np.maximum(sigmoid(x) * sigmoid(-x), {LEAST_CURVATURE}){weighted}",
        "gradient = error @ u / len(z)" + " + l2 * w" * bool(train.l2),
        "hessian = (u.T * bend) @ u / len(z)" + " + np.diag(l2)" * bool(train.l2),
    ]
    losses = "np.logaddexp(0, x) - x * z"
    return [*sigmoid_lines(), *_settings(plan), *_loop(plan, "np", losses, derivatives)]


def torch_newton(plan: Plan) -> list[str]:
    names = ["w", *["l2"] * bool(plan.problem.train.l2), *["idle"] * bool(_idle(plan))]
    derivatives = [
        "gradient = torch.autograd.functional.jacobian(loss, w)",
        "hessian = torch.autograd.functional.hessian(loss, w)",
    ]
    return [
        *_settings(plan),
        *tensor_lines(plan),
        *(f"{name} = torch.tensor({name})" for name in names),
        *_loop(plan, "torch", plan.code.torch.format(z="z"), derivatives),
    ]


def _idle(plan: Plan) -> list[list[float]]:
    """The directions that the engine's steps are at right angles to."""
    axes = Axes.of(plan.problem.train)
    basis = axes.basis.copy()
    basis[-1] -= axes.centres @ axes.basis
    everything, _ = np.linalg.qr(basis, mode="complete")
    found: list[list[float]] = everything[:, basis.shape[1] :].T.tolist()
    return found


def _settings(plan: Plan) -> list[str]:
    ones = "u = np.column_stack([u, np.ones(len(z))])"
    lines = [noted(ones, gettext("the bias is the weight of an input of 1"))]
    lines += [*array("w", plan.start.parameters), f"steps = {plan.until}"]
    if l2 := plan.problem.train.l2:
        strengths = f"l2 = np.append(np.full(len(w) - 1, {l2!r}), 0)"
        lines.append(noted(strengths, gettext("no penalty on the bias")))
    if idle := _idle(plan):
        note = gettext("Some inputs follow from the others, so these directions are left alone.")
        lines += [f"# {note}", *listed("idle = np.array([", idle, "])")]
    return lines


def _loop(plan: Plan, module: str, losses: str, derivatives: list[str]) -> list[str]:
    train = plan.problem.train
    total = "(losses * class_weight).mean()" if train.is_weighted else "losses.mean()"
    penalty = " + l2 @ w**2 / 2" * bool(train.l2)
    body = [
        *derivatives,
        *["hessian += idle.T @ idle"] * bool(_idle(plan)),
        f"change = {module}.linalg.solve(hessian, gradient)",
        f"while loss(w - change) > loss(w) - {SUFFICIENT_DECREASE} * (gradient @ change) + 1e-12:",
        *indented([noted("change /= 2", gettext("the step was too long"))]),
        "w = w - change",
    ]
    if plan.start.parameters.any():
        body += [
            noted("if loss(w) > np.log(2) + 1e-9:", gettext("all zeros would do better")),
            *indented([f"w = {module}.zeros_like(w)"]),
        ]
    return [
        "",
        "def loss(w):",
        *indented(["x = u @ w", f"losses = {losses}", f"return {total}{penalty}"]),
        "",
        f"for step in {plan.step_range}:",
        *indented(body),
        "w, b = w[:-1], w[-1]",
    ]
