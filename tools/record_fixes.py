"""Run every fix on real tensors, and record what the libraries' multi-class losses give.

Run it in the environment that tools/record_libraries.py describes:

    PYTHONPATH=core python -m tools.record_fixes
"""

import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

import numpy as np
import scipy.special

import logitlab
from logitlab.diagnosis.recipes import Library
from tools.fix_cases import CASES, ROWS, FixCase, Pair

TARGET = Path(__file__).parents[1] / "tests/library/diagnosis/recorded_fixes.json"
# The last layer multiplies by this, so that its input fits a type that its output does not.
GAIN = 16

torch, keras, tf = map(import_module, ("torch", "keras", "tensorflow"))
Ran = tuple[float, bool | None]
"""The loss, and whether its gradient is finite."""


def _run(code: str, **names: Any) -> Any:
    names |= {"np": np, "scipy": scipy, "torch": torch, "keras": keras, "tf": tf}
    exec(code, names)
    return names["loss"]


def in_torch(code: str, logits: Any, labels: Any, dtype: str) -> Ran:
    kind = getattr(torch, dtype)
    features = torch.tensor(logits / GAIN, dtype=kind, requires_grad=True)
    layer = torch.nn.Linear(logits.shape[-1], logits.shape[-1], bias=False, dtype=kind)
    layer.weight.data = GAIN * torch.eye(logits.shape[-1], dtype=kind)
    x, z = features * GAIN, torch.tensor(labels)
    loss = _run(code, logits=x, labels=z, features=features, last_layer=layer)
    loss.backward()
    return loss.item(), bool(features.grad.isfinite().all())


def in_keras(code: str, logits: Any, labels: Any, dtype: str) -> Ran:
    """Compiled, as a step of `fit` is."""
    features = tf.Variable(tf.cast(logits / GAIN, dtype))
    start = keras.initializers.Identity(GAIN)
    policy = f"mixed_{dtype}" if dtype.endswith("16") else dtype
    layer = keras.layers.Dense(logits.shape[-1], kernel_initializer=start, dtype=policy)
    layer.build((None, logits.shape[-1]))

    def step(z: Any) -> Any:
        with tf.GradientTape() as tape:
            rows = tf.reshape(features, [-1, logits.shape[-1]])
            x = features * GAIN
            if "last_layer" in code:
                z = tf.reshape(z, [rows.shape[0], -1] if logits.ndim == 1 else z.shape)
            loss = _run(code, logits=x, labels=z, features=rows, last_layer=layer)
        return loss, tf.convert_to_tensor(tape.gradient(loss, features))

    loss, gradient = tf.function(step, autograph=False)(tf.constant(labels))
    return float(loss), bool(np.isfinite(tf.cast(gradient, "float32")).all())


def in_numpy(code: str, logits: Any, labels: Any, dtype: str) -> Ran:
    """NumPy has no bfloat16, and no gradients."""
    features = (logits / GAIN).astype("float32" if dtype == "bfloat16" else dtype)
    layer = {"features": features, "weights": GAIN * np.eye(logits.shape[-1]), "bias": 0}
    with np.errstate(all="ignore"):
        return float(_run(code, logits=features * GAIN, labels=labels, **layer)), None


RUNNERS: dict[Library, Callable[[str, Any, Any, str], Ran]] = {
    "torch": in_torch,
    "keras": in_keras,
    "sklearn": in_numpy,
    "numpy": in_numpy,
}


def tried(case: FixCase, library: Library) -> dict[str, Any] | None:
    found = case.diagnosed(library)
    if (code := found.answer.fix) is None:
        return None

    def on(pair: Pair) -> Ran:
        return RUNNERS[library](code, *case.as_held(pair), found.dtype)

    try:
        (loss, is_finite), stops = on(case.given), False
    except (AssertionError, tf.errors.InvalidArgumentError):
        (loss, is_finite), stops = (np.nan, None), True
    if case.needs_sound and case.sound:
        loss, is_finite = on(case.sound)
    return {"fix": code, "stops": stops, "loss": loss, "finite_gradient": is_finite}


def _torch_losses(row: Any, label: int, dtype: str) -> dict[str, list[float]]:
    z, functional = torch.tensor([label]), torch.nn.functional
    losses: dict[str, Callable[[Any], Any]] = {
        "log_of_softmax": lambda x: functional.nll_loss(x.softmax(-1).log(), z),
        "torch_cross_entropy": lambda x: functional.cross_entropy(x, z),
        "torch_cross_entropy, probabilities": lambda x: functional.cross_entropy(x.softmax(-1), z),
    }
    results = {}
    for name, loss_of in losses.items():
        x = torch.tensor(row[None], dtype=getattr(torch, dtype), requires_grad=True)
        (loss := loss_of(x)).backward()
        results[name] = [loss.item(), *x.grad[0].tolist()]
    return results


def _keras_losses(row: Any, label: int, dtype: str) -> dict[str, list[float]]:
    """Keras finds the logits behind its own softmax, but not once they were multiplied by 1."""
    wide = "float32" if dtype == "float16" else dtype
    loss_of, results = keras.losses.SparseCategoricalCrossentropy(dtype=wide), {}
    for name in ("keras_crossentropy", "keras_crossentropy, probabilities"):
        is_hidden = "probabilities" in name
        x = tf.Variable(tf.cast(row[None], dtype))
        with tf.GradientTape() as tape:
            q = keras.activations.softmax(x)
            loss = loss_of(tf.constant([label]), q * 1 if is_hidden else q)
        results[name] = [float(loss), *map(float, tape.gradient(loss, x)[0])]
    return results


def read_from_tensors() -> dict[str, list[object]]:
    """What `diagnose` takes from the tensors themselves."""
    x = torch.tensor([[2, 1, 0.1], [0.5, 3, 1]], requires_grad=True)
    tensors = {
        "torch": x * 1,
        "torch half": x.half(),
        "torch bfloat16": x.bfloat16(),
        "torch softmax": x.softmax(-1),
        "torch log_softmax": x.log_softmax(-1),
        "torch parameter": torch.nn.Parameter(x.double()),
        "tensorflow variable": tf.Variable(x.tolist()),
        "tensorflow bfloat16": tf.cast(x.tolist(), "bfloat16"),
        "keras variable": keras.Variable(x.tolist(), dtype="float16"),
    }
    labels = {name: (torch.tensor if "torch" in name else tf.constant)([0, 1]) for name in tensors}
    found = {name: logitlab.diagnose(tensor, labels[name]) for name, tensor in tensors.items()}
    return {
        name: [one.dtype, one.answer.library, one.answer.type, one.exact.mean]
        for name, one in found.items()
    }


if __name__ == "__main__":
    recording = {
        "versions": {module.__name__: module.__version__ for module in (torch, keras, tf, np)},
        "tensors": read_from_tensors(),
        "fixes": {
            name: {library: tried(case, library) for library in get_args(Library)}
            for name, case in CASES.items()
        },
        "recipes": {
            dtype: [
                _torch_losses(row, label, dtype) | _keras_losses(row, label, dtype)
                for row in ROWS
                for label in range(len(row))
            ]
            for dtype in ("float16", "float32", "float64")
        },
    }
    TARGET.write_text(json.dumps(recording, indent=1) + "\n")
