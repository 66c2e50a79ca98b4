"""A file's columns for a model, and its rows back out as CSV with the model's answers."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from logitlab.data.categories import model_category_column
from logitlab.data.encoding import Encoding
from logitlab.data.table import Column, match_key, missing_column
from logitlab.messages import Message, gettext
from logitlab.models.model import Prediction
from logitlab_app.tables.columns import ColumnReader
from logitlab_app.tables.layout import Grid
from logitlab_app.tables.options import ReadOptions
from logitlab_app.tables.writing import csv_bytes, inert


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
    return columns, grid.notes + reader.notes


def write_csv(grid: Grid, prediction: Prediction, classes: Sequence[str]) -> bytes:
    """The file's own cells, then the probability, the answer and, if there are any, remarks.

    With many classes the probability is the answer's, and each class's own follows the answer.
    After class weights, the probabilities without their shift come last.
    """
    remarks: list[list[str]] = [[] for _ in grid.lines]
    for found, template in (
        (prediction.filled, gettext("{name} was filled in")),
        (prediction.unseen, gettext("{name} has an unseen category")),
    ):
        for name, rows in found.items():
            for row in np.flatnonzero(rows):
                remarks[row].append(template.format(name=name))
    each = np.atleast_2d(prediction.probabilities.T)
    added: dict[str, Iterable[str]] = {
        "probability": map(repr, each.max(axis=0).tolist()),
        "prediction": (classes[label] for label in prediction.labels.tolist()),
    }
    if len(each) > 1:
        for name, column in zip(classes, each, strict=True):
            added[f"probability_{name}"] = map(repr, map(float, column))
    if any(remarks):
        added["note"] = map("; ".join, remarks)
    if prediction.unweighted_probabilities is not None:
        unweighted = np.atleast_2d(prediction.unweighted_probabilities.T)
        endings = [f"_{name}" for name in classes] if len(each) > 1 else [""]
        for ending, column in zip(endings, unweighted, strict=True):
            added[f"unweighted_probability{ending}"] = map(repr, map(float, column))
    names = [cells.written_name for cells in grid.columns]
    for name in added:
        while name in map(str.strip, names):
            name = f"model_{name}"
        names.append(name)
    columns = [*(cells.as_written() for cells in grid.columns), *added.values()]
    lines = zip(*(map(inert, column) for column in columns), strict=True)
    return csv_bytes(chain([tuple(map(inert, names))], lines))
