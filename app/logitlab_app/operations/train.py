"""Training, in one reply or as a stream."""

import time
from collections.abc import Iterator

from logitlab_app.operations.data_sources import prepared_for
from logitlab_app.operations.payloads import Event
from logitlab_app.operations.train_job import TrainJob
from logitlab_app.operations.train_models import Progress, TrainReply, TrainRequest
from logitlab_app.storage import Storage

SECONDS_BETWEEN_EVENTS = 0.05


def train(request: TrainRequest, storage: Storage) -> TrainReply:
    """Train one neuron. `steps` pauses it, and the same request with `state` goes on."""
    job = TrainJob(request, prepared_for(request, storage))
    return job.reply(list(job.run))


def train_stream(request: TrainRequest, storage: Storage) -> Iterator[Event]:
    """As `/train`: up to 20 `progress` events a second, then one `result` with the same reply."""
    # Not a generator itself, so that a refusal comes before the stream starts.
    return _events(TrainJob(request, prepared_for(request, storage)))


def _events(job: TrainJob) -> Iterator[Event]:
    history, next_event = [], 0.0
    for point in job.run:
        history.append(point)
        if time.monotonic() >= next_event:
            yield Event("progress", Progress(**vars(point), total_steps=job.run.total_steps))
            next_event = time.monotonic() + SECONDS_BETWEEN_EVENTS
    yield Event("result", job.reply(history))
