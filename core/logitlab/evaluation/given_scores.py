"""Judging the logits or probabilities of any classifier, with no model."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from logitlab import checks
from logitlab.activations import logit, sigmoid
from logitlab.arrays import Floats
from logitlab.data.frames import cell_text, labelled, require_label_for_each
from logitlab.data.labels import require_class_names, require_classes
from logitlab.data.split import is_positive
from logitlab.evaluation.assessment import Assessment, assess
from logitlab.evaluation.classes import ClassAssessment, assess_classes
from logitlab.evaluation.curves import best_f1_threshold
from logitlab.messages import InputError, Message, quote
from logitlab.results import Notice

ScoreKind = Literal["logits", "probabilities"]

# Exported probabilities are often rounded to two or three decimals.
SUM_TOLERANCE = 0.02


@dataclass(frozen=True, repr=False)
class Judgement(Assessment):
    classes: list[str]
    """The names of no and yes."""
    best_f1_threshold: float
    """Chosen on these same rows, so its F1 flatters."""
    warnings: list[Notice]


@dataclass(frozen=True, repr=False)
class ClassJudgement(ClassAssessment):
    classes: list[str]
    warnings: list[Notice]


def sums_to_one(rows: Floats) -> Any:
    return np.abs(rows.sum(axis=1) - 1) <= SUM_TOLERANCE


def _require_rows(scores: Floats, kind: ScoreKind) -> None:
    if kind == "probabilities":
        if not (is_sound := sums_to_one(scores)).all():
            raise InputError(
                "not_normalised", "The probabilities of a row must add up to 1, and these do not."
            ).at(kind, int(is_sound.argmin()))
    elif not (is_sound := np.isfinite(scores.max(axis=1))).all():
        raise InputError(
            "finite_number", "The highest logit of a row must be finite, and this one is not."
        ).at(kind, int(is_sound.argmin()))


def _warnings(found: Assessment | ClassAssessment, yes: str = "") -> list[Notice]:
    messages = []
    if np.isinf(found.scores.cross_entropy):
        messages.append(
            Message(
                "certain_and_wrong",
                "A row's own label was given a probability of exactly 0, so the cross-entropy is "
                "infinite. Nothing is clipped here. If rounding did this, export logits instead.",
            )
        )
    if found.scores.roc_auc is not None and found.scores.roc_auc < 0.5:
        messages.append(
            Message(
                "backwards",
                "Rows labelled {value} tend to get the lower scores. The scores may be those of "
                "the other class: check which value means yes, and give only its column.",
                value=quote(yes),
            )
        )
    return list(map(Notice.of, messages))


def judge(
    scores: Floats, kind: ScoreKind, labels: Floats, classes: list[str], threshold: float | None
) -> Judgement | ClassJudgement:
    """Scores are those of yes, or [row][class]. Of two columns, the second is that of yes."""
    rows = np.arange(len(labels))
    if scores.ndim == 2:
        _require_rows(scores, kind)
    if len(classes) > 2:
        if threshold is not None:
            raise InputError(
                "ignored_option", "With many classes there is no threshold. Leave it out."
            ).at("threshold")
        with np.errstate(divide="ignore"):
            many = assess_classes(scores if kind == "logits" else np.log(scores), labels, rows)
        return ClassJudgement(**vars(many), classes=classes, warnings=_warnings(many))
    if scores.ndim == 2:
        with np.errstate(over="ignore"):
            scores = scores[:, 1] - scores[:, 0] if kind == "logits" else scores[:, 1]
    logits, given = (scores, None) if kind == "logits" else (logit(scores), scores)
    found = assess(logits, labels, rows, 0.5 if threshold is None else threshold, given)
    best = best_f1_threshold(sigmoid(logits) if given is None else given, is_positive(labels))
    return Judgement(
        **vars(found),
        classes=classes,
        best_f1_threshold=best,
        warnings=_warnings(found, classes[1]),
    )


def _yes_or_no(cells: Any, positive: object) -> tuple[Floats, list[str]]:
    if positive is None and cells.dtype.kind in "if" and len(pair := np.unique(cells)) == 2:
        # Such as −1 and 1, or 1 and 2. Soft labels stay soft.
        positive = None if 0 <= pair[0] <= pair[1] <= 1 or np.isnan(pair[1]) else pair[1]
    data = labelled(np.zeros(len(cells)), cells, positive, None)
    for row in np.setdiff1d(np.arange(len(cells)), data.kept)[:1]:
        raise InputError(
            "missing_label",
            "This label is missing. A text such as NaN, NA or ? counts as empty; if it names a "
            "class, rename that class.",
        ).at("labels", int(row))
    if data.classes:
        raise InputError(
            "two_labels",
            "One score for each row needs a label for each row, with two values in all. For more "
            "classes, give a row of scores, or name the positive one.",
        )
    return data.labels, [data.negative, data.positive]


def in_order(classes: Collection[str]) -> list[str]:
    """Sorted as scikit-learn sorts its columns: 2 comes before 10."""
    is_numbered = all(re.fullmatch(r"-?\d{1,18}", name) for name in classes)
    return sorted(classes, key=int) if is_numbered else sorted(classes)


def _places(cells: Any, classes: Any, count: int) -> tuple[Floats, list[str]]:
    """Each label's column. Numbers are indices, unless they are the classes' own names."""
    are_numbers = cells.dtype.kind in "biuf"
    values = cells.astype(float) if are_numbers else np.array(list(map(cell_text, cells)), object)
    distinct, of_row = np.unique(values, return_inverse=True)
    texts = list(map(cell_text, distinct))
    if classes is not None:
        names = list(map(cell_text, checks.items(classes, "classes")))
    elif are_numbers and (len(texts) != count or (distinct != distinct.round()).any()):
        names = list(map(str, range(count)))
    else:
        names = in_order(texts)
    if len(names) != count:
        raise class_count_error(count, len(names))
    require_class_names(names)
    places = {name: place for place, name in enumerate(names)}
    are_indices = are_numbers and not places.keys() >= set(texts)
    columns = distinct if are_indices else [places.get(text, -1) for text in texts]
    labels = np.array(columns, float)[of_row]
    require_classes(names, labels)
    return labels, names


def class_count_error(columns: int, classes: int) -> InputError:
    return InputError(
        "score_columns",
        "Columns of scores: {columns}. Classes: {classes}. Give one column for each class, or "
        "one for the class that means yes.",
        columns=columns,
        classes=classes,
    )


def evaluate(
    labels: Any,
    *,
    logits: Any = None,
    probabilities: Any = None,
    threshold: float | None = None,
    positive: object = None,
    classes: Any = None,
) -> Judgement | ClassJudgement:
    """Judge any classifier by its `logits` or its `probabilities`. Nothing is clipped.

    Give each row the score of yes, or a row of scores with one for each class.
    """
    if (logits is None) == (probabilities is None):
        raise InputError("one_of_two", "Give either logits or probabilities.").at("logits")
    kind: ScoreKind = "probabilities" if logits is None else "logits"
    if logits is None:
        scores = checks.numbers(probabilities, kind, within=checks.PROBABILITY)
    else:
        scores = checks.logits(logits, kind)
    if threshold is not None:
        threshold = checks.number(threshold, "threshold", within=checks.PROBABILITY)
    is_rows = scores.ndim == 2 and scores.shape[1] > 1
    scores = scores if is_rows else checks.flat(scores, kind)
    if (positive if is_rows else classes) is not None:
        raise InputError(
            "ignored_option",
            "Give positive with one score for each row, and classes with a row of scores.",
        ).at("positive" if is_rows else "classes")
    cells = checks.flat(checks.as_array(labels, "labels"), "labels")
    try:
        require_label_for_each(len(scores), len(cells))
        read = _places(cells, classes, scores.shape[1]) if is_rows else _yes_or_no(cells, positive)
    except InputError as error:
        raise error.at(
            "labels", *(part for part in error.location if isinstance(part, int))
        ) from None
    return judge(scores, kind, *read, threshold)
