"""Checks on what a Python caller passes. They refuse in the same words as the REST API."""

import math
import operator
from collections.abc import Callable, Collection, Mapping
from numbers import Integral, Real
from typing import Any, TypedDict, TypeVar

import numpy as np

from logitlab.arrays import Floats
from logitlab.messages import InputError, translatable

Choice = TypeVar("Choice", bound=str)
Place = str | int

# The keys are the API's codes for these faults.
TEXTS = {
    "missing": translatable("This field is required."),
    "extra_forbidden": translatable("There is no such field. Check its spelling."),
    "float_type": translatable("Give a number."),
    "finite_number": translatable("Give a finite number."),
    "nan": translatable("NaN is not a number to compute with. Give a number."),
    "int_type": translatable("Give a whole number."),
    "bool_type": translatable("Give true or false."),
    "string_type": translatable("Give a text."),
    "list_type": translatable("Give a list."),
    "literal_error": translatable("Give one of these: {expected}."),
    "greater_than": translatable("Give a number above {gt}."),
    "greater_than_equal": translatable("Give a number of at least {ge}."),
    "less_than": translatable("Give a number below {lt}."),
    "less_than_equal": translatable("Give a number of at most {le}."),
    "too_short": translatable("The list is empty or too short. Give at least {min_length}."),
}
_COMPARISONS: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "gt": ("greater_than", operator.gt),
    "ge": ("greater_than_equal", operator.ge),
    "lt": ("less_than", operator.lt),
    "le": ("less_than_equal", operator.le),
}


class Bounds(TypedDict, total=False):
    gt: float
    ge: float
    lt: float
    le: float


PROBABILITY = Bounds(ge=0.0, le=1.0)


def refusal(code: str, *place: Place, **values: object) -> InputError:
    return InputError(code, TEXTS[code], **values).at(*place)


def _require_all(holds: Any, code: str, *place: Place, **values: object) -> None:
    if not np.all(holds):
        raise refusal(code, *place, *np.argwhere(np.logical_not(holds))[0].tolist(), **values)


def _require_within(values: Any, bounds: Bounds | None, *place: Place) -> None:
    for sign, bound in (bounds or {}).items():
        code, compare = _COMPARISONS[sign]
        _require_all(compare(values, bound), code, *place, **{sign: bound})


def number(value: object, *place: Place, within: Bounds | None = None) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise refusal("float_type", *place)
    _require_all(math.isfinite(value), "finite_number", *place)
    _require_within(value, within, *place)
    return float(value)


def whole(value: object, *place: Place, within: Bounds | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise refusal("int_type", *place)
    _require_within(value, within, *place)
    return int(value)


def flag(value: object, *place: Place) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise refusal("bool_type", *place)
    return bool(value)


def text(value: object, *place: Place) -> str:
    if not isinstance(value, str):
        raise refusal("string_type", *place)
    return value


def items(value: Any, *place: Place) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Collection):
        raise refusal("list_type", *place)
    return list(value)


def one_of(value: object, choices: Collection[Choice], *place: Place) -> Choice:
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    *others, last = map(repr, choices)
    raise refusal("literal_error", *place, expected=f"{', '.join(others)} or {last}")


def field(holder: object, name: str, *place: Place) -> Any:
    """From a dict, as JSON gives it, or from one of our own results."""
    try:
        return holder[name] if isinstance(holder, Mapping) else getattr(holder, name)
    except (KeyError, AttributeError):
        raise refusal("missing", *place, name) from None


def as_array(values: Any, *place: Place) -> np.ndarray[Any, Any]:
    """From lists, an array, a pandas object or a tensor. Masked cells become NaN."""
    if hasattr(values, "detach"):
        # NumPy cannot read a PyTorch tensor that has a gradient, lies on a GPU or is bfloat16.
        values = values.detach().cpu()
        values = values.double() if values.is_floating_point() else values
    if isinstance(values, np.ma.MaskedArray):
        return np.ma.filled(values.astype(np.float64), np.nan)
    # NumPy's own type for texts would give every cell the room of the longest.
    has_text = isinstance(values, list) and str in map(type, values)
    try:
        return np.asarray(values, dtype=object if has_text else None)
    except ValueError:
        raise InputError("ragged_rows", "The rows differ in length. Make them all alike.").at(
            *place
        ) from None


def any_numbers(values: object, *place: Place) -> Floats:
    """NaN and the infinities included."""
    array = as_array(values, *place)
    if array.size == 0:
        raise refusal("too_short", *place, min_length=1)
    if array.dtype == object:
        is_number = np.vectorize(lambda cell: isinstance(cell, Real | np.bool_))
        _require_all(is_number(array), "float_type", *place)
    elif not np.can_cast(array.dtype, np.float64, "same_kind"):
        raise refusal("float_type", *place)
    return array.astype(np.float64, copy=False)


def logits(values: object, *place: Place) -> Floats:
    """They may be infinite."""
    array = any_numbers(values, *place)
    _require_all(~np.isnan(array), "nan", *place)
    return array


def numbers(values: object, *place: Place, within: Bounds | None = None) -> Floats:
    array = any_numbers(values, *place)
    _require_all(np.isfinite(array), "finite_number", *place)
    _require_within(array, within, *place)
    return array


def flat(array: Floats, *place: Place) -> Floats:
    """One list of numbers. A single column counts as one."""
    if array.ndim == 0:
        raise refusal("list_type", *place)
    if array.size != len(array):
        raise InputError("not_flat", "Give one list of numbers, not rows of them.").at(*place)
    return array.ravel()
