"""Faulty batches, each with its root cause and the sound batch that its fix should score."""

from dataclasses import dataclass, field
from math import inf, nan
from typing import Any

import numpy as np
from scipy.special import expit, softmax

import logitlab
from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.recipes import Library

Pair = tuple[Any, Any]


@dataclass(frozen=True)
class FixCase:
    cause: str
    place: tuple[int | None, int | None]
    given: Pair
    sound: Pair | None = None
    """Left out, it is the given batch."""
    options: dict[str, Any] = field(default_factory=dict)
    needs_sound: bool = False
    """The fix is a check, or asks for the logits, so the user must bring the sound batch."""

    class_axis: int | None = None
    """The user's own tensors have the classes there, and not last."""

    def as_held(self, pair: Pair) -> Pair:
        logits, labels = np.array(pair[0], float), np.array(pair[1])
        if self.class_axis is None:
            return logits, labels
        if labels.shape == logits.shape:
            labels = np.moveaxis(labels, -1, self.class_axis)
        return np.moveaxis(logits, -1, self.class_axis), labels

    def diagnosed(self, library: Library) -> logitlab.Diagnosis:
        if self.class_axis == 0:
            x, z = (np.array(one, float) for one in self.given)
            return logitlab.Diagnosis.of(
                Batch.of(x, z, library=library, class_axis=self.class_axis)
            )
        # As lists, which name no type.
        x, z = (one.tolist() for one in self.as_held(self.given))
        return logitlab.diagnose(x, z, library=library, **self.options)


WHOLE = None, None
HALF, PROBABILITIES = {"dtype": "float16"}, {"inputs": "probabilities"}
X, Z = [2.5, -3.0, 0.5], [1, 0, 0]
A, B, MASK = [2.0, 1.0, 0.1], [0.5, 3.0, 1.0], [2.0, 1.0, -inf]
HOT = [[1, 0, 0], [0, 1, 0]]
BINARY, CLASSES = (X, Z), ([A, B], [0, 1])
FAR, FARTHER = [0.0, -120.0, 3.0], [[95.0, 92.0, 3.0], B]


def _upstream(cause: str, place: Any, given: Pair, sound: Pair, **options: Any) -> FixCase:
    return FixCase(cause, place, given, sound, options, needs_sound=True)


CASES = {
    "confident mistake": FixCase("logit_saturates", (1, None), ([1.0, 40.0], [1, 0])),
    "a column in float16": FixCase("logit_saturates", (1, None), ([[1], [20]], [1, 0]), None, HALF),
    "in bfloat16": FixCase(
        "logit_saturates", (0, None), ([40, -1], [0, 1]), None, {"dtype": "bfloat16"}
    ),
    "multi-label": FixCase("logit_saturates", (1, 2), ([A, [0, 3, 40]], [[1, 0, 1], [0, 1, 0]])),
    "masks with no channel axis": FixCase(
        "logit_saturates", (0, 1), ([[[[1, 40], [2, -1]]]], [[[1, 0], [0, 0]]])
    ),
    "NaN logit": _upstream("nan_input", (1, None), ([40, nan, 1], Z), BINARY),
    "NaN label": _upstream("nan_input", (2, None), (X, [1, 0, nan]), BINARY),
    "infinite logit": _upstream("infinite_logit", (1, None), ([1, -inf, 1], Z), BINARY),
    "past float16": FixCase("logit_too_large", (1, None), ([3, 70000], [1, 0]), None, HALF),
    "labels -1 and 1": FixCase(
        "label_range", (1, None), ([40, -3, 1], [1, -1, -1]), ([40, -3, 1], Z)
    ),
    "labels 1 and 2": FixCase("label_range", (0, None), (X, [2, 1, 1]), BINARY),
    "three labels": _upstream("label_range", (2, None), (X, [0, 1, 2]), BINARY),
    "sigmoid twice": _upstream("probabilities_as_logits", WHOLE, (expit(X), Z), BINARY),
    "probability of 1": _upstream(
        "probability_saturates",
        (2, None),
        ([0.8909, 0.3318, 1], Z),
        ([2.1, -0.7, 19], Z),
        **PROBABILITIES,
    ),
    "logits as probabilities": FixCase(
        "logits_as_probabilities", (0, None), BINARY, None, PROBABILITIES
    ),
    "exp overflows": FixCase("exp_overflows", (0, None), (FARTHER, [1, 1])),
    "indices held as floats": FixCase("exp_overflows", (0, None), (FARTHER, [1.0, 1.0])),
    "masked target, as floats": FixCase(
        "masked_target", (1, 2), ([A, MASK], [0.0, 2.0]), ([A], [0])
    ),
    "exp overflows, one-hot": FixCase("exp_overflows", (0, None), (FARTHER, HOT)),
    "exp overflows in float16": FixCase(
        "exp_overflows", (1, None), ([A, [12, 9, 0]], [[0], [1]]), None, HALF
    ),
    "sequences": FixCase("exp_overflows", (2, None), ([[A, B], FARTHER], [[0, -100], [1, 2]])),
    "classes on the second axis": FixCase(
        "exp_overflows", (2, None), ([[A, B], FARTHER], [[0, 1], [1, 2]]), class_axis=1
    ),
    "classes on the first axis": FixCase("exp_overflows", (0, None), (FARTHER, HOT), class_axis=0),
    "log after softmax": FixCase("log_after_softmax", (1, None), ([A, FAR], [0, 1])),
    "class probability of 0": _upstream(
        "log_after_softmax", (1, None), (softmax([A, FAR], -1), [0, 1]), ([A, FAR], [0, 1]),
        dtype="float32", **PROBABILITIES,
    ),
    "softmax twice": _upstream("softmax_twice", WHOLE, (softmax([A, B], -1), [0, 1]), CLASSES),
    "softmax across rows": _upstream(
        "probabilities_not_distribution", (0, None), (softmax([A, B], 0), [0, 1]), CLASSES,
        **PROBABILITIES,
    ),
    "masked row": FixCase("masked_row", (1, None), ([MASK, [-inf] * 3], [0, 1]), ([MASK], [0])),
    "masked and ignored row": FixCase(
        "masked_row", (1, None), ([A, [-inf] * 3], [0, -100]), ([A], [0])
    ),
    "masked target": FixCase("masked_target", (1, 2), ([A, MASK, B], [0, 2, -100]), ([A], [0])),
    "target masked by -1e9": FixCase(
        "masked_target", (1, 0), ([A, [-1e9, 0, 1]], [0, 0]), ([A], [0])
    ),
    "smoothing over a mask": FixCase(
        "masked_target", (0, 2), ([MASK], [[0.8, 0.1, 0.1]]), ([MASK], [[8 / 9, 1 / 9, 0]])
    ),
    "one-hot over a mask": FixCase("zero_times_mask", (0, 2), ([MASK, B], HOT)),
    "classes from 1": FixCase("index_out_of_range", (1, None), ([A, B], [1, 3]), ([A, B], [0, 2])),
    "padded with -1": FixCase("index_out_of_range", (1, None), ([A, B], [0, -1]), ([A], [0])),
    "too few classes": _upstream("index_out_of_range", (1, None), ([A, B], [0, 7]), CLASSES),
    "all ignored": FixCase("all_ignored", WHOLE, ([A, B], [-100, -100])),
    "all padding": FixCase(
        "all_ignored", WHOLE, ([A, B], [0, 0]), ([A, B], [-100, -100]), {"ignore_index": 0}
    ),
    "labels that sum to 2": _upstream(
        "labels_not_distribution", (1, None), ([A, B], [[1, 0, 0], [1, 1, 0]]), ([A, B], HOT),
        task="multiclass",
    ),
    "NaN among classes": _upstream(
        "nan_input", (1, 1), ([FARTHER[0], [0, nan, 1]], [0, 1]), ([MASK, B], [0, 1])
    ),
    "class past float16": FixCase(
        "logit_too_large", (0, 1), ([[1, 70000, 0], B], [0, 1]), None, HALF
    ),
}  # fmt: skip

# For holding the multi-class recipes to the libraries: each row is tried with each class.
ROWS = np.array([A, MASK, FAR, FARTHER[0], [12, -9, 0], [-30, 0, 1], [-inf] * 3])
