"""Numbers that are written with their unit: 50 kg, 170cm, 25세, CHF 12."""

import re
from dataclasses import dataclass

from logitlab_app.tables.left_out import is_date
from logitlab_app.tables.numbers import Census, is_word

# With no more values than a year has months, such as 1학년 to 6학년, they name categories.
MOST_NAMED = 12
_FIRST_CELLS = 20
_AMOUNT = r"[-+−]?\d[\d.,'’ \u00a0\u202f]{0,30}?"
_AFTER = re.compile(rf"{_AMOUNT}(?P<unit>°?[^\W\d_]{{1,10}}(?:/[^\W\d_]{{1,5}})?\d?\.?)")
# Other letters before a number make an id, such as INV 1001.
_CURRENCIES = r"AUD|CAD|CHF|CNY|EUR|GBP|INR|JPY|KRW|USD|US\$|R\$|Rs\.?|kr\.?|₹"
_BEFORE = re.compile(rf"(?P<unit>{_CURRENCIES})\s?{_AMOUNT}")


@dataclass(frozen=True)
class Measured:
    unit: str
    census: Census
    """Of the cells without the unit. Those that never had it are as they were."""
    is_varied: bool
    """It has too many values to be meant as categories."""


def _unit_of(cell: str) -> str | None:
    text = cell.strip()
    found = _AFTER.fullmatch(text) or _BEFORE.fullmatch(text)
    return found["unit"] if found and not is_date(text) else None


def measured(texts: str) -> Measured | None:
    """If at least half of a column's first cells share a unit. Its cells come joined by NUL."""
    first = texts.lstrip("\0").split("\0", _FIRST_CELLS)[:_FIRST_CELLS]
    units = [_unit_of(cell) for cell in first if is_word(cell)]
    unit = max(units, key=units.count, default=None)
    if unit is None or units.count(unit) < len(units) / 2:
        return None
    cells = texts.split("\0")
    bare = {cell: cell.replace(unit, "").strip() for cell in set(cells) if _unit_of(cell) == unit}
    census = Census("\0".join([bare.get(cell, cell) for cell in cells]))
    return Measured(unit, census, len(bare) > min(MOST_NAMED, max(4, 0.8 * census.numbers)))
