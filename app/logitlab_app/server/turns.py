"""Which job works when, so that long jobs do not hold up short ones.

Nothing is estimated. A job starts on a quick turn, and swaps it for a long turn once it has
proved to be long. Only a very large body waits for a long turn from the start.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.server.jobs import Job, Outcome
from logitlab_app.server.pool import Pool
from logitlab_app.server.processors import processor_count

# Of each kind.
TURNS = min(4, max(2, processor_count() - 1))
LARGE_BYTES = 5_000_000
POLL_SECONDS = 0.05
# How long a long job may keep a quick turn that others need, while no long turn is free.
GRACE_SECONDS = 1

Running = asyncio.Task[Outcome]


class Turns:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._quick_turns = asyncio.Semaphore(TURNS)
        self._long_turns = asyncio.Semaphore(TURNS)
        self._in_hand: set[Job] = set()
        self._heavy: set[Job] = set()
        self._on_long_turn: set[Job] = set()

    def warm_up(self) -> None:
        # One more than the quick turns, which long jobs may take all at once.
        self._pool.ready(TURNS + 1)

    @contextmanager
    def place(self, job: Job) -> Iterator[None]:
        _admit(job, self._in_hand, limits.BRIEF_REQUESTS)
        try:
            yield
        finally:
            for jobs in (self._in_hand, self._heavy, self._on_long_turn):
                jobs.discard(job)

    def count_as_heavy(self, job: Job) -> None:
        _admit(job, self._heavy, limits.HEAVY_REQUESTS)

    def has_long_turn(self, job: Job) -> bool:
        """From then on it runs to its end, and is never started again."""
        return job in self._on_long_turn

    async def run(self, job: Job) -> Outcome:
        running = None
        try:
            if job.body is not None or job.body_file.stat().st_size < LARGE_BYTES:
                async with self._quick_turns:
                    running = asyncio.create_task(self._pool.perform(job))
                    await _until_over_or_long(job, running)
                    await self._until_over_or_long_turn(running)
                if running.done() and not running.cancelled():
                    return running.result()
            self.count_as_heavy(job)
            # The next short job should not have to wait for a worker to start.
            self._pool.ready(1)
            async with self._long_turns:
                if running is None or running.cancelled():
                    job.reply_file.unlink(missing_ok=True)
                    running = asyncio.create_task(self._pool.perform(job))
                self._on_long_turn.add(job)
                return await running
        finally:
            if running:
                await stop(running)

    async def _until_over_or_long_turn(self, running: Running) -> None:
        """Past its grace the job is stopped, and has to queue for a long turn and start again."""
        deadline = time.monotonic() + GRACE_SECONDS
        while not running.done() and self._long_turns.locked():
            if time.monotonic() > deadline and self._quick_turns.locked():
                await stop(running)
            await asyncio.wait([running], timeout=POLL_SECONDS)


def _admit(job: Job, jobs: set[Job], most: int) -> None:
    if job not in jobs and len(jobs) >= most:
        raise InputError("busy", "The server is busy with heavy work. Try again in a moment.")
    jobs.add(job)


async def _until_over_or_long(job: Job, running: Running) -> None:
    """Being cancelled waits for this too: a short job costs less than a new worker would."""
    try:
        while not running.done():
            await asyncio.wait([running], timeout=POLL_SECONDS)
            if not running.done() and job.long_mark.exists():
                return
    except asyncio.CancelledError:
        await _until_over_or_long(job, running)
        raise


async def stop(running: Running) -> None:
    if running.cancel():
        await asyncio.wait([running])
