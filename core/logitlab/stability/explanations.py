"""What each fault of a formula means, and the line of code that avoids it."""

from logitlab.messages import gettext, translatable
from logitlab.stability.arithmetic import FloatType
from logitlab.stability.diagnosis import Cause
from logitlab.stability.recipes import RecipeName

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
    "refused": translatable("The library does not take this label, and raises an error."),
    "nan_input": translatable("The logit or the label is NaN already."),
    "infinite_input": translatable("The logit or the label is infinite in {dtype}."),
    "rounding": translatable("Rounding errors add up."),
}
_SAFE_FORM = "np.maximum(x, 0) - x * z + np.log1p(np.exp(-np.abs(x)))"
_FIXES: dict[RecipeName, str] = {
    "naive": _SAFE_FORM,
    "simplified": _SAFE_FORM,
    "stable": "(1 - z) * np.logaddexp(0, x) + z * np.logaddexp(0, -x)",
    "torch_hand": "torch.nn.BCEWithLogitsLoss()(x, z)",
    "torch_bce": "torch.nn.BCEWithLogitsLoss()(x, z)",
    "keras_bce": "keras.losses.BinaryCrossentropy(from_logits=True)(z, x)",
    "sklearn_log_loss": f"np.mean({_SAFE_FORM})",
}


def explain(cause: Cause, kind: FloatType) -> str:
    return gettext(_EXPLANATIONS[cause]).format(dtype=kind.name, largest=f"{kind.largest:g}")


def fix_for(name: RecipeName, cause: Cause | None, label: float) -> str:
    """Bad input needs catching where it arises; no other formula mends it."""
    if cause in ("nan_input", "infinite_input"):
        return "assert np.isfinite(x).all() and np.isfinite(z).all()"
    return _FIXES[name] if 0 <= label <= 1 else "assert ((0 <= z) & (z <= 1)).all()"
