"""A tree's exact derivative by the logit z, by the rules that are learnt at school.

At the corner of max, min or abs it is the mean of the two sides' slopes, as in PyTorch.
"""

from collections.abc import Mapping

from logitlab.losses.formula.safe_forms import logit_in, without_log
from logitlab.losses.formula.tree import (
    SIGN_OF_LABEL,
    Apply,
    Tree,
    apply,
    letters,
    minus,
    negative,
    plus,
    power,
    product,
    quotient,
)


def derivative(tree: Tree) -> Tree:
    if letters(tree) == {"m"}:
        # The label's sign then stands once, in front.
        return product(SIGN_OF_LABEL, _slope(tree, {"m": 1.0}))
    return _slope(tree, {"z": 1.0, "m": SIGN_OF_LABEL})


def _sigmoid(u: Tree) -> Tree:
    return "p" if u == "z" else minus(1.0, "p") if u == negative("z") else apply("sigmoid", u)


def _slope(tree: Tree, known: Mapping[str, Tree]) -> Tree:
    """`known` has the slopes of the letters that change."""
    if (u := logit_in(tree)) is not None:
        return product(product(_sigmoid(u), _sigmoid(negative(u))), _slope(u, known))
    tree = without_log(tree)
    if not isinstance(tree, Apply):
        return known.get(str(tree), 0.0)
    slopes = [_slope(arg, known) for arg in tree.args]
    if len(slopes) == 1:
        return product(_outer_slope(tree), slopes[0])
    (a, b), (da, db) = tree.args, slopes
    match tree.name:
        case "+":
            return plus(da, db)
        case "-":
            return minus(da, db)
        case "*":
            return plus(product(da, b), product(a, db))
        case "/":
            return minus(quotient(da, b), quotient(product(a, db), power(b, 2.0)))
        case "^":
            by_base = product(product(b, power(a, minus(b, 1.0))), da)
            return plus(by_base, product(product(tree, apply("log", a)), db))
    a_leads, b_leads = apply("step", minus(a, b)), apply("step", minus(b, a))
    with_a, with_b = (a_leads, b_leads) if tree.name == "max" else (b_leads, a_leads)
    return plus(product(with_a, da), product(with_b, db))


def _outer_slope(tree: Apply) -> Tree:
    """The first factor of the chain rule."""
    (u,) = tree.args
    twice = product(2.0, u)
    slopes: dict[str, Tree] = {
        "neg": -1.0,
        "exp": tree,
        "log": quotient(1.0, u),
        "sqrt": quotient(0.5, tree),
        "abs": apply("sign", u),
        "softplus": _sigmoid(u),
        # 1 − tanh² would cancel.
        "tanh": product(4.0, product(_sigmoid(twice), _sigmoid(negative(twice)))),
        "step": 0.0,
        "sign": 0.0,
    }
    return slopes[tree.name]
