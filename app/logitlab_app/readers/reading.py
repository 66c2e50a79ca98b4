"""A whole file, through every stage."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import IO

from logitlab.data.label_suggestion import rival_note, suggest_label
from logitlab.data.left_out import left_out
from logitlab.data.table import Column, Table
from logitlab.messages import Message, quote_some
from logitlab_app.readers.columns import ColumnReader
from logitlab_app.readers.formats import open_source
from logitlab_app.readers.layout import lay_out
from logitlab_app.readers.options import ReadOptions


def read_table(file: IO[bytes], file_name: str, options: ReadOptions) -> Table:
    grid = lay_out(open_source(file, options, ()), options)
    reader = ColumnReader(grid, options)
    columns: list[Column] = []
    # Each column's text is let go as soon as it is read, so the table is never held twice.
    while grid.columns:
        cells = grid.columns.pop(0)
        column = reader.guess(cells)
        reason = cells.left_out or left_out(column, len(columns), cells.written_name)
        columns.append(replace(column, left_out=reason))
    label = suggest_label(columns)
    remarks = (*_left_out_notes(columns), rival_note(columns, label))
    return Table(
        PureWindowsPath(file_name.encode(errors="replace").decode()).name[:200],
        tuple(columns),
        grid.lines,
        label,
        (*grid.notes, *reader.notes, *filter(None, remarks)),
    )


def _left_out_notes(columns: list[Column]) -> Iterator[Message]:
    """For the reasons that a look at the values does not explain."""
    if hidden := [column.name for column in columns if column.left_out == "hidden"]:
        yield Message(
            "hidden_columns",
            "These columns are hidden in the sheet, so they are not suggested as features: "
            "{names}.",
            names=quote_some(hidden),
        )
    if merged := [column.name for column in columns if column.left_out == "merged"]:
        yield Message(
            "merged_columns",
            "These columns have each value once and then blanks, as merged cells do in a CSV, so "
            "they are not suggested as features: {names}. Upload the workbook itself, or fill "
            "the values down.",
            names=quote_some(merged),
        )
