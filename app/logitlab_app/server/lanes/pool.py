"""One lane's workers, and the bounded queue in front of them."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from logitlab.messages import InputError
from logitlab_app.server.lanes.worker import Worker
from logitlab_app.server.lanes.workload import Lane
from logitlab_app.settings import Settings

# At least two, so that one long job does not hold up all the others.
WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))


class Pool:
    def __init__(self, settings: Settings, lane: Lane, places: int) -> None:
        self._settings = settings
        self._lane = lane
        self._places = places
        self._turns = asyncio.Semaphore(WORKERS)
        self._idle: list[Worker] = []

    def warm_up(self) -> None:
        self._idle = [Worker(self._settings, self._lane) for _ in range(WORKERS)]

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    @contextmanager
    def place(self) -> Iterator[None]:
        if self._places == 0:
            raise InputError("busy", "The server is busy with heavy work. Try again in a moment.")
        self._places -= 1
        try:
            yield
        finally:
            self._places += 1

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        """If the block does not end normally, the worker is stopped."""
        async with self._turns:
            # The last one used is likeliest to have the data ready.
            self._idle = [worker for worker in self._idle if worker.is_alive]
            worker = self._idle.pop() if self._idle else Worker(self._settings, self._lane)
            try:
                yield worker
            except BaseException:
                worker.stop()
                raise
            self._idle.append(worker)
