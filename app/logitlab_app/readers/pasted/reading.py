"""Which of the pasted arrays are the logits and the labels, and what the paste says of them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from logitlab.arrays import Floats
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.batch import Inputs, inputs_made_by
from logitlab.diagnosis.recipes import Library
from logitlab.messages import InputError
from logitlab_app.readers.batches import as_rows
from logitlab_app.readers.pasted import arrays, columns, vocabulary
from logitlab_app.readers.pasted.arrays import PastedArray
from logitlab_app.readers.pasted.printouts import printed_arrays

# A console's line that only asks for a value, such as ">>> print(x)".
_PROMPT = re.compile(r"^(?:>>>|In \[\d++\]:|\(Pdb\))[^=\n]*+$|^Out\[\d++\]:|^>>>", re.M)
# A byte-order mark, a terminal's colours, a process's rank, a frame's size, Keras's progress bar,
# and the time on a logger's line.
_NOISE = re.compile(
    r"\ufeff|\x1b\[[\d;]*+m|^\[rank\d++\]:|^\[\d++ rows x \d++ columns\]|^ *+\d++/\d++ .*/step.*"
    r"|^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:[.,]\d++)?(?=[ |:-]++[A-Za-z\[])",
    re.M,
)
_LOSS_GRAD_FN = re.compile(r"Loss|CrossEntropy|^Mean")
_SCALAR_END = r"(?:,(?:[^()]|\(\)){0,120})?\)"
# One number that is named a loss, that a loss's grad_fn made, or that follows the last array.
_LOSS = re.compile(
    rf"""(?<![\w.])(?i:(?:train_|batch_)?loss|손실)["']?[ \t:=]{{1,9}}
        (?:(?:[\w.]{{1,20}}\(({arrays.NUMBER}){_SCALAR_END})|({arrays.NUMBER})(?![\w.]|,\d))
    | \btensor\(({arrays.NUMBER})(?=,[^()]{{0,80}}grad_fn=<(?:\w{{0,20}}Loss|Binary|Mean))
        {_SCALAR_END}
    | (?:(?<=\]\)\s)|(?<=\d\)\s)|(?<=\]\s))
        (?:tensor\(({arrays.NUMBER}){_SCALAR_END}
        | (-?\d++(?=[.e])(?:\.\d++)?(?:e[-+]\d++)?|nan|inf))\s*+\Z
    """,
    re.X,
)
_PROBABILITIES_NAME = re.compile(r"^(?!.*log).*(?:prob|확률)", re.I)
_TYPE_MENTION = re.compile(r"\bb?float\d\d\b")
# Rounding to bfloat16 can leave a sum of probabilities this far from 1.
_SUM_TOLERANCE = 0.05


@dataclass(frozen=True)
class Pasted:
    logits: Floats
    labels: Floats
    loss: str | None
    class_axis: int | None
    dtype: TypeName | None
    inputs: Inputs | None
    library: Library | None


def read_pasted(logits_text: str, labels_text: str) -> Pasted:
    """With no `labels_text`, the first text holds both: as two columns, or as two arrays."""
    (logits_text, loss), (labels_text, other_loss) = map(_split_loss, (logits_text, labels_text))
    if labels_text.strip():
        logits, labels = _one_in_each(logits_text, labels_text)
        if _are_flags(logits.values) and not _can_be_labels(labels.values):
            raise InputError(
                "swapped",
                "These are all 0 or 1, and the labels look like logits. Swap the two.",
            ).at("logits")
    else:
        with _faults_at("logits"):
            logits, labels = _both(_arrays_in(logits_text, holds_both=True))
            arrays.require_few_enough(max(logits.values.size, labels.values.size))
    x, z, axis = as_rows(_unwrapped(logits, labels), _unwrapped(labels, logits))
    mention = _TYPE_MENTION.search(logits_text) if not logits.library else None
    dtype = vocabulary.type_in(mention[0]) if mention else logits.dtype
    library = logits.library or labels.library
    return Pasted(x, z, loss or other_loss, axis, dtype, _inputs(logits, x), library)


def _split_loss(text: str) -> tuple[str, str | None]:
    """The text without its losses, and the digits of the last one."""
    text = _NOISE.sub("", text)
    # Among tensors of one number each, the last is one more row.
    losses = [one for one in _LOSS.finditer(text) if "[" in text or (one.lastindex or 0) <= 3]
    if not losses:
        return text, None
    return _LOSS.sub(" ", text), losses[-1][losses[-1].lastindex or 0]


def read_array(text: str, field: str) -> PastedArray:
    """The one array in a text that holds only `field`."""
    with _faults_at(field):
        return _alone(_arrays_in(text, holds_both=False), field)


def _alone(found: list[PastedArray], field: str) -> PastedArray:
    array = _only(found, field)
    is_list = not array.has_brackets and array.values.shape[1:] == (1,)
    return replace(array, values=array.values.ravel()) if is_list else array


def _one_in_each(logits_text: str, labels_text: str) -> tuple[PastedArray, PastedArray]:
    """A printout that names its own labels must not be paired with those of an earlier paste."""
    with _faults_at("logits"):
        found = _arrays_in(logits_text, holds_both=False)
        logits = _alone(found, "logits")
    labels = read_array(labels_text, "labels")
    own = [array.values for array in found if arrays.role(array.name) == "labels"]
    is_same = (np.array_equal(one.ravel(), labels.values.ravel(), equal_nan=True) for one in own)
    if len(found) > len(own) > 0 and not any(is_same):
        raise _several_arrays(len(found)).at("logits")
    return logits, labels


def _several_arrays(amount: int) -> InputError:
    return InputError(
        "several_arrays",
        "There are {amount} arrays here. Keep one in each box, or put the logits and the "
        "labels in the first and empty the second.",
        amount=amount,
    )


def _only(found: list[PastedArray], field: str) -> PastedArray:
    if len(found) == 1:
        return found[0]
    if _are_rows(found):
        return arrays.stacked(found)
    named = [array for array in found if arrays.role(array.name) == field]
    if field == "logits":
        named = list(compress(named, arrays.nearest_to_logits([array.name for array in named])))
    if len(named) != 1:
        raise _several_arrays(len(found))
    return named[0]


@contextmanager
def _faults_at(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error if error.location else error.at(field) from None


def _arrays_in(text: str, *, holds_both: bool) -> list[PastedArray]:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("∞", "inf")
    text = _PROMPT.sub("", _NOISE.sub("", text))
    if columns.SERIES_FOOTER.search(text):
        return columns.series(text)
    has_brackets = any(bracket in text for bracket in "[(<")
    found = _without_shapes(printed_arrays(text, holds_both=holds_both)) if has_brackets else []
    found = found or columns.plain_arrays(text, holds_both=holds_both)
    if not found:
        raise arrays.no_numbers()
    return _without_losses(found) or found


def _without_losses(found: list[PastedArray]) -> list[PastedArray]:
    roles = [arrays.role(array.name) for array in found]
    if roles[0] == "loss" and found[0].values.ndim and "logits" not in roles:
        # In print("NaN loss!", x, z), the word is not the name of x.
        found, roles = [replace(found[0], name=""), *found[1:]], [None, *roles[1:]]
    return [
        array
        for array, role in zip(found, roles, strict=True)
        if role != "loss" and (array.values.ndim or not _LOSS_GRAD_FN.search(array.grad_fn))
    ]


def _without_shapes(found: list[PastedArray]) -> list[PastedArray]:
    """`print(x.shape, x)` gives a tuple that only repeats the shape of the array beside it."""

    def is_shape(at: int) -> bool:
        beside = found[max(0, at - 1) : at] + found[at + 1 : at + 2]
        shapes = (other.values.shape for other in beside)
        return found[at].is_tuple and any(np.array_equal(found[at].values, s) for s in shapes)

    return [array for at, array in enumerate(found) if not is_shape(at)]


def _are_rows(found: list[PastedArray]) -> bool:
    """A loop prints a number or a list to a line; several whole tensors are something else."""
    return not any(array.name or (array.library and array.values.ndim) for array in found)


def _both(found: list[PastedArray]) -> tuple[PastedArray, PastedArray]:
    if len(found) > 2 and _are_rows(found):
        found = [arrays.stacked(found)]
    if len(found) == 1:
        return _two_columns(found[0])
    if len(found) > 2:
        return _only(found, "logits"), _only(found, "labels")
    first, second = found
    return (second, first) if _are_swapped(first, second) else (first, second)


def _are_swapped(first: PastedArray, second: PastedArray) -> bool:
    """By both names, or else by which has a gradient, or else by which can be labels.

    One name alone comes last: in `print("logits, labels:", x, z)` the nearest word is not x's.
    """
    roles = arrays.role(first.name), arrays.role(second.name)
    if set(roles) == {"logits", "labels"}:
        return roles[0] == "labels"
    if bool(first.grad_fn) != bool(second.grad_fn):
        return not first.grad_fn
    if _suits_labels(first.values, second.values) and not _can_be_labels(second.values):
        return True
    if _suits_labels(second.values, first.values) and (first.values != first.values.round()).any():
        return False
    return roles[0] != roles[1] and (roles[0] == "labels" or roles[1] == "logits")


def _suits_labels(values: Floats, others: Floats) -> bool:
    return _are_flags(values) or values.size < others.size


def _are_flags(values: Floats) -> bool:
    return bool(np.isin(values, (0, 1)).all())


def _can_be_labels(values: Floats) -> bool:
    """Faulty labels, such as −1 and NaN, must get through to be diagnosed."""
    return not (((values < 0) | (values > 1)) & (values != values.round())).any()


def _two_columns(array: PastedArray) -> tuple[PastedArray, PastedArray]:
    """A tensor with two columns is more often the logits of two classes."""
    values = array.values
    are_labels = _are_flags if array.library else _can_be_labels
    if values.shape[1:] != (2,) or not are_labels(values[:, 1]):
        raise _labels_needed()
    return replace(array, values=values[:, 0]), replace(array, values=values[:, 1])


def _labels_needed() -> InputError:
    return InputError(
        "labels_needed",
        "Paste the labels too: in their own box, or as a second column beside the logits.",
    ).at("labels")


def _unwrapped(array: PastedArray, other: PastedArray) -> Floats:
    """Lines of plain numbers are one list if the other array is a list of as many."""
    is_wrapped = not array.has_brackets and other.values.shape == (array.values.size,)
    return array.values.ravel() if is_wrapped else array.values


def _inputs(array: PastedArray, logits: Floats) -> Inputs | None:
    grad_fn = array.grad_fn
    is_named = _PROBABILITIES_NAME.match(array.name) and not ((logits < 0) | (logits > 1)).any()
    if is_named:
        return "probabilities"
    if not grad_fn.startswith(("LogSoftmaxBackward", "LogSigmoidBackward", "LogBackward")):
        return inputs_made_by(grad_fn)
    # The logarithms of a whole distribution are logits of that same distribution.
    with np.errstate(over="ignore"):
        # Along the wrong axis, they are a mistake to be diagnosed.
        totals = (np.exp(logits).sum(axis) for axis in (-1, 0))
        is_whole = any((abs(total - 1) <= _SUM_TOLERANCE).all() for total in totals)
    if logits.ndim == 1 or not is_whole:
        raise InputError(
            "log_probabilities",
            "By their grad_fn, these are logarithms of probabilities. Paste the logits that they "
            "were made from.",
        ).at("logits")
    return "logits"
