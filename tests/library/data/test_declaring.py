"""What a Python caller declares, and the hints at what could be."""

import numpy as np
import pandas
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import chi2

import logitlab
from logitlab.data.frames import labelled

SITE = np.repeat([1, 2, 3], 20)
YES = np.concatenate([np.arange(20) < count for count in (5, 15, 5)])


def hints(x, y, **declared):
    found = labelled(x, y, None, None, **declared).warnings
    return [(one.code, one.values.get("values")) for one in found if one.code.startswith("maybe")]


@pytest.mark.parametrize(
    ("x", "kinds"),
    [
        (SITE, {"x1": "category"}),
        (pandas.DataFrame({"site": SITE}), {"Site": "category"}),
        (pandas.DataFrame({"site": SITE}, dtype="category"), None),
        (pandas.DataFrame({"site": SITE}).astype("string"), None),
        (pandas.DataFrame({"site": [f"0{site}" for site in SITE]}), None),
    ],
)
def test_codes_have_an_odds_ratio_each(x, kinds):
    found = logitlab.coefficients(x, YES, kinds=kinds)
    assert [term.odds_ratio for term in found.terms] == pytest.approx([9, 1])
    assert hints(x, YES, kinds=kinds) == []


@pytest.mark.parametrize("dtype", ["category", "string", "str", "Int64"])
def test_kinds_outweighs_the_dtype(dtype):
    x = pandas.DataFrame({"site": SITE}).astype(dtype)
    assert logitlab.fit(x, YES, kinds={"site": "number"}).model.features == ["site"]
    assert hints(x, YES, kinds={"site": "number"}) == []


def test_every_function_takes_the_declarations():
    declared = {"kinds": {"x1": "category"}, "missing": {"x1": [3]}}
    x = pandas.DataFrame({"x1": ["a"] * 20 + ["b"] * 20 + [None] * 20})
    assert logitlab.validate(SITE, YES, **declared).mean == logitlab.validate(x, YES).mean
    assert "x1=(blank)" in logitlab.training_script(SITE, YES, **declared)
    assert "x1=(blank)" in logitlab.explain_step(SITE, YES, **declared).features
    spread = logitlab.distributions(SITE, YES, **declared).columns["x1"]
    assert (spread.levels, spread.counts) == (["1", "2", "(blank)"], [[15, 5, 15], [5, 15, 5]])


@pytest.mark.parametrize(
    ("declared", "code"),
    [
        ({"kinds": ["x1"]}, "dict_type"),
        ({"kinds": {"x1": "text"}}, "literal_error"),
        ({"kinds": {"x2": "number"}}, "unknown_column"),
        ({"missing": {"x1": "999"}}, "list_type"),
        ({"kinds": {"x1": "category"}}, "too_many_categories"),
    ],
)
def test_a_wrong_declaration_is_refused(declared, code):
    with pytest.raises(logitlab.InputError) as caught:
        logitlab.fit(np.arange(2000), np.arange(2000) % 2, **declared)
    assert caught.value.code == code


def test_a_word_among_numbers_is_refused_until_it_is_declared():
    x = pandas.DataFrame({"age": ["n/k", *range(20, 79)]})
    with pytest.raises(logitlab.InputError, match=r"Row 1 .*“n/k”"):
        logitlab.fit(x, YES)
    assert logitlab.fit(x, YES, missing={"age": ["n/k"]}).model.features == ["age"]


@pytest.mark.parametrize("y", [YES + 1, 2 * YES - 1, pandas.Series(YES + 1, dtype="category")])
def test_the_larger_of_two_numbers_is_yes(y):
    x = pandas.DataFrame({"y": SITE % 2})
    assert logitlab.fit(x, y).model.weights == logitlab.fit(x, YES).model.weights


def test_a_missing_value_is_found_in_float32():
    x = np.where(SITE == 3, -99.9, SITE).astype(np.float32)
    assert labelled(x, YES, None, None, missing={"x1": [-99.9]}).columns[0].is_missing.sum() == 20


def test_ids_and_times_are_left_out_and_named():
    x = pandas.DataFrame({"id": range(60), "u": SITE % 2, "wait": pandas.to_timedelta(SITE, "D")})
    fit = logitlab.fit(x, YES)
    assert fit.model.features == ["u"]
    assert "“id”, “wait”" in fit.warnings[0].msg


def test_predicting_warns_of_a_new_category():
    model = logitlab.fit(SITE, YES, kinds={"x1": "category"}).model
    with pytest.warns(UserWarning, match="“x1”"):
        model.predict([4])


def test_booleans_are_categories_that_0_and_1_still_name():
    model = logitlab.fit(pandas.DataFrame({"on": SITE == 2}), YES).model
    assert model.features == ["on=False", "on=True"]
    assert model.probabilities([0, 1]) == pytest.approx(model.probabilities([False, True]))


def test_a_frame_is_predicted_as_it_was_read():
    x = pandas.DataFrame({"price": [f"${site},200" for site in SITE]})
    model = logitlab.fit(x, SITE + YES > 2).model
    assert model.probabilities(x) == pytest.approx(model.probabilities(SITE * 1000 + 200))


def test_the_hint_at_categories_follows_a_likelihood_ratio_test():
    random, hinted = np.random.default_rng(0), 0
    for _ in range(60):
        x = random.integers(1, 6, 300)
        y = 1.0 * (random.random(300) < expit(random.normal(0, 0.7, 6)[x]))
        line, free = (sm.Logit(y, u).fit(disp=0) for u in (sm.add_constant(x), np.eye(5)[x - 1]))
        missed = free.llf - line.llf
        p_value, share = chi2.sf(2 * missed, 3), missed / (free.llf - free.llnull)
        if not 0.0008 < p_value < 0.0012:
            assert bool(hints(x, y)) == (p_value < 0.001 and share > 0.4)
            hinted += bool(hints(x, y))
    assert 10 < hinted < 50
    assert hints(SITE, YES) == [("maybe_category", None)]


def test_a_middle_class_is_no_sign_of_categories():
    random = np.random.default_rng(0)
    y = random.choice(3, 2000, p=[0.25, 0.5, 0.25])
    assert hints(random.binomial(8, 0.2 + 0.3 * y), y) == []


@pytest.mark.parametrize("rows", [300, 30_000])
@pytest.mark.parametrize(
    ("usual", "codes", "named"),
    [
        (range(18, 90), [999] * 3, "999"),
        (range(18, 90), [998, 999, 999, 999], "998, 999"),
        (range(18, 90), [-1] * 3, "-1"),
        (range(18, 90), [5000] * 3, "5000"),
        (range(1, 6), [9] * 3, "9"),
        (np.linspace(-3, 3, 50), [-99] * 3, "-99"),
        (range(18, 90), [999], None),
        (range(18, 95), [99] * 3, None),
        (range(30), [-1] * 3, None),
        ([0, 1, 10], [100] * 30, None),
        (range(20, 200), [0] * 100, None),
    ],
)
def test_a_value_far_apart_that_repeats_is_named(rows, usual, codes, named):
    x, y = np.resize(np.array(usual, float), rows), np.random.default_rng(0).random(rows) < 0.5
    x[1 : 1 + len(codes)] = codes
    assert hints(x, y) == ([("maybe_missing", named)] if named else [])
    assert hints(x, y, missing={"x1": codes}) == []


def test_the_public_data_raise_no_false_alarm(data_files):
    bank = pandas.read_csv(data_files / "bank.csv", sep=None, engine="python")
    # Its pdays is −1 for a client who was never called.
    assert hints(bank.iloc[:, :-1], bank.iloc[:, -1]) == [("maybe_missing", "-1")]
    for name in ("HTRU_2.csv", "sonar.csv", "breast-cancer-wisconsin.data"):
        table = pandas.read_csv(data_files / name, header=None)
        assert hints(table.iloc[:, :-1], table.iloc[:, -1]) == []


def test_a_code_is_still_named_when_another_value_is_declared_missing():
    ages = [*range(20, 60), 999, 999, 999]
    fit = logitlab.fit(ages, [0, 1] * 21 + [0], missing={"x1": [9999]})
    assert [one.type for one in fit.warnings] == ["maybe_missing"]


@pytest.mark.parametrize("row", [3, 900])
@pytest.mark.parametrize("cell", [999_999, -1e15])
def test_one_cell_that_dwarfs_its_column_is_named(row, cell):
    x, y = np.random.default_rng(0).lognormal(3, 1, 1000), [0, 1] * 500
    assert logitlab.fit(x, y).warnings == []
    x[row] = cell
    assert f"row {row + 1} " in logitlab.fit(x, y).warnings[0].msg
