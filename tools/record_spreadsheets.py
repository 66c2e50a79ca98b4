"""Record what LibreOffice really saves, in tests/app/spreadsheets. The data are invented.

It needs `soffice` on the path (Debian: libreoffice-calc):

    python -m tools.record_spreadsheets
"""

import datetime
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

FOLDER = Path(__file__).parents[1] / "tests" / "app" / "spreadsheets"

HEADER = ["city", "group", "income", "share", "balance", "joined", "bought"]
ROWS: list[list[str | float]] = [
    ["Zürich", "A", 1234.5, 0.125, -88.0, "2026-01-31", "yes"],
    ["Gießen", "A", 55774.0, 0.5, 0.0, "2026-03-02", "no"],
    ["Tromsø", "A", 987.25, 0.031, 1250.75, "2026-05-15", "no"],
    ["Zürich", "A", 1500300.25, 1.0, -1999.99, "2026-10-09", "yes"],
    ["Tromsø", "B", 20000.0, 0.0, 12.5, "2026-12-24", "no"],
    ["Gießen", "B", 12.75, 0.875, 0.0, "2026-01-31", "yes"],
    ["Zürich", "B", 43210.1, 0.25, 640.0, "2026-03-02", "no"],
    ["Gießen", "B", 7800.0, 0.333, -5.25, "2026-05-15", "no"],
    ["Tromsø", "B", 2468.02, 0.07, 31000.0, "2026-10-09", "yes"],
    ["Zürich", "C", 999.99, 0.6, -420.0, "2026-12-24", "no"],
    ["Gießen", "C", 31415.93, 0.045, 7.0, "2026-01-31", "yes"],
    ["Tromsø", "C", 8080.8, 0.9, 0.0, "2026-03-02", "no"],
]
"""The true values of everyday.*. A CSV has each merged group in its first row only."""
KOREAN_CITIES = {"Zürich": "서울", "Gießen": "부산", "Tromsø": "대구"}
"""CP949 has no ü, so everyday-ko.csv has these cities instead."""
MERGES = ["B2:B5", "B6:B10", "B11:B13"]
FORMATS = {
    "C": "#,##0.00",
    "D": "0.0%",
    "E": '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    "F": "d mmm yyyy",
}
GRID_ROWS, GRID_COLUMNS = 50, 25
"""The size of deleted-row.xlsx, with its header."""


class Locale(NamedTuple):
    tag: str
    separator: str
    encoding: str
    charset: int
    """LibreOffice's number for the encoding."""


LOCALES = {
    "us": Locale("en-US", ",", "cp1252", 1),
    "de": Locale("de-DE", ";", "cp1252", 1),
    "ko": Locale("ko-KR", ",", "cp949", 62),
}

SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{tag}</value></prop></item>
<item oor:path="/org.openoffice.Office.Linguistic/General">
<prop oor:name="DefaultLocale"><value>{tag}</value></prop></item>
</oor:items>"""
DELETE_ROW = """<script:module xmlns:script="http://openoffice.org/2000/script"
 script:name="Module1" script:language="StarBasic">
Sub DeleteRow(address)
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "Hidden"
  options(0).Value = True
  book = StarDesktop.loadComponentFromURL(address, "_blank", 0, options())
  book.Sheets(0).Rows.removeByIndex(10, 1)
  book.store()
  book.close(True)
End Sub
</script:module>"""


def everyday(cities: dict[str, str]) -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.append(HEADER)
    for city, *middle, joined, bought in ROWS:
        day = datetime.date.fromisoformat(str(joined))
        sheet.append([cities.get(str(city), city), *middle, day, bought])
    for letter, number_format in FORMATS.items():
        sheet.column_dimensions[letter].width = 18
        for cell in sheet[letter][1:]:
            cell.number_format = number_format
    for merge in MERGES:
        sheet.merge_cells(merge)
    return book


def oddities(kind: str) -> Workbook:
    """Each kind of cell, away from A1, with hidden rows, a hidden column and other sheets."""
    book = Workbook()
    book.worksheets[0].title = "Cover"
    book.worksheets[0].append(["Price", "Sold"])
    sheet = book.create_sheet("Data")
    rows: list[list[object]] = [
        [" a  b ", 7, True],
        ["=1+1", '=""', "=1/0"],
        [datetime.datetime(2026, 1, 31, 9, 30), datetime.time(9, 30), datetime.timedelta(hours=36)],
        ["across", None, "서울"],
        [None, None, "007"],
    ]
    for row in [[], [], *rows]:
        sheet.append([None, *row])
    if kind == "ods":  # Without this format, LibreOffice converts a boolean to a number.
        sheet["D3"].number_format = '"TRUE";"TRUE";"FALSE"'
    sheet.merge_cells("B6:C7")
    sheet.row_dimensions[4].hidden = sheet.row_dimensions[5].hidden = True
    sheet.column_dimensions["C"].hidden = True
    secret = book.create_sheet("Secret")
    secret.sheet_state = "hidden"
    secret.append(list(range(40)))
    return book


def grid() -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.append([f"x{column}" for column in range(1, GRID_COLUMNS)] + ["y"])
    for row in range(GRID_ROWS):
        sheet.append([row * column % 7 for column in range(1, GRID_COLUMNS)] + [row % 2])
    return book


def office(profile: Path, *arguments: str | Path) -> None:
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", *arguments]
    subprocess.run(command, check=True, timeout=120)


def convert(profile: Path, book: Workbook, name: str, kind: str) -> None:
    source = profile.parent / f"{name}.xlsx"
    book.save(source)
    office(profile, "--convert-to", kind, "--outdir", FOLDER, source)


def record(scratch: Path) -> None:
    for name, locale in LOCALES.items():
        profile = scratch / name
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(SETTINGS.format(tag=locale.tag))
        kind = f"csv:Text - txt - csv (StarCalc):{ord(locale.separator)},34,{locale.charset}"
        book = everyday(KOREAN_CITIES if name == "ko" else {})
        convert(profile, book, f"everyday-{name}", f"{kind},1,,0,false,true,true")
    profile = scratch / "us"
    for kind in ("xlsx", "xls", "ods"):
        convert(profile, everyday({}), "everyday", kind)
        convert(profile, oddities(kind), "oddities", kind)
    target = FOLDER / "deleted-row.xlsx"
    grid().save(target)
    (profile / "user" / "basic" / "Standard" / "Module1.xba").write_text(DELETE_ROW)
    office(profile, f'macro:///Standard.Module1.DeleteRow("{target.as_uri()}")')


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(folder))
