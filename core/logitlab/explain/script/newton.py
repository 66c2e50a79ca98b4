"""The loop of Newton's method. NumPy forms the derivatives by hand, and PyTorch by autograd."""

import numpy as np

from logitlab.explain.script.writing import SOFTMAX, Plan, array, indented, listed, noted
from logitlab.messages import gettext
from logitlab.training.curvature import MIN_CURVATURE, Axes
from logitlab.training.newton import SUFFICIENT_DECREASE


def newton_loop(plan: Plan) -> list[str]:
    train, dialect, module = plan.objective, plan.dialect, "torch" if plan.is_torch else "np"
    idle = _idle(plan)
    setup = [*_settings(plan), *idle]
    if plan.is_torch:
        names = ["w", *["l2"] * bool(train.l2), *["idle"] * bool(idle)]
        setup += [*plan.tensor_lines(), *(f"{name} = torch.tensor({name})" for name in names)]
        losses = plan.form.torch.format(y="y")
        derivatives = [
            "gradient = torch.autograd.functional.jacobian(loss, w)",
            "hessian = torch.autograd.functional.hessian(loss, w).reshape(w.numel(), -1)",
        ]
    else:
        losses, derivatives = _by_hand(plan)
    total = "(losses * class_weight).mean()" if train.is_weighted else "losses.mean()"
    penalty = " + (l2 * w**2).sum() / 2" * bool(train.l2)
    solved = f"{module}.linalg.solve(hessian{' + idle' * bool(idle)}, gradient.ravel())"
    gain = f"{SUFFICIENT_DECREASE} * (gradient * change).sum()"
    body = [
        *derivatives,
        f"change = {solved}.reshape(w.shape)",
        f"while loss(w - change) > loss(w) - {gain} + 1e-12:",
        *indented([noted("change /= 2", gettext("the step was too long"))]),
        "w = w - change",
    ]
    if plan.start.parameters.any():
        chance = f"np.log({train.output.classes})"
        body.append(noted(f"if loss(w) > {chance} + 1e-9:", gettext("all zeros would do better")))
        body += indented([f"w = {module}.zeros_like(w)"])
    value = [f"z = x @ w{dialect.transposed}", f"losses = {losses}", f"return {total}{penalty}"]
    return [
        *setup,
        "",
        "def loss(w):",
        *indented(value),
        "",
        f"for step in {plan.step_range}:",
        *indented(body),
        f"w, b = w[{dialect.each_row}:-1], w[{dialect.each_row}-1]",
    ]


def _by_hand(plan: Plan) -> tuple[str, list[str]]:
    """Each row's loss, and the lines that give `gradient` and `hessian`."""
    train, dialect = plan.objective, plan.dialect
    shared = "x.T * class_weight / len(y)" if train.is_weighted else "x.T / len(y)"
    lines = [
        noted(f"z = x @ w{dialect.transposed}", gettext("logits")),
        f"output, inputs = {dialect.activation}, {shared}",
        f"gradient = (inputs @ (output - y)){dialect.transposed}" + " + l2 * w" * bool(train.l2),
    ]
    if dialect is SOFTMAX:
        losses, l2 = "np.logaddexp.reduce(z, axis=1) - (z * y).sum(axis=1)", "np.tile(l2, len(w))"
        lines += [
            "hessian = np.block([",
            "    [(inputs * q * ((j == k) - r)) @ x for k, r in enumerate(output.T)]",
            "    for j, q in enumerate(output.T)",
            "])",
        ]
    else:
        losses, l2 = "np.logaddexp(0, z) - z * y", "l2"
        lines.append(f"hessian = (inputs * np.maximum(output * sigmoid(-z), {MIN_CURVATURE})) @ x")
    return losses, lines + [f"hessian += np.diag({l2})"] * bool(train.l2)


def _settings(plan: Plan) -> list[str]:
    ones = "x = np.column_stack([x, np.ones(len(y))])"
    lines = [noted(ones, gettext("the bias is the weight of an input of 1"))]
    start = plan.objective.output.centred(plan.start.parameters)
    lines += [*array("w", start), f"steps = {plan.until}"]
    if l2 := plan.objective.l2:
        strengths = f"l2 = np.append(np.full(len(x.T) - 1, {l2!r}), 0)"
        lines.append(noted(strengths, gettext("no penalty on the bias")))
    return lines


def _idle(plan: Plan) -> list[str]:
    """Curvature for the directions that change nothing, so that the steps leave them alone."""
    basis = Axes.of(plan.objective).basis
    directions = np.linalg.qr(basis, mode="complete").Q[:, basis.shape[1] :].T
    lines = []
    if directions.size:
        note = gettext("Some inputs follow from the others, so these directions are left alone.")
        lines += [f"# {note}", *listed("idle = np.array([", directions.tolist(), "])")]
        lines.append("idle = idle.T @ idle")
    if plan.dialect is SOFTMAX:
        note = gettext("Moving all classes alike changes nothing, so that direction is filled in.")
        alike = "idle = np.kron(np.ones((len(w), len(w))), np.eye(len(x.T)))"
        lines += [f"# {note}", alike + " + np.kron(np.eye(len(w)), idle)" * bool(lines)]
    return lines
