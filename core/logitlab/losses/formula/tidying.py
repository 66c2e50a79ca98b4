"""A derivative made easier to read. It shows, for one, that cross-entropy's is just p − y."""

from collections import defaultdict
from functools import reduce
from typing import cast

from logitlab.losses.formula.tree import (
    Apply,
    Tree,
    apply,
    is_negative,
    negative,
    plus,
    power,
    product,
)
from logitlab.losses.formula.writing import as_text

MAX_TERMS = 32

_Terms = dict[tuple[Tree, ...], float]
"""Each term's coefficient, by its factors."""


def tidied(tree: Tree) -> Tree:
    """Multiplied out if that is shorter. It is for reading only, because p − y cancels."""
    terms = sorted(_terms(tree).items(), key=lambda term: term[1] < 0)
    expanded: Tree = 0.0
    for factors, coefficient in terms:
        expanded = plus(expanded, reduce(product, factors, cast(Tree, coefficient)))
    return min(_gathered(tree), _gathered(expanded), key=lambda one: len(as_text(one)))


def _gathered(tree: Tree) -> Tree:
    """Each product with its number first, and equal factors as a power."""
    match tree:
        case Apply("neg", (Apply("+" | "-" as name, (first, second)),)) if is_negative(first):
            return _gathered(apply("-" if name == "+" else "+", negative(first), second))
        case Apply("*", _):
            exponents: dict[Tree, float] = defaultdict(float)
            for base, exponent in _factors(tree):
                exponents[_gathered(base)] += exponent
            bases = sorted(exponents, key=lambda base: not isinstance(base, float))
            return reduce(product, (power(base, exponents[base]) for base in bases))
        case Apply(name, args):
            return apply(name, *map(_gathered, args))
    return tree


def _factors(tree: Tree) -> list[tuple[Tree, float]]:
    match tree:
        case Apply("*", (a, b)):
            return _factors(a) + _factors(b)
        case Apply("^", (base, float(exponent))) if exponent > 0:
            return [(base, exponent)]
    return [(tree, 1.0)]


def _terms(tree: Tree) -> _Terms:
    terms: _Terms = defaultdict(float)
    match tree:
        case float():
            terms[()] = tree
        case Apply("+" | "-" | "neg" as name, args):
            for sign, arg in zip((1 if name == "+" else -1, 1), reversed(args), strict=False):
                for factors, coefficient in _terms(arg).items():
                    terms[factors] += sign * coefficient
        case Apply("*", (a, b)):
            seconds = _terms(b)
            for first, x in _terms(a).items():
                for second, y in seconds.items():
                    terms[tuple(sorted(first + second, key=_order))] += x * y
        case _:
            terms[tree,] = 1.0
    return terms if len(terms) <= MAX_TERMS else {(tree,): 1.0}


def _order(factor: Tree) -> tuple[int, str]:
    text = as_text(factor)
    return len(text), text
