"""Training, in one reply or as a stream."""

import time
from collections.abc import Iterable
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.sse import EventSourceResponse, ServerSentEvent

from logitlab_app.operations.data_sources import TheLibrary
from logitlab_app.operations.train_job import TrainJob
from logitlab_app.operations.train_models import Progress, TrainReply, TrainRequest

SECONDS_BETWEEN_EVENTS = 0.05

router = APIRouter(tags=["Training"])


def _job(request: TrainRequest, library: TheLibrary) -> TrainJob:
    return TrainJob(request, library.prepared(request))


@router.post("/train")
def train(request: TrainRequest, library: TheLibrary) -> TrainReply:
    """Train one neuron. `steps` pauses it, and the same request with `state` goes on."""
    job = _job(request, library)
    return job.reply(list(job.run))


@router.post("/train/stream", response_class=EventSourceResponse)
def train_stream(job: Annotated[TrainJob, Depends(_job)]) -> Iterable[ServerSentEvent]:
    """As `/train`: up to 20 `progress` events a second, then one `result` with the same reply."""
    history, next_event = [], 0.0
    for point in job.run:
        history.append(point)
        if time.monotonic() >= next_event:
            progress = Progress(**vars(point), total_steps=job.run.total_steps)
            yield ServerSentEvent(event="progress", data=progress)
            next_event = time.monotonic() + SECONDS_BETWEEN_EVENTS
    yield ServerSentEvent(event="result", data=job.reply(history))
