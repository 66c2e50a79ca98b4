"""`import logitlab`: the same answers and the same refusals as the REST API."""

import doctest
import inspect
import json
import pickle
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pandas
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import logitlab
from logitlab.training.options import Options
from logitlab_app.operations.training.train_models import TrainRequest

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(3, 2, (90, 3))
Y = (RANDOM.random(90) < expit(X[:, 0] - X[:, 1])) * 1
FRAME = pandas.DataFrame(
    {
        "hours": np.where(np.arange(90) % 11, X[:, 0].round(2), np.nan),
        "course": RANDOM.choice(["art", "law", "Law", None], 90),
        "visits": pandas.array([None, *RANDOM.integers(0, 9, 89)], "Int64"),
        "passed": np.where(Y, "yes", "no"),
    }
)


class Tensor:
    """Like PyTorch's, it cannot be read while it has a gradient."""

    def __init__(self, values, has_gradient=True):
        self.values, self.has_gradient, self.shape = values, has_gradient, np.shape(values)

    def detach(self):
        return Tensor(self.values, False)

    def cpu(self):
        return self

    double = cpu

    def is_floating_point(self):
        return True

    def __array__(self, dtype=None, copy=None):
        assert not self.has_gradient
        return np.array(self.values)


def as_json(value):
    if isinstance(value, logitlab.Model):
        return value.document()
    if is_dataclass(value):
        value = {name: part for name, part in vars(value).items() if not name.startswith("_")}
    if isinstance(value, dict):
        return {name: as_json(part) for name, part in value.items()}
    if isinstance(value, list | np.ndarray):
        return [as_json(part) for part in value]
    if isinstance(value, float) and not np.isfinite(value):
        return None if np.isnan(value) else json.dumps(value)
    return value


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = Path("docs/library.md").resolve()
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_it_loads_only_numpy():
    code = (
        "import sys; before = set(sys.modules); import logitlab;"
        "logitlab.fit([[0], [1]], [0, 1])._repr_html_();"
        "logitlab.diagnose([1], [1], dtype='float16');"
        "print(*{one.split('.')[0] for one in {*sys.modules} - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {name for name in loaded.split() if "cython" not in name} == {"logitlab", "numpy"}


def test_the_estimator_is_loaded_on_its_first_use(monkeypatch):
    monkeypatch.delitem(vars(logitlab), "sklearn", raising=False)
    assert logitlab.sklearn.Classifier().fit(X, Y).score(X, Y) > 0.5
    assert not hasattr(logitlab, "torch")


@pytest.mark.parametrize("kind", [list, tuple, np.float32, pandas.Series, Tensor])
def test_every_container_gives_the_same(kind):
    logits, labels = [-2.0, 0.5, 30.0], [0.0, 1.0, 1.0]
    np.testing.assert_allclose(logitlab.sigmoid(kind(logits)), expit(logits), rtol=1e-15)
    losses = logitlab.cross_entropy(kind(logits), kind(labels))
    np.testing.assert_allclose(losses, np.logaddexp(0, [-2, -0.5, -30]), rtol=1e-15)
    assert logitlab.entropy(kind([0.5, 0.25, 0.25])) == 1.5


def test_a_single_number_gives_a_single_number():
    found = logitlab.sigmoid(0), logitlab.logit(0.5), logitlab.mse(0, 1)
    assert found == (0.5, 0, 0.25)
    assert all(isinstance(value, float) for value in found)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("divergence", {"p": [3, 1, 0], "q": [1, 0, 1], "normalize": True, "unit": "nats"}),
        ("huffman", {"p": [0.5, 0, 0.2, 0.3]}),
    ],
)
def test_results_have_the_fields_of_the_reply(call, name, given):
    result = getattr(logitlab, name)(**given)
    assert as_json(result) == call(name, **given)
    assert "array" not in repr(result)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"optimizer": "newton", "l2": 0.1, "threshold": "f1", "test_fraction": 0},
        {"optimizer": "adam", "loss": "mse", "class_weight": "balanced", "steps": 7, "seed": 3},
        {"start": {"weights": [1, 2, 3], "bias": 4}, "batch_size": None, "epochs": 3},
    ],
)
def test_fit_gives_the_reply_of_train(call, options):
    reply = call("train", dataset={"x": X.tolist(), "y": Y.tolist()}, **options)
    assert as_json(logitlab.fit(X, Y, **options)) == {"classes": None} | reply


def test_fit_matches_scikit_learn():
    ours = logitlab.fit(Tensor(X), Y[:, None] == 1, optimizer="newton", test_fraction=0)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, Y)
    np.testing.assert_allclose(ours.model.probabilities(X), peer.predict_proba(X)[:, 1], atol=1e-9)
    assert ours.model.predict(X.tolist()).tolist() == peer.predict(X).tolist()
    assert all(word in repr(ours) for word in ("x3", "bias", "roc_auc"))


def test_the_options_have_one_set_of_names_and_defaults():
    defaults = {one.name: one.default for one in fields(Options)}
    asked = {name: one.default for name, one in TrainRequest.model_fields.items()}
    assert defaults.items() == asked.items() - {("dataset", asked["dataset"])}
    shown = inspect.signature(logitlab.fit).parameters
    assert {name: shown[name].default for name in defaults} == defaults


def test_a_paused_fit_goes_on_here_or_over_rest(call):
    whole, paused = (logitlab.fit(X, Y, optimizer="adam", **more) for more in ({}, {"steps": 9}))
    for state in (paused.state, as_json(paused.state)):
        assert logitlab.fit(X, Y, optimizer="adam", state=state).bias == whole.bias
    data = {"x": X.tolist(), "y": Y.tolist()}
    reply = call("train", dataset=data, optimizer="adam", state=as_json(paused.state))
    assert reply["bias"] == whole.bias


def test_a_frame_is_fitted_like_its_upload(client, call, tmp_path):
    files = {"file": ("rows.csv", FRAME.to_csv(index=False))}
    reply = call("train", dataset={"id": client.post("/api/v1/datasets", files=files).json()["id"]})
    logitlab.fit(FRAME.drop(columns="passed"), FRAME["passed"]).model.save(tmp_path / "model.json")
    assert json.loads((tmp_path / "model.json").read_bytes()) == reply["model"]
    rows = json.loads(FRAME.to_json(orient="records"))
    served = call("predict", model=reply["model"], rows=rows)["probabilities"]
    model = logitlab.load(tmp_path / "model.json")
    for given in (rows, FRAME, FRAME.iloc[:, ::-1].rename(columns=str.upper), FRAME.values[:, :3]):
        assert model.probabilities(given).tolist() == served


@pytest.mark.parametrize(
    ("y", "positive"), [(2 * Y - 1, 1), (2 - Y, 1), (np.where(Y, "a", "b"), "a"), (Y == 0, False)]
)
def test_any_two_classes_give_the_same_model(y, positive):
    assert logitlab.fit(X, y, positive=positive, epochs=2).bias == logitlab.fit(X, Y, epochs=2).bias


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 0},
        {"test_fraction": 1},
        {"l2": "0.1"},
        {"l2": 1e7},
        {"epochs": 2.5},
        {"epochs": -1},
        {"seed": None},
        {"standardize": 1},
        {"optimizer": "lbfgs"},
        {"loss": "huber"},
        {"l1": -1},
        {"momentum": 1},
        {"threshold": "best"},
        {"class_weight": 0},
        {"learningrate": 1},
        {"optimizer": "newton", "batch_size": 32},
        {"start": {"weights": [1], "bias": 0}},
        {"start": {"weights": [1, 2, 3]}},
    ],
)
def test_a_bad_option_gets_the_apis_message(refusal, options):
    with pytest.raises(logitlab.InputError) as caught:
        logitlab.fit(X, Y, **options)
    detail = refusal("train", dataset={"x": X.tolist(), "y": Y.tolist()}, **options)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), ["body", *error.location]) == (detail["msg"], detail["loc"])


@pytest.mark.parametrize(
    ("function", "path", "given"),
    [
        ("cross_entropy", "loss", {"logits": [1, 2], "labels": [1]}),
        ("mse", "loss", {"logits": [1, 2], "labels": [1, -1]}),
        ("sigmoid", "sigmoid", {"logits": ["1"]}),
        ("sigmoid", "sigmoid", {"logits": []}),
        ("logit", "logit", {"probabilities": [2]}),
        ("entropy", "entropy", {"p": [0.3, 0.3]}),
        ("entropy", "entropy", {"p": [1], "unit": "bytes"}),
        ("divergence", "divergence", {"p": [1], "q": [0.5, 0.5]}),
        ("huffman", "huffman", {"p": [0.5, 0.5], "symbols": ["a", "a"]}),
    ],
)
def test_bad_numbers_get_the_apis_message(refusal, function, path, given):
    with pytest.raises(logitlab.InputError) as caught:
        getattr(logitlab, function)(**given)
    assert str(caught.value) == refusal(path, **given)["msg"]


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda: logitlab.cross_entropy(np.zeros((3, 1)), np.zeros(3)), "3 × 1 but the labels 3"),
        (lambda: logitlab.sigmoid([np.nan]), "NaN"),
        (lambda: logitlab.sigmoid([1j]), "Give a number"),
        (lambda: logitlab.fit([[1, 2], [3]], [0, 1]), "differ in length"),
        (lambda: logitlab.fit([[1], [np.nan]], [0, 1]), "finite"),
        (lambda: logitlab.fit(X, Y[1:]), "90 rows but 89 labels"),
        (lambda: logitlab.fit(X, Y - 0.5), "at least 0"),
        (lambda: logitlab.fit(FRAME.assign(day=pandas.Timestamp(0))[["day"]], Y), "“day” .* dates"),
        (lambda: logitlab.fit(X, Y, epochs=0).model.predict(X[:, :2]), "2 values but the model"),
        (lambda: logitlab.fit(X, Y, epochs=0).model.predict(FRAME), "no column “x1”"),
        (lambda: logitlab.load(__file__), "not a logitlab model"),
    ],
)
def test_a_slip_is_refused_and_never_broadcast(work, words):
    with pytest.raises(ValueError, match=words):
        work()
