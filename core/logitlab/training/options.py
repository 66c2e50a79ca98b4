"""The options of training: one entry each, for the library and the API alike."""

# ruff: noqa: RUF009 (`option` returns a dataclass field)

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from types import NoneType
from typing import Any, Literal, Self, get_args, get_origin

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.checks import PROBABILITY, Bounds
from logitlab.losses import loss_of
from logitlab.messages import InputError, translatable
from logitlab.model.parameters import Parameters
from logitlab.training.optimizers import OPTIMIZERS, SGD
from logitlab.training.optimizers.momentum import DECAY, MOMENTUM
from logitlab.training.problem import ClassWeight

MAX_STEPS = 2**53
MAX_EPOCHS = 1_000_000
STEP_BOUNDS = Bounds(ge=0, le=MAX_STEPS)


@dataclass(frozen=True)
class Option:
    name: str
    kinds: tuple[Any, ...]
    """The alternatives in its type. They say how a number or a flag is read."""
    default: object
    description: str
    bounds: Bounds
    hint: str = ""
    """The refusal, where a word may stand in place of a number."""
    reader: Callable[[object, str], object] | None = None
    """For what is neither a number nor a flag."""
    descends: bool = False
    """Giving it asks for gradient descent."""
    naming_matters: bool = False
    """Giving its default is not the same as leaving it out."""

    @property
    def words(self) -> Any:
        """The `Literal` in its type, if there is one."""
        return next((kind for kind in self.kinds if get_origin(kind) is Literal), None)

    @property
    def is_optional(self) -> bool:
        return NoneType in self.kinds

    def read(self, value: object) -> object:
        is_word = isinstance(value, str) and value in get_args(self.words)
        if is_word or (value is None and self.is_optional):
            return value
        if self.reader:
            return self.reader(value, self.name)
        if bool in self.kinds:
            return checks.flag(value, self.name)
        check = checks.whole if int in self.kinds else checks.number
        try:
            return check(value, self.name, within=self.bounds)
        except InputError as error:
            raise InputError(self.name, self.hint).at(self.name) if self.hint else error from None


def option(default: object, description: str, bounds: Bounds | None = None, **more: object) -> Any:
    """A dataclass's field that holds the rest of its `Option`."""
    return field(
        default=default, metadata={"description": description, "bounds": bounds or {}} | more
    )


def _read_loss(choice: Any, place: str) -> object:
    loss_of(choice, place)
    return choice if isinstance(choice, str) else dict(choice)


@dataclass(frozen=True)
class SavedState:
    """Where a paused run stands. Pass it back unchanged to go on."""

    step: int
    scaled: Parameters
    moments: Sequence[Floats]
    bias_moments: Sequence[float | Floats]
    fingerprint: str
    """Of the data and of the options that may not change in mid-run."""

    @classmethod
    def read(cls, given: object, place: str) -> Self:
        part = partial(checks.field, given)
        return cls(
            checks.whole(part("step", place), place, "step", within=STEP_BOUNDS),
            Parameters.read(part("scaled", place), place, "scaled"),
            [checks.numbers(one, place) for one in checks.items(part("moments", place), place)],
            [
                checks.numbers(one, place)
                for one in checks.items(part("bias_moments", place), place)
            ],
            checks.text(part("fingerprint", place), place, "fingerprint"),
        )


@dataclass(frozen=True)
class ObjectiveOptions:
    """What is minimised, beyond the plain mean loss."""

    l2: float | Literal["auto"] | None = option(
        None,
        "Adds l2/2·‖w‖² over the weights that the optimiser steps in; not the bias. `auto` takes "
        "the one with the lowest cross-validated loss. Left out it is 0, or `auto` when solving "
        "for an optimum that does not exist without a penalty.",
        Bounds(ge=0.0, le=1e6),
        hint=translatable("Give “auto”, or a number from 0 to 1e6."),
    )
    l1: float = option(
        0.0,
        "Adds l1·Σ|w| over the same weights, and so sets some to exactly 0. Gradient descent then "
        "takes all rows by default, since a batch's noise jolts weights off 0.",
        Bounds(ge=0.0, le=1e6),
    )
    class_weight: ClassWeight = option(
        None,
        "`balanced`, or how many negative rows a positive one counts as.",
        Bounds(ge=1e-6, le=1e6),
        hint=translatable("Give “balanced”, or a number from 1e-6 to 1e6."),
    )
    label_smoothing: float = option(
        0.0, "Trains on (1 − ε) × the label + ε / the number of classes.", Bounds(ge=0.0, lt=1.0)
    )


@dataclass(frozen=True)
class ProblemOptions(ObjectiveOptions):
    """And how the data is prepared."""

    test_fraction: float = option(
        0.2,
        "Share of each class held out; 0.2 by default. Not with `test_rows`.",
        Bounds(ge=0.0, lt=1.0),
        naming_matters=True,
    )
    seed: int = option(
        0, "Seeds the split, the batches and a random start.", Bounds(ge=0, le=2**32 - 1)
    )
    standardize: bool = option(True, "Fitted on the training rows only.")


@dataclass(frozen=True)
class Options(ProblemOptions):
    """And how the minimum is sought."""

    loss: str | Mapping[str, str] = option(
        "cross_entropy",
        'Each row\'s loss: a name, or for two classes a typed one, as `{"formula": "exp(-m)"}`.',
        reader=_read_loss,
    )
    optimizer: str | None = option(
        None,
        "Left out, training and validating solve for the optimum. They take `sgd` if you name a "
        "rate, batch, epochs, steps, start, state or another loss, and so do streams, "
        "explanations and scripts.",
        reader=lambda value, name: checks.one_of(value, OPTIMIZERS, name),
    )
    momentum: float = option(
        DECAY,
        "The share of its velocity that the optimiser `momentum` keeps at each step; 0.9 by "
        "default. Naming it chooses that optimiser.",
        Bounds(ge=0.0, lt=1.0),
        naming_matters=True,
    )
    learning_rate: float | None = option(
        None,
        "By default taken from the data and the batch size: at most 0.3 for sgd, "
        "0.3 × (1 − momentum) for momentum and 0.01 for adam.",
        Bounds(gt=0.0),
        descends=True,
    )
    batch_size: int | None = option(
        32,
        "For gradient descent; 32 by default, but see `l1`. `null` or None: all rows.",
        Bounds(ge=1, le=MAX_STEPS),
        naming_matters=True,
    )
    epochs: int | None = option(
        None,
        "By default 20, or as many as make 2,000 steps, and more where the data calls for a low "
        "rate. Newton's method takes one step an epoch, 100 at most by default. 0 only scores "
        "the start.",
        Bounds(ge=0, le=MAX_EPOCHS),
        descends=True,
    )
    threshold: float | Literal["f1"] = option(
        0.5,
        "Yes means a probability of at least this. `f1` chooses the one with the best F1 on the "
        "training rows; the history then uses 0.5.",
        PROBABILITY,
        hint=translatable("Give a number from 0 to 1, or “f1”."),
    )
    start: Parameters | None = option(
        None, "All zeros by default.", reader=Parameters.read, descends=True
    )
    start_deviation: float | None = option(
        None,
        "Start from normal weights with this deviation.",
        Bounds(ge=0.0, le=1e6),
        descends=True,
    )
    steps: int | None = option(None, "Pause after this many.", STEP_BOUNDS, descends=True)
    record_every: int | None = option(
        None, "Steps between points of the history.", Bounds(ge=1, le=MAX_STEPS)
    )
    state: SavedState | None = option(
        None, "Of a paused run, to go on.", reader=SavedState.read, descends=True
    )

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """From the options that a caller has set, refusing any that is wrong or has no effect."""
        checked = {}
        for name, value in given.items():
            if name not in OPTIONS:
                raise checks.refusal("extra_forbidden", name)
            checked[name] = OPTIONS[name].read(value)
        options = cls(**checked)  # type: ignore[arg-type]
        named = {name for name, value in given.items() if value is not None}
        if "momentum" in named:
            options = replace(options, optimizer=options.optimizer or MOMENTUM.name)
        if options.l1 and "batch_size" not in given:
            options = replace(options, batch_size=None)
        options._refuse_ignored(named)
        # A batch size of None names a batch too: all the rows.
        descends = "batch_size" in given or any(OPTIONS[name].descends for name in named)
        return options.stepwise() if descends or options.loss != cls.loss else options

    def stepwise(self) -> Self:
        """For what shows the steps and not only where they end."""
        return replace(self, optimizer=self.optimizer or SGD.name)

    def _refuse_ignored(self, given: set[str]) -> None:
        if given >= {"start", "start_deviation"}:
            raise InputError(
                "ignored_option", "Give either start or start_deviation, not both."
            ).at("start_deviation")
        if self.label_smoothing and loss_of(self.loss).is_mistake_driven:
            raise InputError(
                "ignored_option", "This rule knows only right and wrong. Leave label_smoothing out."
            ).at("label_smoothing")
        optimizer = OPTIMIZERS[self.optimizer] if self.optimizer else SGD
        if not optimizer.suits(loss_of(self.loss)):
            raise InputError(
                "newton_needs_cross_entropy",
                "Newton's method needs a smooth, convex loss. Use cross-entropy, or another "
                "optimiser.",
            ).at("loss")
        if "momentum" in given and optimizer is not MOMENTUM:
            raise InputError(
                "ignored_option", "This optimiser has no momentum to set. Leave momentum out."
            ).at("momentum")
        if self.l1 and not optimizer.has_rate:
            raise InputError(
                "newton_needs_no_l1",
                "Newton's steps need a smooth loss, and an L1 penalty has a corner at 0. Choose "
                "another optimiser, or name none to solve for the optimum.",
            ).at("l1")
        for name in ("learning_rate", "batch_size"):
            if name in given and not optimizer.has_rate:
                raise InputError(
                    "ignored_option",
                    "Newton's method uses all rows and finds its own step. Leave {option} out.",
                    option=name,
                ).at(name)


OPTIONS = {
    one.name: Option(one.name, get_args(one.type) or (one.type,), one.default, **one.metadata)
    for one in fields(Options)
}
