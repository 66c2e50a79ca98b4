"""The values of P, or of P and Q, with their outcomes' names if the paste gives them."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from logitlab.messages import InputError, quote
from logitlab_app.readers.pasted import arrays, columns
from logitlab_app.readers.pasted.reading import read_array

_ASSIGNMENT = re.compile(r"\A\w++\s*+(?:=|<-)\s*+(?=[\w.]*+[\[({])")
_PRINTOUT = re.compile(r"(?:>>>|In \[|Out\[|[\w.]*+[\[(<])[^{]*[\])>]")
_CALL = re.compile(
    r"(?:\w++\.)*+(?:array|asarray|tensor|constant|series|counter|dict|list|c)\s*+"
    r"\((.*?)(?:, ?(?:dtype|device|requires_grad)=[^,]*?)*\)",
    re.I | re.S,
)
_PAIR = re.compile(
    r"""\s*+("[^"]*+"|'[^']*+'|[^:=]++)\s*+[:=]\s*+"""
    r"((?:[^\s,;]|,(?=\d++%?(?:[\s,;]|$)))++)\s*+[,;]?"
)
_WITH_COMMA = re.compile(r"\d+,\d+%?|\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_TYPO = re.compile(r"[Oo\d]*+\.++[Oo\d]|\d++[OolI]++\d*+%?$|[\[(]|$")
_VALUE_HEADING = re.compile(
    r"[pqn%]|(?:count|value|weight|share|total|time)s?|(?:prob|freq|percent)[a-z]*"
    r"|값|확률|횟수|개수|빈도|도수|비율",
    re.I,
)


@dataclass(frozen=True)
class Column:
    names: list[str] | None
    values: list[str]
    """As they were written, so that 1/3 stays exact."""


@dataclass(frozen=True)
class _Row:
    name: str | None
    values: list[str]


def read_distributions(text: str, max_columns: int) -> list[Column]:
    text = _ASSIGNMENT.sub("", unicodedata.normalize("NFC", text).replace("\ufeff", "").strip())
    typed = _without_brackets(text)
    if _PRINTOUT.fullmatch(text):
        try:
            return [_printed(text)]
        except InputError:
            # No array holds names, fractions or percentages, but a typed list may.
            if re.search(r"[\[(<]|\.\.\.", typed):
                raise
    return _table(typed, max_columns)


def _printed(text: str) -> Column:
    values = read_array(text, "text").values.squeeze()
    if values.ndim > 1:
        raise InputError("several_rows", "This array has several rows. Paste one of them.")
    return Column(None, _checked([repr(v).removesuffix(".0") for v in values.ravel().tolist()]))


def _without_brackets(text: str) -> str:
    """What is inside `Counter({…})`, `[1/2, 1/2]` and the like, as one line."""
    inner = call[1].strip() if (call := _CALL.fullmatch(text)) else text
    for _ in range(3):
        if inner[:1] + inner[-1:] in ("[]", "()", "{}"):
            inner = inner[1:-1].strip()
    if inner == text:
        return text
    return re.sub(r"""("[^"]*+"|'[^']*+')|,""", lambda m: m[1] or ", ", " ".join(inner.split()))


def _table(text: str, max_columns: int) -> list[Column]:
    text, is_series = columns.SERIES_FOOTER.subn("", text)
    text = re.sub(r"(?<=\d) *+(/) *+(?=\d)|(?<=\d) ++(%)", r"\1\2", text)
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if is_series and lines and not re.search(r"\d", lines[0]):
        # The name of its index.
        del lines[0]
    if not lines:
        raise arrays.no_numbers()
    headings = _headings(lines)
    is_one_word = len(lines) == 1 and re.fullmatch(r"(?!0,\d+$)(?!.*,0\d)\S+", lines[0])
    is_csv = "," in lines[0] if headings else bool(is_one_word)
    rows = [row for line in lines[bool(headings) :] for row in _rows(line, is_csv)]
    if not rows:
        raise arrays.no_numbers()
    if all(row.name is None for row in rows):
        has_names = is_series or (headings and not _VALUE_HEADING.fullmatch(headings[0]))
        rows = _arranged(rows, max_columns, bool(has_names))
    names = _names(rows)
    # One name and one value is more often a typo, or the ratio 3:1, than a distribution.
    is_lone = len(names) == 1 and (_is_number(names[0]) or not re.search("[:=]", text))
    if is_lone or len({len(row.values) for row in rows}) > 1:
        raise _unclear_layout()
    if len(rows[0].values) > max_columns:
        raise InputError(
            "too_many_columns",
            "These are {count} columns of values, and there is room for {most}.",
            count=len(rows[0].values),
            most=max_columns,
        )
    found = [
        Column(names or None, _checked(list(values), is_named=bool(names)))
        for values in zip(*(row.values for row in rows), strict=True)
    ]
    return found[::-1] if [name.lower() for name in headings[-2:]] == ["q", "p"] else found


def _headings(lines: list[str]) -> list[str]:
    top = _cells(lines[0], is_csv=True)
    if len(lines) < 2 or not top:
        return []
    if _VALUE_HEADING.fullmatch(top[-1]) and not any(map(_is_number, top)):
        return top
    # Unknown headings are not skipped, because they may be a row whose value is mistyped.
    if not re.search(r"\d", unicodedata.normalize("NFKC", lines[0])) and re.search(r"\d", lines[1]):
        raise InputError(
            "unknown_headings",
            "The first line, {line}, has no number. If it holds headings, leave it out.",
            line=quote(lines[0].replace("\t", " ")),
        )
    return []


def _cells(line: str, is_csv: bool) -> list[str]:
    if "\t" in line:
        return [cell.strip() for cell in line.split("\t")]
    cells: list[str] = []
    for word in filter(None, (word.strip(",") for word in re.findall(r'"[^"]*+"|[^\s;]++', line))):
        is_whole = word[0] == '"' or (_WITH_COMMA.fullmatch(word) and not is_csv)
        cells += [word] if is_whole else word.split(",")
    return cells


def _rows(line: str, is_csv: bool) -> list[_Row]:
    """Each name on the line, with the numbers after it."""
    rows, at = [], 0
    while pair := _PAIR.match(line, at):
        rows.append(_Row(_unquoted(pair[1]), [pair[2]]))
        at = pair.end()
    if at == len(line):
        return rows
    rows, words = [], []
    for cell in _cells(line, is_csv):
        if not _is_number(cell):
            if _TYPO.match(cell):
                raise _not_a_number(cell)
            words.append(cell)
            continue
        if words or not rows:
            rows.append(_Row(_unquoted(" ".join(words).rstrip(":=")) if words else None, []))
        rows[-1].values.append(cell)
        words = []
    if words:
        raise _not_a_number(words[0])
    return rows


def _arranged(rows: list[_Row], max_columns: int, has_names: bool) -> list[_Row]:
    """Lines of numbers alone are one list, unless they line up as a table."""
    width = len(rows[0].values)
    if width > 1 and (has_names or columns.count_up([row.values[0] for row in rows])):
        return [_Row(row.values[0], row.values[1:]) for row in rows]
    if len(rows) > 1 and all(len(row.values) == width for row in rows):
        return rows
    if len(rows) > 1 and 1 < width <= max_columns + 1:
        raise _unclear_layout()
    return [_Row(None, [value]) for row in rows for value in row.values]


def _names(rows: list[_Row]) -> list[str]:
    names = [row.name for row in rows if row.name is not None]
    if 0 < len(names) < len(rows):
        raise _not_a_number(names[0])
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(
                "repeated_name", "Two outcomes are called “{name}”. Give each its own name.",
                name=name[:30],
            )  # fmt: skip
    return names


def _checked(values: list[str], *, is_named: bool = False) -> list[str]:
    """The values with decimal points, if all are finite numbers."""
    columns.require_decimal_commas(values, is_named=is_named)
    written = [value.replace(",", ".") for value in values]
    for value in written:
        number = _number(value)
        # A leading 0 is the tail of a number such as “1 000”.
        if number is None or not math.isfinite(number) or re.match(r"0\d", value):
            raise _not_a_number(value)
    return written


def _number(word: str) -> float | None:
    """Reads what a cell of the page's table does: 0.5, 1e-3, 1/3, ½ and 25%."""
    # 1½ and 10² must not run together into 11/2 and 102.
    spaced = "".join(f" {sign}" if unicodedata.category(sign) == "No" else sign for sign in word)
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", spaced).strip())
    parts = [part.removesuffix("%") for part in re.split("[/⁄]", text)]
    if len(parts) > 2 or not all(re.fullmatch(arrays.NUMBER, part) for part in parts):
        return None
    numerator, denominator = map(float, [*parts, "1"][:2])
    if math.isnan(numerator):
        return None
    return (numerator / denominator if denominator else math.inf) / (100 if "%" in text else 1)


def _is_number(word: str) -> bool:
    return bool(_WITH_COMMA.fullmatch(word)) or _number(word) is not None


def _unquoted(name: str) -> str:
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", name.strip())


def _not_a_number(word: str) -> InputError:
    return InputError("not_a_number", "{value} is not a number.", value=quote(word))


def _unclear_layout() -> InputError:
    return InputError(
        "unclear_layout",
        "It is not clear which are names and which are values. Write one “name: value” on each "
        "line.",
    )
