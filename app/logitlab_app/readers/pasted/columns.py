"""Numbers with no brackets: a spreadsheet's cells, a typed list, or what pandas prints."""

import re
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np

from logitlab.messages import InputError, quote
from logitlab_app.readers.pasted import arrays, vocabulary
from logitlab_app.readers.pasted.arrays import PastedArray

SERIES_FOOTER = re.compile(
    r"^(?:Name: (.{0,200}?), )?(?:Length: \d++, )?dtype: (\w++)(?:\[\w++\])?", re.M
)
_NAME = re.compile(r"""(?<![\w.])["']?([^\W\d][\w.]{0,60}+)["']? ?[=:]""")
_DECIMAL_COMMA = re.compile(r"[^\s,;.]++(?:,\d++(?:[eE].+)?)?")
_ONE_COMMA = re.compile(r"[-+−]?\d++(?:,\d++)?(?:[eE][-+]?\d++)?%?")
_CELL = re.compile(r'[^\s,;"]++')
_COUNTER = re.compile(r"i|id|idx|index|row|step|epoch|번호", re.I)

Rows = list[list[str]]


def series(text: str) -> list[PastedArray]:
    """Each Series ends in a footer, and has each value after its index."""
    *parts, rest = SERIES_FOOTER.split(text)
    if words := rest.split():
        raise arrays.not_a_number(words[0], 0)
    found = []
    for body, name, dtype in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        rows = [line.split() for line in body.splitlines() if line.strip()]
        if rows and (len(rows[0]) < len(rows[-1]) or not arrays.is_number(rows[0][-1])):
            # The index's name, a notebook's heading, or words before the printout.
            rows.pop(0)
        values = _array([row[-1:] for row in rows]).values.ravel()
        found.append(PastedArray(values, name or "", vocabulary.type_in(dtype), "numpy"))
    return found


def plain_arrays(text: str, *, holds_both: bool) -> list[PastedArray]:
    """One array, or one after each name, as in "logits: 1 2"."""
    parts = ["", *_NAME.split(text)]
    named = [
        (name, body) for name, body in zip(parts[::2], parts[1::2], strict=True) if body.strip()
    ]
    if len(named) == 1:
        return _table(named[0][1], holds_both)
    arrays.require_few_enough(len(named))
    return [replace(_table(body, False)[0], name=name) for name, body in named]


def _table(text: str, holds_both: bool) -> list[PastedArray]:
    lines = [line for line in map(str.strip, text.splitlines()) if _CELL.search(line)]
    arrays.require_few_enough(max(0, len(lines) - 2))
    if not lines:
        raise arrays.no_numbers()
    has_heading = len(lines) > 1 and _is_heading(_CELL.findall(lines[0]))
    is_one_column = len(lines) > 1 and all(map(_DECIMAL_COMMA.fullmatch, lines[has_heading:]))
    commas_are_decimal = is_one_column and not holds_both
    spaced = [line.split(" ") for line in lines[has_heading:]]
    words = [word for row in spaced for word in row if word]
    if all(len(row) > 1 for row in spaced) and all(map(_ONE_COMMA.fullmatch, words)):
        require_decimal_commas(words)
        commas_are_decimal = True
    rows = [_cells(line, commas_are_decimal) for line in lines]
    heading, rows = _without_heading_and_index(rows, has_heading)
    if not (heading or holds_both) and _is_numbered(rows):
        rows = [row[1:] for row in rows]
    table = _array(rows, 1 + holds_both)
    if table.values.shape[1:] == (len(heading),):
        return _by_heading(table, heading)
    is_list = len(rows) == 1 and not heading and not (holds_both and len(rows[0]) == 2)
    return [replace(table, values=table.values.ravel()) if is_list else table]


def require_decimal_commas(values: list[str], *, is_named: bool = False) -> None:
    """Between spaces, `0,5 0,25` has decimal commas, but `1,000 2,000` and `1,0 0,1` may not."""
    marked = [value for value in values if "," in value]
    is_telling = any(
        re.search(r"^[-+−]?0,|%$", value) or (is_named and not re.search(r",\d{3}$", value))
        for value in marked
    )
    are_pairs = count_up([value.split(",")[0] for value in marked]) or {*marked} == {"0,1", "1,0"}
    are_decimal = len(values) > 1 and is_telling and (is_named or not are_pairs)
    if marked and not (are_decimal and all(map(_ONE_COMMA.fullmatch, marked))):
        raise InputError(
            "ambiguous_comma",
            "The comma in {value} could mark decimals, thousands or two values. Write decimals "
            "with a point, and no thousands mark.",
            value=quote(marked[0]),
        )


def count_up(words: list[str]) -> bool:
    """Like a die's faces, or the numbers of a table's rows."""
    if len(words) < 2 or not re.fullmatch(r"-?[0-9]{1,15}", words[0]):
        return False
    return all(word == str(number) for number, word in enumerate(words, int(words[0])))


def _is_numbered(rows: Rows) -> bool:
    """A Series that was copied without its footer."""
    could_be_one_hot = len(rows) < 3 and "." not in rows[-1][-1]
    counts = all(row[:-1] == [str(at)] for at, row in enumerate(rows))
    return len(rows) > 1 and counts and not could_be_one_hot


def _by_heading(table: PastedArray, heading: list[str]) -> list[PastedArray]:
    """The labels' columns apart from the others, without those that count rows or hold a loss."""
    kept = [
        at
        for at, name in enumerate(heading)
        if not _COUNTER.fullmatch(name) and arrays.role(name) != "loss"
    ]
    labels = [at for at in kept if arrays.role(heading[at]) == "labels"]
    others = [at for at in kept if arrays.role(heading[at]) != "labels"]
    logits = list(compress(others, arrays.nearest_to_logits([heading[at] for at in others])))
    groups = [group for group in (logits, labels) if group]
    if len(groups) == 2 and not arrays.role(heading[logits[0]]):
        heading[logits[0]] = "logits"
    return [replace(table, values=table.values[:, at], name=heading[at[0]]) for at in groups]


def _cells(line: str, commas_are_decimal: bool) -> list[str]:
    """Between tabs or semicolons, a comma is a decimal mark."""
    if commas_are_decimal or re.search(r"(?<!,)[\t;]", line):
        line = re.sub(r"(?<=\d),(?=\d)", ".", line)
    return _CELL.findall(line)


def _is_heading(cells: list[str]) -> bool:
    return all(cell[0].isalpha() and not arrays.is_number(cell) for cell in cells)


def _without_heading_and_index(rows: Rows, has_heading: bool) -> tuple[list[str], Rows]:
    """A printed DataFrame has an index under no heading, and may number its columns."""
    if len(rows) < 2:
        return [], rows
    heading, *body = rows
    if has_heading or heading == list(map(str, range(len(heading)))):
        names_its_index = len(body) > 1 and len(body[0]) == 1 and _is_heading(body[0])
        indexed = body[names_its_index:]
        if all(len(row) == len(heading) + 1 and "." not in row[0].strip(".") for row in indexed):
            return heading, [row[1:] for row in indexed]
    return (heading, body) if has_heading else ([], rows)


def _array(rows: Rows, count: int = 1) -> PastedArray:
    words = [word for row in rows for word in row]
    if not words:
        raise arrays.no_numbers()
    arrays.require_few_enough(len(words), count)
    if "..." in words:
        raise arrays.cut_short()
    values = np.array([arrays.number(word, position) for position, word in enumerate(words)])
    is_even = all(len(above) == len(below) for above, below in pairwise(rows))
    return PastedArray(values.reshape(len(rows), -1) if is_even else values, has_brackets=False)
