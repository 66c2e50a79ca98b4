"""Record how PyTorch, Keras, NumPy and pandas really print arrays, for the tests of the reader.

Run it in an environment of its own; the project does not depend on PyTorch or Keras:

    pip install torch==2.13.0 keras==3.16.0 tensorflow-cpu==2.22.1 pandas==3.1.2
    python tools/record_printouts.py
"""

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

TARGET = Path(__file__).parents[1] / "tests/app/readers/recorded_printouts.json"
SHAPES = ((), (1,), (2,), (3,), (20,), (2, 1), (1, 3), (2, 2), (4, 3), (2, 2, 3))
EXTREMES = np.array([np.nan, -np.inf, np.inf, 6e4, 1e-3])

Case = dict[str, Any]


def batches() -> Iterator[tuple[Any, Any]]:
    """Logits, with class indices if there are classes, and otherwise with 0 or 1."""
    random = np.random.default_rng(0)
    for shape in SHAPES:
        has_classes = len(shape) > 1 and shape[-1] > 1
        yield (
            random.normal(0, 5, shape),
            random.integers(0, 2, shape[:-1] if has_classes else shape),
        )
    yield EXTREMES, np.array([0, 1, 1, 0, 1])


def case(logits: Any, labels: Any, **expected: str | None) -> Case:
    """What `print` and a console show of each array, beside the numbers that it holds."""

    def shown(array: Any) -> Case:
        values = array.tolist() if hasattr(array, "grad_fn") else np.array(array, float).tolist()
        texts = list(dict.fromkeys([str(array), repr(array)]))
        return {"texts": texts, "shape": str(array.shape), "values": values}

    return {"logits": shown(logits), "labels": shown(labels), "inputs": None, **expected}


def torch_cases() -> Iterator[Case]:
    torch = import_module("torch")
    for x, z in batches():
        yield case(torch.tensor(x).float(), torch.tensor(z), dtype="float32")
    x = torch.tensor([[2.1, -0.7, 20.0], [0.5, 3.0, 1.0]], requires_grad=True)
    z = torch.tensor([2, 1])
    for dtype in ("float16", "bfloat16", "float64"):
        yield case(x.to(getattr(torch, dtype)), z.int(), dtype=dtype)
    for logits in (x, torch.nn.Parameter(x), torch.nn.Linear(3, 3).requires_grad_(False)(x * 1e4)):
        yield case(logits, torch.eye(3)[z].bool(), dtype="float32")
    for shares in (x.sigmoid(), x.softmax(-1)):
        yield case(shares, z, dtype="float32", inputs="probabilities")
    yield case(x.log_softmax(-1), z, dtype="float32", inputs="logits")


def keras_cases() -> Iterator[Case]:
    keras, tf = import_module("keras"), import_module("tensorflow")
    for x, z in batches():
        yield case(keras.ops.convert_to_tensor(x, "float32"), tf.constant(z), dtype="float32")
    z = tf.constant([True, False])
    for dtype in ("float16", "bfloat16", "float64"):
        yield case(tf.cast([1.5, -20.25], dtype), z, dtype=dtype)
    for variable in (tf.Variable, keras.Variable):
        yield case(variable(np.array([1.5, -2], "float32")), z, dtype="float32")


def numpy_cases() -> Iterator[Case]:
    for x, z in batches():
        yield case(np.array(x), np.array(z), dtype="float64")
    for dtype in ("float16", "float32"):
        yield case(np.array([1.5, -20.25], dtype), np.array([True, False]), dtype=dtype)
    yield case(np.float32(1.5), np.int64(1), dtype="float32")


def pandas_cases() -> Iterator[Case]:
    for x, z in batches():
        if np.ndim(x) == 1:
            yield case(pd.Series(x, dtype="float32", name="out"), pd.Series(z), dtype="float32")
            yield case(pd.DataFrame({"logit": x}), pd.DataFrame(z), dtype=None)
        if np.ndim(x) == 2:
            yield case(pd.DataFrame(x), pd.DataFrame(z), dtype=None)
    for index in ([7, 3], ["a", "b"], pd.Index([7, 3], name="id")):
        x, z = pd.Series([1.5, -2], index), pd.Series([True, False], index)
        yield case(x, z, dtype="float64")
        yield case(x.to_frame("logit"), z.to_frame("label"), dtype=None)


def cut_short() -> list[str]:
    torch, tf = import_module("torch"), import_module("tensorflow")
    long, wide = np.arange(2000.0), np.ones((2, 2000))
    makers = (np.array, torch.tensor, tf.constant, pd.DataFrame)
    return [repr(pd.Series(long)), *(repr(make(x)) for make in makers for x in (long, wide))]


if __name__ == "__main__":
    import_module("torch").manual_seed(0)
    packages = ("torch", "keras", "tensorflow", "numpy", "pandas")
    sources = {
        "torch": torch_cases,
        "keras": keras_cases,
        "numpy": numpy_cases,
        "pandas": pandas_cases,
    }
    record = {
        "versions": {name: import_module(name).__version__ for name in packages},
        "cut_short": cut_short(),
        **{name: list(cases()) for name, cases in sources.items()},
    }
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in record.items())
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
