"""The ways in which people compute binary cross-entropy: one entry for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from logitlab.arrays import Floats
from logitlab.diagnosis import formulas, libraries
from logitlab.diagnosis.arithmetic import FloatType, Trace, Typed, TypeName
from logitlab.messages import translatable

RecipeName = Literal[
    "naive", "simplified", "stable", "torch_hand", "torch_bce", "keras_bce", "sklearn_log_loss"
]
Library = Literal["torch", "keras", "sklearn", "numpy"]
Loss = Callable[[Trace, Typed, Typed], tuple[Typed, Typed | None]]
"""From outputs and targets to each row's loss, and its gradient by the logit if it has one."""


def _any_number(labels: Floats) -> Floats:
    return labels


@dataclass(frozen=True)
class Recipe:
    title: str
    library: Library
    from_logits: Loss
    from_probabilities: Loss | None = None
    call: str | None = None
    """The library's own name for it, which is the same in every language."""
    types: tuple[TypeName, ...] = get_args(TypeName)
    targets: Callable[[Floats], Floats] = _any_number
    """The targets that it takes the labels to mean: NaN for a label that it does not accept."""


def _within_0_and_1(labels: Floats) -> Floats:
    return np.where((labels >= 0) & (labels <= 1), labels, np.nan)


def _two_classes(labels: Floats) -> Floats:
    """Any two whole numbers name the classes, and the greater one is class 1.

    A batch of only 0s or only 1s is taken as part of a larger one, or as given `labels=[0, 1]`.
    """
    classes = np.unique(labels)
    if len(classes) == 2 and (classes == np.floor(classes)).all() and np.isfinite(classes).all():
        return np.where(labels == classes[1], 1.0, 0.0)
    return np.where((labels == 0) | (labels == 1), labels, np.nan)


RECIPES: dict[RecipeName, Recipe] = {
    "naive": Recipe(translatable("Plain"), "numpy", formulas.naive, formulas.plain_logarithms),
    "simplified": Recipe(translatable("Simplified"), "numpy", formulas.simplified),
    "stable": Recipe(translatable("Safe"), "numpy", formulas.stable),
    "torch_hand": Recipe(
        translatable("PyTorch, by hand"),
        "torch",
        libraries.torch_hand,
        libraries.torch_hand_of_probabilities,
        call="torch.log",
    ),
    "torch_bce": Recipe(
        "PyTorch",
        "torch",
        libraries.torch_bce,
        libraries.torch_bce_of_probabilities,
        call="BCELoss",
        targets=_within_0_and_1,
    ),
    "keras_bce": Recipe(
        translatable("Keras on TensorFlow"),
        "keras",
        libraries.keras_bce,
        libraries.keras_bce_of_probabilities,
        call="binary_crossentropy",
    ),
    "sklearn_log_loss": Recipe(
        "scikit-learn",
        "sklearn",
        libraries.sklearn_log_loss,
        libraries.sklearn_log_loss_of_probabilities,
        call="log_loss",
        types=("float16", "float32", "float64"),
        targets=_two_classes,
    ),
}


def supports(name: RecipeName, kind: FloatType) -> bool:
    return kind.name in RECIPES[name].types
