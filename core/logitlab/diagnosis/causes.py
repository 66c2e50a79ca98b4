"""The usual reasons for a binary or multi-label loss that is NaN, infinite or stuck."""

from collections.abc import Iterator, Mapping

import numpy as np

from logitlab.arrays import Floats
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.diagnosis import Case, Outcome
from logitlab.diagnosis.findings import Finding
from logitlab.diagnosis.fixes import Fix
from logitlab.diagnosis.recipes import Library, RecipeName
from logitlab.messages import Message

# With fewer rows, all of them may lie in [0, 1] by chance.
MIN_HINT_ROWS = 3
NEAR_ZERO_LOGIT = 0.05
# The recipe whose sigmoid is most like the library's: they reach 0 and 1 at different logits.
SIGMOID_OF: dict[Library, RecipeName] = {
    "numpy": "naive",
    "torch": "torch_hand",
    "keras": "torch_hand",
    "sklearn": "sklearn_log_loss",
}


def binary_causes(batch: Batch, case: Case, outcomes: Mapping[str, Outcome]) -> Iterator[Finding]:
    if batch.are_probabilities:
        yield from _certain_probabilities(batch, case)
    elif outcome := outcomes.get(SIGMOID_OF[batch.library]) or outcomes.get("torch_bce"):
        yield from _saturation(batch, case, outcome)
    yield from _label_causes(batch)
    if not batch.are_probabilities:
        yield from _hints(case.logits.reshape(batch.logits.shape))


def _certain_probabilities(batch: Batch, case: Case) -> Iterator[Finding]:
    is_certain = (case.logits == 0) | (case.logits == 1)
    is_costly = is_certain & np.isinf(case.values)
    cells = is_costly if is_costly.any() else is_certain
    if not cells.any():
        return
    if case.logits.size >= MIN_HINT_ROWS and (case.logits == 1).all():
        message = Message(
            "probability_saturates",
            "Every probability is exactly 1, so the loss takes ln 0. A softmax over a single "
            "output always gives 1, and so does a sigmoid of large logits. Pass the logits "
            "to a binary loss.",
        )
    else:
        message = Message(
            "probability_saturates",
            "The probability at index {row} is exactly {value} in {dtype} ({count} in all). The "
            "loss then takes ln 0, and is NaN, infinite or clamped. Pass the logits to the loss.",
            value=f"{case.logits[cells][0]:g}",
            dtype=case.kind.name,
            count=is_certain.sum(),
        )
    cells = cells.reshape(batch.logits.shape)
    yield Finding.at(cells, message, Fix("use_logits"), bool(is_costly.any()))


def _saturation(batch: Batch, case: Case, outcome: Outcome) -> Iterator[Finding]:
    if (cells := outcome.faults["log_of_zero"] & np.isfinite(case.logits)).any():
        logit = case.logits[cells][0]
        message = Message(
            "logit_saturates",
            "In {dtype} the sigmoid of {logit}, the logit at index {row}, is exactly {value}. "
            "A loss that takes the logarithm of that sigmoid is NaN, infinite or clamped "
            "({count} in all). Pass the logits to the loss.",
            dtype=case.kind.name,
            logit=f"{logit:.5g}",
            value=int(logit > 0),
        )
        yield Finding.at(cells.reshape(batch.logits.shape), message, Fix())


def _label_causes(batch: Batch) -> Iterator[Finding]:
    z = batch.labels
    if (cells := (z < 0) | (z > 1)).any():
        message = Message(
            "label_range",
            "Labels must lie in [0, 1], but the one at index {row} is {label} ({count} in all), "
            "so the loss can fall below 0 for ever. Map your two classes to 0 and 1.",
            label=f"{z[cells][0]:g}",
        )
        classes = np.unique(z)
        are_two = len(classes) == 2 and np.isfinite(classes).all() and not (classes % 1).any()
        is_mappable = are_two and batch.ignore_index not in classes.tolist()
        fix = Fix("map_labels", int(classes[1])) if is_mappable else Fix("check_labels")
        if are_two and batch.library == "sklearn":
            message = Message(
                "label_range",
                "The label at index {row} is outside [0, 1] ({count} in all). scikit-learn maps "
                "your two classes to 0 and 1 itself, but any other loss needs you to do it.",
            )
        yield Finding.at(cells, message, fix, blames_input=True)


def _hints(x: Floats) -> Iterator[Finding]:
    if np.abs(x).max() < NEAR_ZERO_LOGIT:
        # Dead units give 0, both signs or one value; rare events give small, varied probabilities.
        are_probabilities = 0 < x.min() < x.max()
        if not are_probabilities:
            message = Message(
                "stuck_at_ln2",
                "Every logit is near 0, so the loss sits at ln 2 = 0.693, the cost of answering ½. "
                "If it stays there, look for dead units, zero weights or too small a learning "
                "rate.",
            )
            yield Finding(message, None)
    else:
        are_probabilities = x.size >= MIN_HINT_ROWS and ((x >= 0) & (x <= 1)).all()
    if are_probabilities and (cells := (x == 0) | (x == 1)).any():
        # Most tensors do not tell that a sigmoid made them, and a second sigmoid gives no NaN.
        message = Message(
            "probabilities_as_logits",
            "Every logit lies in [0, 1], so these may be probabilities. The one at index {row} is "
            "exactly {value}: a loss that takes probabilities meets ln 0 there, and is NaN, "
            "infinite or clamped. A loss that takes logits applies the sigmoid twice. Set the "
            "inputs to probabilities to judge them as such.",
            value=f"{x[cells][0]:g}",
        )
        yield Finding.at(cells, message, Fix("use_logits"))
    elif are_probabilities:
        message = Message(
            "probabilities_as_logits",
            "Every logit lies in [0, 1]. If these are already probabilities, the sigmoid is being "
            "applied twice, and the loss cannot fall below 0.313.",
        )
        yield Finding(message, Fix("use_logits"))
