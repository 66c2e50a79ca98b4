"""Columns as the caller declares them: their kinds, and the values that mean missing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from logitlab.arrays import Integers
from logitlab.data.columns import ColumnReader, Texts, read_marks
from logitlab.data.numbers import is_among, values_of
from logitlab.data.table import MAX_CATEGORY_LENGTH, Column, Table
from logitlab.messages import InputError, Message, quote

DeclaredKind = Literal["number", "category"]

MAX_DECLARED_LEVELS = 1000
# These explain a guess at a column's kind, which a declaration replaces.
_GUESSES = (
    "mixed_column",
    "code_column",
    "mark_column",
    "mixed_units",
    "unit_column",
    "list_column",
)
_ABOUT_LEVELS = ("similar_category", "case_merged", "na_category")


def declare(
    table: Table,
    kinds: Mapping[str, DeclaredKind],
    missing: Mapping[str, Sequence[str]],
    *place: str,
) -> Table:
    """`place` is where the request holds `kinds` and `missing`."""
    columns = {column.name: column for column in table.columns}
    added: list[Message] = []
    try:
        for name, values in missing.items():
            option = "missing"
            own = table.column(name).name
            column = _reread(without(columns[own], values), columns[own], table.lines)
            columns[own], found = read_marks(column) if column.kind == "number" else (column, [])
            added += found
        for name, kind in kinds.items():
            option = "kinds"
            own = table.column(name).name
            column = columns[own]
            column = as_numbers(column, table.lines) if kind == "number" else as_levels(column)
            columns[own] = replace(column, is_declared=True, left_out=None)
    except InputError as error:
        raise error.at(*place, option, name) from None
    changed = {
        quote(old.name): new
        for old, new in zip(table.columns, columns.values(), strict=True)
        if new is not old
    }
    notes = tuple(note for note in (*table.notes, *added) if _still_holds(note, changed))
    return replace(table, columns=tuple(columns.values()), notes=notes)


def _still_holds(note: Message, changed: Mapping[str, Column]) -> bool:
    column = changed.get(str(note.values.get("name")))
    if column is None or note.code not in _GUESSES + _ABOUT_LEVELS:
        return True
    if note.code in _GUESSES and column.is_declared:
        return False
    return str(note.values.get("text")) in map(quote, column.levels)


def without(column: Column, missing: Sequence[str]) -> Column:
    """These values become missing cells, and the column remembers them."""
    missing = [value for value in dict.fromkeys(missing) if value not in column.missing]
    if not missing:
        return column
    column = replace(column, missing=(*column.missing, *missing))
    if column.kind == "number":
        numbers = values_of(missing)
        # A column of float32 holds −99.9 only roughly. Whole numbers are matched exactly.
        rough = numbers[numbers != np.floor(numbers)].astype(np.float32)
        is_missing = np.isin(column.values, np.append(numbers, rough))
        return replace(column, values=np.where(is_missing, np.nan, column.values))
    return column.with_levels(np.flatnonzero(~is_among(column.levels, missing)))


def _reread(column: Column, before: Column, lines: Integers) -> Column:
    """Words that kept a column from being numbers may now be gone."""
    if (
        column.kind == "number"
        or column.is_declared
        or not np.isnan(values_of(before.levels)).any()
    ):
        return column
    try:
        return _read_levels(column, lines, is_guess=True)
    except InputError:
        return column


def _read_levels(column: Column, lines: Integers, *, is_guess: bool) -> Column:
    """Each level is read once, and a refusal names the first row that has it."""
    present = np.flatnonzero(~column.is_missing)
    levels, firsts = np.unique(column.values[present].astype(np.intp), return_index=True)
    order = np.argsort(firsts)
    levels, firsts = levels[order], firsts[order]
    numbers = np.full(len(column.levels), np.nan)
    if len(levels):
        cells = Texts.of(column.name, [column.levels[level] for level in levels])
        reader = ColumnReader([cells], lines[present[firsts]])
        found = reader.guess(cells) if is_guess else reader.numbers(cells)
        if found.kind != "number":
            return column
        numbers[levels] = found.values
    left_out = None if column.left_out == "text" else column.left_out
    return replace(
        column, values=column.look_up(numbers), kind="number", levels=(), left_out=left_out
    )


def as_numbers(column: Column, lines: Integers) -> Column:
    if column.kind == "number":
        return column
    try:
        return _read_levels(column, lines, is_guess=False)
    except InputError as error:
        if error.code != "stray_text":
            raise
        raise InputError(
            "not_a_number",
            "Row {row} of column {name} has {text}, which is not a number. Read the column as "
            "categories, declare that value missing, or mend the cell.",
            **error.values,
        ) from None


def as_levels(column: Column) -> Column:
    """Levels that are all numbers go in their order, however they were stored."""
    column = column.as_category()
    longest = max(map(len, column.levels), default=0)
    if len(column.levels) > MAX_DECLARED_LEVELS or longest > MAX_CATEGORY_LENGTH:
        raise InputError(
            "too_many_categories",
            "Column {name} has over {most} values, or very long ones, so it cannot be read as "
            "categories. Group its values, or leave it out.",
            name=quote(column.name),
            most=f"{MAX_DECLARED_LEVELS:,}",
        )
    if not np.isnan(numbers := values_of(column.levels)).any():
        column = column.with_levels(np.argsort(numbers, kind="stable"))
    return replace(column, kind="category")
