"""The runs whose generated code is checked against the engine."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import chain
from random import Random
from typing import Any

import numpy as np

import logitlab
from logitlab.data.generated import generate
from logitlab.losses import LOSSES
from logitlab.training.optimizers import OPTIMIZERS
from tools.formula_cases import WELL_KNOWN, generated

FIRST_ORDER = [name for name, optimizer in OPTIMIZERS.items() if optimizer.has_rate]
_COLUMNS, LABELS = generate("imbalanced", 70, 0.6, 1)
ROWS = _COLUMNS.T
_CLASS_COLUMNS, _CLASSES = generate("imbalanced", 70, 0.6, 1, 3)
_WIDE = np.random.default_rng(0).integers(-9, 10, size=(400, 20))
Options = dict[str, Any]

_VARIANTS: dict[str, Options] = {
    "plain": {"standardize": False, "test_fraction": 0, "start": {"weights": [-2, 1], "bias": 0.5}},
    "everything": {
        "products": [[0, 0], [0, 1]],
        "class_weight": "balanced",
        "l2": 0.03,
        "start_deviation": 0.2,
        "seed": 7,
    },
}
_SHORT = _VARIANTS["everything"] | {"batch_size": 10, "learning_rate": 0.05, "epochs": 10}


def cases() -> Iterator[tuple[str, Options]]:
    """Every loss with every optimiser: bare, with every option, and resumed in mid-epoch."""
    pairs = [(loss, optimizer) for loss in LOSSES for optimizer in FIRST_ORDER]
    for loss, optimizer in [*pairs, ("cross_entropy", "newton")]:
        for name, variant in _VARIANTS.items():
            options: Options = variant | {"loss": loss, "optimizer": optimizer, "epochs": 30}
            if optimizer != "newton":
                options |= {"batch_size": None if name == "plain" else 10, "learning_rate": 0.05}
            yield f"{loss}-{optimizer}-{name}", options
        yield f"{loss}-{optimizer}-resumed", _resumed(options)
    for optimizer in FIRST_ORDER:
        options = _SHORT | {"loss": "cross_entropy", "optimizer": optimizer, "l1": 0.08}
        options |= {"momentum": 0.6} if optimizer == "momentum" else {}
        yield f"l1-{optimizer}", options
        yield f"l1-{optimizer}-resumed", _resumed(options)


def _resumed(options: Options) -> Options:
    # Rounded, so that the code is the same text on every machine.
    state = vars(logitlab.fit(ROWS, LABELS, **options, steps=2).state)
    scaled = {key: np.round(value, 4) for key, value in vars(state["scaled"]).items()}
    moments = {key: list(np.round(state[key], 8)) for key in ("moments", "bias_moments")}
    return options | {"state": state | moments | {"scaled": scaled}, "steps": 40}


def typed_cases() -> Iterator[tuple[str, Options]]:
    """From a random start, and from zeros, where many a formula has its corner."""
    random = Random(0)
    formulas = WELL_KNOWN | {f"generated-{number}": generated(random) for number in range(20)}
    for name, formula in formulas.items():
        options = _SHORT | {"loss": {"formula": formula}, "optimizer": "sgd", "epochs": 2}
        yield f"typed-{name}", options
        yield f"typed-{name}-zeros", options | {"start_deviation": None}


def layer_cases() -> Iterator[tuple[str, Options]]:
    """The same for a softmax layer, with its rows; and Newton's method without the Hessian."""
    start = {"weights": [[-2, 1], [1, 0.5], [0, -1]], "bias": [0.5, 0, -1]}
    for name, options in cases():
        if "state" in options:
            continue
        own: Options = {"x": _CLASS_COLUMNS.T, "y": _CLASSES}
        if "start" in options:
            own["start"] = start
        elif options["loss"] != "perceptron":
            own["label_smoothing"] = 0.1
        yield f"layer-{name}", options | own
    yield "layer-wide", {"x": _WIDE, "y": np.arange(400) % 8, "optimizer": "newton", "l2": 0.01}


def torch_scripts() -> Iterator[tuple[str, Options, str]]:
    for name, given in chain(cases(), layer_cases(), typed_cases()):
        changes = [] if given["optimizer"] == "newton" else [(9, 0.2), (20, 0.01)]
        options: Options = {"x": ROWS, "y": LABELS, "rate_changes": changes} | given
        yield name, options, logitlab.training_script(library="torch", **options)


def digest(script: str) -> str:
    """Of the code without its comments, which may be reworded freely."""
    lines = (line.partition("#")[0].rstrip() for line in script.splitlines())
    return sha256("\n".join(filter(None, lines)).encode()).hexdigest()[:16]


def result_of(script: str) -> list[float]:
    names: dict[str, Any] = {"print": lambda *_: None}
    exec(script, names)
    parameters: list[float] = np.append(names["weights"], names["bias"]).tolist()
    return parameters
