"""A whole upload beside `pandas.read_csv` of the same file."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas

from benchmarks.growth import table_text
from benchmarks.report import Figure, best_seconds, peak_bytes
from logitlab_app.operations.data.uploads import UploadForm, upload
from logitlab_app.operations.payloads import File
from logitlab_app.storage import Storage


def _upload(path: Path, storage: Storage) -> None:
    with path.open("rb") as file:
        upload(UploadForm(file=File(path.name, file)), storage)


def measure() -> Iterator[Figure]:
    large = table_text(200_000)
    files = {
        "100,000 × 50": table_text(100_000),
        "200,000 × 50": large,
        "200,000 × 50 with a Korean header": "나이".encode() + large,
    }
    with tempfile.TemporaryDirectory() as folder:
        path, storage = Path(folder, "rows.csv"), Storage(Path(folder))
        works = partial(_upload, path, storage), partial(pandas.read_csv, path)
        for name, content in files.items():
            path.write_bytes(content)
            ours, theirs = best_seconds(*works, rounds=3)
            measured = f"{ours:.2f} s; `read_csv` {theirs:.2f} s"
            yield Figure(f"Upload of {name}: time", measured, ours / theirs, ("≤", 6))
            ours, theirs = (peak_bytes(work) / 1e6 for work in works)
            measured = f"{ours:.0f} MB; `read_csv` {theirs:.0f} MB"
            yield Figure(f"Upload of {name}: memory", measured, ours / theirs, ("≤", 1.5))
