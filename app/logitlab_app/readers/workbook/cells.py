"""A sheet's rows as floats and text, with merged cells filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from math import isfinite

from python_calamine import CalamineSheet

from logitlab.messages import Message
from logitlab_app.readers.source import Cell, Row
from logitlab_app.readers.workbook.opening import refusing_damage
from logitlab_app.readers.workbook.survey import Survey

# Calamine leaves an ods duration of a day or more as the file spells it.
_DURATION = re.compile(r"(-?)PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S")


def read_rows(sheet: CalamineSheet, survey: Survey, notes: list[Message]) -> Iterator[Row]:
    """From the first row and column that hold a value. Hidden rows are noted at the end."""
    if sheet.start is None:
        return
    top, left = sheet.start
    hidden = covered(survey.hidden_rows, range(top, top + sheet.height))
    hidden_numbers = []
    unsaved = defaultdict(list)
    for row, column in survey.unsaved:
        if 0 <= column - left < sheet.width:
            unsaved[row].append(column - left)
    merges = defaultdict(list)
    for rows, columns in survey.merges:
        if len(rows) > 1:
            places = range(max(columns.start - left, 0), min(columns.stop - left, sheet.width))
            merges[rows.start].append((rows.stop, places))
    carried: dict[int, tuple[int, Cell]] = {}
    with refusing_damage():
        for row, values in enumerate(sheet.iter_rows()):
            if row < top:
                continue
            cells = [v if type(v) is float and isfinite(v) else _cell(v) for v in values]
            for place in unsaved.get(row, ()):
                cells[place] = ""
            if row in hidden and any(cell != "" for cell in cells):
                hidden_numbers.append(row + 1)
            if carried:
                carried = {place: merge for place, merge in carried.items() if row < merge[0]}
                for place, (_, value) in carried.items():
                    cells[place] = value
            for stop, places in merges.get(row, ()):
                carried.update((place, (stop, cells[place])) for place in places)
            yield row + 1, cells
    if hidden_numbers:
        notes.append(
            Message(
                "hidden_rows",
                "Hidden or filtered rows were read too: {count} in all, from row {row}.",
                count=f"{len(hidden_numbers):,}",
                row=hidden_numbers[0],
            )
        )


def covered(spans: list[range], within: range) -> set[int]:
    """Each number is visited once, however long the spans are and however they overlap."""
    numbers: set[int] = set()
    done = within.start
    for span in sorted(spans, key=lambda span: span.start):
        numbers.update(range(max(span.start, done), min(span.stop, within.stop)))
        done = max(done, span.stop)
    return numbers


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        if "PT" in value and (duration := _DURATION.fullmatch(value)):
            return "{}{}:{}:{}".format(*duration.groups())
        return value.replace("\0", "")
    if type(value) is int:
        return float(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
