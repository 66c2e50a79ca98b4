"""Finding the parts that lose their digits when computed as written, such as 1 − p and log(p)."""

from logitlab.losses.formula.evaluation import constant
from logitlab.losses.formula.tree import MARGIN, Apply, Tree, apply, letters, negative


def logit_in(tree: Tree) -> Tree | None:
    """The u for which the tree is σ(u), if it is one of the usual ways to write that."""
    match tree:
        case "p":
            return "z"
        case Apply("sigmoid", (u,)):
            return u
        case Apply("-", (1, other)) | Apply("+", (Apply("neg", (other,)), 1)):
            inner = logit_in(other)
            return None if inner is None else negative(inner)
        case Apply("/", (top, bottom)) if (exponent := _exponent_in(bottom)) is not None:
            if top == 1:
                return negative(exponent)
            return exponent if top == apply("exp", exponent) else None
    return None


def _exponent_in(tree: Tree) -> Tree | None:
    """The u for which the tree is 1 + e^u."""
    match tree:
        case Apply("+", (1, Apply("exp", (u,))) | (Apply("exp", (u,)), 1)):
            return u
    return None


def without_log(tree: Tree) -> Tree:
    """log(1 + e^u) is softplus(u), and log σ(u) is −softplus(−u). Any other tree stays."""
    match tree:
        case Apply("log", (inner,)) if (u := _exponent_in(inner)) is not None:
            return apply("softplus", u)
        case Apply("log", (inner,)) if (u := logit_in(inner)) is not None:
            return negative(apply("softplus", negative(u)))
    return tree


def safe(tree: Tree, *, keeps_margin: bool = False) -> Tree:
    """The same function of z and y, in which those parts neither overflow nor cancel."""
    if not letters(tree):
        return constant(tree)
    if tree == "m" and not keeps_margin:
        return MARGIN
    if (u := logit_in(tree)) is not None:
        tree = apply("sigmoid", u)
    match without_log(tree):
        case Apply("-", (a, "y")) if (u := logit_in(a)) is not None:
            tree = apply("miss", u, "y")
        case Apply("-", ("y", a)) if (u := logit_in(a)) is not None:
            tree = negative(apply("miss", u, "y"))
        case Apply("-", (a, 1)) if (u := logit_in(a)) is not None:
            tree = negative(apply("sigmoid", negative(u)))
        case other:
            tree = other
    if not isinstance(tree, Apply):
        return tree
    return apply(tree.name, *(safe(arg, keeps_margin=keeps_margin) for arg in tree.args))
