"""What the libraries' names mean: those that make an array, its types, and its methods."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.recipes import Library
from logitlab.messages import InputError, quote
from logitlab_app.readers.pasted.arrays import PastedArray

# Each with its library, and the type that it means when it names none. JAX is written as NumPy is.
_MAKERS: tuple[tuple[str, Library | None, TypeName | None], ...] = (
    (r"float|int", None, None),
    (r"(?:tf|tensorflow|keras|K|ops)\.(?:ops\.)?"
     r"(?:Tensor|Variable|constant|convert_to_tensor|array|cast)", "keras", "float32"),
    (r"(?:torch\.)?(?:(?:cuda\.)?(?:Float|Half|Double|BFloat16|Long|Int|Bool)?Tensor|tensor"
     r"|as_tensor|from_numpy|(?:nn\.)?Parameter)", "torch", "float32"),
    (r"(?:Device)?Array|(?:jnp|jax\.numpy)\.(?:as)?array", "numpy", "float32"),
    (r"(?:np\.|numpy\.)?(?:(?:as)?array|b?float\d\d|half|single|double|u?int\d\d?|bool_?)"
     r"|(?:pd|pandas)\.Series", "numpy", "float64"),
)  # fmt: skip
MAKER = "|".join(f"(?:{pattern})" for pattern, _, _ in _MAKERS)
_MAKER = re.compile("|".join(f"({pattern})" for pattern, _, _ in _MAKERS))

_TYPES: dict[TypeName, str] = {
    "bfloat16": r"bfloat16|bf16|BFloat16Tensor",
    "float16": r"float16|fp16|half|f2|HalfTensor",
    "float32": r"float32|fp32|single|f4|torch\.float|FloatTensor",
    "float64": r"float64|fp64|double|f8|float_?|DoubleTensor",
}
_TYPE = re.compile(rf"\b(?:{'|'.join(f'({names})' for names in _TYPES.values())})\b")
_WHOLE_TYPE = re.compile(r"\b(?:u?int\d*|long|LongTensor|IntTensor)\b")
_SHAPE = re.compile(r"\b(?:shape|size) ?= ?[(\[]([\d, ]{0,80})[)\]]")
_GRAD_FN = re.compile(r"grad_fn=<(\w+)")

_CASTS = "to type astype half bfloat16 double long int".split()
_KEEPING = "cuda cpu detach clone copy contiguous numpy tolist item data requires_grad_".split()
_RESHAPING: dict[str, Callable[[Floats, tuple[int, ...]], Floats]] = {
    "view": np.reshape,
    "reshape": np.reshape,
    "unsqueeze": np.expand_dims,
    "squeeze": lambda values, axes: values.squeeze(axes or None),
    "flatten": lambda values, axes: values.reshape(*values.shape[: max(axes, default=0)], -1),
    "ravel": lambda values, _: values.ravel(),
    "T": lambda values, _: values.T,
    "t": lambda values, _: values.T,
}


def type_in(text: str) -> TypeName | None:
    found = _TYPE.search(text)
    return list(_TYPES)[found.lastindex - 1] if found and found.lastindex else None


def not_run(code: str) -> InputError:
    return InputError(
        "not_run",
        "{text} would have to be computed, and pasted code is never run. Print the result and "
        "paste that.",
        text=quote(code),
    )


def made(maker: str, data: PastedArray, options: str) -> PastedArray:
    """The array that `maker(data, options)` stands for."""
    found = _MAKER.fullmatch(maker)
    if not (found and found.lastindex):
        raise not_run(maker)
    _, library, default = _MAKERS[found.lastindex - 1]
    if library is None:
        return data
    if library == "torch" and maker.endswith("Tensor") and not data.values.ndim:
        # torch.Tensor(3) is three arbitrary numbers.
        raise not_run(maker)
    if shape := _SHAPE.search(options):
        data = _reshaped(data, "reshape", shape[1], shape[0])
    grad_fn = _GRAD_FN.search(options)
    array = PastedArray(
        data.values, "", data.dtype or default, library, grad_fn[1] if grad_fn else data.grad_fn
    )
    return _cast(array, f"{options} {maker}")


def after_method(array: PastedArray, method: str, arguments: str) -> PastedArray:
    if method in _KEEPING:
        return array
    if method == "float":
        return replace(array, dtype="float32")
    if method in _CASTS:
        return _cast(array, f"{method} {arguments}")
    if method in _RESHAPING:
        return _reshaped(array, method, arguments, f".{method}({arguments})")
    raise not_run(f".{method}")


def _cast(array: PastedArray, words: str) -> PastedArray:
    if _WHOLE_TYPE.search(words):
        return replace(array, values=np.trunc(array.values), dtype=None)
    return replace(array, dtype=type_in(words) or array.dtype)


def _reshaped(array: PastedArray, method: str, arguments: str, code: str) -> PastedArray:
    try:
        sizes = tuple(map(int, re.findall(r"[^\s,()\[\]]+", re.sub(r"\b\w+=", "", arguments))))
        return replace(array, values=_RESHAPING[method](array.values, sizes))
    except (ValueError, OverflowError):
        raise InputError(
            "wrong_shape",
            "{text} does not fit the {amount} numbers here. Check that the paste is whole.",
            text=quote(code),
            amount=array.values.size,
        ) from None
