"""bfloat16, which NumPy lacks: float32 rounded to its top 16 bits after every operation."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

EPSILON = 2.0**-7
SMALLEST_NORMAL = 2.0**-126
LARGEST = (2 - EPSILON) * 2.0**127
# NumPy's last bit of these depends on the processor, and next to a tie it decides the rounding.
_INEXACT_IN_FLOAT32 = (np.exp, np.log, np.log1p)


class BFloat16Array(np.ndarray[Any, Any]):
    """What NumPy computes from one is rounded in turn, until `astype` gives a plain array."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        operands = [_plain(operand) for operand in inputs]
        if out := kwargs.pop("out", None):
            result = getattr(ufunc, method)(*operands, out=_plain(out[0]), **kwargs)
            if isinstance(out[0], BFloat16Array):
                result[...] = to_bfloat16(result)
            return out[0]
        if ufunc in _INEXACT_IN_FLOAT32:
            return to_bfloat16(ufunc(*operands, dtype=np.float64))
        return _kept_narrow(getattr(ufunc, method)(*operands, **kwargs))

    def __array_function__(
        self,
        func: Callable[..., Any],
        types: Iterable[type],
        args: Iterable[Any],
        kwargs: Mapping[str, Any],
    ) -> Any:
        # np.where and its like would give a plain float32 array.
        return _kept_narrow(super().__array_function__(func, types, args, kwargs))

    def astype(self, *args: Any, **kwargs: Any) -> Any:
        return np.asarray(self).astype(*args, **kwargs)


def _plain(operand: Any) -> Any:
    return np.asarray(operand) if isinstance(operand, BFloat16Array) else operand


def _kept_narrow(result: Any) -> Any:
    """As in NumPy, flags stay flags, and a float64 operand makes a float64 result."""
    is_single = isinstance(result, np.ndarray | np.generic) and result.dtype == np.float32
    return to_bfloat16(result) if is_single else _plain(result)


def to_bfloat16(values: ArrayLike) -> NDArray[Any]:
    """Rounds to the nearest, and ties to even. Like PyTorch, it goes by way of float32."""
    single = np.asarray(values, dtype=np.float32)
    bits = np.atleast_1d(single).view(np.uint32)
    rounded = bits >> 16
    rounded &= 1
    rounded += 0x7FFF
    rounded += bits
    rounded &= 0xFFFF0000
    result = rounded.view(np.float32).reshape(single.shape)
    # The carry can turn a NaN into an infinity or a zero.
    result[np.isnan(single)] = np.nan
    return result.view(BFloat16Array)
