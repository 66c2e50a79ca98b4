"""The files, requests and links that are put to the release."""

import io
import json
from typing import Any
from urllib.parse import quote

import numpy as np
from openpyxl import Workbook

Requests = dict[str, dict[str, Any]]

PAGES = ("/", "/sigmoid", "/loss", "/entropy", "/divergence", "/stability", "/data")
NEWTON = {"optimizer": "newton", "l2": 0.01}
CIRCLE = {"id": "circle", "size": 60, "products": [[0, 0], [1, 1]]}
NEW_PUPILS = "hours,course,fee\n2.5,art,100\n,law,250\n7,music,90\n"
# The model file in the release's docs/files.md.
DOCUMENTED_MODEL = {
    "format": "logitlab-model",
    "version": 1,
    "columns": [
        {"name": "hours", "fill": 4.5},
        {"name": "course", "fill": "art", "categories": ["art", "law"]},
    ],
    "products": [],
    "weights": [0.8, 0.3, -0.3],
    "bias": -3.1,
    "threshold": 0.5,
    "label": {"name": "passed", "negative": "no", "positive": "yes"},
}


def _pupils() -> list[list[Any]]:
    random = np.random.default_rng(0)
    rows: list[list[Any]] = [["id", "hours", "course", "fee", "passed"]]
    for number in range(1, 41):
        hours = round(random.uniform(0, 9), 1)
        course = str(random.choice(["art", "law", "maths"]))
        passed = "yes" if hours + random.normal(0, 2) > 4.5 else "no"
        fee = int(random.integers(80, 300))
        rows.append([number, "" if number % 9 == 0 else hours, course, fee, passed])
    return rows


def files() -> dict[str, bytes]:
    rows = _pupils()
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    korean = "성적표\n" + text.replace(",", ";").replace(".", ",")
    for english, word in {"hours": "시간", "art": "미술", "yes": "합격", "no": "불합격"}.items():
        korean = korean.replace(english, word)
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(saved)
    return {
        "pupils.csv": text.encode(),
        "성적.csv": korean.encode("cp949"),
        "pupils.xlsx": saved.getvalue(),
    }


def _post(path: str, **body: Any) -> dict[str, Any]:
    return {"path": f"/api/v1/{path}", "json": body}


def examples_in(document: dict[str, Any]) -> Requests:
    """Every example of the OpenAPI document, but for the script, which is text."""
    requests = {}
    for path, methods in document["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        reference = content.get("application/json", {}).get("schema", {}).get("$ref", "")
        schema = document["components"]["schemas"].get(reference.rpartition("/")[2], {})
        for number, body in enumerate(schema.get("examples", []), 1):
            name = f"example {number} of {path.removeprefix('/api/v1')}"
            requests[name] = {"path": path, "json": body}
    return {name: sent for name, sent in requests.items() if "/model/script" not in name}


def documented() -> Requests:
    """The commands, options and refusals in the release's docs/api.md."""
    iris = {"dataset": {"id": "iris"}}
    # These 160 training rows make five whole batches.
    overlap = {"dataset": {"id": "overlap", "size": 200}}
    rows = {"x": [[0, 1], [1, 3], [2, 0], [3, 2], [4, 1]], "y": [0, 0.2, 1, 0, 1], "test_rows": [1]}
    options: dict[str, dict[str, Any]] = {
        "defaults": {},
        "mse": {"loss": "mse"},
        "momentum": {"optimizer": "momentum"},
        "adam": {"optimizer": "adam"},
        "all rows": {"batch_size": None, "standardize": False, "l2": 0.1},
        "balanced": {"class_weight": "balanced", "threshold": "f1", "test_fraction": 0.36},
        "weighted": {"class_weight": 3, "threshold": 0.7},
        "random start": {"start_deviation": 0.5, "seed": 7},
        "given start": {"start": {"weights": [1, -2], "bias": 0.5}, "epochs": 0},
        "paused": {"steps": 7, "record_every": 2},
    }
    rates = {"momentum": 0.03, "adam": 0.01}
    fixed = {
        f"train, {name}": _post(
            "train", **overlap, **{"learning_rate": rates.get(name, 0.3), "epochs": 4} | more
        )
        for name, more in options.items()
    }
    pair = {"p": [3, 1, 0], "q": [1, 1, 2], "normalize": True}
    return fixed | {
        "the curl command": _post("train", **iris, **NEWTON),
        "train with only a data set": _post("train", **overlap),
        "train with a short last batch": _post("train", **iris, learning_rate=0.3, epochs=3),
        "train on rows": _post("train", dataset=rows, **NEWTON),
        "train with products": _post("train", dataset=CIRCLE, **NEWTON),
        "stream": _post("train/stream", **iris, **NEWTON),
        "built-in data": {"method": "GET", "path": "/api/v1/datasets"},
        "upload": {"path": "/api/v1/datasets", "files": {"file": files()["pupils.csv"].decode()}},
        "infinite logits": _post("loss", logits=["Infinity", "-Infinity", 40], labels=[0, 0, 1]),
        "odds": _post("logit", odds=[0, 3]),
        "counts in nats": _post("divergence", **pair, unit="nats"),
        "hartleys": _post("entropy", p=[0.5, 0.5], unit="hartleys"),
        "huffman's ties": _post("huffman", p=[0.25, 0.25, 0.25, 0, 0.25]),
        "diagnose NaN": _post("diagnose", logits=["NaN", 9], labels=[1, -1], dtype="float16"),
        "predict by name": _post(
            "predict", model=DOCUMENTED_MODEL, rows=[{"hours": None, "course": "law"}]
        ),
        "unknown field": _post("sigmoid", logits=[0], colour="red"),
        "unknown id": _post("train", dataset={"id": "0" * 32}),
        "sum is not 1": _post("entropy", p=[0.5, 0.4]),
        "pulsar data absent": _post("train", dataset={"id": "pulsar"}),
    }


def on_stored(ids: dict[str, str], models: dict[str, Any]) -> Requests:
    """Requests that open the stored uploads and the model files."""
    requests: Requests = {}
    for name, upload_id in ids.items():
        dataset = {"id": upload_id}
        requests |= {
            f"describe {name}": _post("datasets/describe", dataset=dataset),
            f"points of {name}": _post("points", dataset=dataset),
            f"train on {name}": _post("train", dataset=dataset, **NEWTON),
            f"judge on {name}": _post("evaluate", model=models[name], dataset=dataset, part="all"),
        }
    for name, model in models.items():
        requests[f"check the model of {name}"] = _post("model/check", model=model)
    return requests | {
        "predict with products": _post("predict", model=models["circle"], rows=[[0, 1], [3, -2]]),
        "predict a file": {
            "path": "/api/v1/predict/file",
            "files": {"file": NEW_PUPILS, "model": json.dumps(models["pupils.csv"])},
        },
    }


def _link(path: str, **state: Any) -> str:
    written = {key: v if isinstance(v, str) else json.dumps(v) for key, v in state.items()}
    return f"{path}#v=1" + "".join(f"&{key}={quote(v, safe=',')}" for key, v in written.items())


def links(upload_id: str, model: dict[str, Any]) -> dict[str, str]:
    """For each page, a link that leans on the defaults and one that sets nearly every key."""
    words = [["맑음", "1/2", "0"], ["a&b", "30%", "10"], ["c", "0.2", "11"]]
    return {
        "train, defaults": _link("/", step=40),
        "train, adam": _link("/", data="moons", optimizer="adam", step=30),
        "train, a table": _link("/", data="iris", step=25),
        "train, an upload": _link("/", data=upload_id, features=["hours", "fee"], step=10),
        "train, over an example": _link("/?example=stuck", optimizer="momentum", step=20),
        "train, drawn": _link(
            "/",
            points=[[0, 0, -2, -1], [1, 0, 2, 1.5], [1, 1, 1, -1], [0, 0, 0.5, 2]],
            terms=["12"],
            l2=0.01,
            balance=True,
            rate=0.5,
            rateChanges=[[10, 0.05]],
            epochs=50,
            ownStart={"weights": [1, -1, 0.5], "bias": 0.25},
            step=30,
            speed=15,
            focus="mse",
            tool="relabel",
            probe=1,
            surface="cross_entropy",
            surfaceX=2,
            surfaceY=-1,
        ),
        "train, batches": _link(
            "/", data="xor", size=100, noise=0.4, seed=3, batch=10, start="random", step=12
        ),
        "sigmoid, defaults": _link("/sigmoid", view="neuron"),
        "sigmoid": _link(
            "/sigmoid", view="relative", logit=-3, logits=[1, 4, 0], shift=2, pinned=True
        ),
        "loss, defaults": _link("/loss", view="many"),
        "loss, one": _link("/loss", against="weight", weight=0.7, input=2, bias=-1, label=0.25),
        "loss, surfaces": _link(
            "/loss", view="surfaces", data=[[1, 0], [-2, 1]], startWeight=2, rate=0.3, steps=90
        ),
        "entropy, defaults": _link("/entropy", unit="nats"),
        "entropy": _link(
            "/entropy", view="own", outcomes=words, evenness=0.2, message="c 맑음", bits="110"
        ),
        "divergence, defaults": _link("/divergence", unit="hartleys"),
        "divergence": _link(
            "/divergence", view="messages", outcomes=[["a", "1", "3"], ["b", "2", "1"]], seed=5
        ),
        "stability, defaults": _link("/stability", dtype="bfloat16"),
        "stability": _link(
            "/stability", view="diagnose", logits="[1.5, 30]", labels="0\n0", measure="gradients"
        ),
        "data, defaults": _link("/data", view="judge"),
        "data, a model": _link(
            "/data", view="judge", data=upload_id, model=model, part="all", threshold=0.3
        ),
        "lessons": _link("/lessons", lesson="stall", step=2),
    }
