"""What a script needs for a softmax layer: its losses, and the change that Newton's step makes."""

from logitlab.losses import LossCode
from logitlab.messages import gettext
from logitlab.training.layer_curvature import (
    LOOSEST_RESIDUAL,
    MOST_CONJUGATE_STEPS,
    UNFELT_DECREMENT,
)

LAYER_CODE = {
    "cross_entropy": LossCode(
        "output - {z}", 'F.cross_entropy(x, {z}, reduction="none")', "softmax(x)"
    ),
    "mse": LossCode(
        "2 * output * (output - {z} - (output * (output - {z})).sum(axis=1, keepdims=True))",
        "((x.softmax(1) - {z}) ** 2).sum(1)",
        "softmax(x)",
    ),
    "perceptron": LossCode(
        "output - {z}",
        "((F.one_hot(x.argmax(1), len(b)) - {z}) * x).sum(1)",
        "np.eye(len(b))[x.argmax(axis=1)]",
    ),
}


def softmax_lines() -> list[str]:
    note = gettext("taking the highest off changes nothing, and prevents overflow")
    return [
        "def softmax(x):",
        f"    ratios = np.exp(x - x.max(axis=1, keepdims=True))  # {note}",
        "    return ratios / ratios.sum(axis=1, keepdims=True)",
        "",
    ]


def by_hessian(module: str) -> list[str]:
    """These and `by_conjugate_gradients` read `q`, `share`, `ridge` and `gradient`."""
    note = gettext("Moving all classes alike changes nothing, so that direction is filled in.")
    return [
        f"each, inputs = {module}.eye(len(w)), {module}.eye(len(ridge))",
        "bend = (share * q)[:, :, None] * (each - q[:, None, :])",
        f'hessian = {module}.einsum("nkl,ni,nj->kilj", bend, u, u)',
        "hessian = hessian.reshape(len(w) * len(ridge), -1)",
        f"hessian += {module}.kron(each, ridge)",
        f"# {note}",
        f"hessian += {module}.kron({module}.ones_like(each), inputs)",
        f"change = {module}.linalg.solve(hessian, gradient.ravel()).reshape(w.shape)",
    ]


def by_conjugate_gradients(module: str) -> list[str]:
    note = gettext("Conjugate gradients find the step without forming the Hessian.")
    return [
        f"# {note}",
        "bend = (share * q * (1 - q)).sum(1) / (len(w) - 1)",
        f"guide = {module}.linalg.inv((u.T * bend) @ u + ridge)",
        "change, residual, search = 0 * w, gradient, gradient @ guide",
        "size = (residual * search).sum()",
        f"enough = min(size * {LOOSEST_RESIDUAL} ** 2, max(size**1.5, {UNFELT_DECREMENT}))",
        f"for _ in range({MOST_CONJUGATE_STEPS}):",
        "    if size <= enough:",
        "        break",
        "    moved = u @ search.T",
        "    bent = (share * q * (moved - (q * moved).sum(1)[:, None])).T @ u + search @ ridge",
        "    length = size / (search * bent).sum()",
        "    change = change + length * search",
        "    residual = residual - length * (bent - bent.mean(0))",
        "    before, size = size, (residual @ guide * residual).sum()",
        "    search = residual @ guide + size / before * search",
    ]
