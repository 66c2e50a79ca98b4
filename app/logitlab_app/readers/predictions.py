"""A file's columns for a model, and its rows back out as CSV with the model's answers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.categories import model_category_column
from logitlab.data.encoding import Encoding, Input
from logitlab.data.table import Column, match_key, missing_column
from logitlab.messages import MAX_QUOTE_LENGTH, InputError, Message, gettext, quote, quote_some
from logitlab.model.model import Prediction
from logitlab_app import limits
from logitlab_app.readers.columns import ColumnReader
from logitlab_app.readers.layout import Grid
from logitlab_app.readers.options import ReadOptions
from logitlab_app.readers.writing import csv_bytes, inert

# With no header, numbers this many times larger or smaller than the model's are not its column.
MISFIT_RATIO = 10
# Nor are numbers around another column's median, this many standard deviations from their own.
MISFIT_SPREADS = 5
# In fewer rows than this, one column may be unusual by chance.
TELLING_ROWS = 5
MAX_REMARKS = 3
PROBABILITY_BYTES = 25


def columns_of_file(
    encoding: Encoding, grid: Grid, options: ReadOptions
) -> tuple[list[Column], list[Message]]:
    """By name; or in order, if the file has no header and just as many columns as the model."""
    named = {match_key(cells.name): cells for cells in reversed(grid.columns)}
    named |= {cells.name: cells for cells in grid.columns}
    if not grid.has_header and len(grid.columns) == len(encoding.inputs):
        named = {source.name: c for source, c in zip(encoding.inputs, grid.columns, strict=True)}
    reader, columns = ColumnReader(grid, options), []
    for source in encoding.inputs:
        cells = named.get(source.name) or named.get(match_key(source.name))
        if cells is None:
            raise missing_column(source.name)
        columns.append(
            model_category_column(cells.name, cells.as_written(), source.categories)
            if source.categories
            else reader.numbers(cells, source.missing)
        )
    notes = grid.notes + reader.notes
    if not grid.has_header:
        _require_fit(encoding.inputs, columns)
        names = quote_some(source.name for source in encoding.inputs)
        notes.append(
            Message("by_position", "The columns were matched by position: {names}.", names=names)
        )
    return columns, notes


def _require_fit(inputs: Sequence[Input], columns: list[Column]) -> None:
    medians = np.array([source.fill for source in inputs if not source.categories])
    misfits = [pair for pair in zip(inputs, columns, strict=True) if _is_misfit(*pair, medians)]
    if len(misfits) > (len(columns[0].values) < TELLING_ROWS):
        source, column = misfits[0]
        raise InputError(
            "columns_unlike",
            "The file has no header, and {text} in {column} is unlike the model's {name}, which "
            "is typically {usual}. Add a row that names the columns: {names}.",
            text=quote(str(column.text(column.values[~column.is_missing][0]))),
            column=quote(column.name),
            name=quote(source.name),
            usual=quote(source.fill if isinstance(source.fill, str) else f"{source.fill:g}"),
            names=quote_some(source.name for source in inputs),
        )


def _is_misfit(source: Input, column: Column, medians: Floats) -> bool:
    """A model knows its categories, and of a column of numbers the median."""
    column = column.take(~column.is_missing)
    if not len(column.values):
        return False
    if source.categories:
        return bool((source.category_of(column) < 0).all())
    values, median = column.values, float(source.fill)
    ratios = (np.abs(values) + 1) / (abs(median) + 1)
    with np.errstate(all="ignore"):
        own, nearest = abs(values.mean() - median), np.abs(values.mean() - medians).min()
        is_another = len(values) >= TELLING_ROWS and nearest < values.std() < own / MISFIT_SPREADS
    return bool(is_another or ratios.min() > MISFIT_RATIO or ratios.max() < 1 / MISFIT_RATIO)


def _remarks(prediction: Prediction) -> list[str]:
    """One for each row, or none at all. Each is short, however wide the table is."""
    texts = [
        template.format(name=name[:MAX_QUOTE_LENGTH] + "…" * (len(name) > MAX_QUOTE_LENGTH))
        for found, template in (
            (prediction.unseen, gettext("{name} has an unseen category")),
            (prediction.filled, gettext("{name} was filled in")),
        )
        for name in found
    ]
    more = gettext("and {count} more")

    # Rows with the same remark share one text.
    @lru_cache(None)
    def remark(count: int, *firsts: int) -> str:
        rest = [more.format(count=count - len(firsts))] * (count > len(firsts))
        return "; ".join([texts[at] for at in firsts] + rest)

    flags = np.transpose([*prediction.unseen.values(), *prediction.filled.values()])
    found = (row.nonzero()[0] for row in flags)
    return [remark(len(places), *places[:MAX_REMARKS].tolist()) for places in found]


def write_csv(grid: Grid, prediction: Prediction, classes: Sequence[str]) -> bytes:
    """The file's own cells, then the probability, the answer and, if there are any, remarks.

    With many classes the probability is the answer's, and each class's own follows the answer.
    After class weights, the probabilities without their shift come last.
    """
    remarks = _remarks(prediction)
    each = np.atleast_2d(prediction.probabilities.T)
    added: dict[str, Iterable[str]] = {
        "probability": map(repr, each.max(axis=0).tolist()),
        "prediction": (classes[label] for label in prediction.labels.tolist()),
    }
    if len(each) > 1:
        for name, column in zip(classes, each, strict=True):
            added[f"probability_{name}"] = map(repr, map(float, column))
    if remarks:
        added["note"] = remarks
    if prediction.unweighted_probabilities is not None:
        unweighted = np.atleast_2d(prediction.unweighted_probabilities.T)
        endings = [f"_{name}" for name in classes] if len(each) > 1 else [""]
        for ending, column in zip(endings, unweighted, strict=True):
            added[f"unweighted_probability{ending}"] = map(repr, map(float, column))
    answers = np.bincount(prediction.labels, minlength=len(classes)).tolist()
    size = (
        sum(len(cells.texts.encode()) for cells in grid.columns)
        + sum(count * len(name.encode()) for count, name in zip(answers, classes, strict=True))
        + sum(len(remark.encode()) for remark in remarks)
        + PROBABILITY_BYTES * len(grid.lines) * len(added)
    )
    too_big = InputError(
        "too_large",
        "The predictions take {amount} bytes, and the limit is {limit}. Use fewer rows.",
    )
    limits.require_within(size, limits.REPLY_BYTES, too_big.at("file"))
    names = [cells.written_name for cells in grid.columns]
    for name in added:
        while name in map(str.strip, names):
            name = f"model_{name}"
        names.append(name)
    columns = [*(cells.as_written() for cells in grid.columns), *added.values()]
    lines = zip(*(map(inert, column) for column in columns), strict=True)
    return csv_bytes(chain([tuple(map(inert, names))], lines))
