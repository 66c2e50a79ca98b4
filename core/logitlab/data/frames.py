"""Columns and labels from what a Python caller has: lists, arrays, tensors and DataFrames."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, get_args

import numpy as np

from logitlab import checks
from logitlab.alignment import aligned
from logitlab.arrays import Flags, Floats
from logitlab.data.declared import DeclaredKind, declare
from logitlab.data.hints import with_hints
from logitlab.data.labels import choose, require_classes
from logitlab.data.leaks import with_leak_warning
from logitlab.data.left_out import left_out
from logitlab.data.series import cell_text as cell_text
from logitlab.data.series import dtype_name, is_frame, read_series, series_of
from logitlab.data.table import Column, Labelled, Table, match_key
from logitlab.messages import InputError, Message, quote, quote_some

Kinds = Mapping[str, DeclaredKind] | None
Missing = Mapping[str, Sequence[float | str]] | None

# Turning an array is several times quicker in blocks that fit the processor's cache.
BLOCK_CELLS = 16_384


def numbered_columns(rows: Floats) -> tuple[Column, ...]:
    """x1, x2, …"""
    columns = rows.T
    if not columns.flags.c_contiguous:
        columns, block = np.empty(columns.shape), max(16, BLOCK_CELLS // len(columns))
        for start in range(0, len(rows), block):
            columns[:, start : start + block] = rows[start : start + block].T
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


def _by_column(given: object, option: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(given, Mapping | None):
        raise InputError("dict_type", "Give a dict, with columns' names as its keys.").at(option)
    return ((str(name), value) for name, value in (given or {}).items())


def _features(
    x: Any, kinds: Mapping[str, DeclaredKind], missing: Mapping[str, Sequence[str]]
) -> tuple[Sequence[Column], list[Message]]:
    if not is_frame(x):
        rows = checks.numbers(x, "x")
        if rows.ndim not in (1, 2):
            raise InputError("not_rows", "Give one list of features for each row.").at("x")
        return numbered_columns(rows.reshape(len(rows), -1)), []
    if not (given := series_of(x)) or not len(x):
        raise checks.refusal("too_short", "x", min_length=1)
    columns, notes = read_series(given, np.arange(1, len(x) + 1), kinds, missing)
    # A DataFrame numbers its rows in its index, so its first column is like any other.
    return [replace(one, left_out=left_out(one, None, one.name)) for one in columns], notes


def _label_name(y: Any, columns: Sequence[Column]) -> str:
    own = getattr(y, "name", None)
    own = own if isinstance(own, str) else "y"
    taken = {match_key(column.name) for column in columns}
    names = (own if at == 0 else "label" if at == 1 else f"label_{at}" for at in count())
    return next(name for name in names if match_key(name) not in taken)


def _table(x: Any, y: Any, kinds: Kinds, missing: Missing) -> Table:
    """The label comes first."""
    own_kinds = {
        name: checks.one_of(kind, get_args(DeclaredKind), "kinds", name)
        for name, kind in _by_column(kinds, "kinds")
    }
    blanks = {
        name: list(map(cell_text, checks.items(values, "missing", name)))
        for name, values in _by_column(missing, "missing")
    }
    columns, notes = _features(x, own_kinds, blanks)
    cells = checks.flat(checks.as_array(y, "y"), "y")
    require_label_for_each(len(columns[0].values), len(cells))
    y = y[y.columns[0]] if is_frame(y) else y
    name, lines = _label_name(y, columns), np.arange(1, len(cells) + 1)
    # An array's booleans are 0 and 1, and a label's words are classes even among numbers.
    series = y if hasattr(y, "isna") else cells.view(np.uint8) if cells.dtype == bool else cells
    (label,), found = read_series({name: series}, lines, {name: "category"}, blanks)
    if is_frame(x):
        typed = [name for name, one in series_of(x).items() if dtype_name(one) == "category"]
        own_kinds = dict.fromkeys(typed, "category") | own_kinds
    table = Table("", (label, *columns), lines, name, (*notes, *found))
    return declare(table, own_kinds, blanks)


def _usable(columns: Sequence[Column]) -> tuple[list[Column], list[Message]]:
    """The features that an upload would suggest."""
    unused = [column.name for column in columns if column.left_out]
    if len(unused) == len(columns):
        raise InputError(
            "not_a_feature",
            "Column {name} is empty, or holds dates, ids or free text. Give a column of numbers "
            "or categories, or declare its kind with kinds=.",
            name=quote(unused[0]),
        ).at("x")
    warning = Message(
        "left_out",
        "These columns are all but empty, or look like ids, dates or free text, so they are left "
        "out: {names}. To use one, declare its kind with kinds=.",
        names=quote_some(unused),
    )
    return [column for column in columns if not column.left_out], [warning] * bool(unused)


def _are_probabilities(label: Column) -> bool:
    """Fractions are meant as such even outside [0, 1], where they are refused."""
    if label.kind != "number":
        return False
    values = label.values
    if values.min() >= 0 and values.max() <= 1:
        return True
    return bool(np.isinf(values).any() or (values > np.floor(values)).any())


def labelled(
    x: Any,
    y: Any,
    positive: object,
    test_rows: Any,
    classes: Any = None,
    kinds: Kinds = None,
    missing: Missing = None,
) -> Labelled:
    """`y` holds labels in [0, 1], the names of classes, or indices into `classes`."""
    if isinstance(y, str):
        raise InputError(
            "list_type",
            "Give the labels, and not their column's name: df.drop(columns={name}), df[{name}].",
            name=repr(y),
        ).at("y")
    y = aligned(y, x, "y")
    table = _table(x, y, kinds, missing)
    label, rows = table.columns[0], table.lines - 1
    columns, unused = _usable(table.columns[1:])
    data = Labelled(tuple(columns), label.values, rows, label.name, label_missing=label.missing)
    if classes is not None:
        if positive is not None:
            raise InputError("ignored_option", "Give either classes or positive, not both.").at(
                "positive"
            )
        named = tuple(map(cell_text, checks.items(classes, "classes")))
        require_classes(named, labels := checks.numbers(y, "y").ravel())
        data = replace(data, labels=labels, classes=named)
    elif positive is None and _are_probabilities(label):
        for row in np.flatnonzero(label.is_missing)[:1]:
            raise InputError(
                "missing_label", "This row has no label. Among soft labels, leave such rows out."
            ).at("y", int(row))
        checks.numbers(label.values, "y", within=checks.PROBABILITY)
    else:
        wanted = None if positive is None else cell_text(positive)
        data = choose(table, label.name, wanted, [column.name for column in columns])
    if test_rows is not None:
        indices = [checks.whole(row, "test_rows") for row in checks.items(test_rows, "test_rows")]
        data = replace(data, is_test=fixed_split(indices, len(rows))[data.kept])
    # A typo in the label is found both in reading it and in choosing it.
    warnings = {str(one): one for one in (*table.notes, *unused, *data.warnings)}
    data = replace(data, warnings=tuple(warnings.values()))
    # As in the API, tables are checked for leaks and bare numbers are not.
    return with_hints(with_leak_warning(data) if is_frame(x) else data)


def refuse_two_splits(has_test_rows: bool, has_test_fraction: bool) -> None:
    if has_test_rows and has_test_fraction:
        raise InputError("ignored_option", "Give either test_rows or test_fraction, not both.").at(
            "test_fraction"
        )
