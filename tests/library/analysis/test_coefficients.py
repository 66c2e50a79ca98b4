import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from statsmodels.discrete.discrete_model import Logit

import logitlab
from logitlab.analysis.terms import Term

FIELDS = ("weight", "standard_error", "p_value", "odds_ratio", "low", "high")


def table(seed, rows=400):
    random = np.random.default_rng(seed)
    normal = random.normal(size=(2, rows))
    kind = random.choice(list("abc"), rows, p=[0.2, 0.7, 0.1])
    chance = logitlab.sigmoid(normal[0] - normal[1] / 2 + (kind == "a"))
    frame = pd.DataFrame({"u": normal[0], "kind": kind, "v": 2000 + 300 * normal[1]})
    return frame, (random.random(rows) < chance).astype(int)


def design(frame, terms):
    columns = [frame[t.column] if t.level is None else frame[t.column] == t.level for t in terms]
    return np.column_stack([*columns, np.ones(len(frame))]).astype(float)


def assert_as_statsmodels(found, frame, y):
    fit = Logit(np.asarray(y, float), design(frame, found.terms)).fit(disp=False, tol=1e-10)
    with np.errstate(over="ignore"):
        wanted = [fit.params, fit.bse, fit.pvalues, np.exp(fit.params), *np.exp(fit.conf_int().T)]
    for field, values in zip(FIELDS, wanted, strict=True):
        own = [getattr(term, field) for term in (*found.terms, found.bias)]
        np.testing.assert_allclose(own, values, rtol=1e-8, err_msg=field)


def types(notices):
    return [notice.type for notice in notices]


@pytest.mark.parametrize("seed", range(12))
def test_seeded_tables_match_statsmodels(seed):
    frame, y = table(seed)
    level = [None, "a", "c"][seed % 3]
    found = logitlab.coefficients(frame, y, reference=level and {"kind": level})
    assert found.reference == {"kind": level or "b"}
    assert_as_statsmodels(found, frame, y)


def test_bank_matches_statsmodels_from_the_library_and_the_api(data_files, client, call):
    frame = pd.read_csv(data_files / "bank.csv", sep=";")
    y = frame.pop("y")
    found = logitlab.coefficients(frame, y, reference={"job": "student"})
    assert_as_statsmodels(found, frame, y == "yes")
    assert [round(t.odds_ratio, 2) for t in found.terms if t.column == "loan"] == [0.53]
    files = {"file": ("bank.csv", (data_files / "bank.csv").read_bytes())}
    dataset = {"id": client.post("/api/v1/datasets", files=files).json()["id"]}
    reply = call("coefficients", dataset=dataset, reference={"job": "student"})
    assert reply["terms"] == [vars(term) for term in found.terms]


def test_pulsars_match_statsmodels(data_files):
    frame = pd.read_csv(data_files / "HTRU_2.csv", names=[*"abcdefgh", "y"])
    y = frame.pop("y")
    assert_as_statsmodels(logitlab.coefficients(frame, y), frame, y)


@pytest.mark.parametrize("errors", [0, 1e-3, 2, 9, 25, 37])
def test_p_values_keep_their_digits(errors):
    wanted = float(2 * mpmath.ncdf(-errors))
    assert Term.of("u", None, False, errors, 1).p_value == pytest.approx(wanted, rel=1e-12, abs=0)


def test_an_interval_is_missing_exactly_when_a_linear_program_separates():
    verdicts = []
    for seed in range(150):
        frame, y = table(seed, rows=12 + seed % 30)
        frame["v"] = (frame["v"] > 2300) * 1.0
        found = logitlab.coefficients(frame, y)
        if "dependent_columns" in types(found.withheld):
            continue
        signed = design(frame, found.terms) * (2 * y - 1)[:, None]
        best = linprog(-signed.sum(axis=0), -signed, np.zeros(len(y)), bounds=(-1, 1))
        verdicts.append(best.fun < -1e-7)
        terms = [*found.terms, found.bias]
        assert any(term.low is None for term in terms) == verdicts[-1], seed
        for index, term in enumerate(terms if not found.withheld else []):
            # A weight is finite if no direction that harms no row can move it.
            pushes = (sign * np.eye(len(terms))[index] for sign in (1, -1))
            down, up = (-linprog(p, -signed, np.zeros(len(y)), bounds=(-1, 1)).fun for p in pushes)
            assert np.isfinite(term.weight) == (max(down, up) < 1e-7), seed
            if (down > 1e-7) != (up > 1e-7):
                assert term.weight == (np.inf if up > down else -np.inf), seed
    assert 20 < sum(verdicts) < len(verdicts) - 20


@pytest.mark.parametrize(
    ("extra", "options", "reason", "named"),
    [
        ({}, {"l2": 0.1}, "penalty", ""),
        ({}, {"class_weight": "balanced"}, "class_weight", ""),
        ({}, {"label_smoothing": 0.1}, "soft_labels", ""),
        ({"w": lambda f: 2 * f.u - f.v}, {}, "dependent_columns", ": “u”, “v”, “w”."),
        ({"w": lambda f: (f.kind == "b") * 1.0}, {}, "dependent_columns", ": “kind”, “w”."),
        ({"w": 3.0}, {}, "dependent_columns", ": “w”."),
    ],
)
def test_false_intervals_are_withheld_with_the_reason(extra, options, reason, named):
    frame, y = table(0)
    found = logitlab.coefficients(frame.assign(**extra), y, **options)
    assert types(found.withheld) == [reason]
    assert named in found.withheld[0].msg in repr(found)
    assert {(t.standard_error, t.p_value, t.low, t.high) for t in found.terms} == {(None,) * 4}


@pytest.mark.parametrize("rare", [["rare"] * 2 + ["usual"] * 398, [1] * 2 + [0] * 398])
@pytest.mark.parametrize("label", [0, 1])
def test_a_level_with_one_class_costs_only_its_own_interval(rare, label):
    frame, y = table(0)
    y[:2] = label
    found = logitlab.coefficients(frame.assign(w=rare), y)
    lost = found.terms.pop()
    assert (lost.odds_ratio, lost.low, lost.p_value) == (np.inf if label else 0, None, None)
    assert (found.withheld, types(found.warnings)) == ([], ["infinite_odds"])
    assert_as_statsmodels(found, frame[2:], y[2:])


def test_rough_intervals_come_with_cautions():
    frame, y = table(1, rows=60)
    frame.loc[0, "u"] = np.nan
    found = logitlab.coefficients(frame, y, products=[(0, 0)])
    assert types(found.warnings) == ["filled", "rare_level", "few_rows", "products"]
    assert [term.column for term in found.terms if term.in_product] == ["u", "u²"]
    frame = frame.fillna({"u": frame.u.median()})
    assert_as_statsmodels(found, frame.assign(**{"u²": frame.u**2}), y)


def test_a_models_ratio_is_the_factor_on_its_own_odds(call):
    frame, y = table(2)
    model = logitlab.fit(frame, y, epochs=1).model
    found = logitlab.coefficients(model)
    rows = [[1, "a", 2000], [1, "b", 2000]]
    p, q = call("predict", model=model.document(), rows=rows)["probabilities"]
    assert found.terms[1].odds_ratio == pytest.approx(p / (1 - p) / (q / (1 - q)))
    assert types(found.withheld) == ["given_model"]
    assert call("coefficients", model=model.document())["terms"] == [*map(vars, found.terms)]


@pytest.mark.parametrize(
    ("reference", "code"),
    [
        ({"w": "a"}, "unknown_column"),
        ({"u": "a"}, "not_a_category"),
        ({"kind": "z"}, "unknown_level"),
        (["a"], "dict_type"),
    ],
)
def test_wrong_references_are_refused(reference, code):
    with pytest.raises(logitlab.InputError) as refusal:
        logitlab.coefficients(*table(0), reference=reference)
    assert refusal.value.code == code


def test_many_classes_need_one_against_the_rest(call, refusal):
    assert refusal("coefficients", dataset={"id": "iris3"})["type"] == "two_classes_only"
    assert call("coefficients", dataset={"id": "iris3", "positive": "versicolor"})["rows"] == 150


def test_one_class_is_not_blamed_on_the_columns():
    found = logitlab.coefficients([[1], [2], [4]], [1, 1, 1])
    assert ["same label" in notice.msg for notice in found.withheld] == [True]
