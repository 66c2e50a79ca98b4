"""What stands below a table's data: totals and remarks."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import takewhile

import numpy as np

from logitlab.data.cell_words import REMARK, SUMMARIES, TOTALS
from logitlab.data.numbers import NumberFormats
from logitlab.data.table import match_key
from logitlab_app.readers.numbers import is_number, is_word
from logitlab_app.readers.shape import Shape, filled, is_empty, text_of
from logitlab_app.readers.source import Cell, Row

MAX_FOOTER_ROWS = 10
_REMARK = re.compile(REMARK)


def find_footer(
    last: list[Row], sample: list[Row], shape: Shape, categories: Collection[str] | None
) -> list[Row]:
    """Those of the `last` rows that are unlike the `sample` of the first.

    `categories` are a model's, when each row is to get a prediction.
    """
    firsts = [text_of(cells[0]).strip() for _, cells in sample]
    seen = set(firsts[:-MAX_FOOTER_ROWS] or firsts[:1])
    known = set(map(match_key, categories or ()))
    are_words = sum(map(is_number, firsts)) <= len(firsts) / 3
    are_names = categories is None and len(set(firsts)) > 0.8 * len(firsts)
    takes_new_words = are_words and (are_names or categories is not None)

    def is_footer(row: Row) -> bool:
        line, cells = row
        text = filled(cells)[0]
        if (key := match_key(text)) in known:
            return False
        if key in TOTALS | SUMMARIES:
            above = [shape.fitted(one) for one in sample if one[0] < line and shape.fits(one[1])]
            # A median is like any other row, except that nobody has it for a name.
            is_named = are_names and key in SUMMARIES and not is_empty(cells[0])
            return is_named or not shape.fits(cells) or _sums_up(shape.fitted(row), above)
        if shape.filled == 1 or not all(map(is_empty, cells[1:])) or not is_word(text):
            return False
        is_value = takes_new_words and (any(map(_REMARK.search, seen)) or not _REMARK.search(text))
        return not (shape.fits(cells) and (is_value or text in seen))

    footer = list(takewhile(is_footer, reversed(last)))[::-1]
    return footer if len(footer) <= MAX_FOOTER_ROWS else []


def _sums_up(cells: list[Cell], above: list[list[Cell]]) -> bool:
    """A word such as Total may be a category too, so the row's other cells decide."""
    at = next(at for at, cell in enumerate(cells) if not is_empty(cell))
    # Rows that may be of the same footer are nothing to compare with.
    while above and match_key(text_of(above[-1][at])) in TOTALS | SUMMARIES:
        above.pop()
    is_new = all(row[at] != cells[at] for row in above)
    is_summary = False
    for place, (cell, *column) in enumerate(zip(cells, *above, strict=True)):
        numbers = [text_of(one) for one in column if is_number(one)]
        if is_empty(cell):
            is_summary |= is_new and bool(column) and not any(map(is_empty, column))
        elif len(numbers) > len(column) / 2:
            is_summary |= is_word(cell) or _is_sum_or_mean(text_of(cell), numbers, is_new)
        elif place != at and is_word(cell) and {cell} < set(column):
            # Categories do not add up to one of them.
            return False
    return is_summary


def _is_sum_or_mean(text: str, column: list[str], may_be_mean: bool) -> bool:
    """The column may be only a sample, so a sum is anything that reaches the sample's."""
    formats = NumberFormats("\0".join([text, *column]))
    with suppress(ValueError), np.errstate(all="ignore"):
        values = formats.values("comma" if formats.counts["comma"] else "point")
        number, sizes = abs(values[0]), np.abs(values[1:])
        is_sum = number >= 0.9 * sizes.sum() or np.isclose(values[0], values[1:].sum(), 1e-3)
        is_mean = may_be_mean and number % 1 > 0 and not (sizes % 1).any()
        return bool(is_mean or (is_sum and sizes.max() < min(number, sizes.sum())))
    return False
