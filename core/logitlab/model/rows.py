"""New rows, as the columns that a model reads."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np

from logitlab import checks
from logitlab.data.categories import model_category_column
from logitlab.data.cell_words import NUMBER_BLANKS
from logitlab.data.columns import ColumnReader, Texts
from logitlab.data.encoding import Encoding, Input
from logitlab.data.series import cell_text, is_frame, series_of
from logitlab.data.table import Column, match_key, missing_column
from logitlab.messages import InputError, quote


def columns_of(encoding: Encoding, rows: Any) -> list[Column]:
    """A DataFrame's columns and a dict's keys are matched by name, and all else by order."""
    names = [source.name for source in encoding.inputs]
    cells: Any
    if is_frame(rows):
        frame = series_of(rows)
        frame = {match_key(name): column for name, column in frame.items()} | frame
        for name in names:
            if name not in frame and match_key(name) not in frame:
                raise missing_column(name).at("rows")
        cells = [
            checks.as_array(frame[name if name in frame else match_key(name)]) for name in names
        ]
    elif hasattr(rows, "shape"):
        array = checks.as_array(rows, "rows")
        array = array[:, None] if array.ndim == len(names) == 1 else array
        if array.ndim != 2:
            raise checks.refusal("list_type", "rows", 0)
        _require_width(array.shape[1], len(names), 0)
        cells = array.T
    else:
        listed = checks.items(rows, "rows")
        cells = list(zip(*(_ordered(row, names, at) for at, row in enumerate(listed)), strict=True))
    if not len(cells) or not len(cells[0]):
        raise checks.refusal("too_short", "rows", min_length=1)
    # In a DataFrame 1,234 is read as it was in training. Elsewhere it could mean either.
    separator = "," if is_frame(rows) else None
    pairs = zip(encoding.inputs, cells, strict=True)
    return [_column(source, column, separator) for source, column in pairs]


def _require_width(found: int, expected: int, index: int) -> None:
    if found != expected:
        raise InputError(
            "ragged_rows",
            "This row has {found} values but the model has {expected} columns.",
            found=found,
            expected=expected,
        ).at("rows", index)


def _ordered(row: Any, names: list[str], index: int) -> Sequence[object]:
    if isinstance(row, Mapping):
        if absent := [name for name in names if name not in row]:
            raise missing_column(absent[0]).at("rows", index)
        return [row[name] for name in names]
    cells = [row] if len(names) == 1 and np.isscalar(row) else checks.items(row, "rows", index)
    _require_width(len(cells), len(names), index)
    return cells


def _column(source: Input, cells: Any, separator: str | None) -> Column:
    if source.categories:
        return model_category_column(source.name, map(cell_text, cells), source.categories)
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf":
        values = cells.astype(np.float64)
    else:
        values = np.array([_number(cell) for cell in cells])
    if np.isinf(values).any():
        texts, lines = (
            Texts.of(source.name, list(map(cell_text, cells))),
            np.arange(1, len(cells) + 1),
        )
        try:
            return ColumnReader([texts], lines, separator=separator).numbers(texts, source.missing)
        except InputError as error:
            row = cast(int, error.values["row"]) - 1
        raise InputError(
            "not_a_number", "The model needs numbers in column {name}.", name=quote(source.name)
        ).at("rows", row)
    return Column(source.name, values)


def _number(cell: Any) -> float:
    """NaN for a missing cell, and infinite for one that is not a plain number."""
    try:
        return float(cell)
    except (TypeError, ValueError):
        return np.nan if match_key(cell_text(cell)) in NUMBER_BLANKS else np.inf
