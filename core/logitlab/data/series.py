"""A DataFrame's columns, read as the same table would be from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from logitlab import checks
from logitlab.arrays import Integers
from logitlab.data.columns import ColumnReader, Texts, read_categories, read_marks
from logitlab.data.declared import DeclaredKind, as_levels
from logitlab.data.numbers import Mark
from logitlab.data.table import Column, match_key, number_text
from logitlab.messages import InputError, Message

# In pandas 3 all text has the dtype "str", so that one declares nothing.
_WORD_DTYPES = ("category", "string")


def is_frame(x: object) -> bool:
    return hasattr(x, "columns")


def cell_text(cell: object) -> str:
    """As a file would have it. pandas writes its missing cells as words that mean missing."""
    if type(cell) is str:
        return cell
    if isinstance(cell, Real) and not isinstance(cell, bool | np.timedelta64):
        return number_text(float(cell))
    return "" if cell is None else str(cell)


def series_of(frame: Any) -> dict[str, Any]:
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        raise InputError("duplicate_name", "Two columns have one name. Make the names differ.")
    return {str(name): frame[name] for name in frame.columns}


def dtype_name(series: Any) -> str:
    return str(getattr(getattr(series, "dtype", None), "name", ""))


def _texts(name: str, series: Any, cells: np.ndarray[Any, Any]) -> Texts:
    texts = list(map(cell_text, cells if cells.dtype.kind in "mM" else cells.tolist()))
    if hasattr(series, "isna"):
        for row in np.flatnonzero(series.isna()):
            texts[row] = ""
    return Texts.of(name, texts)


def read_series(
    given: Mapping[str, Any],
    lines: Integers,
    kinds: Mapping[str, DeclaredKind],
    missing: Mapping[str, Sequence[str]],
) -> tuple[list[Column], list[Message]]:
    """The columns before `declare`, which is what applies `kinds` and `missing` to them."""
    kinds = {match_key(name): kind for name, kind in kinds.items()}
    missing = {match_key(name): values for name, values in missing.items()}
    arrays = {name: checks.as_array(series).ravel() for name, series in given.items()}
    texts = {
        name: _texts(name, given[name], cells)
        for name, cells in arrays.items()
        if cells.dtype.kind not in "biuf"
    }
    # As in a file, fractions in one column settle what a comma means in another.
    floats = (cells[np.isfinite(cells)] for cells in arrays.values() if cells.dtype.kind == "f")
    has_commas = any("," in cells.texts for cells in texts.values())
    marks: list[Mark] = ["point"] if has_commas and any((one % 1).any() for one in floats) else []
    reader = ColumnReader(list(texts.values()), lines, separator=",", marks=marks)
    columns = []
    for name, cells in arrays.items():
        kind, notes = kinds.get(match_key(name)), list[Message]()
        if name not in texts:
            column = Column(name, cells.astype(np.float64, copy=False))
            if dtype_name(given[name]) in ("bool", "boolean") and kind != "number":
                column = Column(name, column.values, "category", ("False", "True"))
                column = column.with_levels(np.flatnonzero(column.counts()))
            column, notes = read_marks(column) if column.kind == "number" else (column, [])
        elif cells.dtype.kind in "mM":
            column = replace(read_categories(texts[name])[0], kind="text")
        elif dtype_name(given[name]) in _WORD_DTYPES:
            column, notes = read_categories(texts[name])
            column = as_levels(column) if column.kind == "category" else column
        else:
            try:
                column = reader.guess(texts[name], missing.get(match_key(name), ()))
            except InputError as error:
                if kind is None:
                    raise _for_python(error).at("x") from None
                column, notes = read_categories(texts[name])
        reader.notes += notes
        columns.append(column)
    return columns, reader.notes


def _for_python(error: InputError) -> InputError:
    """A file's remedies are options of its upload, which a DataFrame does not have."""
    if error.code == "stray_text":
        return InputError(
            error.code,
            "Row {row} of column {name} has {text}, but the column holds numbers. Mend the cell, "
            "list that value in missing=, or make the column a category with kinds=.",
            **error.values,
        )
    if error.code == "ambiguous_number":
        return InputError(
            error.code,
            "Row {row} of column {name} has {text}, which can be read in two ways. Convert the "
            "column to numbers, or make it a category with kinds=.",
            **error.values,
        )
    return error
