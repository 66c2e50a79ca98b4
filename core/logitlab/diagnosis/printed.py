"""How exactly a number is known, once it has been printed or typed."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.messages import InputError

_NUMBER = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?|infinity|inf|nan)"
_PRINTOUT = re.compile(rf"({_NUMBER})|[a-z][\w.]*\(\[?({_NUMBER})\]?(?:, .*)?\)", re.I | re.A)
TORCH_DECIMALS = 4
# A longer printout is as exact as float32's arithmetic.
MAX_DECIMALS = 6


@dataclass(frozen=True)
class ReportedLoss:
    """The number that the caller's own code gave."""

    value: float
    error: float
    """Half a unit of its last digit."""

    @classmethod
    def of(cls, loss: object) -> "ReportedLoss":
        """Text keeps its trailing zeros, and a tensor has every digit."""
        if isinstance(loss, str):
            found = _PRINTOUT.fullmatch(loss.strip().replace("−", "-").replace("∞", "inf"))
            if not found:
                raise _not_one_number()
            digits = found[1] or found[2]
        else:
            values = checks.any_numbers(loss, "loss")
            if values.size != 1:
                raise _not_one_number()
            if hasattr(loss, "dtype") and not isinstance(loss, float):
                return cls(values.item(), 0.0)
            digits = repr(values.item()) if values.item() else "0."
        if not math.isfinite(value := float(digits)):
            return cls(value, 0.0)
        # PyTorch prints a whole number as "100.".
        last = -TORCH_DECIMALS if digits.endswith(".") else Decimal(digits).as_tuple().exponent
        return cls(value, float(f"0.5e{last}"))

    def written(self, value: float) -> str:
        """A loss to this one's last place, with two digits at least and six at most."""
        if not (math.isfinite(value) and value):
            return {"nan": "NaN", "inf": "∞", "-inf": "−∞"}.get(str(value), "0")
        first = math.floor(math.log10(abs(value)))
        digits = first - round(math.log10(2 * self.error)) + 1 if self.error else 6
        return f"{value:#.{min(max(digits, 2), 6)}g}".rstrip(".")


def _not_one_number() -> InputError:
    return InputError(
        "not_one_number", "The loss must be one number, such as 0.504, nan or inf."
    ).at("loss")


def rounding_error(values: Floats, min_decimals: int) -> Floats | float:
    """How far printing may have moved the values; 0 if they have every digit.

    Values with fewer than `min_decimals` were chosen, as 2 or 0.5 are, and not cut so short.
    """
    finite = np.where(np.isfinite(values), values, 0.0)
    for decimals in range(MAX_DECIMALS + 1):
        if _are_whole(finite * 10**decimals):
            error = 0.5 / 10 ** (decimals if decimals >= min_decimals else TORCH_DECIMALS)
            break
    else:
        error = 0.0
    # Values of very different sizes are printed as 1.2345e+03.
    unit = 10 ** (np.floor(np.log10(np.abs(finite))) - TORCH_DECIMALS)
    is_scientific = (not error or np.abs(finite).max() > 1000) and _are_whole(finite / unit)
    return np.asarray(unit / 2) if is_scientific else error


def _are_whole(values: Floats) -> bool:
    return not (np.abs(values - values.round()) > 1e-6).any()
