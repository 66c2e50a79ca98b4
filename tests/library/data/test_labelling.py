from dataclasses import replace

import numpy as np
import pytest

from logitlab.data.label_suggestion import rival_note, suggest_label
from logitlab.data.labels import choose
from logitlab.data.leaks import with_leak_warning
from logitlab.data.table import Column, Labelled, Table

ROWS = 120
SHORTHAND = {"01": "0/1", "yn": "no/yes", "mf": "female/male", "3": "red/green/blue"}


def column_of(name, cells):
    if all(cell.isdecimal() for cell in cells):
        return Column(name, np.array(cells, dtype=float))
    levels, codes = np.unique(cells, return_inverse=True)
    return Column(name, codes.astype(float), "category", tuple(levels.tolist()))


def invented(header, rows=ROWS):
    """`a` holds measurements, `a:id` an id, `a:text` free text, and `a:p/q` p and q in turn."""
    columns = []
    for field in header.split(","):
        name, _, kind = field.partition(":")
        if kind in ("", "id", "text"):
            columns.append(Column(name, np.arange(rows) + 0.5, left_out=kind or None))
        else:
            values = SHORTHAND.get(kind, kind).split("/")
            columns.append(column_of(name, [values[n % len(values)] for n in range(rows)]))
    return columns


def with_slip(column):
    cells = [column.text(value) for value in column.values]
    cells[-1] = "11" if column.kind == "number" else cells[-1] + cells[-1][-1]
    return column_of(column.name, cells)


CLEAR = [
    ("default", "id:id,default:yn,student:yn,balance"),
    ("kind", "kind:edible/poisonous,cap:3,habitat:woods/grass/paths"),
    ("Survived", "PassengerId:id,Survived:01,Pclass:1/2/3,Name:text,Sex:mf,Age,Embarked:C/Q/S"),
    ("survived", "survived:01,sex:mf,age,class:First/Second/Third,adult_male:yn,alone:yn"),
    ("Churn", "customerID:id,gender:mf,SeniorCitizen:01,Partner:yn,MonthlyCharges,Churn:yn"),
    ("Exited", "CustomerId:id,Gender:mf,Age,HasCrCard:01,IsActiveMember:01,Salary,Exited:01"),
    ("income", "age,workclass:3,race:3,sex:mf,hours-per-week,income:<=50K/>50K"),
    ("target", "age,sex:01,cp:0/1/2/3,fbs:01,exang:01,thal:1/2/3,target:01"),
    ("num", "age,sex:01,fbs:01,exang:01,thal:3/6/7,num:0/1/2/3/4"),
    ("DEATH_EVENT", "age,anaemia:01,diabetes:01,sex:01,smoking:01,time,DEATH_EVENT:01"),
    ("stroke", "id:id,gender:mf,hypertension:01,heart_disease:01,ever_married:yn,bmi,stroke:01"),
    ("Outcome", "Pregnancies:0/1/2/3,Glucose,BMI,Age,Outcome:01"),
    ("diagnosis", "id:id,diagnosis:B/M,radius_mean,texture_mean"),
    ("class", "class:e/p,cap-shape:b/c/x,bruises:f/t,gill-size:b/n,habitat:d/g/m"),
    ("column_1", "column_1:e/p,column_2:b/c/x,column_3:f/t,column_4:b/n,column_5:d/g/m"),
    ("default.payment.next.month", "ID:id,LIMIT_BAL,SEX:1/2,AGE,default.payment.next.month:01"),
    ("Attrition", "Age,Attrition:yn,Gender:mf,Over18:Y,OverTime:yn,YearsAtCompany"),
    ("left", "satisfaction_level,Work_accident:01,left:01,promotion_last_5years:01,salary:3"),
    ("spam", "word_freq_make,capital_run_length_total,spam:01"),
    ("y", "age,job:3,default:yn,balance,housing:yn,loan:yn,poutcome:3,y:yn"),
    ("deposit", "age,default:yn,balance,housing:yn,deposit:yn"),
    ("Loan_Status", "Loan_ID:id,Gender:mf,Married:yn,Credit_History:01,Area:3,Loan_Status:N/Y"),
    ("isFraud", "step,amount,isFraud:01,online:yn,balance"),
    ("is_late", "distance,is_late:01,express:yn,weight"),
    ("repaid", "income,previous_default:yn,repaid:yn"),
    ("species", "species:Adelie/Gentoo/Chinstrap,island:3,bill_length_mm,sex:mf"),
    ("variety", "sex:mf,length,variety:3"),
    ("sex", "height,weight,sex:mf"),
    ("renewed", "id:id,renewed:yn,member:yn,age,city:3"),
    ("renewed", "age,member:yn,renewed:yn,comment:text"),
    ("label", "label:0/1/2/3,pixel1:01,pixel2,pixel3:01"),
    ("out", "z,x:01,y:01,out:01"),
    ("inside", "x,y:1/2/3/4,inside:01"),
    ("y", "x,y:01,member:yn"),
    ("합격", "번호:id,성별:남/여,합격:합격/불합격,점수,지역:서울/부산/대구"),
    ("이탈여부", "고객번호:id,성별:남/여,이탈여부:01,결혼여부:예/아니오,나이"),
    ("재등록 여부", "나이,재등록 여부:예/아니오,회원:예/아니오,성별:남/여"),
]


@pytest.mark.parametrize(("label", "header"), CLEAR)
def test_a_clear_label_is_suggested_without_a_note(label, header):
    columns = invented(header)
    assert suggest_label(columns) == label
    assert rival_note(columns, label) is None


@pytest.mark.parametrize("rows", [8, ROWS])
@pytest.mark.parametrize(("label", "header"), CLEAR)
def test_a_slip_in_the_label_does_not_move_the_suggestion(label, header, rows):
    columns = [with_slip(c) if c.name == label else c for c in invented(header, rows)]
    assert suggest_label(columns) == label


def test_a_third_value_that_is_rare_in_a_short_table_is_no_slip():
    columns = invented("kind:edible/poisonous,cap:3,habitat:woods/grass/paths", rows=5)
    assert suggest_label(columns) == "kind"


@pytest.mark.parametrize(
    ("label", "rivals", "header"),
    [
        ("renewed", "“member”", "member:yn,age,renewed:yn"),
        ("default", "“housing”", "age,default:yn,balance,housing:yn"),
        ("churn", "“fraud”", "amount,fraud:01,churn:01,age"),
        ("c", "“a”, “b”", "age,a:yn,b:yn,c:yn,height"),
        ("member", "“grade”", "age,member:yn,grade:3"),
    ],
)
def test_a_real_rival_is_named(label, rivals, header):
    columns = invented(header)
    assert suggest_label(columns) == label
    note = rival_note(columns, label)
    assert (note.code, note.values) == ("label_rival", {"name": f"“{label}”", "rivals": rivals})


@pytest.mark.parametrize("header", ["a,b,c", "id:id,a,rooms:1/2/3", "a,check:ok", "note:text"])
def test_a_table_may_have_no_label(header):
    assert suggest_label(invented(header)) is None
    assert rival_note(invented(header), None) is None


@pytest.mark.parametrize(
    ("blank", "is_shared"), [([], True), ([0], True), ([0, 8, 9], True), ([4], False)]
)
def test_columns_are_copied_only_to_close_a_gap(blank, is_shared):
    a, y = invented("a,y:01", rows=10)
    y.values[blank] = np.nan
    data = choose(Table("", (a, y), np.arange(10), "y"), None, None, None)
    assert data.columns[0].values.tolist() == np.delete(a.values, blank).tolist()
    assert data.labels.tolist() == np.delete(y.values, blank).tolist()
    assert np.shares_memory(data.columns[0].values, a.values) == is_shared


def is_giveaway(column, labels):
    return bool(with_leak_warning(Labelled((column,), labels, np.arange(len(labels)))).warnings)


@pytest.mark.parametrize("rows", [10, 51, 151, 1_000, 5_000])
def test_giveaways_are_the_columns_whose_quantiles_are_apart(rows):
    random, verdicts = np.random.default_rng(rows), set()
    for _ in range(300):
        labels = (random.random(rows) < random.choice([0.02, 0.5])).astype(float)
        labels[:2] = 0, 1
        values = random.normal(random.uniform(-7, 7) * labels).round(random.integers(3))
        values[random.random(rows) < random.choice([0, 0.01])] = np.nan
        filled = np.nan_to_num(values, nan=-1e300)
        no, yes = (
            np.quantile(filled[labels == side], [1 - 0.99, 0.99], method="nearest")
            for side in (0, 1)
        )
        expected = bool(no[1] < yes[0] or yes[1] < no[0])
        assert is_giveaway(Column("a", values), labels) == expected
        verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.parametrize("header", ["a,y:01", "a:3,y:01"])
def test_being_blank_for_one_class_is_a_giveaway(header):
    a, y = invented(header)
    assert not is_giveaway(a, y.values)
    assert is_giveaway(replace(a, values=np.where(y.values, a.values, np.nan)), y.values)
