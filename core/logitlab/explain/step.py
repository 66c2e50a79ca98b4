"""One update with its working. The gradient and the new weights come from the run's own code."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.checks import Bounds
from logitlab.losses import CROSS_ENTROPY
from logitlab.messages import InputError, gettext
from logitlab.model.parameters import Parameters
from logitlab.results import Block, Readable, Real, RealByClass, Table
from logitlab.training.descent import GradientDescent
from logitlab.training.optimizers.optimizer import FirstOrder
from logitlab.training.run import Run
from logitlab.training.settings import Status

LISTED_ROWS = 200
MAX_LISTED_ROWS = 2_000
MAX_NAMED_ROWS = 100
# Wide tables list fewer rows, so that the result stays small.
MAX_LISTED_CELLS = 20_000
LISTED_BOUNDS = Bounds(ge=0, le=MAX_LISTED_ROWS)


@dataclass(frozen=True, repr=False)
class Row(Readable):
    row: int
    """Its place in the data, from 0, counting test rows too."""
    inputs: Floats
    label: float
    logit: RealByClass
    """With many classes, this, `output`, `miss`, `slope` and `error` have one value for each."""
    margin: Real
    """(2y − 1) z. With many classes, how far its own is ahead of the best other."""
    output: float | Floats
    miss: float | Floats
    """Output − label, without the cancellation."""
    slope: float | Floats
    """σ′ at the logit; q (1 − q) for a softmax."""
    mean_miss: float
    """Σ output × miss over the classes."""
    error: RealByClass
    """The loss's gradient by the logit."""
    class_weight: float
    term: Parameters
    """Class weight × error × input. The bias has the input 1."""
    pull: Real
    """The length of `term`."""


@dataclass(frozen=True)
class Rest:
    rows: int
    term: Parameters


@dataclass(frozen=True)
class Moment:
    """After = decay × before + gain × gradient^power. It is divided by `correction` for use."""

    name: str
    symbol: str
    decay: float
    gain: float
    power: int
    correction: float
    before: Parameters
    after: Parameters


@dataclass(frozen=True)
class Shrinking:
    """With an L1 penalty, after the move each weight goes `amount` towards 0, or stops at 0."""

    l1: float
    """The penalty's strength in this step."""
    working: str
    """Of amount ÷ rate. Its names are `l1`, and those of the moments, as in a direction's."""
    moved: Parameters
    """Before − rate × direction."""
    amount: Parameters
    """0 for the bias."""


@dataclass(frozen=True)
class Formulas:
    """As a page prints them. A working has names in braces, for the numbers to be written in."""

    loss: str
    output: str
    label: str
    error: str
    error_working: str
    """Its names are fields of a row."""
    rule: str
    direction_working: str | None
    """Its names are `gradient`, and those of the moments, each divided by its correction."""


@dataclass(frozen=True, repr=False)
class Step(Readable):
    """The reply of `/train/explain`. Inputs and parameters are in the optimiser's units."""

    step: int
    """How many updates came before this one."""
    loss: str
    optimizer: str
    learning_rate: float | None
    formulas: Formulas
    features: list[str]
    classes: list[str] | None
    before: Parameters
    batch_rows: int
    rows: list[Row]
    """The strongest pull comes first."""
    rest: Rest
    """The batch's other rows, summed."""
    largest_pull: Real
    total: Parameters
    """The sum of all the batch's terms."""
    divisor: int
    """The size of a full batch, even for a short last one."""
    l2: float
    """The penalty's strength in this step."""
    gradient: Parameters
    """Total / divisor, plus l2 × each weight."""
    moments: list[Moment]
    direction: Parameters | None
    """What the learning rate multiplies. Newton's method has neither."""
    shrinking: Shrinking | None
    """None without an L1 penalty."""
    change: Parameters
    distance: Real
    """The length of `change`."""
    after: Parameters
    """Bit for bit, `scaled` after one step of training."""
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


@np.errstate(over="ignore", invalid="ignore")
def explain(run: Run, most_rows: int = LISTED_ROWS, show_rows: Sequence[int] = ()) -> Step:
    """The update that follows `run.state`. `show_rows` are listed too, if the batch has them."""
    problem, settings, optimizer, state = run.problem, run.settings, run.optimizer, run.state
    _require_rows(show_rows, len(problem.is_test))
    stepper = optimizer.stepper(problem.train, settings)
    batch, direction, moments = np.arange(problem.train.rows), None, state.moments.copy()
    shrinking = None
    gradient = stepper.gradient(state)
    ahead, ending = stepper.advance(state, state.step + 1)
    if isinstance(stepper, GradientDescent):
        batch = stepper.batch(state.step)
        direction = Parameters.of(stepper.direction(gradient, moments, state.step + 1))
        if problem.train.l1:
            shrinking = _shrinking(run, stepper, direction, moments)
    divisor = settings.batch_rows(problem.train.rows)
    working = _BatchWorking(run, batch)
    listed = working.strongest(most_rows, show_rows)
    is_rest = np.ones(len(batch), bool)
    is_rest[listed] = False
    change = ahead.parameters - state.parameters
    return Step(
        step=state.step,
        loss=settings.loss.name,
        optimizer=optimizer.name,
        learning_rate=settings.learning_rate,
        formulas=_formulas(run),
        features=list(problem.features),
        classes=list(problem.classes) if problem.classes else None,
        before=Parameters.of(state.parameters),
        batch_rows=len(batch),
        rows=working.rows(listed),
        rest=Rest(
            int(is_rest.sum()),
            Parameters.of(working.summed(np.where(is_rest, working.weighted_errors, 0))),
        ),
        largest_pull=float(working.pulls.max()),
        total=Parameters.of(working.summed(working.weighted_errors)),
        divisor=divisor,
        l2=problem.train.l2 * len(batch) / divisor,
        gradient=Parameters.of(gradient),
        moments=_moments(run, moments),
        direction=direction,
        shrinking=shrinking,
        change=Parameters.of(change),
        distance=float(np.hypot.reduce(change.ravel())),
        after=Parameters.of(ahead.parameters),
        ending=ending,
    )


def _require_rows(named: Sequence[int], rows: int) -> None:
    if len(named) > MAX_NAMED_ROWS or not all(0 <= row < rows for row in named):
        raise InputError(
            "unknown_row",
            "Name at most {most} rows, each by a number from 0 to {last}.",
            most=MAX_NAMED_ROWS,
            last=rows - 1,
        ).at("show_rows")


def _formulas(run: Run) -> Formulas:
    output, loss, optimizer = run.problem.train.output, run.settings.loss, run.optimizer
    form, (activation, label, slope) = output.form(loss), output.symbols
    activation = output.step_symbol if loss.is_mistake_driven else activation
    symbols = {"logit": "z", "margin": "m", "output": activation, "label": label, "slope": slope}
    symbols |= {"miss": f"{activation} − {label}", "mean_miss": f"Σ q ({activation} − {label})"}
    return Formulas(
        form.formula,
        activation,
        label,
        form.error.format(**symbols),
        form.error,
        gettext(optimizer.rule),
        optimizer.working if isinstance(optimizer, FirstOrder) else None,
    )


def _shrinking(
    run: Run, stepper: GradientDescent, direction: Parameters, moments: Floats
) -> Shrinking:
    step, rate = run.state.step + 1, run.settings.learning_rate
    assert isinstance(run.optimizer, FirstOrder)
    assert rate is not None
    names = {one.name: f"{{{one.name}}}" for one in run.optimizer.moments}
    return Shrinking(
        stepper.l1(step),
        run.optimizer.working.format(**names | run.optimizer.steady("{l1}", "{} ÷ (1 − {})")),
        Parameters.of(run.state.parameters - rate * direction.vector()),
        Parameters.of(np.broadcast_to(stepper.shrinkage(moments, step), run.problem.train.shape)),
    )


def _moments(run: Run, updated: Floats) -> list[Moment]:
    return [
        Moment(
            one.name,
            one.symbol,
            one.decay,
            one.gain,
            one.power,
            one.correction(run.state.step + 1),
            Parameters.of(before),
            Parameters.of(after),
        )
        for one, before, after in zip(
            run.optimizer.moments, run.state.moments, updated, strict=True
        )
    ]


def _plain(values: Floats) -> float | Floats:
    return values if values.ndim else float(values)


class _BatchWorking:
    def __init__(self, run: Run, chosen: Integers) -> None:
        objective = self._objective = run.problem.train
        self._loss = run.settings.loss
        self._places = np.flatnonzero(~run.problem.is_test)[chosen]
        # A batch of all rows is in the table's order, and need not be copied.
        is_whole = len(chosen) == objective.rows
        self.columns = objective.columns if is_whole else objective.columns[:, chosen]
        self._labels, self._class_weights = objective.labels[chosen], objective.row_weights[chosen]
        self._logits = objective.output.logits(run.state.parameters, self.columns)
        self._errors = objective.output.errors(self._loss, self._logits, self._labels)
        self.weighted_errors = self._errors * self._class_weights
        lengths = np.sqrt(np.einsum("ij,ij->j", self.columns, self.columns))
        self.pulls = np.hypot.reduce(np.atleast_2d(np.abs(self.weighted_errors))) * lengths

    def summed(self, weighted_errors: Floats) -> Floats:
        return (self.columns @ weighted_errors.T).T

    def strongest(self, most: int, named: Sequence[int]) -> Integers:
        # A row with no gradient is what stops the run, so it comes first.
        order = np.argsort(-np.nan_to_num(self.pulls, nan=np.inf), kind="stable")
        is_listed = np.isin(self._places[order], named)
        is_listed[: min(most, MAX_LISTED_CELLS // math.prod(self._objective.shape))] = True
        return order[is_listed]

    def rows(self, listed: Integers) -> list[Row]:
        output = self._objective.output
        logits, labels = self._logits[..., listed], self._labels[listed]
        outputs, errors = output.probabilities(logits), self._errors[..., listed]
        misses = output.errors(CROSS_ENTROPY, logits, labels)
        if self._loss.is_mistake_driven:
            outputs, misses = output.indicators(output.answers(logits)), errors
        slopes, margins = output.slopes(logits).T, output.margins(logits, output.targets(labels))
        logits, outputs, misses, errors = logits.T, outputs.T, misses.T, errors.T
        return [
            Row(
                row=int(self._places[at]),
                inputs=self.columns[:-1, at].copy(),
                label=float(output.targets(labels[index])),
                logit=_plain(logits[index]),
                margin=float(margins[index]),
                output=_plain(outputs[index]),
                miss=_plain(misses[index]),
                slope=_plain(slopes[index]),
                mean_miss=float(np.vdot(outputs[index], misses[index])),
                error=_plain(errors[index]),
                class_weight=float(self._class_weights[at]),
                term=Parameters.of(self.weighted_errors[..., at, None] * self.columns[:, at]),
                pull=float(self.pulls[at]),
            )
            for index, at in enumerate(listed)
        ]
