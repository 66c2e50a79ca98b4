"""The loop of Newton's method, in NumPy and in PyTorch."""

import numpy as np

from logitlab.messages import gettext
from logitlab.training.curvature import MIN_CURVATURE, Axes
from logitlab.training.newton import SUFFICIENT_DECREASE
from logitlab.training.recipe import MOST_HESSIAN_WEIGHTS
from logitlab.training.script.descent import tensor_lines
from logitlab.training.script.layer import by_conjugate_gradients, by_hessian, softmax_lines
from logitlab.training.script.writing import Plan, array, indented, listed, noted, sigmoid_lines


def numpy_newton(plan: Plan) -> list[str]:
    train = plan.problem.train
    weighted = " * class_weight" * train.is_weighted
    derivatives = [
        noted("x = u @ w", gettext("logits")),
        f"error = (sigmoid(x) - z){weighted}" if weighted else "error = sigmoid(x) - z",
        f"bend = np.maximum(sigmoid(x) * sigmoid(-x), {MIN_CURVATURE}){weighted}",
        "gradient = error @ u / len(z)" + " + l2 * w" * bool(train.l2),
        "hessian = (u.T * bend) @ u / len(z)" + " + np.diag(l2)" * bool(train.l2),
    ]
    losses = "np.logaddexp(0, x) - x * z"
    return [
        *sigmoid_lines(),
        *_settings(plan),
        *_loop(plan, "np", losses, derivatives + _solving(plan, "np")),
    ]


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
        *_loop(plan, "torch", plan.code.torch.format(z="z"), derivatives + _solving(plan, "torch")),
    ]


def layer_newton(plan: Plan, *, is_torch: bool) -> list[str]:
    train, module = plan.problem.train, "torch" if is_torch else "np"
    share = "class_weight[:, None] / len(z)" if train.is_weighted else "1 / len(z)"
    ridges = ["np.diag(l2)"] * bool(train.l2) + ["idle.T @ idle"] * bool(_idle(plan))
    lines = [
        *_settings(plan),
        "ridge = " + (" + ".join(ridges) or "np.zeros((len(u.T), len(u.T)))"),
    ]
    losses = "np.logaddexp.reduce(x, axis=1) - (x * z).sum(axis=1)"
    if is_torch:
        lines += ["torch.set_default_dtype(torch.float64)", *tensor_lines(plan)]
        lines += [
            f"{name} = torch.tensor({name})" for name in ["w", "ridge", *["l2"] * bool(train.l2)]
        ]
        losses = plan.code.torch.format(z="z")
    is_small = plan.start.parameters.size <= MOST_HESSIAN_WEIGHTS
    solving = [
        "w = w - w.mean(0)",
        "q = (u @ w.T).softmax(1)" if is_torch else "q = softmax(u @ w.T)",
        "gradient = (share * (q - z)).T @ u" + " + l2 * w" * bool(train.l2),
        *(by_hessian if is_small else by_conjugate_gradients)(module),
    ]
    lines += [f"share = {share}", *_loop(plan, module, losses, solving)]
    return lines if is_torch else softmax_lines() + lines


def _solving(plan: Plan, module: str) -> list[str]:
    solved = f"change = {module}.linalg.solve(hessian, gradient)"
    return [*["hessian += idle.T @ idle"] * bool(_idle(plan)), solved]


def _idle(plan: Plan) -> list[list[float]]:
    """The directions that the engine's steps are at right angles to."""
    basis = Axes.of(plan.problem.train).basis
    everything, _ = np.linalg.qr(basis, mode="complete")
    found: list[list[float]] = everything[:, basis.shape[1] :].T.tolist()
    return found


def _settings(plan: Plan) -> list[str]:
    ones = "u = np.column_stack([u, np.ones(len(z))])"
    lines = [noted(ones, gettext("the bias is the weight of an input of 1"))]
    lines += [*array("w", plan.start.parameters), f"steps = {plan.until}"]
    if l2 := plan.problem.train.l2:
        inputs = "w.T" if plan.problem.classes else "w"
        strengths = f"l2 = np.append(np.full(len({inputs}) - 1, {l2!r}), 0)"
        lines.append(noted(strengths, gettext("no penalty on the bias")))
    if idle := _idle(plan):
        note = gettext("Some inputs follow from the others, so these directions are left alone.")
        lines += [f"# {note}", *listed("idle = np.array([", idle, "])")]
    return lines


def _loop(plan: Plan, module: str, losses: str, solving: list[str]) -> list[str]:
    train = plan.problem.train
    total = "(losses * class_weight).mean()" if train.is_weighted else "losses.mean()"
    logits, squares, gain, each = "u @ w", "l2 @ w**2", "(gradient @ change)", ""
    if plan.problem.classes:
        logits, squares, gain, each = (
            "u @ w.T",
            "(l2 * w**2).sum()",
            "(gradient * change).sum()",
            ":, ",
        )
    penalty = f" + {squares} / 2" * bool(train.l2)
    chance = f"np.log({max(2, train.outputs)})"
    body = [
        *solving,
        f"while loss(w - change) > loss(w) - {SUFFICIENT_DECREASE} * {gain} + 1e-12:",
        *indented([noted("change /= 2", gettext("the step was too long"))]),
        "w = w - change",
    ]
    if plan.start.parameters.any():
        body += [
            noted(f"if loss(w) > {chance} + 1e-9:", gettext("all zeros would do better")),
            *indented([f"w = {module}.zeros_like(w)"]),
        ]
    return [
        "",
        "def loss(w):",
        *indented([f"x = {logits}", f"losses = {losses}", f"return {total}{penalty}"]),
        "",
        f"for step in {plan.step_range}:",
        *indented(body),
        f"w, b = w[{each}:-1], w[{each}-1]",
    ]
