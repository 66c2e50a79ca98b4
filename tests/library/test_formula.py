import math
from random import Random
from xml.etree import ElementTree

import mpmath
import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit

import logitlab
from logitlab.analysis.minimiser import best_logits
from logitlab.losses import loss_of
from logitlab.losses.formula import read_formula
from logitlab.losses.formula.parsing import MAX_DEPTH, MAX_LENGTH
from logitlab.losses.formula.remarks import remark_on
from logitlab.losses.formula.writing import as_mathml, as_text
from logitlab.messages import InputError
from tests import referee
from tools.formula_cases import WELL_KNOWN, generated
from tools.script_cases import LABELS, ROWS, result_of

RANDOM = Random(0)
GENERATED = [text for _ in range(200) if len(text := generated(RANDOM)) <= MAX_LENGTH]


def form_of(text):
    return read_formula(text).loss.sigmoid


def in_mpmath(text, z, y):
    """Python reads the test's own text, so nothing of the engine is shared."""
    names = {name: getattr(mpmath, name) for name in ("exp", "log", "sqrt", "tanh", "sign", "e")}
    names |= {"sigmoid": referee.sigmoid, "softplus": lambda u: mpmath.log(1 + mpmath.exp(u))}
    names |= {"step": lambda u: (1 + mpmath.sign(u)) / 2}
    z, y = mpmath.mpf(z), mpmath.mpf(y)
    return eval(text, names | {"z": z, "y": y, "p": referee.sigmoid(z), "m": (2 * y - 1) * z})


def test_values_gradients_and_the_printed_derivative_match_mpmath():
    random = np.random.default_rng(1)
    assert len(GENERATED) > 150
    with mpmath.workdps(60):
        for text in [*WELL_KNOWN.values(), *GENERATED]:
            z, y = random.normal(0, 3, 4), np.array([0, 1, 1, 0.25])
            printed = as_text(read_formula(text).derivative).replace("^", "**")
            found = form_of(text).of(z, y)
            for at, pair in enumerate(zip(z, y, strict=True)):
                ahead, behind = (
                    in_mpmath(text, mpmath.mpf(pair[0]) + step, pair[1]) for step in (1e-20, -1e-20)
                )
                slope = pytest.approx(float((ahead - behind) / 2e-20), rel=1e-10, abs=1e-12)
                assert found.values[at] == pytest.approx(float(ahead), rel=1e-10, abs=1e-12), text
                assert found.gradients[at] == slope, text
                # Where the root is flat, its derivative is 0 × ∞, which mpmath refuses.
                if text != WELL_KNOWN["root"]:
                    assert float(in_mpmath(printed, *pair)) == slope, text


@pytest.mark.parametrize(
    "text",
    [
        "-y log(p) - (1 - y) log(1 - p)",
        "−[y ln(σ(z)) + (1 − y)·ln(1 − σ(z))]",
        "-(y*LOG(1/(1+e^-z)) + (1-y)*Log(1 - exp(z)/(1+exp(z))))",
        "log(1 + e^-m)",
        "L(y, p) = -y ln σ - (1-y) \\ln(1-ŷ)",
        "-log p_t",
        "ｓｏｆｔｐｌｕｓ（－ｍ）",
    ],
)
@pytest.mark.parametrize("label", [0, 1])
def test_the_textbooks_cross_entropy_is_as_exact_as_ours(text, label):
    found = form_of(text).of(referee.LOGITS, np.full_like(referee.LOGITS, label))
    referee.assert_exact(found.values, [referee.cross_entropy(z, label) for z in referee.LOGITS])
    truths = [referee.cross_entropy_gradient(z, label) for z in referee.LOGITS]
    referee.assert_exact(found.gradients, truths)


def test_it_trains_like_ours_from_a_saturated_start_and_shows_that_the_slope_cancels():
    options = {"start": {"weights": [-300, -300], "bias": 0}, "epochs": 50}
    ours = logitlab.fit(ROWS, LABELS, **options)
    typed = logitlab.fit(ROWS, LABELS, **options, loss={"formula": WELL_KNOWN["textbook"]})
    np.testing.assert_allclose(typed.weights, ours.weights, rtol=1e-12)
    assert as_text(read_formula(WELL_KNOWN["textbook"]).derivative) == "p - y"


def test_focal_has_its_reference_values():
    found = form_of("(1 - p)^2 * -log(p)").of(np.array([-2.0, 2]), np.ones(2))
    assert found.values == pytest.approx([1.65007818, 0.00180356284], rel=1e-8)
    assert found.gradients == pytest.approx([-1.07671373, -0.00487094020], rel=1e-8)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-z^2", -9),
        ("2^-z", 1 / 8),
        ("2^z^2", 512),
        ("z - z - z", -3),
        ("z / 2 / 3", 0.5),
        ("1/2(z - y)²", 2),
        ("2yz", 6),
        ("½z²", 4.5),
        ("2 log2(z + 5) + log10(100y)", 8),
        ("|1 - |z - 7|| + 2|y|", 5),
        ("1e-1z + .5", 0.8),
        ("2e^y", 2 * math.e),
        ("(1 - y) log(-z) + z", 3),
    ],
)
def test_it_is_read_as_at_school(text, value):
    for written in (text, as_text(read_formula(text).tree)):
        assert form_of(written).values(np.array(3.0), np.array(1.0)) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "code", "index"),
    [
        (" ", "formula_empty", 0),
        ("1 - q", "formula_name", 4),
        ("__import__('os')", "formula_syntax", 0),
        ("z.real", "formula_syntax", 1),
        ("(1 - p", "formula_syntax", 6),
        ("1 - p)", "formula_syntax", 5),
        ("p *", "formula_syntax", 3),
        ("p2", "formula_syntax", 1),
        ("0,5 z", "formula_syntax", 1),
        ("1 + log p^2", "formula_syntax", 4),
        ("log p y", "formula_syntax", 0),
        ("max(m)", "formula_syntax", 0),
        ("z + 1/0", "formula_not_finite", 5),
        ("z * 9^9^9^9", "formula_not_finite", 7),
        ("z + 1e999", "formula_not_finite", 4),
        ("(" * 90 + "z" + ")" * 90, "too_large", MAX_DEPTH + 1),
        ("z" * 100, "too_large", MAX_DEPTH + 1),
        ("z" * 10**6, "too_large", MAX_LENGTH),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_refusal_points_at_its_place(text, code, index):
    with pytest.raises(InputError) as refusal:
        logitlab.fit(ROWS, LABELS, loss={"formula": text})
    assert (refusal.value.code, refusal.value.location) == (code, ("loss", "formula", index))


def test_bad_text_gets_nothing_but_a_clear_refusal():
    random, accepted, refusals = Random(2), 0, []
    pieces = [
        *"zypme0123.+-*/^()|,²σ{}'\"\\<& \n\0٣한😀\ud800",
        "log(",
        "log2",
        "=",
        "p_t",
        "max(",
        "**",
        "1e308",
    ]
    for _ in range(6_000):
        text = list(generated(random, 2)) if random.random() < 0.6 else []
        for _ in range(random.randint(1, 4)):
            at = random.randint(0, len(text))
            text[at : at + random.randint(0, 1)] = random.choice(pieces)
        try:
            formula = read_formula("".join(text))
        except InputError as error:
            refusals.append((str(error)[-1], 0 <= error.location[0] <= len(text)))
            continue
        accepted += 1
        str(remark_on(formula.loss.sigmoid))
        ElementTree.fromstring(as_mathml(formula.derivative))
        for code in (formula.loss.sigmoid.numpy, formula.loss.sigmoid.torch):
            compile(code.format(y="y"), "code", "eval")
    assert accepted > 200
    assert set(refusals) == {(".", True)}


def test_the_numpy_code_reaches_the_engines_weights():
    for text in [*WELL_KNOWN.values(), *GENERATED[:60]]:
        options = {"loss": {"formula": text}, "learning_rate": 0.01, "epochs": 4, "batch_size": 16}
        options["start"] = {"weights": [0.4, -0.3], "bias": 0.2}
        fit = logitlab.fit(ROWS, LABELS, **options)
        with np.errstate(all="ignore"):
            reached = result_of(logitlab.training_script(ROWS, LABELS, **options))
        assert reached == pytest.approx([*fit.weights, fit.bias], rel=1e-9), text


def test_a_long_array_is_computed_like_a_short_one():
    z = np.random.default_rng(0).normal(size=(3, 20_000))
    y = (z[0] > 0.3).astype(float)
    np.testing.assert_allclose(form_of("exp(-m)").values(z, y), np.exp((1 - 2 * y) * z))


def test_the_default_rate_suits_a_loss_that_bends_sharply():
    random = np.random.default_rng(0)
    x = random.normal(size=(400, 1)) + 0.3 * random.normal(size=(400, 12))
    y = (x[:, 0] + random.normal(size=400) > 0).astype(float)
    fit = logitlab.fit(x, y, loss={"formula": "(1 - m)^2"}, test_fraction=0)
    inputs = np.column_stack([x, np.ones(400)])
    _, (least,), *_ = np.linalg.lstsq(inputs, 2 * y - 1)
    assert fit.history.train_loss[-1] == pytest.approx(least / 400, rel=0.03)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((WELL_KNOWN[name], None) for name in ("textbook", "focal", "absolute", "squared")),
        ("-tanh(m)", None),
        ("max(0, 1 - m) - 5", None),
        ("log(m)", "undefined"),
        ("sqrt(z + 30) + y", "undefined"),
        ("step(-m)", "flat"),
        ("p + (1 - p)", "flat"),
        ("-m", "unbounded"),
        ("-exp(m)", "unbounded"),
        ("-log(1 + abs(m))", "unbounded"),
        ("y log(p) + (1 - y) log(1 - p)", "backwards"),
        ("max(0, 1 - yz)", "ignores_label"),
        ("(1 - p)^2 * -log(p)", "ignores_label"),
        ("exp(m)", "backwards"),
    ],
)
def test_a_loss_that_cannot_train_gets_its_remark(text, code):
    assert getattr(remark_on(form_of(text)), "code", None) == code


@pytest.mark.parametrize(
    ("loss", "believed"),
    [
        ("cross_entropy", [0, 0.5, 0.7, 0.9, 1]),
        ("mse", [0, 0.5, 0.7, 0.9, 1]),
        ({"formula": "abs(p - y)"}, [0, 0.5, 1, 1, 1]),
        ({"formula": "max(0, 1 - m)"}, [0.2689, 0.5, 0.7311, 0.7311, 0.7311]),
        ({"formula": "exp(-m)"}, [0, 0.5, 0.6044, 0.75, 1]),
        ({"formula": WELL_KNOWN["focal"]}, [0, 0.5, 0.5785, 0.6942, 1]),
        ({"formula": "-m"}, [0, 0.5, 1, 1, 1]),
        ({"formula": "log(-1 - z^2)"}, [np.nan] * 5),
    ],
)
def test_what_a_loss_believes(loss, believed):
    logits = best_logits(loss_of(loss), np.array([0, 0.5, 0.7, 0.9, 1]))
    np.testing.assert_allclose(expit(logits), believed, atol=5e-5)


def test_the_minimiser_agrees_with_scipy_and_keeps_the_tails():
    rates = np.random.default_rng(0).uniform(0.01, 0.99, 12)
    loss = loss_of({"formula": "max(0, 2 - m)^3 + softplus(-m)"})
    for rate, found in zip(rates, best_logits(loss, rates), strict=True):
        best = minimize_scalar(
            lambda z, r=rate: loss.sigmoid.values(np.array(z), np.array([1.0, 0])) @ [r, 1 - r]
        )
        assert found == pytest.approx(best.x, abs=1e-6)
    tails = np.array([1e-100, 1e-9, 1 - 1e-9])
    np.testing.assert_allclose(expit(best_logits(loss_of("cross_entropy"), tails)), tails, 1e-12)
