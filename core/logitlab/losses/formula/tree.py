"""A formula as a tree. Its leaves are numbers, and the letters z, y, p, m and e."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Apply:
    """An operator or a function, applied. `neg` is the minus sign before one value."""

    name: str
    args: tuple["Tree", ...]

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset().union(*map(letters, self.args))

    @cached_property
    def depth(self) -> int:
        return 1 + max((arg.depth for arg in self.args if isinstance(arg, Apply)), default=0)


Tree = float | str | Apply


def apply(name: str, *args: Tree) -> Apply:
    return Apply(name, args)


def letters(tree: Tree) -> frozenset[str]:
    """The variables in it. With none, it is a constant."""
    if isinstance(tree, Apply):
        return tree.letters
    return frozenset(tree if isinstance(tree, str) and tree != "e" else "")


# These leave out what changes nothing, such as + 0 and × 1, and bring minus signs to the front.


def negative(a: Tree) -> Tree:
    match a:
        case float():
            return 0.0 - a
        case Apply("neg", (inner,)):
            return inner
    return apply("neg", a)


def is_negative(a: Tree) -> bool:
    return a < 0 if isinstance(a, float) else isinstance(a, Apply) and a.name == "neg"


def plus(a: Tree, b: Tree) -> Tree:
    if a == 0 or b == 0:
        return b if a == 0 else a
    if isinstance(a, float) and isinstance(b, float):
        return a + b
    return apply("-", a, negative(b)) if is_negative(b) else apply("+", a, b)


def minus(a: Tree, b: Tree) -> Tree:
    return plus(a, negative(b))


def product(a: Tree, b: Tree) -> Tree:
    if a == 0 or b == 0:
        return 0.0
    if is_negative(a) or is_negative(b):
        return negative(product(negative(a), b) if is_negative(a) else product(a, negative(b)))
    if a == 1 or b == 1:
        return b if a == 1 else a
    if isinstance(b, float):
        return a * b if isinstance(a, float) else apply("*", b, a)
    return apply("*", a, b)


def quotient(a: Tree, b: Tree) -> Tree:
    if a == 0:
        return 0.0
    return negative(quotient(negative(a), b)) if is_negative(a) else apply("/", a, b)


def power(a: Tree, b: Tree) -> Tree:
    return 1.0 if b == 0 else a if b == 1 else apply("^", a, b)


SIGN_OF_LABEL = apply("-", apply("*", 2.0, "y"), 1.0)
MARGIN = apply("*", SIGN_OF_LABEL, "z")
