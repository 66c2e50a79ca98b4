"""The usual reasons for a loss that is NaN, infinite or stuck. Rows count from 0."""

from collections.abc import Iterator, Mapping

import numpy as np

from logitlab.arrays import Flags, Floats
from logitlab.messages import Message
from logitlab.stability.breaking_points import breaking_points
from logitlab.stability.diagnosis import Case, Outcome
from logitlab.stability.recipes import RecipeName

LIBRARY_NAMES = {"torch_bce": "PyTorch", "keras_bce": "Keras", "sklearn_log_loss": "scikit-learn"}
# With fewer rows, all of them may lie in [0, 1] by chance.
LEAST_HINT_ROWS = 3
NEAR_ZERO_LOGIT = 0.05


def _where(rows: Flags) -> dict[str, int]:
    return {"row": int(rows.argmax()), "count": int(rows.sum())}


def find_causes(
    given_logits: Floats, case: Case, outcomes: Mapping[RecipeName, Outcome]
) -> Iterator[Message]:
    x, z = case.logits, case.labels
    if (rows := np.isnan(x) | np.isnan(z)).any():
        yield Message(
            "nan_input",
            "NaN is already in the input, first at index {row} ({count} in all). No loss can mend "
            "that: look for missing values, a division by 0 or too high a learning rate before it.",
            **_where(rows),
        )
    yield from _size_causes(given_logits, case)
    if (rows := (z < 0) | (z > 1)).any():
        yield Message(
            "label_range",
            "Labels must lie in [0, 1], but the one at index {row} is {label} ({count} in all), "
            "so the loss can fall below 0 for ever. Map your two classes to 0 and 1.",
            label=f"{z[rows][0]:g}",
            **_where(rows),
        )
    if np.abs(x).max() < NEAR_ZERO_LOGIT:
        yield Message(
            "stuck_at_ln2",
            "Every logit is near 0, so the loss sits at ln 2 = 0.693, the cost of answering ½. If "
            "it stays there, look for dead units, zero weights or too small a learning rate.",
        )
    elif len(x) >= LEAST_HINT_ROWS and ((x >= 0) & (x <= 1)).all():
        yield Message(
            "probabilities_as_logits",
            "Every logit lies in [0, 1]. If these are already probabilities, the sigmoid is being "
            "applied twice, and the loss cannot fall below 0.313.",
        )
    clamps = [
        f"{library} {outcome.values[outcome.is_clamped][0]:.4g}"
        for name, outcome in outcomes.items()
        if (library := LIBRARY_NAMES.get(name)) and outcome.is_clamped.any()
    ]
    if clamps:
        yield Message(
            "stuck_at_clamp",
            "Some rows stop at a clamp's value: {clamps}. Such a loss looks healthy but is wrong, "
            "and those rows give no gradient. Pass the logits to the loss.",
            clamps=", ".join(clamps),
        )


def _size_causes(given_logits: Floats, case: Case) -> Iterator[Message]:
    kind, x = case.kind, case.logits
    points = breaking_points(kind)
    if (rows := np.isinf(given_logits)).any():
        yield Message(
            "infinite_logit",
            "A logit is already infinite, first at index {row} ({count} in all). Look for an "
            "overflow before the loss, or a mask that uses infinity.",
            **_where(rows),
        )
    if (rows := np.isinf(x) & np.isfinite(given_logits)).any():
        yield Message(
            "logit_too_large",
            "{dtype} ends at {largest}, so the logit at index {row} becomes infinite ({count} in "
            "all). Use a wider type, or keep the logits smaller.",
            dtype=kind.name,
            largest=f"{kind.largest:g}",
            **_where(rows),
        )
    high, low = kind.rounded(np.array([points["rounds_to_one"], -points["overflows"]]))
    if (rows := np.isfinite(x) & ((x >= high) | (x <= low))).any():
        yield Message(
            "logit_saturates",
            "In {dtype} the plain sigmoid is exactly 1 from {high} up and exactly 0 from −{low} "
            "down. The logit at index {row} is beyond that ({count} in all).",
            dtype=kind.name,
            high=points["rounds_to_one"],
            low=points["overflows"],
            **_where(rows),
        )
