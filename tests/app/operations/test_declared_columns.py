"""Declared kinds and missing values, and a DataFrame beside the same table as a file."""

import csv
import io
import re
import runpy

import numpy as np
import pandas
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import logitlab
from tests.app.operations.test_models import predict_file

FIT = {"optimizer": "newton", "l2": 0.01}
KINDS = {"site": "category"}
MISSING = {"age": [998, 999], "income": ["refused"], "job": ["unknown"], "voted": [9]}


@pytest.fixture(scope="module")
def upload(client):
    def send(frame, **options):
        text = frame if isinstance(frame, str) else frame.to_csv(index=False)
        reply = client.post("/api/v1/datasets", files={"file": ("a.csv", text)}, data=options)
        assert reply.status_code == 201, reply.text
        return reply.json()

    return send


@pytest.fixture(scope="module")
def survey():
    random, rows = np.random.default_rng(1), 600
    frame = pandas.DataFrame(
        {
            "id": np.arange(rows) + 1,
            "site": random.choice([1, 2, 10], rows),
            "age": random.integers(18, 80, rows),
            "income": random.integers(10, 90, rows).astype(str).astype(object),
            "zip": random.choice(["02139", "10001", "00501"], rows),
            "job": random.choice(
                ["clerk", "cook", "unknown", None], rows, p=[0.4, 0.3, 0.15, 0.15]
            ),
        }
    )
    logits = 1.5 * (frame.site == 2) + 0.03 * (frame.age - 60) + frame.job.isna()
    frame["voted"] = 1 + (random.random(rows) < expit(logits))
    frame.loc[5::40, "age"], frame.loc[6::90, "age"] = 999, 998
    frame.loc[7::50, "income"], frame.loc[8::60, "voted"] = "refused", 9
    return frame


@pytest.fixture(scope="module")
def dataset(upload, survey):
    upload_id = upload(survey, strays="category")["id"]
    return {"id": upload_id, "label": "voted", "kinds": KINDS, "missing": MISSING}


def types(notices):
    return [one["type"] if isinstance(one, dict) else one.type for one in notices]


def test_a_coded_survey_has_the_odds_ratios_of_statsmodels(call, survey, dataset):
    clean = survey[survey.voted != 9].copy()
    clean["income"] = pandas.to_numeric(clean.income, errors="coerce")
    clean["age"] = clean.age.where(clean.age < 998)
    clean = clean.fillna(clean[["age", "income"]].median())
    clean["job"] = clean.job.replace("unknown", None).fillna("z")
    formula = "I(voted - 1) ~ C(site) + C(zip) + C(job) + age + income"
    referee = smf.logit(formula, clean).fit(disp=0)
    reference = {"site": "1", "zip": "00501", "job": "clerk"}
    served = call("coefficients", dataset=dataset, reference=reference)["terms"]
    own = logitlab.coefficients(
        survey.drop(columns="voted"),
        survey.voted,
        kinds=KINDS,
        missing=MISSING,
        reference=reference,
    )
    for terms in (served, [vars(term) for term in own.terms]):
        assert len(terms) == len(referee.params) - 1
        for term in terms:
            level = "z" if term["level"] == "(blank)" else term["level"]
            name = f"C({term['column']})[T.{level}]" if level else term["column"]
            expected = np.exp([referee.params[name], *referee.conf_int().loc[name]])
            assert [term["odds_ratio"], term["low"], term["high"]] == pytest.approx(expected)


def test_every_use_of_a_model_remembers_what_was_declared(client, call, survey, dataset, tmp_path):
    trained = call("train", dataset=dataset, test_fraction=0, **FIT)
    document = trained["model"]
    x = survey.drop(columns="voted")
    fit = logitlab.fit(x, survey.voted, kinds=KINDS, missing=MISSING, test_fraction=0, **FIT)
    fit.model.save(tmp_path / "model.json")
    model = logitlab.load(tmp_path / "model.json")
    assert model.document() == fit.model.document() == call("model/check", model=model.document())
    assert logitlab.coefficients(model).reference["job"] == "clerk"

    blanked = x.replace({"age": [998, 999], "income": ["refused"], "job": ["unknown"]}, None)
    expected = model.probabilities(blanked)
    rows = x.astype(object).where(x.notna(), None).to_dict("records")
    # As another program might write the same codes.
    text = x.astype({"site": float, "zip": int}).to_csv(index=False)
    answered = csv.DictReader(io.StringIO(predict_file(client, text, document).text))
    (tmp_path / "p.py").write_bytes(
        client.post("/api/v1/model/script", json={"model": document}).content
    )
    script = runpy.run_path(str(tmp_path / "p.py"))
    for found in (
        model.probabilities(x),
        call("predict", model=document, rows=rows)["probabilities"],
        [float(row["probability"]) for row in answered],
        script["predict"](rows),
        script["predict"](csv.DictReader(io.StringIO(text))),
    ):
        assert found == pytest.approx(expected, rel=1e-9)
    judged = call("evaluate", model=document, dataset={"id": dataset["id"]}, test_fraction=0)
    assert judged["scores"] == pytest.approx(trained["train"])


def test_the_description_and_the_points_follow_the_declarations(call, survey, dataset):
    plain = call("datasets/describe", dataset={"id": dataset["id"], "label": "voted"})
    assert {"maybe_category", "maybe_missing"} <= set(types(plain["warnings"]))
    assert "mixed_column" in types(plain["notes"])
    found = call("datasets/describe", dataset=dataset, distributions=True)
    columns = {column["name"]: column for column in found["columns"]}
    assert (columns["site"]["kind"], columns["income"]["kind"]) == ("category", "number")
    assert columns["age"]["missing"] == (survey.age > 900).sum()
    assert found["preview"][5][2] is None
    assert found["distributions"]["columns"]["age"]["extremes"][1] < 80
    assert types(found["notes"] + found["warnings"]) == ["code_column", "unlabelled_rows"]
    assert call("points", dataset=dataset)["features"][:3] == ["site=1", "site=2", "site=10"]


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"kinds": {"sight": "category"}}, "unknown_column", "“sight”"),
        ({"missing": {"sight": [1]}}, "unknown_column", "“sight”"),
        ({"kinds": {"income": "number"}, "missing": {}}, "not_a_number", "Row 9 .*“refused”"),
        ({"kinds": {"site": "colour"}}, "literal_error", "category"),
    ],
)
def test_a_wrong_declaration_is_refused_at_its_place(refusal, dataset, change, code, words):
    found = refusal("train", dataset=dataset | change)
    option = next(iter(change))
    assert (found["type"], found["loc"][-2:]) == (code, [option, *change[option]])
    assert re.search(words, found["msg"])


def test_judging_names_the_files_row_of_a_word_among_numbers(call, refusal, dataset):
    model = call("train", dataset=dataset, **FIT)["model"]
    del model["columns"][2]["missing"]
    assert "Row 9 " in refusal("evaluate", model=model, dataset={"id": dataset["id"]})["msg"]


def test_codes_can_be_read_as_numbers(call, dataset):
    found = call("datasets/describe", dataset=dataset | {"kinds": {"zip": "number"}})
    assert found["columns"][4]["values"] == ["501", "2139", "10001"]
    assert found["notes"] == []


def _choice(*cells):
    return lambda random, rows: np.array(cells, object)[random.integers(len(cells), size=rows)]


def _written(form, gap=None):
    def cells(random, rows):
        texts = [form.format(number) for number in random.integers(18, 2000, rows)]
        return [gap if gap and random.random() < 0.05 else text for text in texts]

    return cells


COLUMNS = {
    "normal": lambda random, rows: random.normal(size=rows),
    "gaps": lambda random, rows: np.where(random.random(rows) < 0.1, np.nan, random.random(rows)),
    "coded": lambda random, rows: np.where(random.random(rows) < 0.1, 999, np.arange(rows) % 40),
    "asked": _written("{}", "?"),
    "price": _written("${:,}.50", "-"),
    "share": _written("{}%"),
    "weight": _written("{} kg"),
    "user_id": lambda random, rows: random.permutation(rows),
    "day": lambda random, rows: pandas.to_datetime(random.integers(0, 9, rows), unit="D"),
    "smokes": lambda random, rows: random.random(rows) < 0.5,
    "nullable": lambda random, rows: pandas.array(_choice(1, 2, 5, None)(random, rows), "Int64"),
    "agrees": lambda random, rows: pandas.array(
        _choice(True, False, None)(random, rows), "boolean"
    ),
    "group": lambda random, rows: pandas.Categorical(_choice("b", "a", None)(random, rows)),
    "ticked": _choice("x", None),
    "one": lambda random, rows: _choice(1, np.nan)(random, rows).astype(float),
    "zip": _choice("02139", "10001", "00501"),
    "region": _choice("NA", "EU", "APAC"),
    "spelt": _choice("art", "Art", "law", "law."),
    "mixed": _choice("1", "2", "many", "few"),
    "money": _choice("$5", "€5", "$7"),
    "decile": _choice("Decile 1", "Decile 2", "Decile 3"),
    "y": lambda random, rows: random.normal(size=rows),
}
LABELS = [
    (0, 1),
    (1, 2),
    (-1, 1),
    (False, True),
    (0, 1, 0, 1, None),
    ("no", "yes", "no", "yes", "?"),
    ("a", "A", "b", "B"),
    ("1", "10", "2"),
    ("red", "green", "blue"),
]


def _told(notices):
    """A file counts its header as a row, suggests a label, and marks left-out columns instead."""
    notices = [one if isinstance(one, dict) else vars(one) for one in notices]
    own = ("left_out", "label_rival")
    return {re.sub(r"row \d+", "", one["msg"]) for one in notices if one["type"] not in own}


@pytest.mark.parametrize("seed", range(36))
def test_a_frame_and_its_file_give_the_same_model_and_notes(call, upload, seed):
    random = np.random.default_rng(seed)
    rows = int(random.integers(40, 200))
    names = dict.fromkeys(["normal", *random.choice(list(COLUMNS), 6).tolist()])
    x = pandas.DataFrame({name: COLUMNS[name](random, rows) for name in names})
    y = pandas.Series(_choice(*LABELS[seed % len(LABELS)])(random, rows).tolist(), name="answer")
    declared = {
        "kinds": {name: "category" for name in names if name == "nullable" and seed % 2},
        "missing": {name: [999, "many", "few"] for name in names if seed % 3 == 0},
    }
    dataset = {"id": upload(x.assign(answer=y))["id"], "label": "answer", **declared}
    notes = call("datasets/describe", dataset=dataset)["notes"]
    served, own = call("train", dataset=dataset, **FIT), logitlab.fit(x, y, **declared, **FIT)
    assert own.model.document() == served["model"]
    assert _told(own.warnings) == _told(notes + served["warnings"])


@pytest.mark.parametrize("mark", ["x", 1])
def test_a_mark_or_a_blank_keeps_its_signal(mark):
    random = np.random.default_rng(0)
    is_marked = random.random(400) < 0.5
    y = random.random(400) < np.where(is_marked, 0.8, 0.2)
    x = pandas.DataFrame({"box": [mark if one else None for one in is_marked]})
    model = logitlab.fit(x, y, **FIT).model
    assert roc_auc_score(y, model.probabilities(x)) == pytest.approx(roc_auc_score(y, is_marked))


def test_two_currencies_are_not_one_quantity(refusal, upload):
    found = upload("price,won,y\n$5,₩5,0\n$6,6원,1\n€5,₩7,1\n$5,₩5,0\n")
    assert [column["kind"] for column in found["columns"]] == ["category", "number", "number"]
    refused = refusal("train", dataset={"id": found["id"], "kinds": {"price": "number"}})
    assert refused["type"] == "mixed_units"
    assert "row 4, “€5”" in refused["msg"]


@pytest.mark.parametrize(
    ("form", "left_out"),
    [
        *((f"{word} {{}}", None) for word in ("Decile", "Market", "Junior", "Novice", "Octane")),
        *((form, "text") for form in ("Dec {}", "Sept. {}", "{} März", "{} de enero", "{}-JAN-24")),
    ],
)
def test_only_a_months_name_makes_a_date(upload, form, left_out):
    text = "a,y\n" + "".join(f"{form.format(row % 3 + 1)},{row % 2}\n" for row in range(12))
    assert upload(text)["columns"][0]["left_out"] == left_out
