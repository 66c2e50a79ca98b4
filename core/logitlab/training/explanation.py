"""One update with its working. The gradient and the new weights come from the run's own code."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.activations import sigmoid, sigmoid_derivative, softmax
from logitlab.arrays import Floats, Integers
from logitlab.checks import Bounds
from logitlab.losses import CROSS_ENTROPY, LOSSES
from logitlab.messages import InputError
from logitlab.results import Block, Readable, Table
from logitlab.training.descent import Batch, Descent
from logitlab.training.optimizers import FIRST_ORDER, OptimizerName
from logitlab.training.options import Parameters
from logitlab.training.recipe import State, Status
from logitlab.training.run import Run, method_for

LISTED_ROWS = 200
MOST_LISTED_ROWS = 2_000
MOST_NAMED_ROWS = 100
# Wide tables list fewer rows, so that the result stays small.
MOST_LISTED_CELLS = 20_000
LISTED_BOUNDS = Bounds(ge=0, le=MOST_LISTED_ROWS)


@dataclass(frozen=True, repr=False)
class Row(Readable):
    row: int
    """Its place in the data, from 0, counting test rows too."""
    inputs: Floats
    label: float
    logit: float | Floats
    """With many classes, this and the next four have one value for each."""
    output: float | Floats
    miss: float | Floats
    """Output − label, without the cancellation."""
    slope: float | Floats
    """σ′ at the logit."""
    error: float | Floats
    """The loss's gradient by the logit."""
    class_weight: float
    term: Parameters
    """Class weight × error × input. The bias has the input 1."""
    pull: float
    """The length of `term`."""


@dataclass(frozen=True)
class Rest:
    rows: int
    term: Parameters


@dataclass(frozen=True)
class Moment:
    """After = decay × before + gain × gradient^power. It is divided by `correction` for use."""

    name: str
    decay: float
    gain: float
    power: int
    correction: float
    before: Parameters
    after: Parameters


@dataclass(frozen=True, repr=False)
class Step(Readable):
    """The reply of `/train/explain`. Inputs and parameters are in the optimiser's units."""

    step: int
    """How many updates came before this one."""
    loss: str
    optimizer: OptimizerName
    learning_rate: float | None
    features: list[str]
    classes: list[str] | None
    before: Parameters
    batch_rows: int
    rows: list[Row]
    """The strongest pull comes first."""
    rest: Rest
    largest_pull: float
    total: Parameters
    divisor: int
    l2: float
    """The penalty's strength in this step."""
    gradient: Parameters
    """Total / divisor, plus l2 × each weight."""
    moments: list[Moment]
    direction: Parameters | None
    """What the learning rate multiplies. Newton's method has neither."""
    change: Parameters
    distance: float
    after: Parameters
    ending: Status | None
    """Why the run stops here, if this update stops it."""

    def _blocks(self) -> Iterator[Block]:
        rate = "" if self.learning_rate is None else f" at the rate {self.learning_rate:g}"
        yield f"Update {self.step + 1} of {self.optimizer}{rate}, on {self.batch_rows:,} rows"
        stages = ["before", "gradient", "change", "after"]
        columns = (getattr(self, stage).vector().T for stage in stages)
        yield Table(["", *stages], list(zip([*self.features, "bias"], *columns, strict=True)))
        names = ["row", "label", "logit", "output", "error", "pull"]
        yield from ("", Table(names, [[vars(row)[name] for name in names] for row in self.rows]))


def explain(run: Run, most_rows: int = LISTED_ROWS, show_rows: Sequence[int] = ()) -> Step:
    """The update that follows `run.state`. `show_rows` are listed too, if the batch has them."""
    problem, recipe, state = run.problem, run.recipe, run.state
    _require_rows(show_rows, len(problem.is_test))
    method = method_for(problem.train, recipe)
    is_descent = isinstance(method, Descent)
    batch = method.batch(state.step) if isinstance(method, Descent) else Batch.whole(problem.train)
    with np.errstate(over="ignore", invalid="ignore"):
        gradient = method.gradient(state)
        ahead, ending = method.advance(state, state.step + 1)
        moments, direction = _optimizer_working(run, gradient) if is_descent else ([], None)
    working = _BatchWorking(run, batch.rows)
    listed = working.strongest(most_rows, show_rows)
    is_rest = np.ones(len(batch.rows), bool)
    is_rest[listed] = False
    change = ahead.parameters - state.parameters
    return Step(
        step=state.step,
        loss=recipe.loss,
        optimizer=recipe.optimizer,
        learning_rate=recipe.learning_rate if is_descent else None,
        features=list(problem.features),
        classes=list(problem.classes) if problem.classes else None,
        before=Parameters.of(state.parameters),
        batch_rows=len(batch.rows),
        rows=working.rows(listed),
        rest=Rest(int(is_rest.sum()), Parameters.of(working.summed(working.forces * is_rest))),
        largest_pull=float(working.pulls.max()),
        total=Parameters.of(working.summed(working.forces)),
        divisor=batch.divisor,
        l2=problem.train.l2 * batch.share,
        gradient=Parameters.of(gradient),
        moments=moments,
        direction=direction,
        change=Parameters.of(change),
        distance=float(np.hypot.reduce(change.ravel())),
        after=Parameters.of(ahead.parameters),
        ending=ending,
    )


def _require_rows(named: Sequence[int], rows: int) -> None:
    if len(named) > MOST_NAMED_ROWS or not all(0 <= row < rows for row in named):
        raise InputError(
            "unknown_row",
            "Name at most {most} rows, each by a number from 0 to {last}.",
            most=MOST_NAMED_ROWS,
            last=rows - 1,
        ).at("show_rows")


def _optimizer_working(run: Run, gradient: Floats) -> tuple[list[Moment], Parameters]:
    """The same update from zero weights at rate 1 moves by minus the direction."""
    optimizer, state = FIRST_ORDER[run.recipe.optimizer], run.state
    trial = State(state.step + 1, np.zeros_like(gradient), state.moments.copy())
    optimizer.update(trial.parameters, gradient.copy(), trial.moments, 1.0, trial.step)
    moments = [
        Moment(
            memory.name,
            memory.decay,
            memory.gain,
            memory.power,
            memory.correction(trial.step),
            Parameters.of(before),
            Parameters.of(after),
        )
        for memory, before, after in zip(
            optimizer.memories, state.moments, trial.moments, strict=True
        )
    ]
    return moments, Parameters.of(0.0 - trial.parameters)


def _plain(values: Floats) -> float | Floats:
    return values if values.ndim else float(values)


class _BatchWorking:
    def __init__(self, run: Run, chosen: Integers) -> None:
        objective = self._objective = run.problem.train
        self._loss = LOSSES[run.recipe.loss]
        self._places = np.flatnonzero(~run.problem.is_test)[chosen]
        # A batch of all rows is in the table's order, and need not be copied.
        is_whole = len(chosen) == objective.rows
        self.columns = objective.columns if is_whole else objective.columns[:, chosen]
        self._labels, self._class_weights = objective.targets[chosen], objective.row_weights[chosen]
        self._logits = (run.state.parameters[..., None, :] @ self.columns)[..., 0, :]
        self._errors = objective.errors(self._loss, self._logits, self._labels)
        self.forces = self._errors * self._class_weights
        lengths = np.sqrt(np.einsum("ij,ij->j", self.columns, self.columns))
        self.pulls = np.hypot.reduce(np.atleast_2d(np.abs(self.forces))) * lengths

    def summed(self, forces: Floats) -> Floats:
        return (self.columns @ forces.T).T

    def strongest(self, most: int, named: Sequence[int]) -> Integers:
        order = np.argsort(-self.pulls, kind="stable")
        is_listed = np.isin(self._places[order], named)
        is_listed[: min(most, MOST_LISTED_CELLS // math.prod(self._objective.shape))] = True
        return order[is_listed]

    def rows(self, listed: Integers) -> list[Row]:
        logits, labels = self._logits[..., listed], self._labels[listed]
        misses = self._objective.errors(CROSS_ENTROPY, logits, labels).T
        logits, errors = logits.T, self._errors[..., listed].T
        if logits.ndim == 1:
            outputs, slopes, answers = sigmoid(logits), sigmoid_derivative(logits), logits >= 0
        else:
            outputs = softmax(logits)
            slopes = outputs * (outputs @ (1 - np.eye(logits.shape[1])))
            answers = logits.argmax(axis=1, keepdims=True) == np.arange(logits.shape[1])
        if self._loss.is_mistake_driven:
            outputs, misses = answers.astype(float), errors
        return [
            Row(
                row=int(self._places[at]),
                inputs=self.columns[:-1, at].copy(),
                label=float(labels[index]),
                logit=_plain(logits[index]),
                output=_plain(outputs[index]),
                miss=_plain(misses[index]),
                slope=_plain(slopes[index]),
                error=_plain(errors[index]),
                class_weight=float(self._class_weights[at]),
                term=Parameters.of(self.forces[..., at, None] * self.columns[:, at]),
                pull=float(self.pulls[at]),
            )
            for index, at in enumerate(listed)
        ]
