"""Training, in one reply or as a stream."""

import math
import time
from collections.abc import Iterator

from logitlab.messages import InputError
from logitlab.training.fitting import Training
from logitlab.training.options import Options
from logitlab.training.run import Run, max_records
from logitlab_app import limits
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.payloads import Event
from logitlab_app.operations.training.train_models import Progress, TrainReply, TrainRequest
from logitlab_app.storage import Storage

SECONDS_BETWEEN_EVENTS = 0.05


def train(request: TrainRequest, storage: Storage) -> TrainReply:
    """Train a neuron or a softmax layer. `steps` pauses it, and `state` goes on."""
    return TrainReply.model_validate(
        _affordable_training(request, request.options, storage).finish()
    )


def train_stream(request: TrainRequest, storage: Storage) -> Iterator[Event]:
    """As `/train`: up to 20 `progress` events a second, then one `result` with the same reply."""
    # Not a generator itself, so that a refusal comes before the stream starts.
    return _events(_affordable_training(request, request.options.stepwise(), storage))


def _events(training: Training) -> Iterator[Event]:
    states, next_event = [], 0.0
    for state in training.run:
        states.append(state)
        if time.monotonic() >= next_event:
            point = {name: values[0] for name, values in vars(training.history([state])).items()}
            yield Event("progress", Progress(**point, total_steps=training.run.total_steps))
            next_event = time.monotonic() + SECONDS_BETWEEN_EVENTS
    yield Event("result", TrainReply.model_validate(training.result(states)))


def _affordable_training(request: TrainRequest, options: Options, storage: Storage) -> Training:
    training = Training(prepared_for(request, storage), options)
    require_affordable(training)
    limits.expect_work(likely_cells(training.run))
    return training


def _records(run: Run) -> int:
    return math.ceil(run.steps / run.record_every)


def cells_of(run: Run) -> int:
    """The work of one call."""
    return run.steps * run.step_cells + _records(run) * run.scoring_cells


def likely_cells(run: Run) -> int:
    """Solving seldom takes more than a dozen of the steps that it is allowed."""
    return 12 * run.step_cells if run.settings.solves else cells_of(run)


def require_affordable(training: Training) -> None:
    """The limits on a table's size already bound a run of the default length."""
    run, options = training.run, training.options
    if options.epochs is None and options.record_every is None:
        return
    too_much = InputError(
        "too_large",
        "This call would work through {amount} cells (about epochs × rows × features), and the "
        "limit is {limit}. Use fewer epochs, or train in pieces with steps and state.",
    )
    limits.require_within(cells_of(run), limits.TRAINING_CELLS, too_much.at("epochs"))
    too_long = InputError(
        "too_large",
        "The history would have {amount} points, and the limit is {limit}. Raise record_every.",
    )
    limits.require_within(
        _records(run), max_records(run.problem.train), too_long.at("record_every")
    )
