"""From a typed text to a tree, by recursive descent. The text is never run.

sum     = [−] term {(+ | −) term}
term    = factor {[× | ÷] factor}
factor  = − factor | atom [^ factor]
atom    = number | letter | function(sum, …) | function atom | (sum) | |sum|
"""

import re
from dataclasses import dataclass

import numpy as np

from logitlab.losses.formula.evaluation import constant
from logitlab.losses.formula.tree import Tree, apply, letters
from logitlab.messages import InputError, quote

MAX_LENGTH = 200
MAX_DEPTH = 24
# With the number of values that each takes.
FUNCTIONS = {"max": 2, "min": 2} | dict.fromkeys(
    ["exp", "log", "sqrt", "abs", "sigmoid", "softplus", "tanh", "step", "sign"], 1
)
_SYNONYMS = {"ln": "log", "σ": "sigmoid", "ŷ": "p", "**": "^"}
# What stands for several tokens. The papers on focal loss call the right answer's probability p_t.
_SHORTHANDS = {"²": "^ 2", "³": "^ 3", "½": "( 1 / 2 )"} | dict.fromkeys(
    ["p_t", "pt"], "sigmoid ( m )"
)
_BASES = {"log2": 2.0, "log10": 10.0}
# A name before the formula, such as "L(y, p) =".
_HEADING = re.compile(r"\s*[^\W\d]\w*\s*(\([\w\s,]*\))?\s*=")
# As books print them, and as a Korean keyboard's wide mode types them. No character moves.
_PLAIN = str.maketrans("−–×·⋅∗÷[]{}\\", "--****/()() ") | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}
_TOKEN = re.compile(
    r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|log10|log2|p_t|[a-zA-Z]+|\*\*|\S"
)
_VARIABLES = re.compile("[zypm]+")


@dataclass(frozen=True)
class _Token:
    text: str
    at: int
    typed: str = ""

    @property
    def is_number(self) -> bool:
        return bool(re.match(r"\.?[0-9]", self.text))

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalpha()

    def refuse(self, error: InputError) -> InputError:
        error.values.update(place=self.at + 1, found=quote(self.typed or self.text))
        return error.at(self.at)


def _tokens(text: str) -> list[_Token]:
    tokens = []
    # Twice, because a wide bracket first becomes a square one.
    text = text.translate(_PLAIN).translate(_PLAIN)
    heading = _HEADING.match(text)
    for found in _TOKEN.finditer(text, heading.end() if heading else 0):
        word, at = found[0].lower(), found.start()
        if _VARIABLES.fullmatch(word):
            tokens += [_Token(letter, at + index) for index, letter in enumerate(word)]
        else:
            words = _SHORTHANDS.get(word, _SYNONYMS.get(word, word)).split(" ")
            tokens += [_Token(one, at, found[0]) for one in words]
    return [*tokens, _Token("", len(text))]


def parse(text: str) -> Tree:
    """A refusal is located at the index of the character at fault."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            "too_large", "A formula may have at most {limit} characters.", limit=MAX_LENGTH
        ).at(MAX_LENGTH)
    if not text.strip():
        raise InputError("formula_empty", "Type a formula, such as exp(-m).").at(0)
    parser = _Parser(_tokens(text))
    tree = parser.sum()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self._waiting = tokens[::-1]
        self._depth = 0
        # What ends the innermost bracket. A bar could otherwise begin another factor.
        self._closing = ""

    @property
    def _next(self) -> _Token:
        return self._waiting[-1]

    def _take(self, *texts: str) -> _Token | None:
        return self._waiting.pop() if self._next.text in texts else None

    def expect(self, text: str) -> None:
        if self._take(text):
            return
        if self._next.text == "":
            missing = InputError("formula_syntax", "“{text}” is missing at the end.", text=text)
            raise self._next.refuse(missing)
        raise self._unexpected()

    def _unexpected(self) -> InputError:
        if self._next.text == "":
            error = InputError("formula_syntax", "The formula ends too soon. A value must follow.")
        elif self._next.is_word and self._next.text not in {*FUNCTIONS, *_BASES, *"zypme"}:
            error = InputError(
                "formula_name",
                "{found} at character {place} is not known. Use z, y, p, m, e and {functions}.",
                functions=", ".join(FUNCTIONS),
            )
        else:
            error = InputError("formula_syntax", "{found} cannot stand at character {place}.")
        return self._next.refuse(error)

    def _node(self, token: _Token, name: str, *args: Tree) -> Tree:
        node = apply("exp", args[1]) if name == "^" and args[0] == "e" else apply(name, *args)
        self._require_shallow(token, node.depth)
        return self._finite(token, node)

    def _require_shallow(self, token: _Token, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise token.refuse(
                InputError(
                    "too_large",
                    "At character {place}, more than {limit} operations or brackets are nested.",
                    limit=MAX_DEPTH,
                )
            )

    def _finite(self, token: _Token, tree: Tree) -> Tree:
        if letters(tree) or np.isfinite(constant(tree)):
            return tree
        raise token.refuse(
            InputError("formula_not_finite", "{found} at character {place} gives no finite number.")
        )

    def sum(self) -> Tree:
        sign = self._take("+", "-")
        tree = self._term()
        if sign and sign.text == "-":
            tree = self._node(sign, "neg", tree)
        while operator := self._take("+", "-"):
            tree = self._node(operator, operator.text, tree, self._term())
        return tree

    def _term(self) -> Tree:
        tree = self._factor()
        while True:
            token = self._next
            if self._take("*", "/"):
                tree = self._node(token, token.text, tree, self._factor())
            # As in 2y or y log(p). A number may not come second: p2 is more likely a slip.
            elif token.is_word or (token.text in ("(", "|") and token.text != self._closing):
                tree = self._node(token, "*", tree, self._factor())
            else:
                return tree

    def _factor(self) -> Tree:
        self._depth += 1
        self._require_shallow(self._next, self._depth - 1)
        if sign := self._take("-"):
            tree = self._node(sign, "neg", self._factor())
        else:
            tree = self._atom()
            if operator := self._take("^"):
                tree = self._node(operator, "^", tree, self._factor())
        self._depth -= 1
        return tree

    def _atom(self) -> Tree:
        token = self._next
        if token.is_number:
            return self._finite(self._waiting.pop(), float(token.text))
        if self._take(*"zypme"):
            return token.text
        if self._take("("):
            return self._enclosed(")")[0]
        if self._take("|"):
            return self._node(token, "abs", *self._enclosed("|"))
        if not self._take(*FUNCTIONS, *_BASES):
            raise self._unexpected()
        return self._call(token)

    def _call(self, token: _Token) -> Tree:
        count, args = FUNCTIONS.get(token.text, 1), []
        if self._take("("):
            args = self._enclosed(")", is_list=True)
        elif token.text == "sigmoid":
            return "p"
        elif self._next.text in ("sigmoid", *"zypm"):
            # As in "ln p". Before a power or another factor, its end would be a guess.
            bare = self._atom()
            args = [bare] * (self._next.text in ("", "+", "-", ")", ",", "|"))
        if len(args) == count and token.text in _BASES:
            base = apply("log", _BASES[token.text])
            return self._node(token, "/", self._node(token, "log", *args), base)
        if len(args) == count:
            return self._node(token, token.text, *args)
        raise token.refuse(
            InputError(
                "formula_syntax",
                "Write the function at character {place} like this: {example}.",
                example=token.text + ("(p)" if count == 1 else "(0, m)"),
            )
        )

    def _enclosed(self, closing: str, *, is_list: bool = False) -> list[Tree]:
        outer, self._closing = self._closing, closing
        args = [self.sum()]
        while is_list and self._take(","):
            args.append(self.sum())
        self.expect(closing)
        self._closing = outer
        return args
