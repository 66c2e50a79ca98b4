"""Numbers as people write them: 1,234.5 or 1.234,5, with signs, currencies and percent."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.arrays import Floats

Mark = Literal["point", "comma"]
CellClass = Literal["missing", "stray", "plain", "point", "comma", "either"]
"""`plain` reads the same with both decimal marks, and `either` reads differently: 1,234."""

BLANKS = frozenset({"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"})
# These could be a category's name, but among numbers they can only mean that none is there.
NUMBER_BLANKS = BLANKS | set("none - -- – — . n.a. #div/0! #value! #num! #ref!".split())

_TO_ASCII = str.maketrans(
    "０１２３４５６７８９．，－＋％−\u00a0\u202f\u2009’", "0123456789.,-+%-   '"
)
_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_DECORATION = " '$€£¥₩원%()"
_TO_PLAIN = {
    "point": str.maketrans("", "", _DECORATION + ","),
    "comma": str.maketrans(",", ".", _DECORATION + "."),
}
# 0.123 cannot be a number of thousands, so its zero is kept apart in the shape.
_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)(?=[.,])")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:9{{1,3}}(?:{group}99)*(?:{group}999)+|9{{1,3}}(?:[ ']999)+|9+|\x01)"
    digits = rf"(?:{whole}(?:{decimal}9*)?|{decimal}9+)(?:[eE][-+]?9+)?"
    amount = rf"(?:[$€£¥₩] ?)?{digits}(?: ?[$€£¥₩원%])?"
    return re.compile(rf"[-+]?{amount}|[$€£¥₩] ?-{digits}|\({amount}\)|{digits}-")


_POINT, _COMMA = _pattern(r"\.", ","), _pattern(",", r"\.")
_LONGEST_NUMBER = 400
_BLANK_SHAPES = {blank.translate(_TO_SHAPE) for blank in NUMBER_BLANKS}


def _ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_ASCII)


def _shapes(text: str) -> str:
    """With every digit alike, a column of a million numbers has only a few distinct cells."""
    return _LEADING_ZERO.sub("\x01", _ascii(text).replace("\x01", "?")).translate(_TO_SHAPE)


def _class_of(shape: str) -> CellClass:
    if shape.casefold() in _BLANK_SHAPES:
        return "missing"
    if len(shape) > _LONGEST_NUMBER:
        return "stray"
    by_point, by_comma = _POINT.fullmatch(shape), _COMMA.fullmatch(shape)
    if by_point and by_comma:
        return "either" if "," in shape or "." in shape else "plain"
    return "point" if by_point else "comma" if by_comma else "stray"


def is_number(cell: str) -> bool:
    return _class_of(_shapes(cell)) not in ("missing", "stray")


def is_word(cell: str) -> bool:
    return _class_of(_shapes(cell)) == "stray"


@dataclass(frozen=True)
class Census:
    """What the cells of one column look like. `packed` is the cells joined by NUL."""

    packed: str
    classes: dict[str, CellClass]
    counts: Counter[CellClass]

    @classmethod
    def of(cls, packed: str) -> "Census":
        shapes = Counter(_shapes(packed).split("\0"))
        classes = {shape: _class_of(shape) for shape in shapes}
        counts: Counter[CellClass] = Counter()
        for shape, count in shapes.items():
            counts[classes[shape]] += count
        return cls(packed, classes, counts)

    @property
    def numbers(self) -> int:
        return self.counts.total() - self.counts["missing"] - self.counts["stray"]

    def _cell_classes(self) -> list[CellClass]:
        return [self.classes[shape] for shape in _shapes(self.packed).split("\0")]

    def first(self, wanted: CellClass) -> tuple[int, str]:
        """The index and text of the first such cell."""
        index = self._cell_classes().index(wanted)
        return index, self.packed.split("\0")[index]

    def values(self, mark: Mark) -> Floats:
        """NaN for a cell that is missing or is not a number."""
        written = _ascii(self.packed)
        cells = written.translate(_TO_PLAIN[mark]).split("\0")
        if self.numbers < len(cells):
            pairs = zip(cells, self._cell_classes(), strict=True)
            cells = ["nan" if found in ("missing", "stray") else cell for cell, found in pairs]
        if any(sign in written for sign in ("%", "(", "-\0")) or written.endswith("-"):
            return np.array(list(map(_decorated, cells, written.split("\0"))))
        return np.array(cells, dtype=np.float64)


def _decorated(plain: str, written: str) -> float:
    """Accountants write −5 as (5) or 5-."""
    value = float(plain.removesuffix("-")) / (100 if "%" in written else 1)
    return -value if written.startswith("(") or plain.endswith("-") else value
