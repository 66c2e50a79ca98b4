"""The usual reasons for a softmax's loss that is NaN, infinite or stuck."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from logitlab.diagnosis.batch import Batch
from logitlab.diagnosis.class_recipes import lacks_class
from logitlab.diagnosis.diagnosis import Case, Outcome
from logitlab.diagnosis.findings import Finding, masked
from logitlab.diagnosis.fixes import Fix
from logitlab.diagnosis.layout import ROUGH_SUM
from logitlab.losses.targets import is_distribution
from logitlab.messages import Message

NEAR_EQUAL_LOGITS = 0.1


def class_causes(batch: Batch, case: Case, outcomes: Mapping[str, Outcome]) -> Iterator[Finding]:
    yield from _label_causes(batch)
    if batch.are_probabilities:
        yield from _probability_causes(batch, case)
    else:
        yield from _mask_causes(batch, case)
        yield from _formula_causes(batch, case, outcomes)
    yield from _hints(batch, case)


def _label_causes(batch: Batch) -> Iterator[Finding]:
    labels, classes = batch.labels, batch.logits.shape[1]
    if batch.is_ignored.all():
        message = Message(
            "all_ignored",
            "Every target is {index}, the index to ignore, so the mean loss is 0 / 0 = NaN. Look "
            "for a batch that is all padding, or an answer that was cut off.",
            index=batch.ignore_index,
        )
        yield Finding(message, Fix(), blames_input=True)
    if (rows := lacks_class(batch)).any():
        message = Message(
            "index_out_of_range",
            "The classes count from 0 to {last}, but the label at index {row} is {label} ({count} "
            "in all). Check how the labels are numbered, the last layer's size and the padding.",
            last=classes - 1,
            label=f"{labels[rows][0]:.15g}",
        )
        yield Finding.at(rows, message, _index_fix(batch), blames_input=True)
    if not batch.has_indices and (rows := ~is_distribution(labels, ROUGH_SUM)).any():
        message = Message(
            "labels_not_distribution",
            "The labels in row {row} are not probabilities that sum to 1 ({count} in all). If a "
            "row can have several classes at once, the task is multi-label.",
        )
        yield Finding.at(rows, message, Fix("check_sums"), blames_input=True)


def _index_fix(batch: Batch) -> Fix:
    classes, strays = batch.logits.shape[1], np.unique(batch.labels[lacks_class(batch)]).tolist()
    if strays == [classes] and batch.labels.min() >= 1:
        return Fix("count_from_zero")
    if strays in ([-1], [-100], [255]) and not batch.is_ignored.any():
        return Fix("ignore", int(strays[0]))
    return Fix("check_indices", classes)


def _mask_causes(batch: Batch, case: Case) -> Iterator[Finding]:
    x, highest = case.logits, case.logits.max(axis=-1, keepdims=True)
    if (rows := np.isneginf(highest[:, 0])).any():
        message = Message(
            "masked_row",
            "Every logit in row {row} is −∞ ({count} in all), so its softmax is 0 / 0 = NaN, and "
            "so is its gradient even if the row is ignored. Leave one class unmasked, or drop it.",
        )
        yield Finding.at(rows, message, Fix("drop_masked_rows"), blames_input=True)
    is_masked = masked(x)
    is_masked &= ~is_masked.all(axis=-1, keepdims=True)
    if (cells := is_masked & (case.labels > 0)).any():
        message = Message(
            "masked_target",
            "The label asks for a class that is masked, at index {row} ({count} in all), so the "
            "loss is infinite or huge. Check that the mask and the labels line up; label "
            "smoothing asks for every class.",
        )
        fix = Fix("drop_masked_targets" if batch.has_indices else "unmask_labels")
        yield Finding.at(cells, message, fix, blames_input=True)
    if not batch.has_indices and (cells := is_masked & np.isinf(x) & (case.labels == 0)).any():
        message = Message(
            "zero_times_mask",
            "The masked class at index {row} has the label 0 ({count} in all). It should cost "
            "nothing, but multiplying by a row of labels gives 0 · ∞ = NaN. Leave such terms out.",
        )
        yield Finding.at(cells, message, Fix())


def _formula_causes(batch: Batch, case: Case, outcomes: Mapping[str, Outcome]) -> Iterator[Finding]:
    naive, shifted = outcomes.get("naive"), outcomes.get("log_of_softmax")
    is_sound = np.isfinite(case.logits.max(axis=-1)) & np.isfinite(case.values)
    if naive and (rows := is_sound & naive.faults["overflow"]).any():
        message = Message(
            "exp_overflows",
            "In {dtype}, exp(z) or its sum overflows in row {row} ({count} in all), whose largest "
            "logit is {logit}. A softmax that does not subtract it first gives NaN or ∞.",
            dtype=case.kind.name,
            logit=f"{case.logits[rows.argmax()].max():.5g}",
        )
        yield Finding.at(rows, message, Fix())
    if shifted and (rows := is_sound & (shifted.fails | shifted.gradient_fails)).any():
        yield Finding.at(rows, _log_after_softmax(batch), Fix())


def _log_after_softmax(batch: Batch) -> Message:
    return Message(
        "log_after_softmax",
        "In {dtype} a probability in row {row} is 0, or too near it ({count} in all). Taking the "
        "logarithm after the softmax then spoils the loss or its gradient. Use log_softmax.",
        dtype=batch.kind.name,
    )


def _probability_causes(batch: Batch, case: Case) -> Iterator[Finding]:
    q = case.logits
    is_in_range = ((q >= 0) & (q <= 1)).all(axis=-1)
    if (rows := is_in_range & ~is_distribution(q, ROUGH_SUM)).any():
        message = Message(
            "probabilities_not_distribution",
            "The probabilities in row {row} do not sum to 1 ({count} in all). Look for a softmax "
            "along the wrong axis, or a sigmoid in its place.",
        )
        yield Finding.at(rows, message, Fix("use_logits"), blames_input=True)
    is_costly = np.isinf(case.values)
    if (rows := is_costly if is_costly.any() else (q == 0).any(axis=-1)).any():
        yield Finding.at(rows, _log_after_softmax(batch), Fix("use_logits"), bool(is_costly.any()))


def _hints(batch: Batch, case: Case) -> Iterator[Finding]:
    x, classes = case.logits, case.logits.shape[1]
    # PyTorch has no multi-class loss that takes probabilities.
    is_taken_as_logits = not batch.are_probabilities or batch.library == "torch"
    is_twice = is_taken_as_logits and is_distribution(x, ROUGH_SUM).all()
    if is_twice and not batch.are_probabilities and (cells := (x == 0) & (case.labels > 0)).any():
        # Most tensors do not tell that a softmax made them, and a second softmax gives no NaN.
        message = Message(
            "softmax_twice",
            "Every row is already probabilities that sum to 1, and the label's, at index {row}, is "
            "exactly 0. A loss that takes probabilities meets ln 0 there, and is infinite or "
            "clamped. A loss that takes logits applies the softmax twice. Set the inputs to "
            "probabilities to judge them as such.",
        )
        yield Finding.at(cells, message, Fix("use_logits"))
    elif is_twice:
        message = Message(
            "softmax_twice",
            "Every row is already probabilities that sum to 1. A loss that takes logits, such as "
            "CrossEntropyLoss, applies the softmax again, and cannot fall below {floor}. If "
            "your loss takes probabilities, as Keras's does by default, set the inputs to "
            "probabilities.",
            floor=f"{math.log1p((classes - 1) / math.e):.3f}",
        )
        yield Finding(message, Fix("use_logits"))
    elif not batch.are_probabilities and np.ptp(x, axis=-1).max() < NEAR_EQUAL_LOGITS:
        message = Message(
            "stuck_at_chance",
            "The logits in each row are nearly equal, so the loss sits at ln {classes} = {loss}. "
            "If it stays there, look for dead units, zero weights or too small a learning rate.",
            classes=classes,
            loss=f"{math.log(classes):.3f}",
        )
        yield Finding(message, None)
