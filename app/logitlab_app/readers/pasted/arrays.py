"""One array found in a paste, and what both readers need to make one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logitlab.arrays import Floats
from logitlab.diagnosis.arithmetic import TypeName
from logitlab.diagnosis.recipes import Library
from logitlab.messages import InputError, quote
from logitlab_app import limits

Role = Literal["logits", "labels", "loss"]

NUMBER = r"[-+]?(?i:(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:e[-+]?[0-9]++)?|infinity|inf|nan)"
_NUMBER = re.compile(NUMBER, re.A)
_WORD_VALUES = {"true": 1.0, "false": 0.0}
_ROLES: dict[Role, re.Pattern[str]] = {
    "loss": re.compile(r"(?:loss|losses|손실)$", re.I),
    "logits": re.compile(
        r"logit|score|pred|prob|input|output|(?<![a-z])(?:out|y?hat)|^x$|로짓|확률", re.I
    ),
    "labels": re.compile(r"label|target|true|truth|^(?:[yz]|gt|y_\w+)$|레이블|라벨|정답", re.I),
}
# A model's outputs under their usual names, the nearest to the logits first.
_OUTPUTS = ("logit|로짓", "output", "score", "prob(?!l)|확률")


@dataclass(frozen=True)
class PastedArray:
    values: Floats
    name: str = ""
    """The word that stands before it."""
    dtype: TypeName | None = None
    library: Library | None = None
    grad_fn: str = ""
    is_tuple: bool = False
    has_brackets: bool = True
    """Without them, line breaks may be rows or may be mere wrapping."""


def role(name: str) -> Role | None:
    return next((role for role, pattern in _ROLES.items() if pattern.search(name)), None)


def nearest_to_logits(names: Sequence[str]) -> list[bool]:
    """Which to keep, where logits stand beside probabilities, predicted classes or inputs."""
    matches = ([bool(re.search(kind, name, re.I)) for name in names] for kind in _OUTPUTS)
    return next(filter(any, matches), [True] * len(names))


def is_number(word: str) -> bool:
    return word.lower() in _WORD_VALUES or bool(_NUMBER.fullmatch(word))


def number(word: str, position: int) -> float:
    if not is_number(word):
        raise not_a_number(word, position)
    return _WORD_VALUES[word.lower()] if word.lower() in _WORD_VALUES else float(word)


def not_a_number(word: str, position: int) -> InputError:
    if "..." in word or word == "..":
        return cut_short()
    return InputError(
        "not_a_number",
        "{text}, at index {position}, is not a number. Mend or remove it.",
        text=quote(word),
        position=position,
    )


def cut_short() -> InputError:
    return InputError(
        "cut_short",
        "This printout is cut short with “...”, so most of its numbers are not in it. Save the "
        "array with np.save and open the .npy file, or print it all with print(z.tolist()).",
    )


def no_numbers() -> InputError:
    return InputError("no_numbers", "There are no numbers here. Paste some.")


def require_few_enough(amount: int, arrays: int = 1) -> None:
    too_many = InputError(
        "too_large", "There are over {limit} numbers here. Open them as a .npy file instead."
    )
    limits.require_within(amount, arrays * limits.ARRAY_LENGTH, too_many)


def stacked(rows: Sequence[PastedArray | float]) -> PastedArray:
    """The rows as one array, with the type and library of the first that names them."""
    if not rows:
        raise no_numbers()
    parts = [row for row in rows if isinstance(row, PastedArray)]
    try:
        values = np.array([row.values if isinstance(row, PastedArray) else row for row in rows])
    except ValueError:
        raise InputError(
            "ragged", "The rows are not all of one length. Check that the paste is whole."
        ) from None
    if not parts:
        return PastedArray(values)
    first = next((part for part in parts if part.library), parts[0])
    return PastedArray(values, "", first.dtype, first.library, first.grad_fn)
