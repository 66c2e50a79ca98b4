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

from logitlab.data.labels import choose, suggest_features
from logitlab.data.leaks import with_leak_warning
from logitlab.messages import InputError
from logitlab_app.readers.options import ReadOptions
from logitlab_app.readers.reading import read_table
from tools import record_spreadsheets as recorded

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
    return read_table(io.BytesIO(data), "file.csv", ReadOptions(**options))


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
    "comments": "".join(f'# step {n}: "a" b, c\n' for n in range(180)) + written(),
    "padded comments": "# measured in spring,,,\n" * 3_000 + written(),
    "units": written(rows=[["CHF", "%", "", ""], *ROWS]),
    "no units": written(rows=[["-", "-", "", ""], *ROWS]),
    "second header": written(rows=[["소득", "비율", "도시", "구매"], *ROWS]),
    "three header rows": written(rows=[["Q1", "Q2", "Q3", "Q4"], ["CHF", "-", "-", "-"], *ROWS]),
    "groups above": ",Details,,\n" + written(),
    "joined files": written(rows=ROWS[:3]) + "\ufeff" + written(rows=ROWS[3:]),
    "excel errors": written(missing="#NAME?"),
    "spill errors": written(missing="#SPILL!"),
    "accounting": written(number=lambda v: f" ${v:,} " if v > 0 else f" $({-v:,})"),
    "german accounting": written(";", number=lambda value: f" {german(value)} € "),
    "closing stop": written().replace("Bern,no\n", "Bern.,no\n", 1),
    "full-width letters": written().replace("Bern", "Ｂｅｒｎ", 1),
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
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "unreadable_file", "neither text nor a workbook"),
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


def test_a_slip_in_the_label_is_named_and_does_not_pick_another_column():
    table = read("a,member,ok\n1,yes,no\n2,no,yes\n3,no,yse\n4,no,no\n5,yes,yes\n")
    (warning,) = choose(table, None, None, None).warnings
    assert "“yse”. If the label in row 4" in str(warning)
    assert choose(table, None, "yes", None).labels.tolist() == [0, 1, 0, 0, 1]


def test_a_small_workbook_that_spans_too_much_is_refused():
    book = workbook([["a"], *[[]] * 50_000, [None] * 2_000 + [1]])
    assert len(book) < 10_000
    assert refused(book).code == "too_large"


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("logitlab_app.limits.UNPACKED_BYTES", 100_000)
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


def column(*texts, name="a", separator=",", **options):
    rows = [[text, n % 2] for n, text in enumerate(texts)]
    table = read(written(separator, rows=rows, header=[name, "y"]), **options)
    return [row[0] for row in cells(table)], [note.code for note in table.notes]


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ([" $(88.00)", " $-   ", " $1,200.50 ", " $    7.00 "], [-88, 0, 1200.5, 7]),
        (["-88,00 € ", " -   € ", " 1.200,50 € "], [-88, 0, 1200.5]),
        ([" (88.00)", " -   ", " 1,200.50 "], [-88, 0, 1200.5]),
        (["-\\88 ", " \\- ", " ₩1,200 ", " - "], [-88, 0, 1200, 0]),
        (["88", "-", " - ", "5-", "12%"], [88, None, None, -5, 0.12]),
        (["0.125", "1.250", "Err:502"], [0.125, 1.25, None]),
    ],
)
def test_amounts(texts, values):
    assert column(*texts)[0] == values


@pytest.mark.parametrize(
    ("name", "texts", "is_value"),
    [
        ("a", "NA EU APAC EU", True),
        ("a", "NA EU NA EU", True),
        ("a", "NA US NO DE", True),
        ("a", "Na Cl K Cl", True),
        ("region", "NA Europe Asia Asia", True),
        ("a", "NA red blue red", False),
        ("a", "NA M F M", False),
        ("a", "NA YES NO NO", False),
    ],
)
def test_na_is_a_value_among_codes(name, texts, is_value):
    values, notes = column(*texts.split(), name=name)
    assert values == [None if text == "NA" and not is_value else text for text in texts.split()]
    assert notes == ["na_category" if is_value else "na_missing"]


def test_ticked_boxes_are_not_decimals():
    boxes = ["1,2", "3", "2,4", "1,2"]
    assert "a decimal comma or a list" in str(
        refused(written(rows=[[b, 1] for b in boxes], header="ay"))
    )
    assert column(*boxes, decimal="point") == (boxes, ["list_column"])
    assert (
        column(*boxes, decimal="comma")[0] == column(*boxes, separator=";")[0] == [1.2, 3, 2.4, 1.2]
    )
    assert column(*boxes * 3, "1,2,3")[0] == [*boxes * 3, "1,2,3"]
    assert column("1,2", "0,5")[0] == [1.2, 0.5]
    assert cells(read('a,b,y\n"1,2",2.5,0\n3,1.5,1\n'))[0] == ["1,2", 2.5, 0]


def test_slips_in_a_category_are_merged_or_named():
    assert column("Art.", "art", "art", "ａｒｔ", "law") == (["art"] * 4 + ["law"], ["case_merged"])
    assert column("A+", "A", "A-", "A") == (["A+", "A", "A-", "A"], [])
    assert column(*["history"] * 5, "histroy", "law")[1] == ["similar_category"]


@pytest.mark.parametrize(
    ("usual", "rare", "times", "is_slip"),
    [
        ("history", "histroy", 3, True),
        ("yes", "yse", 2, True),
        ("no", "n", 4, True),
        ("서울", "서을", 2, True),
        ("history", "histroy", 20, False),
        ("male", "female", 2, False),
        ("합격", "불합격", 1, False),
        ("no", "none", 2, False),
        ("Married-civ-spouse", "Married-AF-spouse", 2, False),
    ],
)
def test_a_repeated_slip_is_named_in_a_feature_and_in_the_label(usual, rare, times, is_slip):
    values = [usual, "other"] * 30 + [rare] * times
    table = read("x,y\n" + "".join(f"{at / 2},{value}\n" for at, value in enumerate(values)))
    for messages in (table.notes, choose(table, "y", usual, None).warnings):
        named = [str(one) for one in messages if one.code == "similar_category"]
        assert [f"“{rare}”" in text and f"“{usual}”" in text for text in named] == [True] * is_slip


def test_two_spellings_of_yes_are_named_however_common():
    assert column(*["Y", "yes", "no"] * 9)[1] == ["similar_category"]


def test_a_shuffled_index_is_no_feature():
    rows = "".join(f"{at * 17 % 40},{at / 3},{at % 2}\n" for at in range(40))
    assert suggest_features(read(",x,y\n" + rows), "y") == ["x"]
    assert suggest_features(read("age,x,y\n" + rows), "y") == ["age", "x"]


def test_remarks_beside_a_table_are_no_features():
    rows = "1,0,seen,mean,5.5\n2,1,,sd,1.5\n" + "3,0,,,\n4,1,,,\n" * 9
    assert suggest_features(read("x,y,remark,,\n" + rows), "y") == ["x"]


def test_comments_as_wide_as_the_table_are_skipped():
    table = read("# NOAA, Boulder\n" * 180 + "x,y\n1.5,no\n2,yes\n")
    assert cells(table) == [[1.5, "no"], [2, "yes"]]


@pytest.mark.parametrize(
    "footer", ["Average,5,0.5\n", ",Total,9\n", "합 계,9,9\n", "합계,90,9\n평균,5,0.5\n"]
)
def test_a_row_of_averages_is_skipped(footer):
    rows = "".join(f"p{at},{at / 2},{at % 2}\n" for at in range(18))
    assert len(read("name,x,y\n" + rows + footer).lines) == 18
    assert len(read("credit,x,y\n" + "good,1,0\nbad,2,1\n" * 9 + "average,3,1\n").lines) == 19


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_one_late_word_settles_the_encoding(encoding):
    text = "x,y\n" + f"1,{'a' * 99}\n" * 2000 + "2,합격\n"
    assert cells(read(text.encode(encoding)))[-1] == [2, "합격"]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.integers(), min_size=1))
def test_numbers_are_read_to_the_last_bit(numbers):
    texts = [*map(repr, numbers), "1.00000000000000011102230246251565404236316680908203126"]
    table = read("x,y\n" + "".join(f"{text},a\n" for text in texts))
    assert table.columns[0].values.tolist() == list(map(float, texts))


@pytest.mark.parametrize(
    "style",
    "{} Jan 2026|Jan {}, 2026|{}-Jan-26|{}. März 2026|Sat, {} January 2026|Jan-2{}|2026-0{}|"
    "1월 {}일|{}JAN2026|2026010{}|{} de enero de 2026".split("|"),
)
def test_dates_in_words_are_left_out(style):
    rows = [[style.format(n % 3 + 1), n + 0.5, n % 2] for n in range(30)]
    assert suggest_features(read(written(rows=rows, header=["date", "x", "y"])), "y") == ["x"]


@pytest.mark.parametrize(
    "values", ["jan feb may", "1-5 6-10 11-20", "Mark1 Mark2 Mark3", "2March 3x 4x"]
)
def test_what_is_only_like_a_date_stays(values):
    rows = [[values.split()[n % 3], n % 2] for n in range(30)]
    assert suggest_features(read(written(rows=rows, header="ay")), "y") == ["a"]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("links,spam\n1,ham\n7,spam\n9,spam\n0,ham\n", "links spam", 4),
        ("점수,합격\n91,합격\n40,불합격\n88,합격\n", "점수 합격", 3),
        ("sender,spam\n" + "known,ham\nnew,spam\n" * 3, "sender spam", 6),
        ("new,spam\n" + "known,ham\nnew,spam\n" * 3, "column_1 column_2", 7),
        ("green,yes\n" + "red,no\nblue,yes\n" * 3, "column_1 column_2", 7),
        ('"a" "b" "y"\n"17" 1.5 2 "no"\n"3" 2.5 1 "yes"\n', "column_1 a b y", 2),
        ("# a b y\n1.5 2 0\n2.5 1 1\n3.5 1 1\n", "a b y", 3),
        ("#,a,y\n#1,1.5,0\n#2,2.5,1\n", "# a y", 2),
        ("n,A,,B,,y\n,u,v,u,v,\n1,2,3,4,5,0\n5,4,3,2,1,1\n", "n A_u A_v B_u B_v y", 2),
        ("A,,B,\nu,v,u,v\n2,3,4,0\n4,3,2,1\n", "A_u A_v B_u B_v", 2),
        ("name,age,income\nAnn,30,5\nBo,41,7\nDee,,\nEd,,\n", "name age income", 4),
        ("name,age,income\nAnn,30,5\nBo,41,7\nSource: the shop,,\n", "name age income", 2),
    ],
)
def test_the_header_is_found(text, names, rows):
    table = read(text)
    assert [c.name.replace(" ", "_") for c in table.columns] == names.split()
    assert len(table.lines) == rows


ANSWERS = [[["Yes", "No"][n % 2], ["Often", "Never", "Rarely"][n % 3]] for n in range(12)]
IMPORT_IDS = [f'{{"ImportId":"{name}"}}' for name in ("_recordId", "QID1", "QID2")]


@pytest.mark.parametrize("who", ["10{}", "R_x{}"])
@pytest.mark.parametrize("save", [workbook, lambda rows: written(header=rows[0], rows=rows[1:])])
@pytest.mark.parametrize(
    ("further", "count"),
    [
        ([["", "Response", "Response"]], 12),
        ([["", "Response", "Response"]], 3),
        ([["", "응답", "하나만 고르세요"]], 12),
        ([["Response ID", "Do you smoke?", "Do you run?"], IMPORT_IDS], 12),
    ],
)
def test_a_surveys_further_header_rows_are_no_answers(who, save, further, count):
    rows = [[who.format(n), *answers] for n, answers in enumerate(ANSWERS[:count])]
    table = read(save([["id", "Q1", "Q2"], *further, *rows]))
    assert [column.name for column in table.columns] == ["id", "Q1", "Q2"]
    assert [row[1:] for row in cells(table)] == ANSWERS[:count]


def test_a_surveys_tick_boxes_are_named_after_question_and_answer():
    rows = "".join(f"{n},{'Cat' * (n % 2)},{'Dog' * (n % 3 > 0)},{'ab'[n % 2]}\n" for n in range(9))
    table = read("id,Pets,,Plan\n,Cat,Dog,Response\n" + rows)
    assert [c.name for c in table.columns] == ["id", "Pets Cat", "Pets Dog", "Plan Response"]
    assert len(table.lines) == 9


def test_a_doubtful_second_row_is_named_and_can_be_settled():
    def outcome(second, **options):
        rows = "".join(f"reason {n},{'ab'[n % 2]}\n" for n in range(12))
        table = read(f"why,plan\n{second}\n{rows}", **options)
        return len(table.lines), {note.code for note in table.notes} - {"row_skipped"}

    assert outcome("Open,Response") == (13, {"odd_first_row"})
    assert outcome("Open,Response", header="2") == (12, set())
    assert outcome(",Response") == (12, {"header_continued"})
    assert outcome(",Response", header="1") == (13, set())
    assert outcome(",a") == (13, set())


@pytest.mark.parametrize("comment", ["# saved today, by Kim\n", "#a, b\n# c, d\n", "# a, b, c\n"])
@pytest.mark.parametrize(
    "text", ["1.5,0\n2.5,1\n3.5,1\n", "red,yes\nblue,no\n" * 3, "1\n2\n3\n", "x,y\n1,0\n2,1\n"]
)
def test_a_comment_changes_nothing_wherever_it_stands(comment, text):
    clean, lines = read(text), text.splitlines(keepends=True)
    for at in range(len(lines) + 1) if comment.startswith("# s") else [0]:
        table = read("".join([*lines[:at], comment, *lines[at:]]))
        assert [c.name for c in table.columns] == [c.name for c in clean.columns]
        assert cells(table) == cells(clean)


def test_a_header_written_as_a_comment_is_named_and_can_be_settled():
    rows = "1.5,0\n2.5,1\n"
    assert [note.code for note in read("# x,y\n" + rows).notes] == ["header_guessed"]
    assert cells(read("# x,y\n" + rows, header="no")) == [[1.5, 0], [2.5, 1]]
    assert read("# x, y\n" + rows, header="yes").columns[1].name == "y"


@pytest.mark.parametrize(
    ("kinds", "last", "is_data"),
    [
        ("Part None Total", "Total,20.5,1", True),
        ("Part None Total", "Total,,1", True),
        ("Part None Total", "Total,72,6", False),
        ("Part None Some", "Total,3.5,1\nTotal,4,0", True),
        ("Part None Some", "합계,3.5,1", True),
        ("Part None Some", "Total,72,", False),
        ("Part None Some", "Average,6,0.5", False),
    ],
)
def test_the_values_tell_a_total_from_a_category_of_that_name(kinds, last, is_data):
    rows = "".join(f"{kinds.split()[n % 3]},{n + 0.5},{n % 2}\n" for n in range(12))
    assert len(read(f"cover,x,y\n{rows}{last}\n").lines) == 12 + is_data * len(last.split())


def test_a_row_with_a_label_is_no_total():
    assert len(read("cover,x,y\nPart,1,yes\nNone,2,no\nTotal,7,no\n").lines) == 3
    assert len(read("x,cover,y\n" + "1,Total,1\n2,Part,0\n" * 3 + ",Total,1\n").lines) == 7


def test_rs_row_names_are_no_feature():
    table = read('"a" "b" "y"\n"17" 1.5 2 "no"\n"3" 2.5 1 "yes"\n')
    assert (suggest_features(table, "y"), table.notes[0].code) == (["a", "b"], "row_names")


def test_a_word_in_the_first_row_of_data_is_not_taken_for_units():
    assert refused("a,y\nunknown,yes\n" + "1,no\n2,yes\n" * 4).code == "stray_text"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ARFF", b"% Iris\n%\n@RELATION iris\n@ATTRIBUTE a REAL\n"),
        ("JSON", b'[\n  {"a": 1, "y": 0}]'),
        ("JSON Lines", b'{"a": 1, "y": 0}\n{"a": 2, "y": 1}\n'),
        ("Parquet", b"PAR1\x15\x04\0"),
        ("gzip", b"\x1f\x8b\x08\0"),
    ],
)
def test_other_formats_are_refused_by_name(name, content):
    assert f"in the {name} format" in str(refused(content))


def test_an_encoding_that_is_not_unicode_is_named_and_can_be_chosen():
    text = "возраст,y\n21,1\n35,0\n"
    assert "read as cp1252, which gives “âîçðàñò”" in str(read(text.encode("cp1251")).notes[0])
    assert read(text.encode("cp1251"), encoding="Windows-1251").columns[0].name == "возраст"
    assert refused(text.encode("cp1251"), encoding="utf-8").code == "wrong_encoding"
    assert read(text).notes == read(text.encode("utf-16")).notes == ()
    late = read(("a,y\n" + "b,0\n" * 100_000 + "예,1\n").encode("cp949"))
    assert (late.columns[0].levels, late.notes[0].values["encoding"]) == (("b", "예"), "cp949")


@pytest.mark.parametrize("name", ["korean text", "zlib", "unicode_escape", "utf-7", "\0", ""])
def test_only_real_encodings_are_taken(name):
    with pytest.raises(ValueError, match="There is no encoding"):
        ReadOptions(encoding=name)


def test_a_workbooks_numbers_are_never_read_as_text():
    book = workbook([["a", "b", "y"], [1.234, "1,5", 0], [0, "0,25", 1], ["2,5", 3, 1]])
    assert cells(read(book)) == [[1.234, 1.5, 0], [0, 0.25, 1], [2.5, 3, 1]]


@given(
    st.lists(st.from_regex(r"\A(-?[0-9]{0,5}[.,]?[0-9]{0,4}(e1)?|NA|\?)\Z"), min_size=1, max_size=4)
)
def test_bare_numbers_read_as_decorated_ones_do(texts):
    """A cell of n/a takes the whole column off the quick path."""

    def outcome(gap):
        try:
            return column(*texts, gap, separator=";", header="yes")
        except InputError as error:
            return str(error)

    assert outcome("") == outcome("n/a")


@pytest.mark.parametrize("path", sorted(recorded.FOLDER.glob("everyday*")), ids=lambda p: p.name)
def test_what_libreoffice_saves(path):
    table = read(path.read_bytes())
    cities = recorded.KOREAN_CITIES if path.name.endswith("ko.csv") else {}
    for row, truth in zip(cells(table), recorded.ROWS, strict=True):
        assert (row[0], row[6]) == (cities.get(truth[0], truth[0]), truth[6])
        assert row[2:5] == pytest.approx(truth[2:5], rel=1e-15)
        assert path.suffix == ".csv" or row[1] == truth[1]
    groups = [] if path.suffix == ".csv" else ["group"]
    assert suggest_features(table, table.label) == ["city", *groups, "income", "share", "balance"]
    assert ("merged_columns" in [note.code for note in table.notes]) == (not groups)


def test_a_hidden_column_is_named_and_not_suggested():
    book, file = (
        openpyxl.load_workbook(io.BytesIO(FORMS["xlsx with title and margin"])),
        io.BytesIO(),
    )
    book.active.column_dimensions["D"].hidden = True
    book.save(file)
    table = read(file.getvalue())
    assert suggest_features(table, "bought") == ["income", "city"]
    assert "hidden in the sheet, so they are not suggested as features: “ratio”" in str(
        table.notes[-1]
    )


@pytest.mark.parametrize("separator", ",;\t|")
def test_spaces_inside_cells_do_not_become_the_separator(separator):
    rows = [["번호", "가입일", "나이", "지역", "해지"]]
    rows += [
        [f"C{n}", f"2024. 1. {n % 28 + 1}.", str(20 + n), "대구", "ny"[n % 2]] for n in range(60)
    ]
    table = read("\n".join(map(separator.join, rows)))
    assert [column.name for column in table.columns] == rows[0]


def test_invoice_numbers_are_ids_and_an_outcomes_values_make_it_the_label():
    def table(first):
        rows = (
            f"{first + n},{n % 7},{['Won', 'Lost'][n % 2]},{['A', 'B'][n % 3 > 0]}"
            for n in range(40)
        )
        return read("\n".join(["first,profit,status,priority", *rows]))

    assert (table(1001).columns[0].left_out, table(1001).label) == ("id", "status")
    assert table(1980).columns[0].left_out is None
