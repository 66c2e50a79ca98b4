"""The runs whose generated code is checked against the engine."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import numpy as np

import logitlab
from logitlab.data.generated import generate
from logitlab.losses import LOSSES
from logitlab.training.optimizers import FIRST_ORDER

_COLUMNS, LABELS = generate("imbalanced", 70, 0.6, 1)
ROWS = _COLUMNS.T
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


def cases() -> Iterator[tuple[str, Options]]:
    """Every loss with every optimiser: bare, with every option, and resumed in mid-epoch."""
    pairs = [(loss, optimizer) for loss in LOSSES for optimizer in FIRST_ORDER]
    for loss, optimizer in [*pairs, ("cross_entropy", "newton")]:
        for name, variant in _VARIANTS.items():
            options: Options = variant | {"loss": loss, "optimizer": optimizer, "epochs": 30}
            if optimizer != "newton":
                options |= {"batch_size": None if name == "plain" else 10, "learning_rate": 0.05}
            yield f"{loss}-{optimizer}-{name}", options
        # Rounded, so that the code is the same text on every machine.
        state = vars(logitlab.fit(ROWS, LABELS, **options, steps=2).state)
        scaled = {key: np.round(value, 4) for key, value in vars(state["scaled"]).items()}
        moments = {key: list(np.round(state[key], 8)) for key in ("moments", "bias_moments")}
        resumed = {"state": state | moments | {"scaled": scaled}, "steps": 40}
        yield f"{loss}-{optimizer}-resumed", options | resumed


def torch_scripts() -> Iterator[tuple[str, Options, str]]:
    for name, options in cases():
        changes = [] if options["optimizer"] == "newton" else [(9, 0.2), (20, 0.01)]
        script = logitlab.training_script(
            ROWS, LABELS, library="torch", rate_changes=changes, **options
        )
        yield name, options | {"rate_changes": changes}, script


def digest(script: str) -> str:
    """Of the code without its comments, which may be reworded freely."""
    lines = (line.partition("#")[0].rstrip() for line in script.splitlines())
    return sha256("\n".join(filter(None, lines)).encode()).hexdigest()[:16]


def result_of(script: str) -> list[float]:
    names: dict[str, Any] = {"print": lambda *_: None}
    exec(script, names)
    parameters: list[float] = np.append(names["weights"], names["bias"]).tolist()
    return parameters
