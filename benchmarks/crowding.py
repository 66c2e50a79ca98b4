"""How long light and small requests take while the heaviest allowed ones run."""

import asyncio
import multiprocessing
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from multiprocessing.synchronize import Event

import numpy as np

from benchmarks.growth import table_text
from benchmarks.report import Figure
from logitlab_app import limits
from tools.load import LIGHT, LONG_RUN, connected, encoded, encoded_upload
from tools.server import running_server

QUIET_SECONDS, BUSY_SECONDS = 5, 20
LONG_RUNS = 12
UPLOAD_BYTES = 7_000_000


def _heaviest(kind: str) -> list[bytes]:
    """Work for the processor, or bodies and replies for the server to carry."""
    if kind == "long computations":
        axis = {"min": -4, "max": 4, "points": limits.GRID_POINTS}
        surface = {"x": axis | {"parameter": 0}, "y": axis | {"parameter": 1}, "test_fraction": 0}
        data = {"dataset": {"id": "moons", "size": limits.SURFACE_CELLS // limits.GRID_POINTS**2}}
        code = {"codes": ["0" * size for size in range(1, 65)], "bits": "0" * limits.MESSAGE_BITS}
        return [
            encoded(*LONG_RUN),
            encoded("/api/v1/surface", surface | data),
            encoded("/api/v1/code/decode", code),
        ]
    random = np.random.default_rng(0)
    logits = random.normal(0, 9, limits.ARRAY_LENGTH).tolist()
    labels = [float(logit > 0) for logit in logits]
    rows = random.normal(size=(limits.ARRAY_LENGTH, 7)).tolist()
    return [
        encoded("/api/v1/diagnose", {"logits": logits, "labels": labels}),
        encoded("/api/v1/train", {"dataset": {"x": rows, "y": labels}, "epochs": 1}),
        encoded_upload(table_text(limits.TABLE_CELLS // 50 - 1)),
    ]


def _crowd(port: int, kind: str, ready: Event) -> None:
    async def repeat(request: bytes) -> None:
        async with connected(port) as link:
            while (status := (await link.exchange(request))[0]) < 400:
                pass
        raise RuntimeError(f"A heavy request was refused with {status}.")

    async def all_twice() -> None:
        requests = _heaviest(kind)
        ready.set()
        await asyncio.gather(*map(repeat, 2 * requests))

    asyncio.run(all_twice())


async def _slow_wait(port: int, request: bytes, seconds: float, share: float = 0.95) -> float:
    """The time within which this share of requests is answered, in milliseconds."""
    waits, end = [], time.monotonic() + seconds
    async with connected(port) as link:
        while time.monotonic() < end:
            began = time.perf_counter()
            status, _ = await link.exchange(request)
            if status >= 400:
                raise RuntimeError(f"A small request was refused with {status}.")
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(0.01)
    return 1e3 * float(np.quantile(waits, share))


def _beside_long_runs(name: str, request: bytes) -> Figure:
    """From the moment that the runs are sent, so that their arrival counts too."""
    with running_server() as server, ExitStack() as runs:
        # The first round waits for the workers to start.
        for _ in range(2):
            quiet = asyncio.run(_slow_wait(server.port, request, QUIET_SECONDS / 2, share=1))
        for _ in range(LONG_RUNS):
            link = runs.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            link.sendall(encoded(*LONG_RUN))
        busy = asyncio.run(_slow_wait(server.port, request, QUIET_SECONDS, share=1))
    work = f"{name} beside {LONG_RUNS} long runs: the slowest, in seconds"
    return Figure(work, f"{busy:,.0f} ms; {quiet:,.0f} ms when quiet", busy / 1e3, ("≤", 1))


def small_requests() -> Iterator[Figure]:
    small_run = encoded("/api/v1/train", {"dataset": {"id": "iris"}, "epochs": 20})
    yield _beside_long_runs("A small `/train`", small_run)
    yield _beside_long_runs("A calculator", encoded(*LIGHT))
    yield _beside_long_runs("A small upload", encoded_upload(table_text(100)))
    rows = UPLOAD_BYTES * 1_000 // len(table_text(1_000))
    yield _beside_long_runs("A 7 MB upload", encoded_upload(table_text(rows)))


def measure() -> Iterator[Figure]:
    yield from small_requests()
    for kind in ("long computations", "the largest bodies"):
        with running_server() as server:
            quiet = asyncio.run(_slow_wait(server.port, encoded(*LIGHT), QUIET_SECONDS))
            spawning = multiprocessing.get_context("spawn")
            ready = spawning.Event()
            crowd = spawning.Process(target=_crowd, args=(server.port, kind, ready))
            crowd.start()
            ready.wait(300)
            busy = asyncio.run(_slow_wait(server.port, encoded(*LIGHT), BUSY_SECONDS))
            if not crowd.is_alive():
                raise RuntimeError("The heavy requests stopped early.")
            crowd.kill()
        measured = f"95% within {busy:.1f} ms; {quiet:.1f} ms when quiet"
        yield Figure(f"A light request during {kind}", measured, busy / quiet, ("≤", 10))
