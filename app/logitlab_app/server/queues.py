"""Three queues, each with workers of its own, so that no job waits behind a much longer one.

A job joins the first queue that takes a body of its size. If its worker then counts more work
than that queue allows, it hands the job back undone, and the job joins the queue for that count.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.operations.payloads import Answer
from logitlab_app.server.jobs import IN_MEMORY_BYTES, Job, Report
from logitlab_app.server.pool import Worker
from logitlab_app.server.processors import processor_count

WORKERS = min(4, max(2, processor_count() - 1))
# About a fifth of a second, and about five seconds.
QUICK_CELLS = 100_000_000
MEDIUM_CELLS = 2_000_000_000


class Queue:
    def __init__(self, max_bytes: float, max_cells: float, places: int, workers: list[Worker]):
        self.max_bytes, self.max_cells, self.workers = max_bytes, max_cells, workers
        self._places, self._idle = places, list(workers)
        self._turns = asyncio.Semaphore(len(workers))

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._places:
            raise InputError("busy", "The server is busy with heavy work. Try again in a moment.")
        self._places -= 1
        try:
            yield
        finally:
            self._places += 1

    async def run(self, job: Job, report: Report) -> Answer | None:
        with self.place():
            async with self._turns:
                # One that is ready, if there is any.
                self._idle.sort(key=lambda worker: worker.is_ready)
                worker = self._idle.pop()
                try:
                    return await worker.perform(replace(job, max_cells=self.max_cells), report)
                finally:
                    self._idle.append(worker)


class Queues:
    def __init__(self, new_worker: Callable[[int], Worker]) -> None:
        """`new_worker` takes a niceness: the longer the work, the more it gives way."""

        def workers(count: int, niceness: int) -> list[Worker]:
            return [new_worker(niceness) for _ in range(count)]

        self.quick = Queue(IN_MEMORY_BYTES, QUICK_CELLS, limits.BRIEF_REQUESTS, workers(WORKERS, 5))
        self.medium = Queue(limits.BODY_BYTES, MEDIUM_CELLS, limits.HEAVY_REQUESTS, workers(2, 5))
        self.long = Queue(math.inf, math.inf, limits.HEAVY_REQUESTS, workers(WORKERS, 10))
        self._all = self.quick, self.medium, self.long

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        # A long job can wait for its worker to start.
        for worker in self.quick.workers + self.medium.workers:
            worker.start()
        yield
        await asyncio.gather(*(worker.stop() for queue in self._all for worker in queue.workers))

    async def run(self, job: Job, report: Report) -> Answer | None:
        """Gives None if the whole reply is in the job's file."""
        size, cells = job.body_file.stat().st_size if job.body is None else len(job.body), 0
        while True:
            queue = next(q for q in self._all if size <= q.max_bytes and cells <= q.max_cells)
            try:
                return await queue.run(job, report)
            except limits.LongerWork as counted:
                (cells,) = counted.args
