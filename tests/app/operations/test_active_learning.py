import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

from logitlab.analysis import active_learning
from logitlab_app import limits
from logitlab_app.operations.training import active
from logitlab_app.storage import Storage

DIGITS = {"dataset": {"id": "digits"}, "standardize": False}
IRIS = {"dataset": {"id": "iris3"}}
HUGE = {"id": "blobs", "size": 200_000, "classes": 6}


@pytest.mark.parametrize("among", [["8", "3"], ["1", "7", "9", "4"]])
def test_each_question_and_accuracy_is_scikit_learns(among, tmp_path, monkeypatch):
    monkeypatch.setattr(active_learning, "ENOUGH_DECREMENT", 1e-12)
    x, digit = load_digits(return_X_y=True)
    x, test = x / 16, np.arange(0, len(x), 4)
    dataset = {"x": x.tolist(), "y": digit.tolist(), "classes": list("0123456789")}
    request = active.ActiveRequest(
        dataset=dataset | {"test_rows": test.tolist()},
        among=among,
        standardize=False,
        questions=5,
        with_inputs=True,
    )
    reply = active.active_learning(request, Storage(tmp_path))
    y = np.array([among.index(name) if name in among else -1 for name in map(str, digit)])
    pool, test = np.setdiff1d(np.flatnonzero(y >= 0), test), test[y[test] >= 0]
    assert y[reply.first_rows].tolist() == list(range(len(among)))
    for run in reply.runs:
        rows = list(reply.first_rows)
        for asked, accuracy in zip(run.questions, run.accuracy, strict=False):
            model = LogisticRegression(
                C=1 / (0.001 * len(rows)), tol=1e-10, solver="newton-cg"
            ).fit(x[rows], y[rows])
            waiting = np.setdiff1d(pool, rows)
            q = model.predict_proba(x[waiting])
            bits, margins = entropy(q, base=2, axis=1), np.diff(np.sort(q))[:, -1]
            at = waiting.tolist().index(asked.row)
            assert at == {"entropy": bits.argmax(), "margin": margins.argmin()}.get(run.rule, at)
            assert [*asked.probabilities, asked.entropy, asked.margin] == pytest.approx(
                [*q[at], bits[at], margins[at]], abs=1e-4
            )
            assert (asked.label, asked.inputs) == (y[asked.row], x[asked.row].tolist())
            assert accuracy == pytest.approx(model.score(x[test], y[test]))
            rows.append(asked.row)


def mean_accuracies(call, **body):
    replies = [call("train/active", **DIGITS, **body, seed=seed) for seed in range(12)]
    return np.mean([[run["accuracy"][-1] for run in one["runs"]] for one in replies], axis=0)


def test_entropy_beats_chance_for_3_against_8(call):
    chance, by_entropy, by_margin = mean_accuracies(call, among=["3", "8"], questions=18)
    assert [chance, by_entropy] == pytest.approx([0.947, 0.979], abs=0.02)
    assert by_margin == by_entropy > chance + 0.02


@pytest.mark.slow
def test_only_the_margin_beats_chance_for_ten_digits(call):
    chance, by_entropy, by_margin = mean_accuracies(call, questions=50)
    assert [chance, by_entropy, by_margin] == pytest.approx([0.838, 0.839, 0.890], abs=0.03)
    assert by_entropy < chance + 0.015 < by_margin - 0.02


def test_inputs_are_in_the_columns_own_units(call):
    x = [[10.0 * row, row % 3] for row in range(20)]
    dataset = {"x": x, "y": [0] * 10 + [1] * 10}
    for run in call("train/active", dataset=dataset, questions=14, with_inputs=True)["runs"]:
        assert len({asked["row"] for asked in run["questions"]}) == 14
        for asked in run["questions"]:
            assert asked["inputs"] == pytest.approx(x[asked["row"]])


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (IRIS | {"questions": 118}, "too_few_rows"),
        (IRIS | {"test_fraction": 0}, "no_test_rows"),
        (DIGITS | {"among": ["3", "3"]}, "unknown_class"),
        (DIGITS | {"among": ["3", "B"]}, "unknown_class"),
        ({"dataset": HUGE, "questions": limits.QUESTIONS}, "too_large"),
    ],
)
def test_refusals(refusal, body, kind):
    assert refusal("train/active", 413 if kind == "too_large" else 422, **body)["type"] == kind
