"""A model's answers for new rows, from JSON or from a file, and back out as CSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import Flags, Floats
from logitlab.data.categories import model_category_column
from logitlab.data.cell_words import NUMBER_BLANKS
from logitlab.data.encoding import Encoding, Input, logits_of
from logitlab.data.table import Column, match_key, missing_column, number_text
from logitlab.messages import InputError, Message, gettext, quote, quote_some
from logitlab_app.limits import require_encodable
from logitlab_app.tables.columns import ColumnReader
from logitlab_app.tables.layout import Grid
from logitlab_app.tables.numbers import is_number
from logitlab_app.tables.options import ReadOptions

Cell = float | str | bool | None
# Signs alone, such as the dash for a missing cell, are no formula.
_FORMULA = re.compile(r"[\t\r]|\s*(?:[=@]|[-+][-+\s]*+[^-+\s])")


@dataclass(frozen=True)
class Prediction:
    probabilities: Floats
    filled: dict[str, Flags]
    unseen: dict[str, Flags]
    """For each column that has any, the rows with a category that training never saw."""

    @property
    def warnings(self) -> list[Message]:
        warnings = []
        if self.filled:
            warnings.append(
                Message(
                    "filled",
                    "Missing cells were filled in these columns: {names}.",
                    names=quote_some(self.filled),
                )
            )
        if self.unseen:
            warnings.append(
                Message(
                    "unseen_category",
                    "These columns have categories that training never saw: {names}.",
                    names=quote_some(self.unseen),
                )
            )
        return warnings


def predict(encoding: Encoding, parameters: Floats, columns: Sequence[Column]) -> Prediction:
    require_encodable(encoding, len(columns[0].values))
    pairs = list(zip(encoding.inputs, columns, strict=True))
    filled = {source.name: column.is_missing for source, column in pairs}
    unseen = {
        source.name: source.category_of(column) < 0 for source, column in pairs if source.categories
    }
    return Prediction(
        sigmoid(logits_of(encoding.encode(columns), parameters)),
        *({name: rows for name, rows in found.items() if rows.any()} for found in (filled, unseen)),
    )


def columns_of_rows(
    encoding: Encoding, rows: Sequence[Sequence[Cell] | Mapping[str, Cell]]
) -> list[Column]:
    require_encodable(encoding, len(rows))
    names = [source.name for source in encoding.inputs]
    ordered = []
    for index, row in enumerate(rows):
        if isinstance(row, Mapping):
            if absent := [name for name in names if name not in row]:
                raise missing_column(absent[0]).at("rows", index)
            row = [row[name] for name in names]
        if len(row) != len(names):
            raise InputError(
                "ragged_rows",
                "This row has {found} values but the model has {expected} columns.",
                found=len(row),
                expected=len(names),
            ).at("rows", index)
        ordered.append(row)
    return list(map(_json_column, encoding.inputs, zip(*ordered, strict=True)))


def _json_column(source: Input, cells: Sequence[Cell]) -> Column:
    if source.categories:
        texts = [number_text(cell) if isinstance(cell, float) else str(cell) for cell in cells]
        return model_category_column(
            source.name,
            ["" if cell is None else text for cell, text in zip(cells, texts, strict=True)],
            source.categories,
        )
    values = np.full(len(cells), np.nan)
    for index, cell in enumerate(cells):
        if cell is None or (isinstance(cell, str) and match_key(cell) in NUMBER_BLANKS):
            continue
        try:
            values[index] = np.asarray_chkfinite(float(cell))
        except ValueError:
            raise InputError(
                "not_a_number", "The model needs numbers in column {name}.", name=quote(source.name)
            ).at("rows", index) from None
    return Column(source.name, values)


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
            else reader.numbers(cells)
        )
    return columns, grid.notes + reader.notes


def _inert(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) and not is_number(text) else text


def write_csv(grid: Grid, prediction: Prediction, answers: Sequence[str]) -> bytes:
    """The file's own cells, then the probability, the answer and, if there are any, remarks."""
    remarks: list[list[str]] = [[] for _ in grid.lines]
    for found, template in (
        (prediction.filled, gettext("{name} was filled in")),
        (prediction.unseen, gettext("{name} has an unseen category")),
    ):
        for name, rows in found.items():
            for row in np.flatnonzero(rows):
                remarks[row].append(template.format(name=name))
    added = {
        "probability": map(repr, prediction.probabilities.tolist()),
        "prediction": iter(answers),
    }
    if any(remarks):
        added["note"] = map("; ".join, remarks)
    names = [cells.written_name for cells in grid.columns]
    for name in added:
        while name in map(str.strip, names):
            name = f"model_{name}"
        names.append(name)
    columns = [*(cells.as_written() for cells in grid.columns), *added.values()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, names))
    writer.writerows(zip(*(map(_inert, column) for column in columns), strict=True))
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")
