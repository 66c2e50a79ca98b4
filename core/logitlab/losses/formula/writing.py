"""A tree as text, MathML or code. Each is made from the tree alone, so nothing typed gets in."""

import math
import re
from dataclasses import dataclass, field, replace
from enum import IntEnum

from logitlab.losses.formula.safe_forms import safe
from logitlab.losses.formula.tree import Apply, Tree, apply, letters, plus


class _Rank(IntEnum):
    """How tightly a part holds together. One that is looser than its place needs gets brackets."""

    SUM = 1
    NEGATIVE = 2
    PRODUCT = 3
    POWER = 4
    WHOLE = 5


# An operator's own rank, and those that its operands need. A function is whole, and takes any.
_RANKS = {
    "+": (_Rank.SUM, _Rank.SUM, _Rank.PRODUCT),
    "-": (_Rank.SUM, _Rank.SUM, _Rank.PRODUCT),
    "miss": (_Rank.SUM, _Rank.SUM, _Rank.PRODUCT),
    "neg": (_Rank.NEGATIVE, _Rank.PRODUCT),
    "*": (_Rank.PRODUCT, _Rank.PRODUCT, _Rank.PRODUCT),
    "/": (_Rank.PRODUCT, _Rank.PRODUCT, _Rank.POWER),
    "^": (_Rank.POWER, _Rank.WHOLE, _Rank.WHOLE),
}
_FUNCTION = _Rank.WHOLE, _Rank.SUM, _Rank.SUM


@dataclass(frozen=True)
class _Notation:
    templates: dict[str, str]
    """By operator, function or letter. `call`, `letter` and `number` stand for all the others."""
    ranks: dict[str, tuple[_Rank, ...]] = field(default_factory=lambda: dict(_RANKS))

    def write(self, tree: Tree, needed: _Rank = _Rank.SUM) -> str:
        templates = self.templates
        if isinstance(tree, str):
            return templates.get(tree) or templates["letter"].format(tree)
        if not isinstance(tree, Apply):
            if tree < 0:
                return self.write(apply("neg", -tree), needed)
            if not math.isfinite(tree):
                return self.write(apply("/", float(tree > 0), 0.0), needed)
            return templates["number"].format(repr(abs(tree)).removesuffix(".0"))
        rank, *needs = self.ranks.get(tree.name, _FUNCTION)
        args = list(map(self.write, tree.args, needs))
        if tree.name in templates:
            text = templates[tree.name].format(*args)
        else:
            text = templates["call"].format(tree.name, templates["comma"].join(args))
        return text if rank >= needed else templates["brackets"].format(text)

    def but(self, changes: dict[str, str]) -> "_Notation":
        return replace(self, templates=self.templates | changes)


_TEXT = _Notation(
    {"+": "{} + {}", "-": "{} - {}", "*": "{} * {}", "/": "{} / {}", "^": "{}^{}", "neg": "-{}"}
    | {"call": "{}({})", "comma": ", ", "brackets": "({})", "letter": "{}", "number": "{}"}
)
_PRINTED = _TEXT.but(
    {"-": "{} − {}", "*": "{} × {}", "neg": "−{}", "log": "ln({})", "sigmoid": "σ({})"}
)
_WORKING = _PRINTED.but({"z": "{logit}", "y": "{label}", "p": "{output}", "m": "{margin}"})
_CODE = _TEXT.but({"^": "{} ** {}", "y": "{y}"})
_NUMPY = _CODE.but(
    {"call": "np.{}({})", "max": "np.maximum({}, {})", "min": "np.minimum({}, {})"}
    | {"sigmoid": "sigmoid({})", "miss": "sigmoid({}) - {}", "softplus": "np.logaddexp(0, {})"}
    | {"step": "np.heaviside({}, 0.5)", "times": "times({}, {})"}
)
_TORCH = _CODE.but(
    {"call": "torch.{}({})", "max": "torch.maximum({}, {})", "min": "torch.minimum({}, {})"}
    | {"miss": "torch.sigmoid({}) - {}", "softplus": "F.softplus({}, threshold=40)"}
    | {"step": "((1 + torch.sign({})) / 2)", "tensor": "z.new_tensor({})"}
)
_BRACKETS = '<mrow><mo stretchy="false">(</mo>{}<mo stretchy="false">)</mo></mrow>'
_CALL = '<mspace width="0.1em"/><mi mathvariant="normal">{}</mi>' + _BRACKETS
_DOT = '<mo lspace="0.1em" rspace="0.1em">·</mo>'
_MATHML = _Notation(
    {"+": "{}<mo>+</mo>{}", "-": "{}<mo>−</mo>{}", "neg": '<mo form="prefix">−</mo>{}'}
    | {"*": "{}" + _DOT + "{}"}
    | {"/": "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>"}
    | {"^": "<msup><mrow>{}</mrow><mrow>{}</mrow></msup>"}
    | {"exp": "<msup><mi>e</mi><mrow>{}</mrow></msup>", "sqrt": "<msqrt>{}</msqrt>"}
    | {"abs": "<mrow><mo>|</mo>{}<mo>|</mo></mrow>"}
    | {"log": _CALL.format("ln", "{}"), "sigmoid": _CALL.format("σ", "{}")}
    | {"call": _CALL, "comma": "<mo>,</mo>", "brackets": _BRACKETS}
    | {"letter": "<mi>{}</mi>", "number": "<mn>{}</mn>"},
    # A fraction's bar and a raised exponent do the work of brackets.
    _RANKS
    | {"/": (_Rank.POWER, _Rank.SUM, _Rank.SUM), "^": (_Rank.POWER, _Rank.WHOLE, _Rank.SUM)}
    | {"exp": (_Rank.POWER, _Rank.SUM)},
)


def as_text(tree: Tree) -> str:
    """As it could be typed."""
    return _TEXT.write(tree)


def as_printed(tree: Tree) -> str:
    return _PRINTED.write(tree)


def as_working(tree: Tree) -> str:
    """With a place for each of a row's numbers."""
    return _WORKING.write(tree)


def as_mathml(tree: Tree) -> str:
    # As in books, a product needs its dot only before a number or a fraction.
    needless = _DOT + "(?!<mn>|<msup><mrow><mn>|<mfrac>)"
    markup = re.sub(needless, '<mo lspace="0.08em" rspace="0">&#x2062;</mo>', _MATHML.write(tree))
    return f'<math xmlns="http://www.w3.org/1998/Math/MathML">{markup}</math>'


def as_numpy(tree: Tree) -> str:
    return _NUMPY.write(_with_times(_for_each_row(tree)))


def as_torch(tree: Tree) -> str:
    return _TORCH.write(_with_tensors(_for_each_row(tree)))


def _for_each_row(tree: Tree) -> Tree:
    """Code must give a value for each logit, even if the value does not depend on it."""
    tree = safe(tree, keeps_margin=True)
    return tree if letters(tree) - {"y"} else plus(tree, apply("*", 0.0, "z"))


def _has_gaps(tree: Tree) -> bool:
    """Whether it may be infinite or undefined at an everyday logit."""
    match tree:
        case Apply("/", (a, float(b))) | Apply("^", (a, float(b))) if b > 0 and b.is_integer():
            return _has_gaps(a)
        case Apply(name, args):
            return name in ("/", "^", "log", "sqrt") or any(map(_has_gaps, args))
    return False


def _with_times(tree: Tree) -> Tree:
    """There the engine's 0 × anything = 0 differs from NumPy's product."""
    if not isinstance(tree, Apply):
        return tree
    name = "times" if tree.name == "*" and _has_gaps(tree) else tree.name
    return apply(name, *map(_with_times, tree.args))


def _with_tensors(tree: Tree) -> Tree:
    """PyTorch's maximum and minimum take no plain number."""
    if not isinstance(tree, Apply):
        return tree
    takes_numbers = tree.name not in ("max", "min")
    args = (
        _with_tensors(arg) if takes_numbers or letters(arg) else apply("tensor", arg)
        for arg in tree.args
    )
    return apply(tree.name, *args)
