"""Columns that make no sense as features: ids, dates, free text and empty ones."""

import re

import numpy as np

from logitlab.data.categories import MAX_CATEGORIES
from logitlab.data.table import Column, LeftOut

_ID_NAME = re.compile(
    r"(?i:(^|[\s_.-])(id|uuid|key|index|idx)$|^(id[\s_.-]|unnamed|#$|no\.?$|row[\s_]?(number)?$))"
    r"|[a-z](Id|ID)$|번호$|^(순번|연번|학번|사번|아이디)$"
)
_DATE_NAME = re.compile(r"(?i:date|datum|day|time|_dt$)|날짜|일자|일시|일$")
# In English, German, French and Spanish.
_MONTHS = (
    "january february march april may june july august september october november december "
    "januar jänner februar märz maerz mrz mai juni juli oktober dezember "
    "janvier février fevrier mars avril juin juillet août aout septembre octobre novembre "
    "décembre decembre enero febrero marzo abril mayo junio julio agosto septiembre setiembre "
    "octubre noviembre diciembre"
).split()
# A month may be cut short, but a longer word that begins like one, as Decile does, is none.
_SHORT = sorted({month[:end] for month in _MONTHS for end in (3, 4, 5, len(month))})
_MONTH = rf"(?:{'|'.join(_SHORT)})\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_DATE = re.compile(
    r"(?:[^\W\d]{2,10}\.?,? )?(?:"
    r"\d{4}[-./] ?\d\d?[-./] ?\d|\d\d?[-./] ?\d\d?[-./] ?\d\d|\d\d?:\d\d"
    r"|\d{4}[-/][01]\d$|[01]?\d/\d{4}$|\d{2,4}[년年] ?\d\d?[월月]|\d\d?[월月] ?\d\d?[일日]"
    rf"|(?:{_DAY}|\d{{4}})(?:[-/ ]| de )?{_MONTH}(?:$|[-/, \d])|{_MONTH}[-/ ]'?\d)",
    re.IGNORECASE,
)


def left_out(column: Column, position: int | None, written_name: str) -> LeftOut | None:
    """`position` is its place in a file, where the first column often numbers the rows."""
    is_present = ~column.is_missing
    # pandas and R leave the index without a name, and a shuffled one does not count up.
    is_index = position == 0 and column.kind == "number" and not written_name.strip()
    is_named_id = is_index or bool(_ID_NAME.search(column.name))
    # Remarks and sums beside a table have no name. A lone value would be filled in everywhere.
    rows = len(is_present)
    least = rows / 2 if not written_name.strip() else 2 if rows >= 10 else 1
    if np.count_nonzero(is_present) < least and not (position == 0 and _is_merged(column)):
        return "empty"
    if _is_merged(column):
        return "merged"
    if column.kind == "text" or _holds_dates(column):
        return "id" if is_named_id else "text"
    if not (is_named_id or position == 0):
        return None
    present = column.values[is_present]
    if (present != np.floor(present)).any():
        return None
    distinct = len(np.unique(present))
    if is_named_id:
        return "id" if distinct > min(len(present) / 2, MAX_CATEGORIES) and distinct > 2 else None
    # A first column of whole numbers: a row counter or, with no name to go by, long serial numbers.
    is_unnamed = column.name == "column_1"
    counts_up = (
        column.kind == "number"
        and not 1800 <= present[0] <= 2100  # Those are years.
        and (present[0] in (0, 1) or present[0] >= 1000)
        and bool((present[1:] == present[:-1] + 1).all())
    )
    is_serial = is_unnamed and distinct > 0.8 * len(present) and np.mean(present >= 1e5) > 0.5
    return "id" if is_serial or (counts_up and len(present) >= (5 if is_unnamed else 30)) else None


def _is_merged(column: Column) -> bool:
    """Cells merged down a column are saved to CSV as one value, and then blanks."""
    present = np.count_nonzero(~column.is_missing)
    is_sparse = 2 <= len(column.levels) == present <= len(column.values) / 2
    return bool(is_sparse and not column.is_missing[0])


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def _holds_dates(column: Column) -> bool:
    if column.kind != "number":
        return sum(map(is_date, column.levels)) > len(column.levels) / 2
    if not _DATE_NAME.search(column.name):
        return False
    # Written as 20260131.
    year, rest = np.divmod(column.values[~column.is_missing], 10_000)
    month, day = np.divmod(rest, 100)
    return bool(((year >= 1900) & (year <= 2100) & (month <= 12) & (day <= 31)).all())
