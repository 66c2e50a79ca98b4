"""The calls in the release's docs/library.md. Run as a script, it prints their values."""

import io
import json
import tempfile
from contextlib import chdir, redirect_stdout
from typing import Any

import numpy as np

SETUP = """
import logitlab, pandas
from operator import attrgetter
x = pandas.DataFrame({"hours": [1, 2, 3, 4, 5, 6, 7, 8, None, 3], "course": ["art", "law"] * 5})
passed = ["no", "no", "yes", "no", "no", "yes", "yes", "yes", "yes", "no"]
grades = list("ABCABCBCCA")
rows, labels = [[n, n * 7 % 5] for n in range(12)], [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1]
newton = dict(optimizer="newton", l2=0.01, test_fraction=0)
descent = dict(optimizer="sgd", learning_rate=0.1, epochs=2)
new = [{"hours": 6, "course": "art"}, {"hours": None, "course": "law"}]
def fields(result, names): return {name: attrgetter(name)(result) for name in names.split()}
def reloaded(model): return model.save("model.json") or logitlab.load("model.json")
def ran(code): return exec(code, names := {}) or [names["weights"], names["bias"]]
two, three = (logitlab.fit(x, y, **newton) for y in (passed, grades))
"""
FIT = "'status weights bias train.accuracy'"
CALLS = [
    "logitlab.sigmoid([[0, 0.5], [-40, 3]])",
    "logitlab.logit([0.2, 0.5])",
    "logitlab.softmax([2, 1, -float('inf')], temperature=2)",
    "logitlab.cross_entropy([40, -9], [1, 0.5])",
    "logitlab.mse([4, -9], [1, 1])",
    "logitlab.softmax_cross_entropy([[2, 1, 0]], [1], temperature=2, label_smoothing=0.1)",
    "logitlab.entropy([2, 1, 1], normalize=True, unit='nats')",
    "fields(logitlab.divergence([0.6, 0.4], [0.9, 0.1]), 'kl reverse_kl jensen_shannon')",
    "fields(logitlab.huffman([0.5, 0.3, 0.2], symbols=list('abc')), 'codes expected_length')",
    "fields(logitlab.diagnose([[2, 1, 0.1], [95, 92, 3]], [0, 1], library='torch'),"
    " 'answer.type answer.row answer.fix exact.mean')",
    "fields(logitlab.evaluate([0, 1, 1, 0], probabilities=[0.1, 0.8, 0.4, 0.5]).scores,"
    " 'roc_auc f1')",
    "fields(logitlab.distributions(x, passed).columns['hours'], 'counts edges')",
    f"fields(two, {FIT})",
    f"fields(three, {FIT}), three.classes",
    f"fields(logitlab.fit(x, passed, positive='no', **newton), {FIT})",
    f"fields(logitlab.fit(rows, labels, products=[[0, 1]], test_rows=[0, 2], **descent), {FIT})",
    "logitlab.fit(rows, labels, **descent).history.train_loss",
    "logitlab.fit(rows, [0, 1, 2] * 4, classes=list('zyx'), **newton).model.classes",
    "logitlab.fit(rows, labels, state=logitlab.fit(rows, labels, steps=1, **descent).state,"
    " **descent).weights",
    "fields(logitlab.explain_step(rows, labels, **descent), 'gradient.weights after.weights')",
    "ran(logitlab.training_script(rows, labels, rate_changes=[[1, 0.5]], **descent))",
    "fields(logitlab.validate(rows, labels, folds=2, optimizer='newton', l2=0.1),"
    " 'mean deviation row_folds')",
    "logitlab.fit(x, passed, class_weight=3, **newton).model.unweighted().probabilities(new)",
    "[fields(term, 'level odds_ratio low high p_value')"
    " for term in logitlab.coefficients(x, passed, reference={'course': 'law'}).terms]",
    "[term.odds_ratio for term in logitlab.coefficients(two.model).terms]",
    "[reloaded(fit.model).probabilities(new) for fit in (two, three)]",
    "[(fit.model.predict([[6, 'art']]), fit.model.threshold) for fit in (two, three)]",
]


def values_of(setup: str, calls: list[str]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    exec(setup, names)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        values = {call: eval(call, names) for call in calls}
    return dict(json.loads(json.dumps(values, default=lambda array: np.asarray(array).tolist())))


if __name__ == "__main__":
    print(json.dumps({"setup": SETUP} | values_of(SETUP, CALLS)))
