"""A cause that was found, and the causes that every task shares. Rows count from 0."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.diagnosis import Case
from logitlab.diagnosis.fixes import MASKED, Fix
from logitlab.messages import Message

HUGE_LOGIT = 1000
# Smaller logits have exploded too if they are this large and this wrong.
LARGE_LOGIT, LARGE_LOSS = 100, 10
MIN_CONSTANT_ROWS = 4


@dataclass(frozen=True)
class Finding:
    message: Message
    fix: Fix | None
    place: tuple[int, ...] = ()
    """The row, and perhaps the column. Empty if it is about the whole batch."""
    blames_input: bool = False
    """No formula can give a right result. Such a cause comes before any other."""

    @classmethod
    def at(cls, cells: Flags, message: Message, fix: Fix, blames_input: bool = False) -> "Finding":
        """At the first of the cells. The message's `{row}` and `{count}` default to theirs."""
        place = tuple(map(int, np.unravel_index(cells.argmax(), cells.shape)))
        row = list(place) if place[1:] else place[0]
        message.values = {"row": row, "count": cells.sum()} | message.values
        return cls(message, fix, place, blames_input)


def input_causes(batch: Batch, case: Case) -> Iterator[Finding]:
    given = batch.logits
    check = Fix("check_below_infinity" if batch.task == "multiclass" else "check_finite")
    if (is_nan := np.isnan(given)).any():
        message = Message(
            "nan_input",
            "NaN is already in the input, first at index {row} ({count} in all). Look for missing "
            "values, a division by 0 or too high a learning rate. If the weights are NaN too, a "
            "gradient spoilt them: diagnose the step before.",
        )
        yield Finding.at(is_nan, message, check, blames_input=True)
    if not batch.has_indices and (is_nan := np.isnan(batch.labels)).any():
        message = Message(
            "nan_input",
            "A label is NaN, first at index {row} ({count} in all). No loss can mend that: look "
            "for missing values in the data, or a class that was not mapped to a number.",
        )
        yield Finding.at(is_nan, message, check, blames_input=True)
    is_infinite = np.isinf(case.logits).reshape(given.shape)
    is_too_large = is_infinite & np.isfinite(given)
    if batch.task == "multiclass":
        # −∞ is a mask, and so is a logit that becomes −∞, unless that spoils its row.
        is_too_large &= (given > 0) | ~np.isfinite(case.values)[:, None]
        is_infinite &= given > 0
    if (cells := is_infinite & np.isinf(given)).any():
        message = Message(
            "infinite_logit",
            "A logit is already infinite, first at index {row} ({count} in all). Look for an "
            "overflow before the loss, or a mask that uses infinity.",
        )
        yield Finding.at(cells, message, check, blames_input=True)
    if is_too_large.any():
        message = Message(
            "logit_too_large",
            "{dtype} ends at {largest}, so the logit at index {row} becomes infinite ({count} in "
            "all). Use a wider type, or keep the logits smaller.",
            dtype=batch.kind.name,
            largest=f"{batch.kind.largest:g}",
        )
        wide = "float32" if batch.kind.name == "float16" else "float64"
        yield Finding.at(is_too_large, message, Fix("widen", wide), blames_input=True)
    if batch.are_probabilities and (cells := (given < 0) | (given > 1)).any():
        message = Message(
            "logits_as_probabilities",
            "A probability must lie in [0, 1], but the one at index {row} is {value} ({count} in "
            "all), and its logarithm is NaN. If these are logits, tell the loss so.",
            value=f"{given[cells][0]:g}",
        )
        yield Finding.at(cells, message, Fix(), blames_input=True)


def masked(logits: Floats) -> Flags:
    """A very low logit is a mask only among ordinary ones. Among huge ones it has diverged."""
    is_low = logits <= MASKED
    others = np.abs(logits[~is_low & np.isfinite(logits)])
    return is_low if others.size and others.max() < HUGE_LOGIT else np.isneginf(logits)


def model_causes(batch: Batch, case: Case) -> Iterator[Finding]:
    """What is wrong with the model, whichever formula follows it."""
    rows = ~batch.is_ignored
    x, z = case.logits.reshape(batch.logits.shape)[rows], batch.labels[rows]
    sizes = np.abs(x, where=np.isfinite(x) & ~masked(x), out=np.zeros_like(x))
    size = np.sort(sizes.reshape(len(x), -1).max(axis=-1))[(len(x) - 1) // 2] if x.size > 1 else 0
    is_huge = size >= HUGE_LOGIT or (size >= LARGE_LOGIT and batch.mean(case.values) >= LARGE_LOSS)
    if is_huge and not batch.are_probabilities:
        message = Message(
            "exploding_logits",
            "The logits are huge: in half of the rows they reach {size}. Training has diverged, "
            "or the inputs are not scaled. Lower the learning rate, standardise the inputs or "
            "clip the gradients. No other loss mends this.",
            size=f"{size:.3g}",
        )
        yield Finding(message, None)
    if len(x) >= MIN_CONSTANT_ROWS and np.allclose(x, x[0], 1e-6, 0) and (z != z[0]).any():
        message = Message(
            "constant_output",
            "All {count} rows have the same output, so the model ignores its input. Look for dead "
            "ReLUs after too high a learning rate, weights that start at 0, or identical inputs.",
            count=len(x),
        )
        yield Finding(message, None)


def clamp_causes(clamped: Mapping[str, tuple[Flags, float]], fix: Fix) -> Iterator[Finding]:
    """For each library, the losses that stop at a clamp, and the value of the first."""
    if clamped:
        clamps = [f"{title} {value:.4g}" for title, (_, value) in clamped.items()]
        message = Message(
            "stuck_at_clamp",
            "Some rows stop at a clamp's value: {clamps}. Such a loss looks healthy but is wrong, "
            "and those rows give no gradient. Pass the logits to the loss.",
            clamps=", ".join(clamps),
        )
        yield Finding.at(np.any([cells for cells, _ in clamped.values()], axis=0), message, fix)


def rounding_causes(batch: Batch, failing: Flags, fix: Fix) -> Iterator[Finding]:
    if failing.any():
        message = Message(
            "precision_lost",
            "In {dtype}, rounding spoils the loss or its gradient at index {row} ({count} in all) "
            "when it is computed in separate steps. Let one function take the logits.",
            dtype=batch.kind.name,
        )
        yield Finding.at(failing, message, fix)
