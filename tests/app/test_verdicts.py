"""What Train says of real runs, against plain statements worked out from the weights alone.

The statements are looser than the page's rules: they say when a reader would call a sentence false.
"""

import itertools
import json
import re
import shutil
import subprocess
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import log_softmax, softmax

from logitlab_app.pages.assets import ROOT
from tools.script_cases import result_of

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

NAMES = {"cross_entropy": "Cross-entropy", "mse": "MSE", "perceptron": "Perceptron"}
PLANES = ("blobs", "overlap", "imbalanced", "outliers", "xor", "circle", "moons")
DATA = [*({"data": name} for name in PLANES), {"classes": 3}, {"data": "iris", "epochs": 20}]


def experiments():
    yield from ({"example": name} for name in ("xor", "race", "stuck", "outliers", "runaway"))
    yield {"example": "smoothing", "losses": "all", "epochs": 40}
    yield {"example": "three", "optimizer": "adam", "epochs": 40}
    yield {"data": "overlap", "start": "zero", "rate": 10, "epochs": 60}
    random = np.random.default_rng(0)
    starts, optimizers = ("wrong", "zero", "random", "own"), ("sgd", "momentum", "adam")
    for data, start, optimizer in itertools.product(DATA, starts, optimizers):
        own = {"weights": random.normal(0, 2, 2).tolist(), "bias": random.normal()}
        yield {
            "size": 60,
            "epochs": 60,
            "optimizer": optimizer,
            "seed": int(random.integers(20)),
            "rate": float(random.choice([0.03, 0.3, 1, 10])),
            "losses": str(random.choice(["both", "both", "all", "mse"])),
            **({"ownStart": own} if start == "own" else {"start": start}),
            **data,
        }


class Run:
    """A single neuron is read as two, with a logit of 0 for no."""

    def __init__(self, request, history, x, y):
        self.request, self.x, self.y = request, x, y
        path = np.concatenate([history["weights"], np.array(history["bias"])[..., None]], -1)
        self.path = path if path.ndim == 3 else np.stack([0 * path, path], 1)
        logits = x @ self.path.mT
        answers = logits.argmax(-1) if path.ndim == 3 else logits[..., 1] >= 0
        self.accuracy = (answers == y).mean(-1)
        self.own = softmax(logits, -1)[:, np.arange(len(y)), y]

    def loss(self, parameters, name):
        logits = self.x @ parameters.T
        truth = np.eye(len(parameters))[self.y]
        if name == "mse":
            squares = ((softmax(logits, -1) - truth) ** 2).sum(-1).mean()
            return squares / 2 if len(parameters) == 2 else squares
        return -(truth * log_softmax(logits, -1)).sum(-1).mean()

    def gradient(self, step, name):
        at = self.path[step]
        nudges = 1e-5 * np.eye(at.size).reshape(-1, *at.shape)
        slopes = [(self.loss(at + d, name) - self.loss(at - d, name)) / 2e-5 for d in nudges]
        gradient = np.reshape(slopes, at.shape)
        return gradient * [[0], [1]] if len(at) == 2 else gradient

    def has_overshot(self, step):
        name, rate = self.request["loss"], self.request["learning_rate"]
        if self.request["standardize"]:
            return rate >= 1  # Its steps are in other units than its weights.
        return name != "perceptron" and any(
            self.loss(self.path[at] - rate * self.gradient(at, name), name)
            > self.loss(self.path[at], name)
            for at in range(step, -1, -1)
        )


@dataclass
class Race:
    experiment: dict
    runs: dict
    words: list
    quoted: dict


def exchanges(client, call, chosen):
    """The page's requests for each experiment, with their replies, and then what it `said`."""
    settings = re.findall(r'id="settings">(.*?)</script>', client.get("/").text, re.DOTALL)[0]
    command = ["node", "tests/scripts/races.js", settings, json.dumps(chosen)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as node:
        for path, body in map(json.loads, node.stdout):
            reply = None if path == "said" else call(path, **body)
            yield path, body, reply
            print(json.dumps(reply), file=node.stdin, flush=True)


@pytest.fixture(scope="module")
def races(client, call):
    chosen, found = list(experiments()), []
    for path, body, reply in exchanges(client, call, chosen):
        if path == "points":
            keep, runs = ~np.array(reply["is_test"]), {}
            x, y = np.c_[reply["x"], np.ones(len(keep))][keep], np.int_(reply["y"])[keep]
        elif "loss" in body:
            runs[NAMES[body["loss"]]] = Run(body, reply["history"], x, y)
        elif path == "said":
            found.append(Race(chosen[len(found)], runs, **body))
    assert len(found) == len(chosen)
    return found


def guess(run):
    # With one label, as for the stuck neuron, a guess is a toss of a coin.
    return np.bincount(run.y).max() / len(run.y) if len(set(run.y)) > 1 else 0.5


def is_separable(run):
    classes = np.eye(run.path.shape[1])
    pairs = zip(run.x, run.y, strict=True)
    gaps = [np.kron(classes[y] - k, x) for x, y in pairs for k in np.delete(classes, y, 0)]
    return linprog(0 * gaps[0], -np.array(gaps), -np.ones(len(gaps)), bounds=(None, None)).success


def headline_holds(text, runs, step):
    now = {name: run.accuracy[step] for name, run in runs.items()}
    first = next(iter(runs.values()))
    chance, top = guess(first), max(now.values())
    if not text or step == 0:
        return len(runs) == 1 or text == "Which learns faster?"
    if bool(re.search("win", text)) != (step == len(first.path) - 1):
        return False
    if "guess" in text:
        return 1 - top > 0.7 * (1 - chance)
    winners = [name for name in runs if name in text]
    if not winners:
        return top - min(now.values()) < 0.1 or 1 - top > 0.5 * (1 - chance)

    def beats(winner, loser):
        if "speed" not in text and now[winner] > now[loser]:
            return True
        # There was a score that it had to itself for a while, and never gave back.
        held = np.minimum.accumulate(runs[winner].accuracy[step::-1])[::-1]
        was_ahead = (held > np.maximum.accumulate(runs[loser].accuracy[: step + 1])).any()
        return now[winner] > now[loser] + 0.03 or (was_ahead and now[winner] > now[loser] - 0.06)

    have_learnt = all(1 - now[name] <= 0.8 * (1 - chance) for name in winners)
    return have_learnt and all(beats(a, b) for a in winners for b in runs.keys() - winners)


def claims(runs, step, numbers):
    """What must hold for each phrase to be true."""
    first = next(iter(runs.values()))
    entropy, mse, rule = (runs.get(name) for name in NAMES.values())

    def is_stalled():
        sizes = [np.linalg.norm(mse.gradient(step, name)) for name in ("mse", "cross_entropy")]
        is_damped = sizes[0] < 0.1 * sizes[1] or mse.request["standardize"]
        return np.median(mse.own[step]) < 0.25 and is_damped

    def shows(*shown):
        shares = [100 * run.accuracy[step] for run in shown]
        return numbers[: len(shares)] == pytest.approx(shares, abs=1)

    def has_caught_up():
        needed = [np.argmax(run.accuracy >= 0.9) for run in (mse, entropy)]
        are_there = min(mse.accuracy[step], entropy.accuracy[step]) >= 0.9
        return numbers[:3] == [needed[0], 90, needed[1]] and are_there and guess(mse) < 0.9

    return {
        "Press Play": lambda: step == 0,
        "They start alike": is_stalled,
        "MSE is stuck": lambda: is_stalled() and mse.accuracy[step] < 0.5,
        "of the points right. MSE": lambda: shows(entropy, mse),
        "of the training points right": lambda: shows(first),
        "that each gets right": lambda: shows(*runs.values()),
        "got there in the end": has_caught_up,
        "too high here|steps overshoot": lambda: any(
            run.has_overshot(step) for run in runs.values()
        ),
        "too high for cross-entropy": lambda: entropy.has_overshot(step),
        "gives up on points": lambda: (
            mse.own[step].min() < 0.25 and entropy.accuracy[step] < mse.accuracy[step]
        ),
        # Not if cross-entropy was merely thrown about by steps too long for it.
        "near the boundary": lambda: (
            entropy.accuracy[step] > entropy.accuracy[: step + 1].max() - 0.15
        ),
        "no line separates|none separate|[Nn]o weights put": lambda: not is_separable(first),
        "never settles": lambda: not is_separable(rule),
        "had stopped": lambda: (
            rule.accuracy[step] == 1
            and (rule.path[int(numbers[-1]) : step] == rule.path[step]).all()
        ),
    }


def test_every_headline_is_true(races):
    false = [
        (race.experiment, step, text)
        for race in races
        for step, text, _ in race.words
        if not headline_holds(text, race.runs, step)
    ]
    assert not false
    assert "guess" in races[0].words[-1][1]


def test_every_story_is_true_and_explains_a_lead_of_mse(races):
    false, seen = [], set()
    for race in races:
        for step, headline, story in race.words:
            numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", story)]
            known = claims(race.runs, step, numbers)
            made = {phrase for phrase in known if re.search(phrase, story)}
            is_upset = "MSE" in headline and "Cross-entropy" not in headline
            is_rate_blamed = bool(re.search("too high|overshoot", story))
            is_explained = "MSE does better" in story or (is_upset and is_rate_blamed)
            if not made or is_upset != is_explained or not all(known[one]() for one in made):
                false.append((race.experiment, step, headline, story))
            seen |= made
    assert not false, "\n".join(map(str, false))
    assert seen == set(known)


def test_the_code_prints_the_weights_that_the_page_quotes(races, client):
    race = next(race for race in races if race.experiment.get("example") == "three")
    script = client.post("/api/v1/train/script", json=race.runs["Cross-entropy"].request).text
    printed = result_of(script)
    quoted = [*race.quoted["weights"], race.quoted["bias"]]
    assert [*printed[:2], printed[-3]] == pytest.approx(quoted)
