import asyncio
import io
import json
import re
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import numpy as np
import psutil
import pytest

import logitlab
from logitlab_app import limits
from tools.server import running_server

# Caps that no refusal may come near; they are not measures of speed.
MAX_BYTES, MAX_SECONDS = 2_000_000_000, 30


def test_the_docs_state_every_limit():
    text = (Path(__file__).parents[3] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", text, re.MULTILINE))
    assert stated == {
        name: f"{value:,}"
        for name, value in vars(limits).items()
        if name.isupper() and name[0] != "_"
    }


def zipped(name, pieces):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        with archive.open(name, "w") as member:
            member.writelines(pieces)
    return file.getvalue()


def saved(array):
    file = io.BytesIO()
    np.savez_compressed(file, array)
    return file.getvalue()


def axis(parameter, points=limits.GRID_POINTS):
    return {"parameter": parameter, "min": 0, "max": 1, "points": points}


def data(**options):
    return {"dataset": {"id": "xor", **options}}


def descent(rows=1, steps=1):
    examples = {"inputs": [1] * rows, "labels": [1] * rows}
    return {"data": examples, "weight": 0, "bias": 0, "learning_rate": 1, "steps": steps}


def steps_map(cells):
    span = {"min": 0, "max": 1, "points": 100}
    data = descent(rows=100)["data"]
    return {
        "data": data,
        "x": span,
        "y": span,
        "learning_rate": 1,
        "steps": min(5000, cells // 10**6 + 1),
    }


def classed(rows, classes=100):
    return {"x": [[0]] * rows, "y": [0] * rows, "classes": list(map(str, range(classes)))}


def layer():
    return logitlab.fit(**classed(1), epochs=0).model.document()


OVER = {
    name: value + 1 for name, value in vars(limits).items() if name.isupper() and name[0] != "_"
}
# From the first amount past a limit to a path and a body; bytes are a file, and text is raw JSON.
PASSING = {
    "BODY_BYTES": lambda n: ("loss", " " * n),
    "REPEATED_BYTES": lambda n: (
        "code/decode",
        {"codes": ["0"], "symbols": ["x" * 1000], "bits": "0" * (n // 1000)},
    ),
    "NESTING": lambda n: ("loss", '{"a\\"[": ' + "[" * 5_000_000),
    "OBJECT_FIELDS": lambda n: ("loss", dict.fromkeys(range(2_000_000), 1)),
    "UPLOAD_BYTES": lambda n: ("datasets", b"1" * (n + 100_000)),
    "UNPACKED_BYTES": lambda n: ("datasets", zipped("a.xml", [b" " * (n // 100 + 1)] * 100)),
    "UPLOAD_ROWS": lambda n: ("datasets", b"1,0\n" * n),
    "UPLOAD_COLUMNS": lambda n: ("datasets", (b"1," * n + b"\n") * 3),
    "LINE_CHARACTERS": lambda n: ("datasets", b"1," * 20 * n),
    "ARRAY_LENGTH": lambda n: ("sigmoid", {"logits": [0] * n}),
    "PASTED_CHARACTERS": lambda n: ("diagnose/read", {"logits": "1" * n}),
    "DISTRIBUTION_CHARACTERS": lambda n: ("distribution/read", {"text": "1" * n}),
    "SAVED_NUMBERS": lambda n: ("diagnose/file", saved(np.zeros(n, bool))),
    "FEATURES": lambda n: ("train", {"dataset": {"x": [[0] * n], "y": [0]}}),
    "TABLE_CELLS": lambda n: ("train", data(size=200_000, products=[[0, 1]] * 500)),
    "CLASSES": lambda n: ("train", {"dataset": classed(1, n)}),
    "LAYER_CELLS": lambda n: ("train", {"dataset": classed(n // 100 + 1)}),
    "ANSWER_CELLS": lambda n: ("predict", {"model": layer(), "rows": [[0]] * (n // 100 + 1)}),
    "SCRIPT_CELLS": lambda n: ("train/script", data(size=200_000, products=[[0, 1]] * 8)),
    "RESULT_FILES": lambda n: ("results", {"files": [{"name": "a", "text": ""}] * n}),
    "GENERATED_ROWS": lambda n: ("train", data(size=n)),
    "GRID_POINTS": lambda n: ("surface", data() | {"x": axis(0, n), "y": axis(1)}),
    "SURFACE_CELLS": lambda n: ("surface", data(size=200_000) | {"x": axis(0), "y": axis(1)}),
    "LANDSCAPE_ROWS": lambda n: ("loss/descent", descent(rows=n)),
    "STEPS_MAP_CELLS": lambda n: ("loss/steps", steps_map(n)),
    "DESCENT_STEPS": lambda n: ("loss/descent", descent(steps=n)),
    "CODE_OUTCOMES": lambda n: ("huffman", {"p": [1] * n, "normalize": True}),
    "WORD_BITS": lambda n: ("code/check", {"codes": ["0" * n]}),
    "OVERLAPPING_WORD_BITS": lambda n: ("code/check", {"codes": ["0", "0" * n]}),
    "MESSAGE_BITS": lambda n: ("code/encode", {"codes": ["0" * 5000], "message": ["A"] * 5000}),
    "BLOCK_LENGTH": lambda n: ("huffman/blocks", {"p": [1], "block_length": n}),
    "BLOCKS": lambda n: ("huffman/blocks", {"p": [0.1] * 10, "block_length": 16}),
    "FORMULA_CHARACTERS": lambda n: ("train", data() | {"loss": {"formula": "z".ljust(n)}}),
    "FORMULA_DEPTH": lambda n: ("train", data() | {"loss": {"formula": "z" + "+z" * n}}),
    "RATES": lambda n: ("loss/minimiser", {"loss": "mse", "rates": [0.5] * n}),
    "L1_WEIGHTS": lambda n: (
        "train",
        data(id="blobs", classes=3, products=[[0, 1]] * (n // 3)) | {"l1": 0.1},
    ),
    "DRAWN_POINTS": lambda n: ("digits/read", {"strokes": [[[0, 0]], [[1, 1]] * (n - 1)]}),
    "CORRECTIONS": lambda n: (
        "digits/read",
        {"strokes": [], "corrections": [{"strokes": [], "label": 0}] * n},
    ),
    "QUESTIONS": lambda n: ("train/active", data() | {"questions": n}),
    "TEXT_LETTERS": lambda n: ("text/cost", {"train": "ab", "text": "a" * n}),
    "LAYER_ALPHABET": lambda n: (
        "text/train",
        {"train": "".join(chr(0x4E00 + at) for at in range(n))},
    ),
    "GAME_CHARACTERS": lambda n: ("text/game", {"text": "a" * n}),
    "EPOCHS": lambda n: ("train", data() | {"epochs": n}),
    "TRAINING_CELLS": lambda n: ("train", data(size=200_000) | {"epochs": 1_000_000}),
}
# These bound the server, not one request.
ELSEWHERE = {"SITE_UPLOAD_BYTES", "UPLOADS", "BRIEF_REQUESTS", "HEAVY_REQUESTS", "STALLED_SECONDS"}
# tests/app/lessons/test_results.py has the files that pass these.
ELSEWHERE |= {"RESULT_BYTES", "RESULT_QUESTIONS"}
# tests/app/readers/test_predictions.py lowers this one, to pass it.
ELSEWHERE |= {"REPLY_BYTES"}


@pytest.fixture(scope="module")
def capped():
    with running_server() as server:
        if sys.platform == "linux":
            # Workers that start later inherit it.
            for process in server.family:
                process.rlimit(psutil.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
        with httpx2.Client(base_url=f"{server.url}/api/v1/", timeout=MAX_SECONDS) as client:
            yield client


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(OVER.keys() - ELSEWHERE))
def test_passing_a_limit_gets_a_short_refusal(capped, name):
    path, body = PASSING[name](OVER[name])
    if isinstance(body, bytes):
        reply = capped.post(path, files={"file": ("file", body)})
    else:
        content = body if isinstance(body, str) else json.dumps(body)
        reply = capped.post(path, content=content, headers={"content-type": "application/json"})
    detail = reply.json()["detail"][0]
    assert reply.status_code == 413 or detail["type"] == "less_than_equal", detail
    assert "memory" not in detail["msg"]
    assert len(reply.content) < 400


def test_brackets_in_a_text_are_not_nesting(call):
    symbols = ['\\"' + "[" * 99, "\\", "{" * 99]
    assert call("huffman", p=[0.5, 0.25, 0.25], symbols=symbols)["symbols"] == symbols


def test_a_request_that_stops_arriving_gives_up_its_place(make_client, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 0.01)
    monkeypatch.setattr("logitlab_app.server.bodies.LINGER_SECONDS", 0.01)
    arriving, replies = [{"type": "http.request", "body": b" " * 300_000, "more_body": True}], []

    async def receive():
        return arriving.pop() if arriving else await asyncio.Future()

    async def send(message):
        replies.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/v1/loss", "query_string": b""}
    with ThreadPoolExecutor(1) as thread:
        asking = make_client().app(scope | {"headers": [(b"host", b"localhost")]}, receive, send)
        thread.submit(asyncio.run, asking).result()
    assert replies[0]["status"] == 408
