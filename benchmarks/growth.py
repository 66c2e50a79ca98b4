"""Whether ten times the input takes about ten times the time and memory, through the API."""

import io
import itertools
import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from fastapi.testclient import TestClient

from benchmarks.fitting import generated
from benchmarks.report import Figure, best_seconds, peak_bytes
from logitlab_app.server.application import create_app
from logitlab_app.settings import Settings

# Caches make small inputs a little cheaper per item; quadratic growth would give 100.
MAX_GROWTH = 15

Work = Callable[[], object]


def growth(name: str, size: int, work_of: Callable[[int], Work]) -> Iterator[Figure]:
    small, large = work_of(size // 10), work_of(size)
    sizes = f"{size // 10:,} → {size:,}"
    before, after = best_seconds(small, large, rounds=3)
    measured = f"{before * 1e3:,.0f} → {after * 1e3:,.0f} ms"
    yield Figure(f"{name}, {sizes}: time", measured, after / before, ("≤", MAX_GROWTH))
    before, after = peak_bytes(small) / 1e6, peak_bytes(large) / 1e6
    measured = f"{before:,.1f} → {after:,.1f} MB"
    yield Figure(f"{name}, {sizes}: memory", measured, after / before, ("≤", MAX_GROWTH))


def table_text(rows: int) -> bytes:
    """Fifty columns: 44 of numbers, five of categories and a label."""
    random = np.random.default_rng(0)
    numbers = random.normal(size=(rows, 44)).round(4).tolist()
    words = random.choice(["red", "green", "blue", "?"], (rows, 5)).tolist()
    lines = (
        ",".join([*map(str, row), *kinds, "yes" if row[0] > 0 else "no"])
        for row, kinds in zip(numbers, words, strict=True)
    )
    return "\n".join([",".join(f"c{at}" for at in range(50)), *lines]).encode()


def measure() -> Iterator[Figure]:
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        # All the work stays in this process, where its memory can be traced.
        app = create_app(Settings(data_dir=Path(folder)), use_workers=False)
        client = TestClient(app, "http://localhost/api/v1")

        def post(path: str, **body: object) -> Work:
            headers = {"content-type": "application/json"}
            send = partial(client.post, path, content=json.dumps(body), headers=headers)
            return lambda: send().raise_for_status()

        def upload(rows: int) -> Work:
            files = {"file": ("rows.csv", table_text(rows))}
            return lambda: client.post("datasets", files=files).raise_for_status()

        def train(rows: int, **options: object) -> Work:
            x, y = generated(rows)
            content = io.BytesIO()
            np.savetxt(content, np.c_[x, y], "%.6g", ",")
            stored = client.post("datasets", files={"file": ("rows.csv", content)}).json()
            # A new seed each time keeps the prepared table from being reused.
            seeds = itertools.count()
            return lambda: post(
                "train", dataset={"id": stored["id"]}, seed=next(seeds), **options
            )()

        def counts(size: int) -> object:
            return random.random(size).tolist()

        yield from growth(
            "/entropy", 100_000, lambda n: post("entropy", p=counts(n), normalize=True)
        )
        yield from growth(
            "/divergence",
            100_000,
            lambda n: post("divergence", p=counts(n), q=counts(n), normalize=True),
        )
        yield from growth(
            "/diagnose",
            100_000,
            lambda n: post("diagnose", logits=random.normal(0, 9, n).tolist(), labels=counts(n)),
        )
        yield from growth("Uploading a CSV of 50 columns", 200_000, upload)
        yield from growth("/train, Newton, 20 columns", 200_000, partial(train, optimizer="newton"))
        yield from growth("/train, 20 epochs of SGD, 20 columns", 200_000, train)
