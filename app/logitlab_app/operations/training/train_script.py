"""A run as Python code."""

from typing import Annotated

from pydantic import Field, StrictFloat, StrictInt

from logitlab.explain.script import ScriptLibrary, read_rate_changes, script_of
from logitlab.messages import InputError
from logitlab.training.fitting import Training
from logitlab_app import limits
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.training.train import cells_of, require_affordable
from logitlab_app.operations.training.train_models import TrainRequest
from logitlab_app.storage import Storage


class ScriptRequest(TrainRequest):
    library: ScriptLibrary = "numpy"
    rate_changes: list[Annotated[tuple[StrictInt, StrictFloat], Field(strict=False)]] = Field(
        [],
        max_length=limits.ARRAY_LENGTH,
        fail_fast=True,
        description="Pairs of a step and a rate: `[[50, 0.5]]` takes 0.5 once 50 steps are done.",
    )


def train_script(request: ScriptRequest, storage: Storage) -> str:
    """A short training loop that holds its rows, and ends with the weights of `/train`."""
    prepared = prepared_for(request, storage)
    too_big = InputError(
        "too_large",
        "The code would hold {amount} numbers, and the limit is {limit}. Use fewer rows or "
        "columns, or train through the API.",
    )
    cells = len(prepared.data.labels) * (len(prepared.problem.features) + 1)
    limits.require_within(cells, limits.SCRIPT_CELLS, too_big.at("dataset"))
    training = Training(prepared, request.options.stepwise())
    # The script of gradient descent is written without taking a step.
    if not training.run.optimizer.has_rate:
        require_affordable(training)
        limits.expect_work(cells_of(training.run))
    return script_of(training, request.library, read_rate_changes(request.rate_changes))
