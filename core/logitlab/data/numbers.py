"""Numbers as people write them: 1,234.5 or 1.234,5, with signs, currencies and percent."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import compress
from typing import Literal

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.data.cell_words import NUMBER_BLANKS
from logitlab.data.table import category_key

Mark = Literal["point", "comma"]
CellClass = Literal["missing", "stray", "zero", "plain", "point", "comma", "either"]
"""`plain` reads the same with both decimal marks, and `either` reads differently: 1,234.
`zero` is the dash that the Accounting format shows for 0."""
Parser = Callable[[bytes], Floats]
"""Reads numbers with commas between them, or raises ValueError."""

# CP949 has the won sign where ASCII has the backslash.
_TO_ASCII = str.maketrans(
    "０１２３４５６７８９．，－＋％−\u00a0\u202f\u2009\u3000’€£¥₩￦원",
    "0123456789.,-+%-    '$$$$$$",
)
# With digits alike, a column of a million numbers has only a few distinct shapes. Zeros are kept
# apart, because 0.123 cannot be a number of thousands.
_TO_SHAPE = str.maketrans("12345678\\", "99999999$")
_SPACES = " \t\n"
_DECORATION = _SPACES + "'$\\%()"
_TO_PLAIN = {
    "point": str.maketrans("", "", _DECORATION + ","),
    "comma": str.maketrans(",", ".", _DECORATION + "."),
}
_MAX_NUMBER_LENGTH = 400
# Every number has one of these, even the Accounting format's dash.
_IN_NUMBERS = "0123456789０１２３４５６７８９-－−"
_FIRST_CELLS = 10
_UNITS = {
    "$": "$",
    "€": "€",
    "£": "£",
    "¥": "¥",
    "₩": "₩",
    "￦": "₩",
    "원": "₩",
    "%": "%",
    "％": "%",
}
_TRUTHS = {"false": "0", "true": "1"}
_LEADING_ZERO = re.compile(r"\0 *(0\d+) *(?=\0)")
_SIGNED = re.compile(r"\0 *[-+−]\d")


def _bare_table(sign: bytes) -> bytes:
    """To numbers with a point and commas between them. A byte that none may hold becomes "!"."""
    kept = dict(zip(b"\0%b 0123456789eE+-NA?" % sign, b",. 0123456789eE+-NA?", strict=True))
    return bytes(kept.get(byte, ord("!")) for byte in range(256))


_TO_BARE = {"point": _bare_table(b"."), "comma": _bare_table(b",")}


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    lead = r"9\d{0,2}"
    whole = rf"(?:{lead}(?:{group}\d\d)*(?:{group}\d{{3}})+|{lead}(?:[ ']\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:{decimal}\d*)?|{decimal}\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:\$ *)?{digits}(?: *[$%])?"
    forms = (rf"[-+]?{amount}", rf"- *\$ *{digits}", rf"\$ *- *{digits}", rf"- +{digits} *\$")
    negatives = (rf"\( *{amount} *\)", rf"\$ *\( *{digits}\)", rf"\({digits}\) *\$", rf"{digits}-")
    return re.compile("|".join(forms + negatives), re.ASCII)


_POINT, _COMMA = _pattern(r"\.", ","), _pattern(",", r"\.")
# A mark that lacks three digits after it, or one to three before it, the first of them not 0.
_NOT_THOUSANDS = re.compile(r"[.,](?!\d{3}(?!\d))|(?<!\d)(?:0\d*|\d{4,})?[.,]")
_ACCOUNTING_ZERO = re.compile(r"\$ *-|- *\$")
# Thousands or brackets, and then the space that the Accounting format keeps for a bracket.
_ACCOUNTING = re.compile(r"\d[.,]\d{3}(?:[.,]\d+)? +$|^ *\(.*\)$")
_BLANK_SHAPES = {blank.translate(_TO_SHAPE) for blank in NUMBER_BLANKS}
_LIBREOFFICE_ERROR = re.compile(r"(?:Err|Fehler|오류):\d{3}")


def _ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_ASCII)


def _shapes(text: str) -> list[str]:
    return _ascii(text).translate(_TO_SHAPE).split("\0")


def _class_of(padded: str) -> CellClass:
    shape = padded.strip(_SPACES)
    if (
        not shape.strip()
        or shape.casefold() in _BLANK_SHAPES
        or _LIBREOFFICE_ERROR.fullmatch(shape)
    ):
        return "missing"
    if len(shape) > _MAX_NUMBER_LENGTH:
        return "stray"
    by_point, by_comma = _POINT.fullmatch(shape), _COMMA.fullmatch(shape)
    if by_point and by_comma:
        return "either" if "," in shape or "." in shape else "plain"
    if by_point or by_comma:
        return "point" if by_point else "comma"
    return "zero" if _ACCOUNTING_ZERO.fullmatch(shape) else "stray"


_remembered_class = lru_cache(4096)(_class_of)


def text_class(text: str) -> CellClass:
    shape = _shapes(text)[0]
    return _remembered_class(shape) if len(shape) < 40 else _class_of(shape)


def joined(texts: Sequence[str]) -> str:
    whole = "\0".join(texts)
    if whole.count("\0") < len(texts):
        return whole
    return "\0".join(text.replace("\0", " ") for text in texts)


def values_of(texts: Sequence[str]) -> Floats:
    """NaN for a text that is no number. One that reads both ways has a decimal point."""
    if not texts:
        return np.empty(0)
    formats = NumberFormats(joined(texts))
    if formats.counts["comma"] and formats.counts["point"]:
        has_comma = np.array([text_class(text) == "comma" for text in texts])
        values = np.empty(len(texts))
        for part in (has_comma, ~has_comma):
            values[part] = values_of(list(compress(texts, part)))
        return values
    return formats.values("comma" if formats.counts["comma"] else "point")


def codes_of(levels: Sequence[str]) -> Floats:
    """The numbers that categories stand for, or NaN. As in Python, true is 1."""
    return values_of([_TRUTHS.get(category_key(level), level) for level in levels])


def is_among(texts: Sequence[str], others: Sequence[str]) -> Flags:
    """As the same word, or as the same number."""
    keys = set(map(category_key, others))
    is_same = np.array([category_key(text) in keys for text in texts], dtype=bool)
    is_same |= np.isin(values_of(texts), values_of(others))
    return is_same


class NumberFormats:
    """What the texts of one column look like, and their values. They come joined by NUL."""

    def __init__(self, texts: str, parse: Parser | None = None) -> None:
        self._texts = texts
        self._own_mark: Mark = "comma" if "," in texts else "point"
        self._bare = _bare_numbers(texts, self._own_mark, parse)

    @cached_property
    def counts(self) -> Counter[CellClass]:
        """In a column of bare numbers, all count as the most telling one's class."""
        counts: Counter[CellClass] = Counter()
        if self._bare is None:
            for shape, count in self._shape_counts.items():
                counts[self._classes[shape]] += count
        else:
            missing = int(np.isnan(self._bare).sum())
            counts.update({"missing": missing, self._telling(): len(self._bare) - missing})
        return counts

    @cached_property
    def is_plainly_words(self) -> bool:
        """It begins with words and no cell can be a number, so there is no need to count."""
        if any(sign in self._texts for sign in _IN_NUMBERS):
            return False
        return "stray" in map(text_class, self._texts.split("\0", _FIRST_CELLS)[:_FIRST_CELLS])

    def _telling(self) -> CellClass:
        if "," not in self._texts and "." not in self._texts:
            return "plain"
        return self._own_mark if _NOT_THOUSANDS.search(self._texts) else "either"

    @cached_property
    def _shape_counts(self) -> Counter[str]:
        return Counter(_shapes(self._texts))

    @cached_property
    def _classes(self) -> dict[str, CellClass]:
        classes = {shape: _class_of(shape) for shape in self._shape_counts}
        # With no currency sign, only its padding tells the Accounting format's 0 from a gap.
        dashes = [shape for shape in classes if shape.endswith(" ") and shape.strip() == "-"]
        if dashes and any(map(_ACCOUNTING.search, classes)):
            classes.update(dict.fromkeys(dashes, "zero"))
        return classes

    @property
    def numbers(self) -> int:
        return self.counts.total() - self.counts["missing"] - self.counts["stray"]

    def first(self, wanted: CellClass) -> tuple[int, str]:
        """The index and text of the first such cell."""
        index = [self._classes[shape] for shape in _shapes(self._texts)].index(wanted)
        return index, self._texts.split("\0")[index].strip()

    def first_code(self) -> tuple[int, str] | None:
        """The first cell such as 02139, if the numbers are all whole and have no sign."""
        if any(self.counts[other] for other in ("point", "comma", "either")):
            return None
        texts = f"\0{self._texts}\0"
        if not (found := _LEADING_ZERO.search(texts)) or _SIGNED.search(texts):
            return None
        return texts.count("\0", 0, found.start()), found[1]

    def second_unit(self) -> tuple[int, str, str] | None:
        """The first number with another sign than an earlier one, and that earlier one."""
        signs = [sign for sign in _UNITS if self._bare is None and sign in self._texts]
        if len({_UNITS[sign] for sign in signs}) < 2:
            return None
        firsts: dict[str, str] = {}
        for index, text in enumerate(self._texts.split("\0")):
            for sign in signs:
                if sign in text and text_class(text) != "stray":
                    firsts.setdefault(_UNITS[sign], text.strip())
            if len(firsts) > 1:
                return index, text.strip(), next(iter(firsts.values()))
        return None

    def values(self, mark: Mark) -> Floats:
        """NaN for a cell that is missing or is not a number."""
        if self._bare is not None and mark == self._own_mark:
            return self._bare
        divisor_of = {shape: _divisor(shape, found) for shape, found in self._classes.items()}
        divisors = np.fromiter(map(divisor_of.__getitem__, _shapes(self._texts)), np.float64)
        has_digits = np.isfinite(divisors)
        plain = _ascii(self._texts).translate(_TO_PLAIN[mark])
        cells = f"{plain}\0".replace("-\0", "\0").split("\0")
        digits = np.zeros(len(divisors))
        digits[has_digits] = np.fromiter(map(float, compress(cells, has_digits.tolist())), float)
        return digits / divisors


def _bare_numbers(texts: str, mark: Mark, parse: Parser | None) -> Floats | None:
    """Most columns hold only digits, one decimal mark and gaps, which are read far faster."""
    # A 0 at each end keeps the line from being empty, and gives every cell a comma on both sides.
    line = b"0,%b,0" % texts.encode(errors="replace").translate(_TO_BARE[mark])
    if b"!" in line:
        return None
    for gaps in ((), (b",,", b",?,", b",NA,")):
        # Twice, because neighbouring gaps share the comma between them.
        for gap in gaps * 2:
            line = line.replace(gap, b",NaN,")
        if parse:
            with suppress(ValueError):
                return parse(line)[1:-1]
    # A quicker parser may not take 007, +1 or .5.
    with suppress(ValueError):
        return np.loadtxt([line], delimiter=",")[1:-1]
    return None


def _divisor(shape: str, found: CellClass) -> float:
    """What a cell's digits are divided by. Accountants write −5 as (5) or 5-."""
    if found in ("missing", "stray", "zero"):
        return np.inf if found == "zero" else np.nan
    is_negative = "(" in shape or shape.rstrip().endswith("-")
    return (100 if "%" in shape else 1) * (-1 if is_negative else 1)
