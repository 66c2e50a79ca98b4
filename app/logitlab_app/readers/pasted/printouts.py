"""A parser for arrays as Python's libraries print them, and as code writes them.

    text   = { words | value }
    value  = number | [ "-" ] ( group | call | angled ) { "." method [ "(" options ")" ] }
    group  = "[" values "]" | "(" values ")"
    call   = maker "(" value [ "," options ] ")"
    angled = "<tf.Tensor" options "numpy=" value ">"

It never steps back, and its patterns are possessive or bounded, so it takes linear time.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logitlab.messages import InputError, quote
from logitlab_app import limits
from logitlab_app.readers.pasted import arrays, vocabulary
from logitlab_app.readers.pasted.arrays import NUMBER, PastedArray

_NAME = r"[^\W\d][\w.]*+"
_CONSTANT = rf"([-+]?)(?:(?:np|numpy|jnp|math|torch)\.)?({NUMBER}|(?i:true|false))_?"
_LITERAL = rf"""(?P<quote>["']?){_CONSTANT}(?P=quote)(?![^\s,;)\]>])"""
_OPTIONS = r"(?:[^()\[\]]++|\([^()]*+\)|\[[^\[\]]*+\])*+"
_ANGLED = r"<(?:tf\.\w{1,20}|\w{0,20}Variable)\b([^<>]{0,300}?)\b(?:numpy|value)=\s*+"
_VALUE_AHEAD = rf"""(?=\s*+(?:[\[(<]|["']?{_CONSTANT}(?!\w)|-?(?:{vocabulary.MAKER})\())"""

_SCALAR = re.compile(_LITERAL, re.A)
_SEPARATOR = re.compile(r"(?:[\s,;]++|#.*+)*+")
_SIGN = re.compile(r"-")
_OPENING = re.compile(r"[\[(]")
_CLOSING = re.compile(r"[\])]")
_CALL = re.compile(rf"({_NAME})\(\s*+(?:(?:data|value|object)=)?")
_CALL_END = re.compile(rf"\s*+(?:,(?!\s*+[-+.\d\[])({_OPTIONS}))?\)")
_ANGLED_START = re.compile(_ANGLED)
_ANGLED_END = re.compile(r"\s*+>")
_METHOD = re.compile(rf"\.([A-Za-z]\w*+)(?:\(({_OPTIONS})\))?")
_OPERATION = re.compile(r"\[.{0,40}|[ \t]*+(?:[*/+@%]|-(?![->])).{0,40}")
_CHANGE = re.compile(
    rf"(?:\[[^=\n]{{0,80}}\] ?=| ?[-+*/]=| ?=(?!=)(?!{_VALUE_AHEAD})|\.\w+_\().{{0,40}}"
)
_WORD = re.compile(r"[^\s,;()\[\]]++|\S")
# Outside an array. Of the alternatives that match at one place, the first wins.
_PROSE = re.compile(
    rf"""(?P<aside>
        \#.*+ | \bIn\ \[\d++\] | \bprint\(
        | \[(?:[A-Z]{{4,8}}(?<!TRUE)(?<!FALSE) | rank\ ?\d++ | \d++[-:/]\d[^\[\]]{{0,80}})\]
        | (?:torch\.Size|TensorShape)\([^()]{{0,80}}\)
        | (?:shape|size)["']?\ ?[=:]?\ ?\([\d,\ ]{{0,80}}\)
    )
    | (?P<value>
        -?(?:{vocabulary.MAKER}|{_NAME})\((?:(?:input|x|data|value|object)=)?{_VALUE_AHEAD}
        | {_ANGLED} | \[ | \({_VALUE_AHEAD}
    )
    | (?P<word>{_NAME})(?:\[[^\[\].]{{0,20}}\](?=\ ?[=:)]))?
    | (?P<number>\d[\w.]*+)
    """,
    re.X,
)

Value = PastedArray | float


def printed_arrays(text: str, *, holds_both: bool) -> list[PastedArray]:
    """Every array in the text. If it `holds_both`, a tuple of two arrays counts as two."""
    return list(_Parser(text, holds_both).arrays())


class _Parser:
    def __init__(self, text: str, holds_both: bool) -> None:
        self.text = text
        self.holds_both = holds_both
        self.at = 0
        self.numbers = 0
        self.numbers_before = 0

    def arrays(self) -> Iterator[PastedArray]:
        name = stray = ""
        names: set[str] = set()
        while found := _PROSE.search(self.text, self.at):
            self.at = found.end()
            if word := found["word"]:
                self._require_unchanged(found, names)
                # In "labels for step 3:", the telling word is not the last.
                name = word if arrays.role(word) or not arrays.role(name) else name
            elif found["number"] and not name:
                stray = found["number"]
            elif found["value"]:
                self.at = found.start()
                self._require_no_operator_before()
                self.numbers_before = self.numbers
                yield from (replace(array, name=name) for array in self._outermost())
                names.add(name)
                name = ""
                if operation := self._take(_OPERATION):
                    raise vocabulary.not_run(operation[0].strip())
        if stray and self.numbers:
            raise InputError(
                "outside_brackets",
                "{text} stands outside the brackets. Move it inside, or remove it.",
                text=quote(stray),
            )

    def _require_unchanged(self, found: re.Match[str], names: set[str]) -> None:
        """After `x = x * 100`, the numbers that were read for x are no longer its values."""
        variable = found["word"].partition(".")[0]
        starts_line = variable in names and self.text[found.start() - 1] == "\n"
        if starts_line and (change := _CHANGE.match(self.text, found.start() + len(variable))):
            raise vocabulary.not_run(variable + change[0])

    def _require_no_operator_before(self) -> None:
        before = self.text[max(0, self.at - 20) : self.at]
        if operation := re.search(r"(?:[\w.]+ ?(?:[*/+@]|\*\*| -) ?|-)\Z", before):
            raise vocabulary.not_run(operation[0])

    def _outermost(self) -> list[PastedArray]:
        opening = self._take(_OPENING)
        if not opening:
            return [_as_array(self._value(0))]
        items = self._items(0)
        parts = [item for item in items if isinstance(item, PastedArray) and item.values.ndim]
        is_tuple = opening[0] == "("
        if self.holds_both and len(items) == len(parts) == 2 and (is_tuple or parts[0].library):
            return parts
        return [self._methods(replace(arrays.stacked(items), is_tuple=is_tuple))]

    def _value(self, depth: int) -> Value:
        if scalar := self._take(_SCALAR):
            self.numbers += 1
            if self.numbers > limits.ARRAY_LENGTH:
                arrays.require_few_enough(self.numbers, 1 + self.holds_both)
            value = arrays.number(scalar[3], self.numbers)
            return -value if scalar[2] == "-" else value
        _require_shallow(depth)
        start = self.at
        is_negated = self._take(_SIGN)
        if self._take(_OPENING):
            array = arrays.stacked(self._items(depth))
        elif call := self._take(_CALL):
            data = _as_array(self._value(depth + 1))
            array = vocabulary.made(call[1], data, self._end(_CALL_END, call[1])[1] or "")
        elif angled := self._take(_ANGLED_START):
            data = _as_array(self._value(depth + 1))
            self._end(_ANGLED_END, angled[0])
            array = vocabulary.made("tf.Tensor", data, angled[1])
        else:
            word = _WORD.search(self.text, start)
            if not word:
                raise _unclosed()
            raise arrays.not_a_number(word[0], self.numbers - self.numbers_before)
        array = self._methods(array)
        return replace(array, values=-array.values) if is_negated else array

    def _items(self, depth: int) -> list[Value]:
        items: list[Value] = []
        while self._take(_SEPARATOR) and not self._take(_CLOSING):
            items.append(self._value(depth + 1))
        return items

    def _methods(self, array: PastedArray) -> PastedArray:
        calls = 0
        while method := self._take(_METHOD):
            _require_shallow(calls := calls + 1)
            array = vocabulary.after_method(array, method[1], method[2] or "")
        return array

    def _end(self, ending: re.Pattern[str], opening: str) -> re.Match[str]:
        if found := self._take(ending):
            return found
        is_closed = _CLOSING.search(self.text, self.at)
        raise vocabulary.not_run(opening) if is_closed else _unclosed()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found


def _as_array(value: Value) -> PastedArray:
    return value if isinstance(value, PastedArray) else PastedArray(np.array(value))


def _unclosed() -> InputError:
    return InputError("unclosed", "A bracket is never closed. Check that the paste is whole.")


def _require_shallow(depth: int) -> None:
    too_deep = InputError("too_large", "This is nested more than {limit} deep. Paste the values.")
    limits.require_within(depth, limits.NESTING, too_deep)
