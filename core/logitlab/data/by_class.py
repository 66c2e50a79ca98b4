"""How each column's values are spread within each class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.frames import Kinds, Missing, labelled
from logitlab.data.table import Column, Labelled
from logitlab.results import Readable

MAX_CLASSES = 6
MAX_LEVELS = 5
MAX_BINS = 24
TAIL = 0.01


@dataclass(frozen=True, repr=False)
class Spread(Readable):
    """Missing numbers are not counted. Blank categories are a level."""

    counts: list[list[int]]
    """[class][bin or level]. After the levels may come one count of all the rarer ones."""
    levels: list[str] | None = None
    edges: list[float] | None = None
    """The end bins take all that lies beyond them."""
    medians: list[float | None] | None = None
    extremes: list[float] | None = None
    """The least and the greatest value."""


@dataclass(frozen=True, repr=False)
class Distributions(Readable):
    classes: list[str]
    """Of very many, the commonest."""
    rows: list[int]
    columns: dict[str, Spread]
    """Without free text and empty columns."""


def _commonest(counts: Integers, most: int) -> Integers:
    return np.sort(np.argsort(-counts, kind="stable")[:most])


def _of_levels(column: Column, groups: list[Integers]) -> Spread:
    counts = np.array([column.take(rows).counts() for rows in groups])
    shown = _commonest(counts.sum(axis=0), MAX_LEVELS)
    rest = [np.delete(counts, shown, axis=1).sum(axis=1)] * (len(shown) < len(column.levels))
    return Spread(
        np.column_stack([counts[:, shown], *rest]).tolist(), [column.levels[at] for at in shown]
    )


def _edges(values: Floats) -> Floats:
    # One outlier would otherwise squeeze every other row into one bin.
    low, high = np.quantile(values, [TAIL, 1 - TAIL], method="nearest").tolist()
    if low == high:
        low, high = float(values.min()), float(values.max())
    bins = int(np.clip(np.sqrt(len(values)), 6, MAX_BINS))
    if high - low < 1e9 and not (values % 1).any():
        # Bins that held unequal numbers of whole values would look like a comb.
        width = np.ceil((high - low + 1) / bins)
        return np.asarray(low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1))
    steps = np.linspace(0, 1, bins + 1)
    return np.sort(low * (1 - steps) + high * steps)


def _of_numbers(column: Column, groups: list[Integers]) -> Spread:
    known = column.values[np.isfinite(column.values)]
    edges = _edges(known)
    counts, medians = [], []
    for rows in groups:
        values = np.sort(column.values[rows])
        values = values[np.isfinite(values)]
        size = len(values)
        counts.append(np.diff([0, *np.searchsorted(values, edges[1:-1]), size]).tolist())
        medians.append(float(values[(size - 1) // 2] / 2 + values[size // 2] / 2) if size else None)
    extremes = [float(known.min()), float(known.max())]
    return Spread(counts, edges=edges.tolist(), medians=medians, extremes=extremes)


def by_class(columns: Sequence[Column], data: Labelled) -> Distributions:
    """`columns` hold every row of the table that `data` came from."""
    names, indices = data.classes or (data.negative, data.positive), data.class_indices
    shown = _commonest(np.bincount(indices, minlength=len(names)), MAX_CLASSES)
    groups = [data.kept[indices == at] for at in shown]
    spreads = {}
    for column in columns:
        if column.kind != "text" and np.isfinite(column.values).any():
            column = column.with_blank_level()
            column = column.classes(MAX_LEVELS) or column
            spread = _of_numbers if column.kind == "number" else _of_levels
            spreads[column.name] = spread(column, groups)
    return Distributions([names[at] for at in shown], list(map(len, groups)), spreads)


def distributions(
    x: Any, y: Any, *, positive: object = None, kinds: Kinds = None, missing: Missing = None
) -> Distributions:
    """Each column's histogram, or its counts of categories, in each class. Data is as in `fit`."""
    data = labelled(x, y, positive, None, kinds=kinds, missing=missing)
    return by_class(data.columns, replace(data, kept=np.arange(len(data.labels))))
