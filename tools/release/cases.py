"""The files, requests and links that are put to the release, beyond those of earlier ones."""

import json
from typing import Any
from urllib.parse import quote

import numpy as np

Requests = dict[str, dict[str, Any]]

PAGES = ("/", "/sigmoid", "/loss", "/entropy", "/divergence", "/stability", "/data")
NEWTON = {"optimizer": "newton", "l2": 0.01}
CLASSES = {"id": "blobs", "size": 45, "classes": 3, "products": [[0, 1]]}
NEW_PUPILS = "hours,fee,passed\n2.5,100,no\n,250,yes\n7,90,maybe\n"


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
    scored = [["passed", "logit"], *([row[4], (row[3] - 190) / 50] for row in rows[1:])]
    return {
        name: "".join(",".join(map(str, row)) + "\n" for row in table).encode()
        for name, table in {"pupils.csv": rows, "scores.csv": scored}.items()
    }


def datasets(ids: dict[str, str]) -> dict[str, Any]:
    """What the model files are trained on."""
    pupils = {"id": ids["pupils.csv"]}
    courses = pupils | {"label": "course", "features": ["hours", "fee", "passed"]}
    return {"passed": pupils, "courses": courses, "blobs": CLASSES}


def _post(path: str, **body: Any) -> dict[str, Any]:
    return {"path": f"/api/v1/{path}", "json": body}


def examples_in(document: dict[str, Any]) -> Requests:
    """Every example of the OpenAPI document, but for the scripts, which are text."""
    requests = {}
    for path, methods in document["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        reference = content.get("application/json", {}).get("schema", {}).get("$ref", "")
        schema = document["components"]["schemas"].get(reference.rpartition("/")[2], {})
        for number, body in enumerate(schema.get("examples", []), 1):
            name = f"example {number} of {path.removeprefix('/api/v1')}"
            requests[name] = {"path": path, "json": body}
    return {name: sent for name, sent in requests.items() if "/script" not in name}


def documented() -> Requests:
    """The options in the release's docs/api.md."""
    two = {"dataset": {"id": "overlap", "size": 50}}
    three = {"dataset": CLASSES}
    descent = {"optimizer": "sgd", "learning_rate": 0.1, "epochs": 3}
    options: dict[str, dict[str, Any]] = {
        "a short last batch": {},
        "mse": {"loss": "mse", "optimizer": "momentum"},
        "perceptron": {"loss": "perceptron"},
        "smoothing": {"label_smoothing": 0.1, "optimizer": "adam", "class_weight": "balanced"},
    }
    rows = {"logits": [[2, 1, "-Infinity"], [0, 3, 1], [1, 0, 2]], "labels": [0, 2, 2]}
    whole = {"x": [[0, 1], [1, 3], [2, 0], [3, 2]], "y": [0, 0, 1, 1], "test_rows": [1]}
    finite = {"logits": [[2, 1, 0], [0, 3, 1], [1, 0, 2]]}
    return {
        f"train {count} classes, {name}": _post("train", **data, **descent | more)
        for count, data in {2: two, 3: three}.items()
        for name, more in options.items()
    } | {
        "the default rate": _post("train", **two, optimizer="sgd", steps=5),
        # Unscaled whole numbers, whose fingerprint is the same on every processor.
        "paused on whole numbers": _post(
            "train", dataset=whole, **descent, standardize=False, steps=1
        ),
        "explain three classes": _post("train/explain", **three, **descent, most_rows=2),
        "validate three classes": _post("validate", **three, **NEWTON, folds=2),
        "masked softmax loss": _post("loss/softmax", **rows, temperature=2),
        "smoothed softmax loss": _post("loss/softmax", **rows | finite, label_smoothing=0.1),
        "diagnose classes": _post("diagnose", logits=[[95, 92, 3]], labels=[1], library="torch"),
        "judge rows of scores": _post("evaluate", **finite, labels=["a", "c", "b"]),
    }


def on_stored(ids: dict[str, str], models: dict[str, Any], results: list[Any]) -> Requests:
    """Requests that open the stored uploads, the model files and the results files."""
    requests: Requests = {}
    for name, dataset in datasets(ids).items():
        requests |= {
            f"check the model of {name}": _post("model/check", model=models[name]),
            f"judge on {name}": _post("evaluate", model=models[name], dataset=dataset, part="all"),
        }
    pupils, scores = ({"id": ids[name]} for name in ("pupils.csv", "scores.csv"))
    return requests | {
        "describe an upload": _post("datasets/describe", dataset=pupils, distributions=True),
        "odds ratios": _post("coefficients", dataset=pupils, reference={"course": "law"}),
        "odds ratios of a model": _post("coefficients", model=models["passed"]),
        "judge uploaded scores": _post("evaluate", dataset=scores, scores="logits"),
        "predict classes": _post("predict", model=models["blobs"], rows=[[0, 1], [3, -2]]),
        "predict a file": {
            "path": "/api/v1/predict/file",
            "files": {"file": NEW_PUPILS, "model": json.dumps(models["courses"])},
        },
        "a class's results": _post("results", files=results),
    }


def _link(path: str, **state: Any) -> str:
    written = {key: v if isinstance(v, str) else json.dumps(v) for key, v in state.items()}
    return f"{path}#v=2" + "".join(f"&{key}={quote(v, safe=',')}" for key, v in written.items())


def links(upload_id: str, models: dict[str, Any]) -> dict[str, str]:
    """For each page, a link that leans on the defaults, and others that set the newer keys."""
    courses = {"data": upload_id, "label": "course", "features": ["hours", "fee", "passed"]}
    return {
        "train, defaults": _link("/", step=40),
        "train, an upload": _link("/", **courses, optimizer="adam", step=10),
        "train, over an example": _link("/?example=three", losses="perceptron", detail="code"),
        "train, drawn": _link(
            "/",
            points=[[0, 0, -2, -1], [1, 0, 2, 1.5], [1, 1, 1, -1], [2, 0, 0.5, 2]],
            classes=3,
            smoothing=0.1,
            rate=0.5,
            rateChanges=[[10, 0.05]],
            ownStart={"weights": [[1, -1], [0, 2], [0.5, 0]], "bias": [0.25, 0, -1]},
            step=20,
            neuron=2,
            row=1,
            detail="step",
            code="torch",
        ),
        "sigmoid": _link("/sigmoid", view="relative", temperature=2.5),
        "loss, defaults": _link("/loss", logit='"-Infinity"'),
        "loss, softmax": _link(
            "/loss", view="softmax", logits=[1, 4, 0], trueClass=2, temperature=2, smoothing=0.1
        ),
        "entropy": _link("/entropy", view="huffman", merges=1, pasting="words"),
        "divergence": _link("/divergence", view="map", pasting="characters"),
        "stability, defaults": _link("/stability", view="diagnose"),
        "stability": _link(
            "/stability",
            view="diagnose",
            logits="[[0.2, 0.8], [1, 0]]",
            labels="[1, -1]",
            ignored=-1,
            chosenType="float16",
            task="multiclass",
            inputs="probabilities",
            library="keras",
        ),
        "data, defaults": _link("/data", view="judge"),
        "data, a model": _link(
            "/data", **courses, view="judge", model=models["courses"], weightsOf=1
        ),
        "data, odds": _link("/data", view="judge", data=upload_id, reference=[["course", "law"]]),
        "lessons": _link("/lessons", lesson="week-1"),
    }
