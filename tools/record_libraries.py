"""Record what PyTorch, Keras and scikit-learn really give, for the tests of our recipes.

Each is called as its users call it. Run this in an environment of its own; the project does not
depend on PyTorch or Keras:

    pip install torch==2.13.0 keras==3.16.0 tensorflow-cpu==2.22.1 scikit-learn==1.9.1
    python tools/record_libraries.py
"""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

TARGET = Path(__file__).parents[1] / "tests/library/diagnosis/recorded_libraries.json"
TYPES = ("float16", "bfloat16", "float32", "float64")
SIZES = (0.3, 1, 2.5, 5, 6, 7, 8, 9, 11, 12, 14, 15, 16, 17, 18, 25, 30, 36, 40, 80, 120, 1000)
LOGITS = (0, *SIZES, *(-size for size in SIZES), math.inf, -math.inf)
PROBABILITIES = (0, 1e-30, 1e-8, 1e-6, 1e-4, 0.01, 0.3, 0.5, 0.9, 0.999, 1 - 1e-6, 1 - 1e-12, 1)

Numbers = Sequence[float]
Result = dict[str, Numbers | None] | None
"""Each row's loss, and its gradient by the input; None if the library raises an error."""


def batches(outputs: Numbers) -> dict[str, tuple[Numbers, Numbers]]:
    """A library accepts or refuses a batch as a whole, so each kind of label has its own."""
    few = (0.25, 0.5, 0.75)
    return {
        "hard labels": ([*outputs, *outputs], [0] * len(outputs) + [1] * len(outputs)),
        "soft labels": (outputs, [0.25] * len(outputs)),
        "labels 1 and 2": (few, (1, 2, 2)),
        "labels -1 and 1": (few, (-1, 1, -1)),
        "three labels": (few, (0, 1, 2)),
        "a NaN output": ((math.nan, 0.5), (0, 1)),
        "outputs beyond 0 and 1": ((-0.5, 1.5), (0, 1)),
        "a NaN label": (few, (0, 1, math.nan)),
        "both ends": ((-12, 1, 9.2031, -0.5), (0, 1, 1, 0)),
    }


BATCHES = {"logits": batches(LOGITS), "probabilities": batches(PROBABILITIES)}


def with_torch(
    loss: Callable[[Any, Any], Any], inputs: str, dtype: str, outputs: Numbers, labels: Numbers
) -> Result:
    torch = import_module("torch")
    x, z = (torch.tensor(values, dtype=getattr(torch, dtype)) for values in (outputs, labels))
    x.requires_grad_()
    try:
        losses = loss(torch.sigmoid(x) if inputs == "logits" else x, z)
    except RuntimeError:
        return None
    losses.sum().backward()
    return {"values": losses.tolist(), "gradients": x.grad.tolist()}


def by_hand(p: Any, z: Any) -> Any:
    return -(z * p.log() + (1 - z) * (1 - p).log())


def bce_loss(p: Any, z: Any) -> Any:
    return import_module("torch.nn").BCELoss(reduction="none")(p, z)


def keras_bce(inputs: str, dtype: str, outputs: Numbers, labels: Numbers) -> Result:
    keras, tf = import_module("keras"), import_module("tensorflow")
    # Keras's guides ask for a 16-bit type by mixed precision, and for float64 by floatx.
    is_mixed = dtype.endswith("16")
    keras.config.set_floatx("float32" if is_mixed else dtype)
    keras.config.set_dtype_policy(f"mixed_{dtype}" if is_mixed else dtype)
    x, z = (tf.cast(np.array(values, float)[:, None], dtype) for values in (outputs, labels))
    layer = keras.layers.Dense(1, activation="sigmoid", kernel_initializer="ones")
    with tf.GradientTape() as tape:
        tape.watch(x)
        p = layer(x) if inputs == "logits" else x
        losses = keras.losses.BinaryCrossentropy(reduction=None)(z, p)
    gradients = tape.gradient(losses, x)[:, 0]
    return {"values": list(map(float, losses)), "gradients": list(map(float, gradients))}


def sklearn_log_loss(inputs: str, dtype: str, outputs: Numbers, labels: Numbers) -> Result:
    x = np.array(outputs, dtype)
    p = expit(x) if inputs == "logits" else x
    try:
        # It gives only a mean, so all the weight goes to each row in turn.
        values = [log_loss(labels, p, sample_weight=weights) for weights in np.eye(len(p))]
    except ValueError:
        return None
    return {"values": values, "gradients": None}


RECIPES: dict[str, tuple[Callable[[str, str, Numbers, Numbers], Result], Sequence[str]]] = {
    "torch_hand": (partial(with_torch, by_hand), TYPES),
    "torch_bce": (partial(with_torch, bce_loss), TYPES),
    "keras_bce": (keras_bce, TYPES),
    # It takes NumPy's arrays, and NumPy has no bfloat16.
    "sklearn_log_loss": (sklearn_log_loss, ("float16", "float32", "float64")),
}

if __name__ == "__main__":
    packages = ("torch", "keras", "tensorflow", "sklearn", "scipy")
    parts: dict[str, object] = {
        "versions": {name: import_module(name).__version__ for name in packages},
        "batches": BATCHES,
    }
    parts |= {
        f"{name} {inputs} {dtype}": {
            title: recipe(inputs, dtype, *batch) for title, batch in BATCHES[inputs].items()
        }
        for name, (recipe, types) in RECIPES.items()
        for inputs in BATCHES
        for dtype in types
    }
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in parts.items())
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
