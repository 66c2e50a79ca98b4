"""Open a workbook, choose its sheet, and say what the user should know about it."""

from collections.abc import Collection
from contextlib import suppress
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from logitlab.data.table import match_key, number_text
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab_app.readers.source import Source, unreadable
from logitlab_app.readers.workbook.cells import covered, read_rows
from logitlab_app.readers.workbook.opening import open_workbook, refusing_damage
from logitlab_app.readers.workbook.survey import Survey

_HEADER_ROWS = 30
"""How far down a sheet the wanted names are looked for."""


def read_workbook(
    file: IO[bytes],
    sheet: str | None,
    wanted_names: Collection[str] = (),
    *,
    unsaved_formulas_are_missing: bool = False,
) -> Source:
    with refusing_damage():
        book, surveys = open_workbook(file)
        name, notes = _choose(book, surveys, sheet, wanted_names)
        survey = surveys[name]
        chosen = _load(book, name, survey)
    if not survey.complete:
        notes.append(
            Message(
                "sheet_unchecked",
                "The values were read, but not all hidden or merged cells and unsaved formulas "
                "could be looked for. Check the table, or save the file again as xlsx.",
            )
        )
    if survey.unsaved:
        notes.append(_unsaved_note(survey.unsaved, unsaved_formulas_are_missing))
    left = chosen.start[1] if chosen.start else 0
    hidden = covered(survey.hidden_columns, range(left, left + chosen.width))
    places = frozenset(column - left for column in hidden)
    return Source(read_rows(chosen, survey, notes), None, notes, places)


def _load(book: CalamineWorkbook, name: str, survey: Survey) -> CalamineSheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except CalamineError as error:
        # Calamine gives no merges for ods, so there the survey has them.
        survey.complete &= isinstance(error, MergedCellsNotSupported)
        return book.get_sheet_by_name(name, load_merged_cells=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        survey.merges.append((range(top, bottom + 1), range(left, left + 1)))
    return sheet


def _choose(
    book: CalamineWorkbook, surveys: dict[str, Survey], named: str | None, wanted: Collection[str]
) -> tuple[str, list[Message]]:
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if named and named not in surveys:
        raise InputError(
            "unknown_sheet",
            "There is no sheet {name}. Choose one of {names}.",
            name=quote(named),
            names=quote_some(visible),
        )
    names = [named] if named else visible or list(surveys)
    if not names:
        raise unreadable()
    keys = set(map(match_key, wanted))
    chosen = (
        names[0] if len(names) == 1 else max(names, key=lambda n: _rank(book, n, surveys[n], keys))
    )
    if len(visible) <= 1:
        return chosen, []
    note = Message(
        "sheet_chosen",
        "Only sheet {name} was read. The file has {names}.",
        name=quote(chosen),
        names=quote_some(visible),
    )
    return chosen, [note]


def _rank(book: CalamineWorkbook, name: str, survey: Survey, keys: set[str]) -> tuple[int, int]:
    """How many of the wanted names a sheet has, and then how many values."""
    if keys or not survey.complete:
        with suppress(CalamineError):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = (cell for row in sheet.to_python(nrows=_HEADER_ROWS) for cell in row)
            found = {number_text(c) if isinstance(c, float) else match_key(str(c)) for c in cells}
            filled = (len(row) - row.count("") for row in sheet.iter_rows())
            return len(keys & found), survey.filled if survey.complete else sum(filled)
    return 0, survey.filled


def _unsaved_note(cells: list[tuple[int, int]], are_missing: bool) -> Message:
    row, column = min(cells)
    first = str(row + 1)
    while column >= 0:
        first, column = chr(ord("A") + column % 26) + first, column // 26 - 1
    if not are_missing:
        raise InputError(
            "unsaved_formula",
            "Cell {cell} has a formula with no saved value. Open the file in a spreadsheet "
            "program, recalculate and save it, or count words among numbers as missing.",
            cell=first,
        )
    return Message(
        "unsaved_formulas_missing",
        "Formulas with no saved value, such as in cell {cell}, count as missing.",
        cell=first,
    )
