"""A caller's logits and labels, and what they are taken to mean."""

import re
from dataclasses import dataclass
from typing import Any, Literal, cast

import numpy as np

from logitlab.arrays import Flags, Floats, mean
from logitlab.checks import Bounds
from logitlab.diagnosis.arithmetic import FloatType, TypeName
from logitlab.diagnosis.layout import ROUGH_SUM, aligned
from logitlab.diagnosis.recipes import Library
from logitlab.losses.loss import require_pairs
from logitlab.losses.targets import are_indices, is_distribution

Task = Literal["binary", "multilabel", "multiclass"]
Inputs = Literal["logits", "probabilities"]

IGNORE_INDEX = -100
INDEX_BOUNDS = Bounds(ge=-(2**31), le=2**31 - 1)


@dataclass(frozen=True)
class Batch:
    """Before any cast. `logits` is flat or has two axes, and may hold probabilities."""

    logits: Floats
    labels: Floats
    """In the shape of `logits`, or one class index for each row."""
    shape: tuple[int, ...]
    """Of the logits as they were given, but with the classes last."""
    class_axis: int | None
    """In the caller's own tensors. None if those are the same rows as here."""
    task: Task
    kind: FloatType
    are_probabilities: bool
    ignore_index: int
    library: Library
    are_inputs_known: bool
    """Otherwise they are taken as logits, unless the caller's loss shows them not to be."""

    @classmethod
    def of(
        cls,
        logits: Floats,
        labels: Floats,
        *,
        dtype: TypeName = "float32",
        task: Task | None = None,
        inputs: Inputs | None = None,
        ignore_index: int = IGNORE_INDEX,
        library: Library = "numpy",
        class_axis: int | None = None,
    ) -> "Batch":
        if class_axis is None and (logits.ndim > 2 or labels.ndim == 0):
            logits, labels, class_axis = aligned(logits, labels)
        logits, labels = np.atleast_1d(logits, labels)
        task = task or guess_task(logits, labels)
        x, z = (_as_classes if task == "multiclass" else _as_pairs)(logits, labels)
        if class_axis is None and (x.shape, z.shape) != (logits.shape, labels.shape):
            class_axis = -1
        meaning = FloatType.named(dtype), inputs == "probabilities", ignore_index, library
        return cls(x, z, logits.shape, class_axis, task, *meaning, inputs is not None)

    @property
    def has_indices(self) -> bool:
        return self.labels.ndim < self.logits.ndim

    @property
    def loss_places(self) -> tuple[int, ...]:
        """One loss for each logit, or among classes for each row."""
        return self.logits.shape[:1] if self.task == "multiclass" else self.logits.shape

    def mean(self, losses: Floats) -> float:
        counted = losses[~self.is_ignored] if self.has_indices else losses
        return mean(np.asarray(counted, np.float64)) if counted.size else np.nan

    @property
    def is_ignored(self) -> Flags:
        """For each row."""
        if self.has_indices:
            return np.equal(self.labels, float(self.ignore_index))
        return np.zeros(len(self.logits), dtype=bool)


def guess_task(logits: Floats, labels: Floats) -> Task:
    if logits.ndim < 2 or logits.shape[-1] < 2:
        return "binary"
    if are_indices(logits, labels) or is_distribution(labels, ROUGH_SUM).all():
        return "multiclass"
    return "multilabel"


def _as_classes(logits: Floats, labels: Floats) -> tuple[Floats, Floats]:
    rows = logits.reshape(-1, logits.shape[-1])
    return rows, labels.ravel() if are_indices(logits, labels) else labels.reshape(rows.shape)


def _as_pairs(logits: Floats, labels: Floats) -> tuple[Floats, Floats]:
    """A single column counts as a list."""
    x, z = (one.ravel() if one.size == len(one) else one for one in (logits, labels))
    if x.shape != z.shape:
        require_pairs(logits, labels)
    shape = (-1, x.shape[-1]) if x.ndim > 1 else (-1,)
    return x.reshape(shape), z.reshape(shape)


def dtype_of(tensor: Any) -> TypeName:
    """The float type of an array or a tensor of any library; float32 if it has none."""
    found = re.search(r"bfloat16|float(16|32|64)", str(getattr(tensor, "dtype", "")))
    return cast(TypeName, found[0]) if found else "float32"


def library_of(tensor: Any) -> Library:
    packages = {kind.__module__.partition(".")[0] for kind in type(tensor).__mro__}
    if "torch" in packages:
        return "torch"
    return "keras" if packages & {"tensorflow", "keras"} else "numpy"


def inputs_of(tensor: Any) -> Inputs | None:
    """PyTorch remembers the operation that made a tensor."""
    return inputs_made_by(type(getattr(tensor, "grad_fn", None)).__name__)


def inputs_made_by(grad_fn: str) -> Inputs | None:
    if grad_fn.startswith(("Sigmoid", "Softmax")):
        return "probabilities"
    return "logits" if grad_fn.startswith(("Addmm", "Convolution")) else None
