"""Open a workbook, choose its sheet, and say what the user should know about it."""

import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from logitlab.data.table import match_key, number_text
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab_app.tables.source import Source, unreadable
from logitlab_app.tables.workbook.addresses import address
from logitlab_app.tables.workbook.cells import covered, read_rows
from logitlab_app.tables.workbook.damage import refusing_damage
from logitlab_app.tables.workbook.formats import survey_file
from logitlab_app.tables.workbook.survey import Survey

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
        extension, surveys = survey_file(file)
    # Given bytes, calamine tries every format in turn, even one that was not surveyed.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"book.{extension}")
        file.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        with refusing_damage(), CalamineWorkbook.from_path(path) as book:
            by_name = dict(zip(book.sheet_names, surveys, strict=True))
            if len(by_name) < len(surveys):
                raise unreadable()
            chosen, notes = _choose(book, by_name, sheet, wanted_names)
    survey = by_name[chosen.name]
    if survey.unsaved:
        notes.append(_unsaved_note(survey.unsaved, unsaved_formulas_are_missing))
    left = chosen.start[1] if chosen.start else 0
    hidden = covered(survey.hidden_columns, range(left, left + chosen.width))
    places = frozenset(column - left for column in hidden)
    return Source(read_rows(chosen, survey, notes), None, notes, places)


def _choose(
    book: CalamineWorkbook, surveys: dict[str, Survey], named: str | None, wanted: Collection[str]
) -> tuple[CalamineSheet, list[Message]]:
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if named and named not in surveys:
        raise InputError(
            "unknown_sheet",
            "There is no sheet {name}. Choose one of {names}.",
            name=quote(named),
            names=quote_some(visible),
        )
    names = [named] if named else sorted(visible or surveys, key=lambda n: -surveys[n].filled)
    keys = set(map(match_key, wanted))
    # Of equals `max` keeps the first, which is the fullest.
    sheets = (
        book.get_sheet_by_name(name, load_merged_cells=False)
        for name in (names if keys else names[:1])
    )
    chosen = max(sheets, key=lambda sheet: len(keys & _first_keys(sheet)) if keys else 0)
    if len(visible) <= 1:
        return chosen, []
    note = Message(
        "sheet_chosen",
        "Only sheet {name} was read. The file has {names}.",
        name=quote(chosen.name),
        names=quote_some(visible),
    )
    return chosen, [note]


def _first_keys(sheet: CalamineSheet) -> set[str]:
    return {
        number_text(cell) if isinstance(cell, float) else match_key(str(cell))
        for row in sheet.to_python(nrows=_HEADER_ROWS)
        for cell in row
    }


def _unsaved_note(cells: list[tuple[int, int]], are_missing: bool) -> Message:
    first = address(*min(cells))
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
