"""Requests a second to /loss, beside a FastAPI route that does nothing."""

import asyncio
import sys
import time
from collections.abc import Iterator

from fastapi import FastAPI

from benchmarks.report import Figure
from tools.load import LIGHT, connected, encoded
from tools.server import running_server

CONNECTIONS = 8
SECONDS = 2
ROUNDS = 4

empty = FastAPI()


@empty.post(LIGHT[0])
async def nothing() -> None:
    """It does not even read the body."""


async def _rate(port: int) -> float:
    request, end = encoded(*LIGHT), time.monotonic() + SECONDS

    async def ask() -> int:
        answered = 0
        async with connected(port) as link:
            while time.monotonic() < end:
                status, _ = await link.exchange(request)
                answered += status == 200
        return answered

    return sum(await asyncio.gather(*(ask() for _ in range(CONNECTIONS)))) / SECONDS


def measure() -> Iterator[Figure]:
    command = (sys.executable, "-m", "uvicorn", f"{__name__}:empty", "--log-level", "warning")
    with running_server() as ours, running_server(command) as peer:
        rounds = [[asyncio.run(_rate(s.port)) for s in (ours, peer)] for _ in range(ROUNDS)]
    own, other = map(max, zip(*rounds, strict=True))
    measured = f"{own:,.0f} a second; empty route {other:,.0f}"
    yield Figure("`/loss` on three values", measured, own / other, ("≥", 0.5))
