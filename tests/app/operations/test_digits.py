"""Reading drawn digits, and the race to learn them."""

import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from scipy.stats import entropy
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

from logitlab.analysis.digits import step_towards
from logitlab.data.split import stratified_split
from logitlab.data.strokes import INKED_DOTS, pixels_of
from logitlab_app import limits
from tests.handwriting import FRESH_SHAPES, TUNING_SHAPES, handwriting

SEVEN = [[[10, 10], [40, 10], [22, 55]]]
PROBLEM = {"dataset": {"id": "digits"}, "l2": 0.001, "standardize": False}


@pytest.fixture(scope="module")
def fit(call):
    return call("train", **PROBLEM)


def test_the_data_trains_well_by_default(call):
    assert call("train", dataset={"id": "digits"})["test"]["accuracy"] >= 0.95


def test_a_reading_is_that_of_scikit_learn_on_its_own_digits(call):
    counts, labels = load_digits(return_X_y=True)
    is_test = stratified_split(labels, 0.2, 0)
    reference = LogisticRegression(C=1000 / (~is_test).sum(), solver="newton-cg", tol=1e-9)
    reference.fit(counts[~is_test] / 16, labels[~is_test])
    reply = call("digits/read", strokes=SEVEN)
    (expected,) = reference.predict_proba([reply["pixels"]])
    assert reply["digit"] == 7
    assert reply["probabilities"] == pytest.approx(expected, abs=1e-5)
    assert reply["entropy"] == pytest.approx(entropy(expected, base=2), abs=1e-4)
    assert reply["evidence"] == pytest.approx(reference.coef_[7] * reply["pixels"], abs=1e-4)
    assert reply["test_accuracy"] == reference.score(counts[is_test] / 16, labels[is_test]) >= 0.95


@pytest.mark.parametrize("shapes", [TUNING_SHAPES, FRESH_SHAPES], ids=["tuning", "fresh"])
def test_nine_in_ten_drawings_are_read_rightly(fit, shapes):
    drawings, digits = zip(*handwriting(shapes, count=36, seed=1), strict=True)
    logits = np.inner(list(map(pixels_of, drawings)), fit["weights"]) + fit["bias"]
    assert np.mean(logits.argmax(axis=1) == digits) >= 0.9


def test_pixels_ignore_size_place_and_direction_and_have_the_ink_of_the_data():
    assert load_digits().data.sum(axis=1).mean() == pytest.approx(INKED_DOTS, abs=1)
    for strokes, _ in handwriting(FRESH_SHAPES, count=2, seed=2):
        pixels = pixels_of(strokes)
        assert pixels_of([3 * one[::-1] + [70, 9] for one in strokes]) == pytest.approx(pixels)
        assert 16 * pixels.sum() == pytest.approx(INKED_DOTS, rel=0.1)


@pytest.mark.parametrize("end", [[30, 60], [30, 8], [31, 60], [10, 60], [42, 60]])
def test_a_thin_line_is_a_1(call, end):
    assert call("digits/read", strokes=[[[30, 5], end]])["digit"] == 1


@pytest.mark.parametrize("strokes", [[], [[[5, 5]]], [[[5, 5], [5, 5]], [[9, 1]]]])
def test_without_a_line_only_the_biases_speak(call, fit, strokes):
    reply = call("digits/read", strokes=strokes)
    assert not any(reply["pixels"])
    assert reply["probabilities"] == pytest.approx(softmax(fit["bias"]))


def test_a_dash_stays_flat(call):
    pixels = np.reshape(call("digits/read", strokes=[[[5, 9], [50, 9]]])["pixels"], (8, 8))
    assert pixels[3].sum() > pixels[:, 3].sum()


def test_a_step_follows_finite_differences():
    random = np.random.default_rng(0)
    parameters, pixels = random.normal(size=(10, 65)), random.random(64)
    nudges = 1e-6 * np.eye(650).reshape(-1, 10, 65)
    up, down = (
        -log_softmax((parameters + sign * nudges) @ [*pixels, 1], axis=1)[:, 4] for sign in (1, -1)
    )
    step = step_towards(parameters, pixels, 4, 0.3)
    assert step.ravel() == pytest.approx(-0.3 * (up - down) / 2e-6, abs=1e-7)


def test_corrections_add_up_until_the_answer_changes(call):
    earlier = call("digits/read", strokes=SEVEN)
    for count in range(1, 5):
        corrections = [{"strokes": SEVEN, "label": 1}] * count
        reply = call("digits/read", strokes=SEVEN, corrections=corrections)
        errors = np.eye(10)[1] - earlier["probabilities"]
        assert reply["change"] == pytest.approx(0.1 * np.outer(errors, reply["pixels"]), abs=1e-4)
        assert reply["weights"] == pytest.approx(
            np.add(earlier["weights"], reply["change"]), abs=2e-4
        )
        assert reply["earlier_probabilities"] == pytest.approx(earlier["probabilities"])
        assert reply["probabilities"][1] > earlier["probabilities"][1]
        earlier = reply
    assert reply["digit"] == 1


def test_too_long_a_drawing_is_refused(refusal):
    stroke = [[1, 2]] * (limits.DRAWN_POINTS // 2 + 1)
    detail = refusal("digits/read", 413, strokes=[stroke, stroke])
    assert (detail["type"], detail["loc"][-1]) == ("too_large", "strokes")


def test_the_race_is_that_of_train_in_a_small_reply(call, client):
    race = call("digits/race", learning_rate=0.5, steps=30)
    for racer in race["racers"]:
        options = {"loss": racer["loss"], "learning_rate": 0.5, "steps": 30, "record_every": 1}
        history = call("train", **PROBLEM, **options)["history"]
        weights = 100 * np.array(history["weights"])[race["pictured_steps"]]
        assert racer["test_accuracy"] == pytest.approx(history["test_accuracy"], abs=1e-4)
        assert np.abs(racer["pictures"] - weights / race["largest_weight"]).max() <= 0.5001
    whole = client.post("/api/v1/digits/race", json={"learning_rate": 2.5, "steps": 500})
    assert len(whole.content) < 100_000


def test_the_first_step_of_mse_is_a_fifth_of_that_of_cross_entropy(call):
    ours, theirs = (
        np.array(call("train", **PROBLEM, loss=loss, learning_rate=0.1, steps=1)["weights"])
        for loss in ("cross_entropy", "mse")
    )
    assert theirs == pytest.approx(ours / 5)
