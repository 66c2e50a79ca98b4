"""The options of training: their names, defaults and bounds, for the library and the API alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, Self, TypedDict

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.checks import PROBABILITY, Bounds
from logitlab.losses import LOSSES
from logitlab.messages import InputError, translatable
from logitlab.model.parameters import Parameters
from logitlab.training.optimizers import OPTIMIZERS, SGD
from logitlab.training.problem import ClassWeight

MAX_STEPS = 2**53
MAX_EPOCHS = 1_000_000
BOUNDS = {
    "test_fraction": Bounds(ge=0.0, lt=1.0),
    "seed": Bounds(ge=0, le=2**32 - 1),
    "l2": Bounds(ge=0.0, le=1e6),
    "label_smoothing": Bounds(ge=0.0, lt=1.0),
    "class_weight": Bounds(ge=1e-6, le=1e6),
    "learning_rate": Bounds(gt=0.0),
    "batch_size": Bounds(ge=1, le=MAX_STEPS),
    "epochs": Bounds(ge=0, le=MAX_EPOCHS),
    "threshold": PROBABILITY,
    "start_deviation": Bounds(ge=0.0, le=1e6),
    "steps": Bounds(ge=0, le=MAX_STEPS),
    "record_every": Bounds(ge=1, le=MAX_STEPS),
}
THRESHOLD_TEXT = translatable("Give a number from 0 to 1, or “f1”.")
L2_TEXT = translatable("Give “auto”, or a number from 0 to 1e6.")
CLASS_WEIGHT_TEXT = translatable("Give “balanced”, or a number from 1e-6 to 1e6.")
# Naming any of these asks for gradient descent.
DESCENT_OPTIONS = {"learning_rate", "epochs", "steps", "start", "start_deviation", "state"}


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
            checks.whole(part("step", place), place, "step", within=BOUNDS["steps"]),
            Parameters.read(part("scaled", place), place, "scaled"),
            [checks.numbers(one, place) for one in checks.items(part("moments", place), place)],
            [
                checks.numbers(one, place)
                for one in checks.items(part("bias_moments", place), place)
            ],
            checks.text(part("fingerprint", place), place, "fingerprint"),
        )


@dataclass(frozen=True)
class ProblemOptions:
    """Those that shape what is minimised."""

    test_fraction: float = 0.2
    seed: int = 0
    standardize: bool = True
    l2: float | Literal["auto"] | None = None
    """None is 0, except that solving takes “auto” where no optimum exists without a penalty."""
    class_weight: ClassWeight = None
    label_smoothing: float = 0.0


@dataclass(frozen=True)
class Options(ProblemOptions):
    """None leaves the rate, the length and the history's spacing to the data."""

    loss: str = "cross_entropy"
    optimizer: str | None = None
    """None solves for the optimum."""
    learning_rate: float | None = None
    batch_size: int | None = 32
    epochs: int | None = None
    threshold: float | Literal["f1"] = 0.5
    start: Parameters | None = None
    start_deviation: float | None = None
    steps: int | None = None
    record_every: int | None = None
    state: SavedState | None = None

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """From the options that a caller has set, refusing any that is wrong or has no effect."""
        checked = {}
        for name, value in given.items():
            if name not in _READERS:
                raise checks.refusal("extra_forbidden", name)
            is_optional = getattr(cls, name) is None or name == "batch_size"
            checked[name] = None if value is None and is_optional else _READERS[name](value, name)
        options = cls(**checked)  # type: ignore[arg-type]
        named = {name for name, value in given.items() if value is not None}
        options._refuse_ignored(named)
        # A batch size of None names a batch too: all the rows.
        descends = named & DESCENT_OPTIONS or "batch_size" in given or options.loss != cls.loss
        return options.stepwise() if descends else options

    def stepwise(self) -> Self:
        """For what shows the steps and not only where they end."""
        return replace(self, optimizer=self.optimizer or SGD.name)

    def _refuse_ignored(self, given: set[str]) -> None:
        if given >= {"start", "start_deviation"}:
            raise InputError(
                "ignored_option", "Give either start or start_deviation, not both."
            ).at("start_deviation")
        if self.label_smoothing and LOSSES[self.loss].is_mistake_driven:
            raise InputError(
                "ignored_option", "This rule knows only right and wrong. Leave label_smoothing out."
            ).at("label_smoothing")
        optimizer = OPTIMIZERS[self.optimizer] if self.optimizer else SGD
        if not optimizer.suits(LOSSES[self.loss]):
            raise InputError(
                "newton_needs_cross_entropy",
                "Newton's method needs a smooth, convex loss. Use cross-entropy, or another "
                "optimiser.",
            ).at("loss")
        for option in ("learning_rate", "batch_size"):
            if option in given and not optimizer.has_rate:
                raise InputError(
                    "ignored_option",
                    "Newton's method uses all rows and finds its own step. Leave {option} out.",
                    option=option,
                ).at(option)


class GivenOptions(TypedDict, total=False):
    """`Options`, as a caller of `fit` writes them."""

    test_fraction: float
    seed: int
    standardize: bool
    l2: float | Literal["auto"] | None
    class_weight: ClassWeight
    label_smoothing: float
    loss: str
    optimizer: str | None
    learning_rate: float | None
    batch_size: int | None
    epochs: int | None
    threshold: float | Literal["f1"]
    start: Parameters | Mapping[str, Any] | None
    start_deviation: float | None
    steps: int | None
    record_every: int | None
    state: SavedState | Mapping[str, Any] | None


def _number(value: object, name: str) -> float:
    return checks.number(value, name, within=BOUNDS[name])


def _whole(value: object, name: str) -> int:
    return checks.whole(value, name, within=BOUNDS[name])


def _word_or_number(word: str, text: str, value: object, name: str) -> float | str:
    try:
        return word if isinstance(value, str) and value == word else _number(value, name)
    except InputError:
        raise InputError(name, text).at(name) from None


_READERS: dict[str, Callable[[object, str], object]] = {
    **dict.fromkeys(
        ("test_fraction", "label_smoothing", "learning_rate", "start_deviation"), _number
    ),
    **dict.fromkeys(("seed", "batch_size", "epochs", "steps", "record_every"), _whole),
    "standardize": checks.flag,
    "class_weight": partial(_word_or_number, "balanced", CLASS_WEIGHT_TEXT),
    "l2": partial(_word_or_number, "auto", L2_TEXT),
    "threshold": partial(_word_or_number, "f1", THRESHOLD_TEXT),
    "loss": lambda value, name: checks.one_of(value, LOSSES, name),
    "optimizer": lambda value, name: checks.one_of(value, OPTIMIZERS, name),
    "start": Parameters.read,
    "state": SavedState.read,
}
