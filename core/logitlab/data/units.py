"""Numbers that are written with a unit: 50 kg, 170cm, 25세, CHF 12.

They stay words. 3반 is a name, and a model could not tell pounds from the kilograms it learnt.
"""

import re

from logitlab.data.left_out import is_date
from logitlab.data.table import Column
from logitlab.messages import Message, quote

# With no more values than a year has months, they are meant as categories.
MAX_NAMED = 12
_SAMPLE = 200
_AMOUNT = r"[-+−]?\d[\d.,'’ ]{0,30}?(?:[.,][-–] ?)?"
_AFTER = re.compile(rf"(?:만 |[$€£])?{_AMOUNT}(?P<unit>[^\d\s.,:/_–-]\S{{0,9}})")
# Other letters before a number make an id, such as INV 1001.
_CURRENCIES = r"AUD|CAD|CHF|CNY|EUR|GBP|INR|JPY|KRW|USD|US\$|R\$|(?:Fr|Rs|kr)\.?|₹"
_BEFORE = re.compile(rf"(?P<unit>{_CURRENCIES}) ?{_AMOUNT}")


def _unit_of(text: str) -> str | None:
    found = _AFTER.fullmatch(text) or _BEFORE.fullmatch(text)
    return found["unit"] if found and not is_date(text) else None


def unit_notes(column: Column) -> list[Message]:
    """For a column of many values, of which at least half share a unit."""
    levels = column.levels[:: len(column.levels) // _SAMPLE + 1]
    if column.kind != "text" and len(levels) <= MAX_NAMED:
        return []
    units = [_unit_of(level) for level in levels]
    commonest = max(filter(None, units), key=units.count, default=None)
    if commonest is None or units.count(commonest) < len(levels) / 2:
        return []
    note = Message(
        "unit_column",
        "Column {name} has a word or sign with its numbers, as in {text}, so it is not read "
        "as numbers. If they are amounts, move the unit to the header and leave the numbers.",
        name=quote(column.name),
        text=quote(levels[units.index(commonest)]),
    )
    return [note]
