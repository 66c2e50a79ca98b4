"""One sentence on why a typed loss will not train well. Each claims only what was computed."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.losses.loss import SigmoidForm
from logitlab.messages import Message

REACH = 30
# Whole numbers first, and the nearest to 0 of them, so that a fault is named at a round logit.
_LOGITS = np.array(
    sorted(np.arange(-20 * REACH, 20 * REACH + 1) / 20, key=lambda z: (z % 1 != 0, abs(z)))
)
# As far out as e^z can be computed.
_FAR = np.array([10.0, 40, 160, 640])
_MARGINS = np.geomspace(0.01, 1e6, 400)
_LABELS = np.array([[1.0], [0.0]])


def remark_on(form: SigmoidForm) -> Message | None:
    values, gradients = form.values(_LOGITS, _LABELS), form.gradients(_LOGITS, _LABELS)
    if not np.isfinite(values).all():
        return Message(
            "undefined",
            "It has no finite value at z = {z} with y = {y}, and training stops at a logit where "
            "its gradient has none.",
            **_first_gap(values),
        )
    if not np.isfinite(gradients).all():
        return Message(
            "undefined",
            "Its gradient has no finite value at z = {z} with y = {y}, so training stops if it "
            "gets there.",
            **_first_gap(gradients),
        )
    if np.abs(gradients).max() <= 1e-14 * np.abs(values).max():
        return Message(
            "flat",
            "Its gradient is 0 from z = −{reach} to {reach}, so it gives the weights no push.",
            reach=REACH,
        )
    right, wrong = (form.values(sign * (4 * _LABELS - 2), _LABELS) for sign in (1, -1))
    if (right > wrong).all():
        return Message(
            "backwards",
            "It costs more to be right (m = 2) than to be wrong (m = −2). Is a minus sign missing?",
        )
    if unbounded := falling(form):
        return unbounded
    if (values[0] == values[1]).all():
        return Message(
            "ignores_label",
            "It is the same for y = 1 and y = 0, so it cannot teach yes from no. Use y or m in it.",
        )
    if not gradients[1].any():
        return Message(
            "ignores_label",
            "Rows with y = 0 give it no gradient. Here y is 0 or 1: where a book with y = ±1 has "
            "yz, write m.",
        )
    return None


def printed(value: float) -> str:
    return f"{value:.3g}".replace("-", "−").replace("inf", "∞")


def _first_gap(values: Floats) -> dict[str, str]:
    at, label = np.argwhere(~np.isfinite(values.T))[0]
    return {"z": f"{_LOGITS[at]:g}".replace("-", "−"), "y": printed(_LABELS[label, 0])}


def falling(form: SigmoidForm) -> Message | None:
    for y in _LABELS:
        for logits in (_FAR, -_FAR):
            values = form.values(logits, y)
            with np.errstate(invalid="ignore"):
                falls = -np.diff(values)
            # Near a floor the falls would shrink. Even a logarithm's stay the same size.
            is_steady = falls[0] > 1e-9 and (falls[1:] > 0.9 * falls[:-1]).all()
            if is_steady or (values[0] < 0 and values[-1] == -np.inf):
                return Message(
                    "unbounded",
                    "It shows no floor: with y = {y} it has fallen to {value} by z = {z}, so ever "
                    "larger weights can keep lowering it.",
                    y=printed(y[0]),
                    value=printed(values[-1]),
                    z=printed(logits[-1]),
                )
    return None


def never_lets_go(form: SigmoidForm) -> bool:
    """Whether a row that is right by any margin still pulls it up, with a bounded pull."""
    sides = 2 * _LABELS - 1
    for pulls in -sides * form.gradients(sides * _MARGINS, _LABELS):
        felt = pulls[: np.count_nonzero(pulls)]
        # A pull that only underflows has not ended.
        if not (len(felt) > 1 and (felt > 0).all() and felt[-1] <= felt[-2] < np.inf):
            return False
        if len(felt) < len(pulls) and felt[-1] > 1e-200:
            return False
    return True
