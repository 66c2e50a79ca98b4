"""One prediction for every row, and the same from the exported script."""

import csv
import io
import json
import runpy
import subprocess
import sys

import openpyxl
import pytest
from scipy.special import expit

from tests.app.operations.test_models import MODEL, predict_file
from tests.app.readers.test_tables import FORMS, workbook

SHOP = MODEL | {
    "columns": [
        {"name": "income", "fill": 900},
        {"name": "ratio", "fill": 0.5},
        {"name": "city", "fill": "Bern", "categories": ["Bern", "Zürich"]},
    ],
    "weights": [0.001, 0.3, -0.4, 0.4],
}
REGIONS = MODEL | {
    "columns": [MODEL["columns"][0], {"name": "course", "fill": "EU", "categories": ["EU", "NA"]}]
}


def rows_of(reply):
    assert reply.status_code == 200, reply.text
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def notes_of(reply):
    return [note["type"] for note in json.loads(reply.headers["x-notes"])]


def test_rows_with_only_a_first_cell_are_predicted(client):
    reply = predict_file(client, "name,hours,course\nAnn,6,law\nBo,2,art\nDee,,\nEd,,\n")
    assert [float(row[3]) for row in rows_of(reply)[1:]] == pytest.approx(
        expit([1.4, -1.2, 0.8, 0.8])
    )
    assert (reply.headers["x-rows"], notes_of(reply)) == ("4", ["filled"])
    assert len(rows_of(predict_file(client, "course,hours\n" + "art,1\n" * 30 + "music,\n"))) == 32


def test_the_users_cells_come_back_as_they_were(client):
    rows = [
        ["", " Hours ", "course", "x", "x"],
        ["007", " $6.50 ", " Law", "-", "1.50"],
        ["008", "2", "art", "a\nb", "NA"],
    ]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    assert [row[:5] for row in rows_of(predict_file(client, text.getvalue()))] == rows


def test_the_sheet_with_the_models_columns_is_used_and_named(client):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for n in range(20):
        book.active.append(["other", n, n])
    wanted = book.create_sheet("신규")
    wanted.append(["hours", "course"])
    wanted.append([1.234, "art"])
    book.save(file)
    reply = predict_file(client, file.getvalue())
    assert rows_of(reply)[1][:2] == ["1.234", "art"]
    assert "“신규”" in json.loads(reply.headers["x-notes"])[0]["msg"]


def test_many_notes_still_fit_in_a_header(client):
    reply = predict_file(client, "hours,course" + ",가" * 200 + "\n1,art" + ",1" * 200)
    assert len(reply.headers["x-notes"]) < 3_500
    assert notes_of(reply)[-1] == "more_notes"


def test_the_model_settles_whether_na_is_a_category(call):
    as_value = call("predict", model=REGIONS, rows=[[1, "NA"], [1, None]])["probabilities"]
    assert as_value == pytest.approx(expit([-2.6, -2.0]))
    assert call("predict", model=MODEL, rows=[[1, "NA"]])["probabilities"] == pytest.approx(
        [expit(-2.0)]
    )


def test_a_model_that_tells_two_spellings_apart_still_does(call):
    course = {"name": "course", "fill": "art", "categories": ["art", "art."]}
    model = MODEL | {"columns": [MODEL["columns"][0], course]}
    reply = call("predict", model=model, rows=[[1, "art"], [1, "Art."]])
    assert reply["probabilities"] == pytest.approx(expit([-2.0, -2.6]))


@pytest.fixture
def script(client, tmp_path):
    def export(model, content):
        path, rows = tmp_path / "predict.py", tmp_path / "rows.csv"
        path.write_bytes(client.post("/api/v1/model/script", json={"model": model}).content)
        rows.write_bytes(content.encode() if isinstance(content, str) else content)
        return path, rows

    return export


def run(paths):
    return subprocess.run([sys.executable, *paths], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (MODEL, 'hours,course\n8,art\n"$1,200.50",law\n(2),law.\n−3,ＡＲＴ\n1.234,NA\n,music\n'),
        (MODEL, "hours,course\n8%,art\n50%,law\n"),
        (MODEL, "course;hours\nart;55.774\nlaw;0.5\n"),
        (MODEL, "1,art\n9,law\n"),
        (REGIONS, "hours,course\n1,NA\n5,?\n"),
    ],
)
def test_the_script_gives_the_pages_answers(client, script, model, text):
    printed = [line.split("\t") for line in run(script(model, text)).stdout.splitlines()]
    served = [row[2:4] for row in rows_of(predict_file(client, text, model))[1:]]
    assert [answer for _, answer in printed] == [answer for _, answer in served]
    assert [float(p) for p, _ in printed] == pytest.approx([float(p) for p, _ in served], rel=1e-12)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("hours,course\n$1,art\n€2,law\n", "mixes units"),
        ("hours;course;x\n55.774;art;1,5\n", "decimals or thousands"),
        ("hours;course\n55.774;art\n", "decimals or thousands"),
        ("hours;course\n1;art\n1,5;art\n", "Data row 2"),
        ("hours,course\n1,café\n".encode("cp1252"), "not in UTF-8"),
        ("hours,course\n1e999,art\n", "too large"),
        ("hours,a\n1,2\n", "no column 'course'"),
        ("", "empty"),
    ],
)
def test_the_script_stops_with_a_plain_message(script, content, words):
    ended = run(script(MODEL, content))
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
    assert words in ended.stderr


@pytest.mark.parametrize("form", FORMS)
def test_the_script_never_disagrees_with_the_page(client, script, form):
    path, rows = script(SHOP, FORMS[form])
    served = list(
        csv.DictReader(
            map(",".join, (row[-3:] for row in rows_of(predict_file(client, FORMS[form], SHOP))))
        )
    )
    assert len(served) == 6
    code = runpy.run_path(path)
    try:
        found = code["predict"](code["read"](rows))
    except (ValueError, csv.Error):
        assert form != "clean"
    else:
        assert found == pytest.approx([float(row["probability"]) for row in served], rel=1e-12)


def test_an_empty_row_inside_the_table_keeps_its_place(client, script):
    text = "hours,course\n6,law\n,\n\n2,art\n,\n"
    expected = pytest.approx(expit([1.4, 0.8, -1.2]))
    assert [float(row[2]) for row in rows_of(predict_file(client, text))[1:]] == expected
    assert [
        float(line.split()[0]) for line in run(script(MODEL, text)).stdout.splitlines()
    ] == expected


@pytest.mark.parametrize("first", [("Ann", "Bo"), ("1", "2")])
@pytest.mark.parametrize("last", ["Dee", "3", "Source: a survey", "* rounded", "end"])
def test_the_script_answers_a_last_row_only_if_the_page_does(client, script, first, last):
    text = "who,hours,course\n{},6,law\n{},2,art\n{},,\n".format(*first, last)
    path, rows = script(MODEL, text)
    code = runpy.run_path(path)
    if len(rows_of(predict_file(client, text))[1:]) == 3:
        assert code["predict"](code["read"](rows)) == pytest.approx(expit([1.4, -1.2, 0.8]))
    else:
        with pytest.raises(ValueError, match="row 3 looks like a remark"):
            code["read"](rows)


def test_a_unit_in_a_new_file_is_refused_since_the_model_knows_none(client):
    reply = predict_file(client, "hours,course\n30 min,law\n45 min,art\n")
    assert "“30 min”" in reply.json()["detail"][0]["msg"]


def model_of(**fills):
    columns = [{"name": name, "fill": fill} for name, fill in fills.items()]
    return MODEL | {"columns": columns, "weights": [0.01] * len(fills), "bias": 0}


def both(client, script, model, text):
    """The probabilities from the server, which the script must give too."""
    header, *rows = rows_of(predict_file(client, text, model))
    served = [float(row[header.index("probability")]) for row in rows]
    path, file = script(model, text)
    code = runpy.run_path(path)
    assert code["predict"](code["read"](file)) == pytest.approx(served)
    return served


@pytest.mark.parametrize(
    "text", ["x\n1\n\n3\n\n", 'x\r\n1\r\n""\r\n3', "\nx\n1\n \n3\n", "1\n\n3\n"]
)
def test_a_blank_line_in_one_column_is_a_row(client, script, text):
    assert both(client, script, model_of(x=7), text) == pytest.approx(expit([0.01, 0.07, 0.03]))


def test_a_blank_row_in_a_sheet_of_one_column_is_a_row(client):
    rows = rows_of(predict_file(client, workbook([["x"], [1], [], [3]]), model_of(x=7)))
    assert [float(row[1]) for row in rows[1:]] == pytest.approx(expit([0.01, 0.07, 0.03]))


def test_a_category_that_the_model_knows_is_no_total(client, script):
    course = {"name": "course", "fill": "Part", "categories": ["Part", "Total"]}
    model = MODEL | {"columns": [MODEL["columns"][0], course]}
    served = both(client, script, model, "course,hours\nPart,1\nPart,2\nTotal,6\n")
    assert served == pytest.approx(expit([-2.0, -1.2, 1.4]))


def test_a_first_row_of_new_values_is_predicted(client):
    assert len(rows_of(predict_file(client, "hours,course\n,music\n" + "1,art\n" * 30))) == 32


TWO_WORDS = MODEL | {
    "columns": [{"name": n, "fill": n + "1", "categories": [n + "1", n + "2"]} for n in "ab"],
    "weights": [1, 2, 3, 4],
}


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        (model_of(age=40, income=50_000), [(35, 42_000)]),
        (model_of(age=40, hours=5), [(20 + 4 * n, n) for n in range(10)]),
        (TWO_WORDS, [("a1", "b2"), ("a2", "b1")] * 3),
    ],
)
def test_columns_in_another_order_are_not_matched_by_position(client, script, model, rows):
    right, swapped = ("".join(form.format(*r) for r in rows) for form in ("{},{}\n", "{1},{0}\n"))
    assert len(both(client, script, model, right)) == len(rows)
    assert "by_position" in notes_of(predict_file(client, right, model))
    assert predict_file(client, swapped, model).json()["detail"][0]["type"] == "columns_unlike"
    assert "unlike the model's columns" in run(script(model, swapped)).stderr


def test_a_rows_note_is_short_however_many_cells_are_blank(client):
    names = [f"{n}{'x' * 190}" for n in range(100)]
    text = ",".join(names) + ("\n1" + "," * 99) * 50
    rows = rows_of(predict_file(client, text, model_of(**dict.fromkeys(names, 1))))
    assert len(rows) == 51
    assert all(len(row[-1]) < 200 and row[-1].endswith("and 96 more") for row in rows[1:])


def test_long_class_names_cannot_make_a_huge_reply(client, monkeypatch):
    monkeypatch.setattr("logitlab_app.limits.REPLY_BYTES", 50_000)
    model, text = model_of(x=1), "x\n" + "1\n" * 100
    assert len(rows_of(predict_file(client, text, model))) == 101
    model["label"] = model["label"] | {"positive": "예" * 200}
    assert predict_file(client, text, model).json()["detail"][0]["type"] == "too_large"


@pytest.mark.parametrize(
    ("model", "text"),
    [(model_of(x=2), "Report\n\nx\n1\n3\n"), (model_of(x=2, z=0), "Report,\n,\n1,0\n3,0\n")],
)
def test_a_title_and_the_gap_under_it_get_no_prediction(client, model, text):
    rows = rows_of(predict_file(client, text, model))[1:]
    assert [float(row[-2]) for row in rows] == pytest.approx(expit([0.01, 0.03]))


def test_a_typo_at_the_top_of_one_column_is_not_taken_for_units(client):
    reply = predict_file(client, "x\nabout 1\n2\n3\n", model_of(x=2))
    assert reply.json()["detail"][0]["type"] == "stray_text"
