"""A whole class at once on one server, sending what the pages send."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from typing import Any

import numpy as np

from benchmarks.report import Figure
from tools.load import Link, connected, encoded, encoded_get
from tools.public_data import PULSAR_FILE
from tools.server import Server, running_server

SLIDING, TRAINING = 40, 20
SECONDS = 90
MOVES_A_SECOND = 10
PIECE_STEPS = 60
RACING, RACE_SECONDS = 600, 30
ARRIVING = 240
RACED_LOSSES = ("cross_entropy", "mse")
RACE = {"batch_size": None, "epochs": 600, "steps": PIECE_STEPS, "record_every": 1}
STEPS_A_SECOND = 60
# The steps in a piece, and how many are still to be played when the next is asked for.
PACES = {"in pieces of a second": (PIECE_STEPS, PIECE_STEPS), "as the page does": (120, 40)}


@dataclass
class Lecture:
    server: Server
    end: float
    errors: int = 0
    waits: dict[str, list[float]] = field(default_factory=lambda: {"slider": [], "piece": []})
    megabytes: list[float] = field(default_factory=list)

    async def ask(self, link: Link, kind: str, path: str, body: object) -> Any:
        began = time.monotonic()
        status, reply = await link.exchange(encoded(f"/api/v1/{path}", body))
        self.waits[kind].append(time.monotonic() - began)
        self.errors += status != 200
        return json.loads(reply)

    async def slide(self, learner: int) -> None:
        async with connected(self.server.port) as link:
            for share in cycle(np.random.default_rng(learner).random(100).tolist()):
                moves: list[tuple[str, object]] = [
                    ("sigmoid", {"logits": [20 * share - 10]}),
                    ("loss/parts", {"logits": [20 * share - 10], "labels": [1]}),
                    ("divergence", {"p": [0.6, 0.4], "q": [share, 1 - share]}),
                    ("stability/trace", {"logit": 40 * share}),
                ]
                pause = asyncio.sleep(1 / MOVES_A_SECOND)
                await asyncio.gather(self.ask(link, "slider", *moves[learner % len(moves)]), pause)
                if time.monotonic() > self.end:
                    return

    async def train(self, learner: int, loss: str) -> None:
        """One side of a race at 60 steps a second. A quarter of the learners use the pulsars."""
        data = "pulsar" if learner % 4 == 0 and PULSAR_FILE.exists() else "blobs"
        request = {"dataset": {"id": data}, "loss": loss, **RACE}
        state = None
        await asyncio.sleep(learner / TRAINING)
        async with connected(self.server.port) as link:
            for piece in count():
                # With a seed for every race, the cache of prepared data keeps turning over.
                body = {**request, "state": state, "seed": 1000 * learner + piece // 10}
                reply, _ = await asyncio.gather(
                    self.ask(link, "piece", "train", body), asyncio.sleep(1)
                )
                state = reply["state"] if reply.get("status") == "paused" else None
                if time.monotonic() > self.end:
                    return

    async def watch_memory(self) -> None:
        while time.monotonic() < self.end:
            self.megabytes.append(sum(p.memory_info().rss for p in self.server.family) / 1e6)
            await asyncio.sleep(1)

    async def hold(self) -> None:
        sliders = map(self.slide, range(SLIDING))
        races = (self.train(n, loss) for n in range(TRAINING) for loss in RACED_LOSSES)
        await asyncio.gather(*sliders, *races, self.watch_memory())


async def _race(port: int, learner: int, steps: int, in_hand: int) -> tuple[float, int]:
    """A learner's share of full speed, and their errors. The page waits for both losses' pieces."""
    seconds, spare_seconds = steps / STEPS_A_SECOND, in_hand / STEPS_A_SECOND
    await asyncio.sleep(seconds * learner / RACING)
    states: dict[str, object] = {}
    outputs = encoded("/api/v1/sigmoid", {"logits": np.linspace(-8, 8, steps).tolist()})

    async def is_refused(link: Link, loss: str) -> bool:
        body = {"dataset": {"id": "blobs", "seed": learner}, "seed": learner, "loss": loss, **RACE}
        request = encoded("/api/v1/train", body | {"state": states.get(loss), "steps": steps})
        status, content = await link.exchange(request)
        reply = json.loads(content)
        states[loss] = reply["state"] if reply.get("status") == "paused" else None
        return status != 200

    played, errors, began = 0, 0, time.monotonic()
    async with connected(port) as first, connected(port) as second:
        while time.monotonic() < began + RACE_SECONDS:
            playing = asyncio.create_task(asyncio.sleep(spare_seconds))
            errors += sum(await asyncio.gather(*map(is_refused, (first, second), RACED_LOSSES)))
            # The page then asks for the neuron's output at the ringed point, in each new frame.
            errors += (await first.exchange(outputs))[0] != 200
            await playing
            await asyncio.sleep(seconds - spare_seconds)
            played += 1
    return played * seconds / (time.monotonic() - began), errors


def _racing(pace: str) -> Iterator[Figure]:
    async def everyone(port: int) -> list[tuple[float, int]]:
        # This waits for the workers to start.
        async with connected(port) as link:
            await link.exchange(encoded("/api/v1/points", {"dataset": {"id": "blobs"}}))
        return await asyncio.gather(*(_race(port, at, *PACES[pace]) for at in range(RACING)))

    with running_server() as server:
        shares, errors = zip(*asyncio.run(everyone(server.port)), strict=True)
    work = f"{RACING} learners racing {pace}"
    measured = f"the slowest learner has {min(shares):.2f}"
    yield Figure(f"{work}: share of full speed", measured, float(np.mean(shares)), ("≥", 0.9))
    yield Figure(f"{work}: errors", str(sum(errors)), sum(errors), ("≤", 0))


def _arriving() -> Figure:
    """Everyone opens the Train page at once, on a server that has only just started."""
    data = {"dataset": {"id": "blobs"}}
    axes = {name: {"parameter": at, "min": -8, "max": 8} for at, name in enumerate("xy")}
    computing = [
        encoded("/api/v1/surface", data | axes),
        *(encoded("/api/v1/train", {**data, **RACE, "loss": loss}) for loss in RACED_LOSSES),
    ]

    async def fetch(port: int, requests: list[bytes]) -> list[int]:
        async with connected(port) as link:
            return [(await link.exchange(request))[0] for request in requests]

    async def load(port: int) -> list[int]:
        async with connected(port) as link:
            status, page = await link.exchange(encoded_get("/"))
        files = [*re.findall(r'"(static/[^"]+)"', page.decode()), "static/any/vendor/plotly.js"]
        first = [*(encoded_get(f"/{file}") for file in files), encoded("/api/v1/points", data)]
        statuses = [status, *await fetch(port, first)]
        replies = await asyncio.gather(*(fetch(port, [request]) for request in computing))
        return statuses + [status for (status,) in replies]

    async def everyone(port: int) -> list[list[int]]:
        return await asyncio.gather(*(load(port) for _ in range(ARRIVING)))

    with running_server() as server:
        began = time.monotonic()
        statuses = np.array(asyncio.run(everyone(server.port)))
        seconds = time.monotonic() - began
    errors = int((statuses != 200).sum())
    measured = f"{errors} in {statuses.size:,} requests; all done in {seconds:.0f} s"
    return Figure(f"{ARRIVING} cold first loads: errors", measured, errors, ("≤", 0))


def measure() -> Iterator[Figure]:
    for pace in PACES:
        yield from _racing(pace)
    yield _arriving()
    with running_server() as server:
        lecture = Lecture(server, time.monotonic() + SECONDS)
        asyncio.run(lecture.hold())
    requests = sum(map(len, lecture.waits.values()))
    slider, piece = (1e3 * np.quantile(waits, 0.95) for waits in lecture.waits.values())
    measured = (
        f"{lecture.errors} in {requests:,} requests; 95% of slider moves took up to {slider:.0f} "
        f"ms, and of one-second pieces {piece:,.0f} ms"
    )
    yield Figure("A class of 60: errors", measured, lecture.errors / requests, ("≤", 0))
    _, middle, last = (
        float(part.mean()) for part in np.array_split(np.array(lecture.megabytes), 3)
    )
    measured = f"{last:.0f} MB in the last third; {middle:.0f} MB in the middle one"
    yield Figure("A class of 60: memory", measured, last / middle, ("≤", 1.05))
