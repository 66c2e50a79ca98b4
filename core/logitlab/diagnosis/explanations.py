"""What each fault of a formula means."""

from logitlab.diagnosis.arithmetic import FloatType
from logitlab.diagnosis.diagnosis import Cause
from logitlab.messages import gettext, translatable

_EXPLANATIONS: dict[Cause, str] = {
    "overflow": translatable("The result is past {largest}, the largest {dtype}, and becomes ∞."),
    "rounds_to_one": translatable(
        "The result is too near 1 for {dtype} to tell them apart, and rounds to exactly 1."
    ),
    "rounds_to_zero": translatable("The result is too small for {dtype}, and becomes exactly 0."),
    "cancels": translatable(
        "Two nearly equal numbers cancel, and what is left is largely rounding error."
    ),
    "log_of_zero": translatable("The logarithm of 0 is −∞."),
    "invalid": translatable("Forms such as 0 · ∞ have no value, so the result is NaN."),
    "clamped": translatable("A clamp keeps the loss finite, but wrong."),
    "applied_twice": translatable("The softmax is applied to what are probabilities already."),
    "refused": translatable("The library does not take this label, and raises an error."),
    "nan_input": translatable("The logit or the label is NaN already."),
    "infinite_input": translatable("The logit or the label is infinite in {dtype}."),
    "rounding": translatable("Rounding errors add up."),
}


def explain(cause: Cause, kind: FloatType) -> str:
    return gettext(_EXPLANATIONS[cause]).format(dtype=kind.name, largest=f"{kind.largest:g}")
