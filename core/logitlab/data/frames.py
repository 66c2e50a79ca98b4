"""Columns and labels from what a Python caller has: lists, arrays, tensors and DataFrames."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from logitlab import checks
from logitlab.arrays import Flags, Floats
from logitlab.data.categories import category_column
from logitlab.data.labels import choose, require_classes
from logitlab.data.leaks import with_leak_warning
from logitlab.data.table import Column, Labelled, Table, number_text
from logitlab.messages import InputError, Message, quote


def is_frame(x: object) -> bool:
    return hasattr(x, "columns")


def numbered_columns(rows: Floats) -> tuple[Column, ...]:
    """x1, x2, …"""
    columns = np.ascontiguousarray(rows.T)
    return tuple(Column(f"x{number}", values) for number, values in enumerate(columns, 1))


def require_label_for_each(rows: int, labels: int) -> None:
    if rows != labels:
        raise InputError(
            "length_mismatch",
            "There are {rows} rows but {labels} labels. Give one label for each row.",
            rows=rows,
            labels=labels,
        ).at("y")


def fixed_split(test_rows: Sequence[int], rows: int) -> Flags:
    held_out = set(test_rows)
    if len(held_out) == rows or not all(0 <= row < rows for row in held_out):
        raise InputError(
            "test_rows", "Test rows must be rows of the data, and leave one row to train on."
        ).at("test_rows")
    return np.isin(np.arange(rows), list(held_out))


def cell_text(cell: object) -> str:
    """As a file would have it. pandas writes its missing cells as words that mean missing."""
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return number_text(float(cell))
    return "" if cell is None else str(cell)


def frame_cells(frame: Any) -> dict[str, np.ndarray[Any, Any]]:
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        raise InputError("duplicate_name", "Two columns have one name. Make the names differ.")
    return {str(name): checks.as_array(frame[name]) for name in frame.columns}


def _column(name: str, cells: np.ndarray[Any, Any]) -> tuple[Column, list[Message]]:
    """Numbers if that is what the cells hold, and otherwise categories. Any may be missing."""
    if cells.dtype.kind in "biuf":
        return Column(name, cells.astype(np.float64)), []
    is_number = [isinstance(cell, Real) for cell in cells]
    pairs = list(zip(cells, is_number, strict=True))
    if any(is_number) and all(holds or cell_text(cell) in ("", "<NA>") for cell, holds in pairs):
        return Column(
            name, np.array([cell if holds else np.nan for cell, holds in pairs], float)
        ), []
    return category_column(name, map(cell_text, cells))


def _features(x: Any) -> tuple[tuple[Column, ...], list[Message]]:
    if not is_frame(x):
        rows = checks.numbers(x, "x")
        if rows.ndim not in (1, 2):
            raise InputError("not_rows", "Give one list of features for each row.").at("x")
        return numbered_columns(rows.reshape(len(rows), -1)), []
    if not (frame := frame_cells(x)) or not len(x):
        raise checks.refusal("too_short", "x", min_length=1)
    columns, notes = [], []
    for name, cells in frame.items():
        column, found = _column(name, cells)
        if column.kind == "text" or cells.dtype.kind in "mM":
            raise InputError(
                "not_a_feature",
                "Column {name} holds dates, ids or free text. Leave it out, or make it numbers.",
                name=quote(name),
            ).at("x")
        columns.append(column)
        notes += found
    return tuple(columns), notes


def _names_classes(label: Column) -> bool:
    """Whole numbers with more than two values cannot be labels in [0, 1]."""
    values = label.values
    return bool(np.isfinite(values).all() and not (values % 1).any()) and len(np.unique(values)) > 2


def labelled(x: Any, y: Any, positive: object, test_rows: Any, classes: Any = None) -> Labelled:
    """`y` holds labels in [0, 1], the names of classes, or indices into `classes`."""
    columns, notes = _features(x)
    cells = checks.as_array(y, "y")
    name = str(y.columns[0]) if is_frame(y) else getattr(y, "name", None)
    name = name if isinstance(name, str) else "y"
    cells = checks.flat(cells, "y")
    rows = np.arange(len(columns[0].values))
    require_label_for_each(len(rows), len(cells))
    label, _ = _column(name, cells)
    if classes is not None:
        if positive is not None:
            raise InputError("ignored_option", "Give either classes or positive, not both.").at(
                "positive"
            )
        named = tuple(map(cell_text, checks.items(classes, "classes")))
        require_classes(named, labels := checks.numbers(cells, "y"))
        data = Labelled(columns, labels, rows, name, classes=named)
    elif positive is None and label.kind == "number" and not _names_classes(label):
        labels = checks.numbers(label.values, "y", within=checks.PROBABILITY)
        data = Labelled(columns, labels, rows, name)
    else:
        if label.kind == "number" and isinstance(positive, bool | np.bool_):
            positive = int(positive)
        wanted = None if positive is None else cell_text(positive)
        names = [column.name for column in columns]
        data = choose(Table("", (label, *columns), rows + 1, name), name, wanted, names)
    if test_rows is not None:
        indices = [checks.whole(row, "test_rows") for row in checks.items(test_rows, "test_rows")]
        data = replace(data, is_test=fixed_split(indices, len(rows))[data.kept])
    data = replace(data, warnings=(*notes, *data.warnings))
    # As in the API, tables are checked for leaks and bare numbers are not.
    return with_leak_warning(data) if is_frame(x) else data


def refuse_two_splits(has_test_rows: bool, has_test_fraction: bool) -> None:
    if has_test_rows and has_test_fraction:
        raise InputError("ignored_option", "Give either test_rows or test_fraction, not both.").at(
            "test_fraction"
        )
