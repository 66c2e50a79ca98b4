"""Sixty learners at once on one server, sending what the pages send."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from typing import Any

import numpy as np

from benchmarks.report import Figure
from tools.load import Link, connected, encoded
from tools.public_data import PULSAR_FILE
from tools.server import Server, running_server

SLIDING, TRAINING = 40, 20
SECONDS = 90
MOVES_A_SECOND = 10
PIECE_STEPS = 60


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
        request = {"dataset": {"id": data}, "loss": loss, "batch_size": None, "epochs": 600}
        request |= {"steps": PIECE_STEPS, "record_every": 1}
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
        races = (self.train(n, loss) for n in range(TRAINING) for loss in ("cross_entropy", "mse"))
        await asyncio.gather(*sliders, *races, self.watch_memory())


def measure() -> Iterator[Figure]:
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
