import csv
import io
import re
import struct
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitlab.messages import InputError
from logitlab_app.readers.workbook import is_workbook, read_workbook
from logitlab_app.readers.workbook.opening import open_workbook
from logitlab_app.readers.workbook.xls import _text_sizes
from tools import record_spreadsheets as recorded

KINDS = ["xlsx", "xls", "ods"]
SHEET = "xl/worksheets/sheet1.xml"


def saved(name):
    return (recorded.FOLDER / name).read_bytes()


def read(data, sheet=None, *names, **options):
    source = read_workbook(io.BytesIO(data), sheet, names, **options)
    return dict(source.rows), source


def rows_of(data, *arguments, **options):
    return read(data, *arguments, **options)[0]


def refused(data, *arguments):
    with pytest.raises(InputError) as caught:
        read(data, *arguments)
    return caught.value


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def edited(data, member, pattern, new):
    members = unzipped(data)
    members[member], count = re.subn(pattern.encode(), new.encode(), members[member], flags=re.S)
    assert count
    return zipped(members)


def with_part(name, content):
    return zipped(unzipped(saved("everyday.xlsx")) | {name: content})


def by_openpyxl(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def xlsx(rows, after="", book=None):
    sheet = f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
    return edited(book or saved("everyday.xlsx"), SHEET, "<worksheet.*", sheet)


def ods(*rows):
    table = f'<table:table table:name="a">{"".join(rows)}</table:table>'
    return edited(saved("everyday.ods"), "content.xml", "<table:table .*</table:table>", table)


def ods_row(*cells, times=1):
    repeats = f'table:number-rows-repeated="{times}"'
    return f"<table:table-row {repeats}>{''.join(cells)}</table:table-row>"


def ods_cell(text="", times=1, more=""):
    value = 'office:value-type="string"' if text else ""
    content = f"<text:p>{text}</text:p>" if text else ""
    repeats = f'table:number-columns-repeated="{times}"'
    return f"<table:table-cell {repeats} {value} {more}>{content}</table:table-cell>"


def xls(kind, size, start):
    """The everyday table with the start of one record overwritten."""
    data = saved("everyday.xls")
    at = data.index(struct.pack("<HH", kind, size)) + 4
    return data[:at] + start + data[at + len(start) :]


@pytest.mark.parametrize("kind", KINDS)
def test_an_everyday_table_gives_its_true_values(kind):
    data = saved(f"everyday.{kind}")
    rows, source = read(data)
    assert is_workbook(data[:8])
    assert rows == dict(enumerate([recorded.HEADER, *recorded.ROWS], 1))
    assert {type(cell) for row in rows.values() for cell in row} == {str, float}
    assert (source.separator, source.notes, source.hidden_columns) == (None, [], frozenset())


@pytest.mark.parametrize("name", recorded.LOCALES)
def test_the_recorded_text_files_are_in_their_locales(name):
    data, locale = saved(f"everyday-{name}.csv"), recorded.LOCALES[name]
    rows = list(csv.reader(data.decode(locale.encoding).splitlines(), delimiter=locale.separator))
    assert not is_workbook(data[:8])
    assert rows[1][0] == ("서울" if name == "ko" else "Zürich")
    assert rows[1][2] == ("1.234,50" if name == "de" else "1,234.50")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_cell_and_what_is_hidden(kind):
    rows, source = read(saved(f"oddities.{kind}"))
    assert rows == {
        3: [" a  b ", 7.0, "True"],
        4: [2.0, "", ""],
        5: ["2026-01-31 09:30:00", "09:30:00", "36:00:00"],
        6: ["across", "", "서울"],
        7: ["across", "", "007"],
    }
    assert source.hidden_columns == {1}
    assert [note.code for note in source.notes] == ["sheet_chosen", "hidden_rows"]
    assert source.notes[1].values == {"count": "2", "row": 4}


@pytest.mark.parametrize("kind", KINDS)
def test_the_choice_of_sheet(kind):
    data = saved(f"oddities.{kind}")
    assert rows_of(data, "Cover") == rows_of(data, None, " PRICE", "x") == {1: ["Price", "Sold"]}
    assert rows_of(data, None, "nowhere") == rows_of(data, "Data")
    assert len(rows_of(data, "Secret")[1]) == 40
    assert refused(data, "Other").code == "unknown_sheet"


def test_a_deleted_row_does_not_make_a_sheet_large():
    data = saved("deleted-row.xlsx")
    assert b'<row r="1048576"' in unzipped(data)[SHEET]
    rows = rows_of(data)
    assert (len(rows), len(rows[1])) == (recorded.GRID_ROWS, recorded.GRID_COLUMNS)


ONE = '<row r="1"><c r="A1"><v>1</v></c></row>'


@pytest.mark.parametrize("end", ["/>", "></c>", "><v/></c>", ' cm="1"/>'])
def test_far_off_empty_cells_do_not_count(end):
    assert rows_of(xlsx(f'{ONE}<row r="999999"><c r="XFD999999" s="0"{end}</row>')) == {1: [1.0]}


def test_repeats_in_ods():
    rows = rows_of(
        ods(
            ods_row(ods_cell("a", 2), ods_cell(times=16000), times=2),
            ods_row(ods_cell(times=16384), times=1_000_000),
        )
    )
    assert rows == {1: ["a", "a"], 2: ["a", "a"]}


def test_an_empty_sheet_has_no_rows():
    assert rows_of(xlsx("")) == rows_of(ods()) == {}


def test_xml_with_prefixes_and_no_addresses():
    data = edited(saved("everyday.xlsx"), SHEET, r' r="\w+"', "")
    data = edited(edited(data, SHEET, r"<(/?)(?=\w)", r"<\1x:"), SHEET, "xmlns=", "xmlns:x=")
    assert rows_of(data) == rows_of(saved("everyday.xlsx"))


def renamed(data, old, new):
    """With the links to the parts changed to match."""
    parts = unzipped(data).items()
    return zipped(
        {n.replace(old, new): xml.replace(old.encode(), new.encode()) for n, xml in parts}
    )


def overwritten(data, pattern, offset, number):
    at = re.search(pattern, data, re.S).start() + offset
    return data[:at] + struct.pack("<I", number) + data[at + 4 :]


def respelt(data, pattern, new):
    for name in unzipped(data):
        if re.fullmatch(r"content.xml|xl/worksheets/\w+.xml", name):
            data = edited(data, name, pattern, new)
    return data


def unzipped_as(data, spell):
    return zipped({spell(name): xml for name, xml in unzipped(data).items()})


UNUSUAL = {
    "xlsx in another folder": lambda d: renamed(d, "xl/", "book/"),
    "xlsx in no folder": lambda d: renamed(d, "xl/", ""),
    "xlsx under another name": lambda d: renamed(d, "workbook.xml", "main.xml"),
    "xlsx with backslashes": lambda d: unzipped_as(d, lambda name: name.replace("/", "\\")),
    "xlsx in capitals": lambda d: unzipped_as(d, str.upper),
    "xlsx with stray parts": lambda d: zipped(unzipped(d) | {"content.xml": "", "a": "<sheetData"}),
    "xlsx with an overstated count": lambda d: edited(
        d, "xl/sharedStrings.xml", 'Count="', 'Count="99999999999'
    ),
    "xlsx with a doctype": lambda d: respelt(d, "<worksheet", "<!DOCTYPE a><worksheet"),
    "xlsx with single quotes": lambda d: respelt(d, r'="([^"\']*)"', r"='\1'"),
    "xlsx with prefixes": lambda d: respelt(d, r"<(/?)(?=\w+[\s/>])", r"<\1x:"),
    "xlsx indented": lambda d: respelt(d, r"<(c|v|f|row|/c)\b", r"\n  <\1"),
    "xlsx with a comment": lambda d: respelt(
        d, "<sheetData>", '<sheetData><!-- <c r="XFD999999"><v>1</v></c> -->'
    ),
    "xls with an overstated count": lambda d: overwritten(d, rb"\xfc\0...\0\0\0.\0\0\0", 8, 2**30),
    "xls with an overstated size": lambda d: overwritten(d, b"\0\2\x0e\0", 8, 2**32 - 1),
    "ods indented": lambda d: respelt(d, "<table:", r"\n  <table:"),
    "ods with a control character": lambda d: respelt(d, "<office:body>", "<office:body>\1"),
    "ods with a cached link": lambda d: respelt(
        d, "</office:spreadsheet>", r"<table:dde-links><table:table/></table:dde-links>\g<0>"
    ),
}


def all_that_is_read(data):
    rows, source = read(data)
    return rows, source.hidden_columns, list(map(str, source.notes))


@pytest.mark.parametrize("name", ["everyday", "oddities"])
@pytest.mark.parametrize("form", UNUSUAL)
def test_an_unusual_file_is_read_as_the_usual_one(form, name):
    usual = saved(f"{name}.{form.split()[0]}")
    assert all_that_is_read(UNUSUAL[form](usual)) == all_that_is_read(usual)


@pytest.mark.parametrize("form", [form for form in UNUSUAL if form.startswith("xlsx")])
def test_an_unusual_file_is_still_bounded_and_checked(form):
    assert refused(UNUSUAL[form](TOO_LARGE["far cell"])).code == "too_large"
    assert refused(UNUSUAL[form](xlsx(formulas("", 1)))).code == "unsaved_formula"


UNCHECKED = {
    "xls": lambda d: overwritten(d, b"", 44, 2**28),
    "xlsx": lambda d: respelt(d, "<sheetData>", '<col hidden="1"/><sheetData>'),
    "ods": lambda d: respelt(d, "<table:table-column ", r'\g<0>table:number-columns-repeated="" '),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_survey_that_fails_leaves_the_values_and_a_note(kind):
    usual = saved(f"oddities.{kind}")
    rows, source = read(UNCHECKED[kind](usual))
    assert [rows[row] for row in range(3, 7)] == [rows_of(usual)[row] for row in range(3, 7)]
    assert [note.code for note in source.notes][:2] == ["sheet_chosen", "sheet_unchecked"]


def test_a_missing_sheet_does_no_harm_to_the_others():
    usual = saved("oddities.xlsx")
    data = unzipped_as(usual, lambda name: name.replace(SHEET, "lost.xml"))
    assert rows_of(data) == rows_of(data, None, "Price") == rows_of(usual)


def test_a_damaged_merge_leaves_the_values_and_a_note():
    rows, source = read(xlsx(ONE, '<mergeCells><mergeCell ref="x"/></mergeCells>'))
    assert (rows, [note.code for note in source.notes]) == ({1: [1.0]}, ["sheet_unchecked"])


@pytest.mark.parametrize("kind", KINDS)
def test_no_temporary_folder_is_needed(kind, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert rows_of(saved(f"everyday.{kind}"))[1] == recorded.HEADER


@given(
    st.dictionaries(
        st.tuples(st.integers(1, 12), st.integers(1, 30)),
        st.sampled_from([None, 0, 1.5, True, "a", " b ", "=1+1"]),
        max_size=20,
    )
)
def test_the_survey_agrees_with_what_was_written(cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active.cell(*place, value).number_format = "0.0"
    book.save(file)
    file.seek(0)
    (survey,) = open_workbook(file)[1].values()
    filled = [place for place, value in cells.items() if value is not None]
    assert survey.filled == len(filled)
    assert (survey.height, survey.width) == tuple(map(max, zip((0, 0), *filled, strict=True)))
    assert set(survey.unsaved) == {(r - 1, c - 1) for r, c in filled if cells[r, c] == "=1+1"}


def test_a_huge_merge_invents_no_rows():
    merge = '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    data = xlsx(f'{ONE}<row r="2"><c r="B2"><v>2</v></c></row>', merge)
    assert rows_of(data) == {1: [1.0, ""], 2: [1.0, 2.0]}
    tall = ods_cell("a", more='table:number-rows-spanned="999999999"')
    assert rows_of(ods(ods_row(tall))) == {1: ["a"]}
    rows = rows_of(xls(0xE5, 26, struct.pack("<H4H", 3, 10, 65535, 1, 255)))
    assert (len(rows), rows[13][1]) == (13, "C")


def formulas(*values):
    cells = (f'<c r="{a}1"><f>1+1</f><v>{v}</v></c>' for a, v in zip("BC", values, strict=True))
    return f'<row r="1"><c r="A1"><v>1</v></c>{"".join(cells)}<c r="D1"><v>0</v></c></row>'


UNSAVED = {
    "openpyxl": by_openpyxl([1, "=1+1", "=2+2", 0]),
    "placeholders": xlsx(formulas(0, 0), book=by_openpyxl()),
    "ods": ods(
        ods_row(
            '<table:table-cell office:value-type="float" office:value="1"/>',
            ods_cell(times=2, more='table:formula="of:=1+1"'),
            '<table:table-cell office:value-type="float" office:value="0"/>',
        )
    ),
}


@pytest.mark.parametrize("form", UNSAVED)
def test_formulas_with_no_saved_value(form):
    error = refused(UNSAVED[form])
    assert (error.code, error.values["cell"]) == ("unsaved_formula", "B1")
    rows, source = read(UNSAVED[form], unsaved_formulas_are_missing=True)
    assert rows == {1: [1.0, "", "", 0.0]}
    assert [note.code for note in source.notes] == ["unsaved_formulas_missing"]


def test_a_calculated_zero_is_a_value():
    assert rows_of(xlsx(formulas(0, 0))) == {1: [1.0, 0.0, 0.0, 0.0]}
    assert rows_of(xlsx(formulas(0, 2), book=by_openpyxl())) == {1: [1.0, 0.0, 2.0, 0.0]}


def test_unsaved_formulas_on_another_sheet_do_no_harm():
    data = edited(saved("oddities.xlsx"), "xl/worksheets/sheet2.xml", "<v>2</v>", "")
    assert refused(data).code == "unsaved_formula"
    assert rows_of(data, "Cover")


def test_newer_errors_are_empty_and_nul_is_dropped():
    cells = '<c t="e"><v>#SPILL!</v></c><c t="inlineStr"><is><t>a_x0000_b</t></is></c>'
    assert rows_of(xlsx(f"<row>{cells}</row>")) == {1: ["", "ab"]}


TOO_LARGE = {
    "far cell": xlsx(f'{ONE}<row r="50000"><c r="ZZ50000"><v>1</v></c></row>'),
    "other spelling": xlsx(f"{ONE}<row><c s='0' r = 'zz50000'><v>1</v></c></row>"),
    "no address": xlsx(f'{ONE}<row r="900000">{"<c/>" * 30}<c><v>1</v></c></row>'),
    "shared text": edited(
        xlsx("<row>" + '<c t="s"><v>0</v></c>' * 1000 + "</row>"),
        "xl/sharedStrings.xml",
        "city",
        "a" * 1_000_000,
    ),
    "shared text spelt otherwise": edited(
        xlsx("<row>" + "<c t='s'> <v>0</v></c>" * 1000 + "</row>"),
        "xl/sharedStrings.xml",
        "city",
        "a" * 1_000_000,
    ),
    "far empty text": xlsx(f'{ONE}<row><c r="ZZ50000" t="str"><f>""</f><v></v></c></row>'),
    "out of order": xlsx('<row><c r="ZZ50000"><v>1</v></c><c r="A50000"><v>1</v></c></row>'),
    "repeats": ods(ods_row(ods_cell("a", 1000), times=100_000)),
    "gaps": ods(ods_row(times=900_000), ods_row(ods_cell(times=900), ods_cell("a"))),
    "repeated text": ods(ods_row(ods_cell("a" * 10_000, 100), times=1000)),
    "spaces": ods(ods_row(ods_cell('<text:s text:c="900000000"/>'))),
    "xls": xls(0xFD, 10, struct.pack("<HH", 65535, 400)),
}


@pytest.mark.parametrize("form", TOO_LARGE)
def test_a_small_file_that_describes_too_much_is_refused(form):
    assert refused(TOO_LARGE[form]).code == "too_large"


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_unpacks_to_too_much_is_refused(kind, monkeypatch):
    monkeypatch.setattr("logitlab_app.limits.UNPACKED_BYTES", 100)
    assert "unpacks to" in str(refused(saved(f"everyday.{kind}")))


def test_shared_texts_in_xls_go_on_across_records():
    first = struct.pack("<IIHBH", 2, 2, 5, 8, 1) + b"abc"
    second = b"\1" + "서울".encode("utf-16-le") + b"\0\0"
    third = b"\0\0" + struct.pack("<HB", 1, 0) + b"z"
    assert list(_text_sizes([first, second, third])) == [5, 1]


def renamed_stream(name):
    def entry(text):
        stored = f"{text}\0".encode("utf-16-le")
        return struct.pack("<64sH", stored, len(stored))

    return saved("everyday.xls").replace(entry("Workbook"), entry(name))


UNREADABLE = [
    (zipped({"table.csv": "a,b"}), "zip archive with “table.csv”"),
    (zipped({"xl/workbook.bin": ""}), "xlsb"),
    (zipped({"word/document.xml": ""}), "Word"),
    (renamed_stream("WordDocument"), "no workbook"),
    (renamed_stream("EncryptedPackage"), "password"),
    (saved("everyday.xls").replace(b"\xe1\0\2\0", b"\x2f\0\2\0"), "password"),
    (
        edited(saved("everyday.ods"), "META-INF/manifest.xml", "$", "<manifest:encryption-data/>"),
        "password",
    ),
    (re.sub(rb"(?s)(W\0o\0r\0k\0b.{57})\x02", rb"\1\001", saved("everyday.xls")), "damaged"),
    (b"PK\x03\x04 cut short", "damaged"),
    (edited(saved("everyday.ods"), "content.xml", "</table:table>.*", ""), "damaged"),
    (
        with_part(SHEET, unzipped(saved("everyday.xlsx"))[SHEET].decode().encode("utf-16")),
        "damaged",
    ),
]


@pytest.mark.parametrize(("data", "words"), UNREADABLE, ids=[words for _, words in UNREADABLE])
def test_what_cannot_be_read_is_named(data, words):
    error = refused(data)
    assert (error.code, words in str(error)) == ("unreadable_file", True), str(error)


def read_or_refuse(data):
    with suppress(InputError):
        rows = rows_of(data, None, "city").values()
        assert len(set(map(len, rows))) <= 1
        assert {type(cell) for row in rows for cell in row} <= {str, float}


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
@settings(max_examples=200)
@given(st.sampled_from(["everyday", "oddities"]), st.randoms(use_true_random=False))
def test_damaged_xml_is_read_or_refused(kind, name, random):
    members = unzipped(saved(f"{name}.{kind}"))
    member = random.choice([m for m in members if re.search("work|shared|content|xl/styles", m)])
    words = re.split(rb"(\w+)", members[member])
    junk = [b"", b"0", b"A0", b"-1", b"9" * 12, b"9" * 30, b"1e999", b"\xff"]
    words[random.randrange(len(words))] = random.choice(junk)
    read_or_refuse(zipped(members | {member: b"".join(words)}))


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=200)
@given(st.sampled_from(["everyday", "oddities"]), st.randoms(use_true_random=False))
def test_damaged_bytes_are_read_or_refused(kind, name, random):
    data = bytearray(saved(f"{name}.{kind}"))
    at = random.randrange(len(data))
    junk = random.choice([b"\0", b"\1", b"\x7f", b"\xff", b"\0" * 4, b"\xff" * 4])
    data[at : at + len(junk)] = junk
    read_or_refuse(data)
    read_or_refuse(data[:at])
