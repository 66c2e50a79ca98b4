import csv
import io
import re
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.tables.columns import read_table
from app.tables.options import ReadOptions
from core.labelling import choose, suggest_features, with_leak_warning
from core.messages import InputError

HEADER = ["income", "ratio", "city", "bought"]
ROWS = [
    [1234.5, 0.25, "Zürich", "yes"],
    [87.0, -1.5, "Bern", "no"],
    [1500300.25, None, "Zürich", "no"],
    [12.75, 3.125, None, "yes"],
    [950.5, 0.5, "Bern", "no"],
    [20000.0, 7.0, "Bern", "no"],
]


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_table(data, "file.csv", ReadOptions(**options))


def cells(table):
    def cell(column, value):
        text = column.text(value)
        return float(text) if text and column.kind == "number" else text

    return [[cell(c, c.values[row]) for c in table.columns] for row in range(len(table.lines))]


def refused(content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    return caught.value


def written(separator=",", end="\n", number=repr, missing="", rows=ROWS, header=HEADER):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(
        [missing if c is None else number(c) if isinstance(c, float) else c for c in row]
        for row in [header, *rows]
    )
    return text.getvalue()


def workbook(rows, *, first_row=1, first_column=1):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for y, row in enumerate(rows, first_row):
        for x, cell in enumerate(row, first_column):
            book.active.cell(y, x, cell)
    book.save(file)
    return file.getvalue()


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


FORMS = {
    "clean": written(),
    "crlf": written(end="\r\n"),
    "bare cr": written(end="\r"),
    "tabs": written("\t"),
    "bars": written("|"),
    "aligned with spaces": written("\t", missing="NA").replace("\t", "    "),
    "decimal commas": written(";", number=lambda value: repr(value).replace(".", ",")),
    "thousands": written(number="{:,}".format),
    "german thousands": written(";", number=german),
    "french thousands": written(";", number=lambda v: german(v).replace(".", "\u202f")),
    "full-width digits": written().translate(str.maketrans("0123456789", "０１２３４５６７８９")),
    "question marks": written(missing="?"),
    "utf-8 mark": written().encode("utf-8-sig"),
    "utf-16": written("\t", "\r\n").encode("utf-16"),
    "windows-1252": written().encode("cp1252"),
    "title": "Customers, spring\n\n" + written(),
    "padded title": "Customers,,,\n,,,\n" + written(),
    "footer": written() + "\nSource: the shop\n",
    "totals": written() + "Total,11.4,,\n",
    "blank rows": written(end="\n\n"),
    "stray spaces": written().replace(",", " , "),
    "trailing separators": written(end=",\n"),
    "xlsx": workbook([HEADER, *ROWS]),
    "xlsx with title and margin": workbook([["Shop"], [], HEADER, *ROWS], first_column=3),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them_read_alike(form):
    table = read(FORMS[form])
    assert [column.name for column in table.columns] == HEADER
    assert cells(table) == ROWS
    assert table.label == "bought"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_korean_files(encoding):
    table = read("나이,지역,합격\n21,서울,예\n35,부산,아니오\n40,서울,예\n".encode(encoding))
    assert cells(table)[1] == [35, "부산", "아니오"]
    assert choose(table, None, None, None).positive == "예"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("yes No YES no", [1, 0, 1, 0]),
        ("TRUE false true true", [1, 0, 1, 1]),
        ("M R M M", [0, 1, 0, 0]),
        ("2 4 4 4", [0, 1, 1, 1]),
        ("-1 1 1 -1", [0, 1, 1, 0]),
    ],
)
def test_the_positive_class(labels, expected):
    text = "a,b\n" + "".join(f"{n}.5,{label}\n" for n, label in enumerate(labels.split()))
    assert choose(read(text), None, None, None).labels.tolist() == expected


def test_a_file_with_no_header_keeps_its_first_row():
    table = read(written().partition("\n")[2])
    assert cells(table) == ROWS
    assert [note.code for note in table.notes] == ["no_header"]


def test_a_skipped_row_is_named():
    assert "Row 1 is not data and was skipped: “Customers" in str(read(FORMS["title"]).notes[0])


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        ("a;y\n1,234;0\n2,500;1\n", "ambiguous_number", "Row 2 of column “a” has “1,234”"),
        ("a;y\n1,5;0\n2.5;1\n3,5;1\n", "mixed_decimals", "Row 3 of column “a”"),
        ("a,y\n1,0\n2,1\n3o,1\n4,0\n", "stray_text", "Row 4 of column “a” has “3o”"),
        ("a,b,y\n1,2,0\n1,2,3,1\n4,5,1\n", "uneven_row", "Row 3 has 4 cells"),
        ('a,y\n1,0\n"2,1\n3,1\n', "broken_quote", "Row 3"),
        ("a,y\n1e999,0\n2,1\n", "number_too_large", "Row 2 of column “a”"),
        ("a,y\n", "no_rows", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "unreadable_file", "neither text nor xlsx"),
        (b"PK\x03\x04 cut short", "unreadable_file", "damaged"),
        (workbook([["a", "y"], [1, 0], [2, 1], ["x", 1]], first_row=5), "stray_text", "Row 8"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_unclear_is_named(content, code, words):
    error = refused(content)
    assert (error.code, words in str(error)) == (code, True), str(error)


def test_options_settle_what_is_unclear():
    assert cells(read("a;y\n1,234;0\n2,500;1\n", decimal="comma"))[0] == [1.234, 0]
    assert cells(read("a;y\n1,234;0\n2,500;1\n", decimal="point"))[0] == [1234, 0]
    assert cells(read("a,y\n1,0\n2,1\n3o,1\n4,0\n", strays="missing"))[2] == [None, 1]
    assert len(read("7,9\n1,0\n2,1\n", header="yes").lines) == 2


def test_ids_and_free_text_are_left_out_and_a_giveaway_is_named():
    random = np.random.default_rng(0)
    rows = [
        [1000 + n, f"remark number {n}", random.normal(), ["none", "sent"][n % 2], n % 2, "ok"]
        for n in range(40)
    ]
    table = read(written(rows=rows, header=["user_id", "note", "x", "invoice", "paid", "check"]))
    assert [column.left_out for column in table.columns[:3]] == ["id", "text", None]
    assert table.label == "paid"
    assert suggest_features(table, "paid") == ["x", "invoice", "check"]
    (warning,) = with_leak_warning(choose(table, None, None, None)).warnings
    assert (warning.code, warning.values["names"]) == ("label_leak", "“invoice”")


def test_a_slip_in_the_label_asks_and_does_not_pick_another_column():
    table = read("a,member,ok\n1,yes,no\n2,no,yes\n3,no,yse\n4,no,no\n5,yes,yes\n")
    with pytest.raises(InputError, match="“yse” in row 4"):
        choose(table, None, None, None)
    assert choose(table, None, "yes", None).labels.tolist() == [0, 1, 0, 0, 1]


def test_a_small_workbook_that_spans_too_much_is_refused():
    book = workbook([["a"], *[[]] * 50_000, [None] * 2_000 + [1]])
    assert len(book) < 10_000
    assert refused(book).code == "too_large"


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("app.limits.UNPACKED_BYTES", 100_000)
    file = io.BytesIO(FORMS["xlsx"])
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", " " * 100_000)
    assert "unpacks to" in str(refused(file.getvalue()))


numbers = st.floats(-1e9, 1e9).map(lambda value: round(value, 2) + 0.0)
words = st.sampled_from(["red", "dark blue", 'a"b', "x,y", "p;q", "서울", "=1+1"])


@given(
    st.lists(st.tuples(numbers, words, st.sampled_from(["yes", "no"])), min_size=1, max_size=12),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_is_written_is_read_back(rows, separator, end, encoding):
    text = written(separator, end, rows=rows, header=["amount", "kind", "y"])
    assert cells(read(text.encode(encoding))) == [list(row) for row in rows]


@given(st.binary(max_size=60) | st.text('01.,;\t\n\r "a-e%(?', max_size=60))
def test_any_content_is_read_or_refused(content):
    with suppress(InputError):
        table = read(content)
        assert table.columns
        assert all(len(column.values) == len(table.lines) for column in table.columns)


@given(st.data())
def test_a_damaged_workbook_is_read_or_refused(data):
    source, file = zipfile.ZipFile(io.BytesIO(FORMS["xlsx"])), io.BytesIO()
    damaged = data.draw(st.sampled_from([name for name in source.namelist() if "xl/" in name]))
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            words = re.split(rb"(\w+)", source.read(name))
            if name == damaged:
                at = data.draw(st.integers(0, len(words) - 1))
                words[at] = data.draw(
                    st.sampled_from([b"", b"0", b"A0", b"-1", b"9" * 12, b"\xff"])
                )
            archive.writestr(name, b"".join(words))
    with suppress(InputError):
        assert read(file.getvalue()).columns


@pytest.mark.parametrize("style", ["2024-01-0{}", "{}/1/24", "2024년 1월 {}일", "2024. 1. {}."])
def test_dates_that_repeat_are_still_left_out(style):
    table = read(
        "day,x,y\n" + "".join(f"{style.format(n % 3 + 1)},{n}.5,{n % 2}\n" for n in range(30))
    )
    assert suggest_features(table, "y") == ["x"]


@given(
    st.lists(st.sampled_from(["−3", "€5", "£7", "°C", "é", "서울", "✓"]), min_size=1, max_size=4)
)
def test_a_few_odd_characters_do_not_hide_utf8(words):
    name = "a" + "".join(words)
    assert read(f'{name},y\n8%,0\n"$1,200.50",1\n').columns[0].name == name
