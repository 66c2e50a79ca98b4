"""Record what PyTorch, Keras and scikit-learn really give, for the tests of our recipes.

Run it in an environment of its own; the project does not depend on PyTorch or Keras:

    pip install torch==2.13.0 keras==3.16.0 tensorflow-cpu==2.22.1 scikit-learn==1.9.1
    python tools/record_libraries.py
"""

import json
import math
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

TARGET = Path(__file__).parents[1] / "tests/library/stability/recorded_libraries.json"
TYPES = ("float16", "bfloat16", "float32", "float64")
SIZES = (0.3, 1, 2.5, 5, 6, 7, 8, 9, 11, 12, 14, 15, 16, 17, 18, 25, 30, 36, 40, 80, 120, 1000)
LOGITS = (0, *SIZES, *(-size for size in SIZES), math.inf, -math.inf)
PAIRS = (*((x, z) for x in LOGITS for z in (0, 1, 0.25)), (math.nan, 0), (1, 2), (1, -1))

Result = list[float | None] | None
"""The loss and its gradient; None if the library raises an error."""


def torch_bce(logit: float, label: float, dtype: str) -> Result:
    torch = import_module("torch")
    x, z = (torch.tensor([value], dtype=getattr(torch, dtype)) for value in (logit, label))
    try:
        loss = torch.nn.BCELoss()(torch.sigmoid(x.requires_grad_()), z)
    except RuntimeError:
        return None
    loss.backward()
    return [loss.item(), x.grad.item()]


def keras_bce(logit: float, label: float, dtype: str) -> Result:
    keras, tf = import_module("keras"), import_module("tensorflow")
    x, z = (tf.cast(tf.constant([[value]], "float64"), dtype) for value in (logit, label))
    with tf.GradientTape() as tape:
        tape.watch(x)
        # Straight from a sigmoid, Keras would find the logits again and use those.
        loss = keras.losses.binary_crossentropy(z, tf.identity(tf.sigmoid(x)))
    return [float(loss[0]), float(tape.gradient(loss, x)[0, 0])]


def sklearn_log_loss(logit: float, label: float, dtype: str) -> Result:
    probability = expit(np.array([logit], dtype)).astype(dtype)
    try:
        return [log_loss([label], probability, labels=[0, 1]), None]
    except ValueError:
        return None


def record(recipe: Callable[[float, float, str], Result]) -> dict[str, list[Result]]:
    # scikit-learn has no bfloat16: it turns such an array into float64.
    types = [name for name in TYPES if (recipe, name) != (sklearn_log_loss, "bfloat16")]
    return {name: [recipe(x, z, name) for x, z in PAIRS] for name in types}


if __name__ == "__main__":
    packages = ("torch", "keras", "tensorflow", "sklearn", "scipy")
    parts = {
        "versions": {name: import_module(name).__version__ for name in packages},
        "pairs": PAIRS,
        **{recipe.__name__: record(recipe) for recipe in (torch_bce, keras_bce, sklearn_log_loss)},
    }
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in parts.items())
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
