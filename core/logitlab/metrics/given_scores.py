"""Judging the logits or probabilities of any classifier, with no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from logitlab import checks, plots
from logitlab.activations import logit, sigmoid
from logitlab.alignment import aligned
from logitlab.arrays import Floats, Integers
from logitlab.data.frames import cell_text, labelled, require_label_for_each
from logitlab.data.labels import require_class_names, require_classes
from logitlab.data.series import is_frame
from logitlab.data.split import is_positive
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab.metrics.assessment import Assessment, assess
from logitlab.metrics.classes import ClassAssessment, assess_classes
from logitlab.metrics.curves import best_f1_threshold
from logitlab.metrics.score_names import find_class, match_classes, plain_yes, stem
from logitlab.results import Block, Notice, Table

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

    @property
    def confusion(self) -> Integers:
        """Counts of rows, by [true class][answer]."""
        at = self.at_threshold
        return np.array(
            [[at.true_negatives, at.false_positives], [at.false_negatives, at.true_positives]]
        )

    def plot(self) -> plots.Figure:
        """The ROC curve, the calibration and the confusion."""
        return plots.figure(
            [
                plots.roc(self.curves, self.scores.roc_auc),
                plots.calibration(self.calibration, "observed share"),
                plots.confusion(self.confusion, self.classes),
            ]
        )

    def _blocks(self) -> Iterator[Block]:
        yield f"{self.classes[1]} where the probability is at least {self.at_threshold.threshold:g}"
        yield from _tables(
            self,
            average_precision=self.curves.average_precision,
            best_f1_threshold=self.best_f1_threshold,
        )


@dataclass(frozen=True, repr=False)
class ClassJudgement(ClassAssessment):
    classes: list[str]
    warnings: list[Notice]

    def plot(self) -> plots.Figure:
        """The calibration of the answers, and the confusion."""
        calibration = plots.calibration(self.calibration, "share of right answers")
        return plots.figure([calibration, plots.confusion(self.confusion, self.classes)], 420)

    def _blocks(self) -> Iterator[Block]:
        names = ["precision", "recall", "f1"]
        rows = [
            [label, *(getattr(one, name) for name in names)]
            for label, one in zip(self.classes, self.per_class, strict=True)
        ]
        yield f"The likeliest of {len(self.classes)} classes"
        yield from (*_tables(self), "", Table(["class", *names], rows))


def _tables(found: Judgement | ClassJudgement, **more: float) -> Iterator[Block]:
    scores = vars(found.scores) | {"baseline_accuracy": found.baseline_accuracy} | more
    counts = list(zip(found.classes, *found.confusion.T, strict=True))
    bins = vars(found.calibration)
    yield from (warning.msg for warning in found.warnings)
    yield Table([], list(scores.items()))
    yield from ("", "Confusion", Table(["true \\ predicted", *found.classes], counts))
    yield from ("", "Calibration", Table(list(bins), list(zip(*bins.values(), strict=True))))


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


def _yes_or_no(cells: Any, positive: object, column: str | None) -> tuple[Floats, list[str]]:
    """The `column` of scores may name the class that means yes."""
    if positive is not None or column is not None:
        values = set(map(cell_text, dict.fromkeys(cells.tolist())))
        if column is not None and positive is None:
            positive = match_classes([column], values, {})[column]
        elif len(values) == 1 and not find_class(yes := cell_text(positive), values):
            # These rows lack the class that means yes.
            no = _yes_or_no(cells, cells[0], None)[1][1]
            return np.zeros(len(cells)), [no, yes]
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


def _classes_needed(values: Sequence[str]) -> InputError:
    return InputError(
        "classes_needed",
        "It is not clear which column of scores belongs to which of the labels {values}. Give "
        "classes: the class of each column, in the columns' order.",
        values=quote_some(values),
    ).at("classes")


def _sorted_classes(labels: Any, values: list[str], are_texts: bool) -> list[str]:
    """As scikit-learn sorts its columns, unless another order is just as likely."""
    orders = [sorted(values)] if are_texts else []
    if all(re.fullmatch(r"-?\d+(\.\d+)?", name) for name in values):
        orders.append(sorted(values, key=float))
    if (categories := getattr(getattr(labels, "dtype", None), "categories", None)) is not None:
        orders.append([name for name in map(cell_text, categories) if name in values])
    if any(order != orders[0] for order in orders):
        raise _classes_needed(values)
    return orders[0] if orders else values


def _column_names(scores: Any) -> list[str] | None:
    """pandas numbers the columns that have no names."""
    names = list(scores.columns) if is_frame(scores) else [getattr(scores, "name", None)]
    are_numbered = names == list(range(len(names))) if names[1:] else not isinstance(names[0], str)
    return None if are_numbered else list(map(cell_text, names))


def _by_class(
    labels: Any, cells: Any, scores: Floats, columns: list[str] | None, classes: Any
) -> tuple[Floats, Floats, list[str]]:
    """The scores in the order of the classes, each label's place among them, and their names.

    Numbers are indices, unless they are the classes' own names.
    """
    count, are_numbers = scores.shape[1], cells.dtype.kind in "biuf"
    values = cells.astype(float) if are_numbers else np.array(list(map(cell_text, cells)), object)
    distinct, of_row = np.unique(values, return_inverse=True)
    texts = list(map(cell_text, distinct))
    if classes is not None:
        names = list(map(cell_text, checks.items(classes, "classes")))
        named = list(match_classes(columns or [], names, {}).values())
        own = list(map(str, named)) if set(named) == set(names) else names
    elif columns:
        named = list(match_classes(columns, texts, {}).values())
        # Of two columns, 1 is as likely to mean the one called yes as the second.
        if None in named and (any(named) or not are_numbers or count == 2):
            raise _classes_needed(texts)
        own = [name or stem(column) for name, column in zip(named, columns, strict=True)]
        names = sorted(own, key=lambda name: name == plain_yes(own))
    elif are_numbers and (len(texts) != count or (distinct != distinct.round()).any()):
        names = own = list(map(str, range(count)))
    elif len(texts) < count:
        raise _classes_needed(texts)
    else:
        names = own = _sorted_classes(labels, texts, isinstance(cells[0], str))
    if not len(names) == len(own) == count:
        raise InputError(
            "score_columns",
            "Columns of scores: {columns}. Classes: {classes}. Give one column for each class, or "
            "one for the class that means yes.",
            columns=count,
            classes=len(names),
        )
    require_class_names(own)
    found = [find_class(text, names) for text in texts]
    if None in found and not are_numbers:
        raise InputError(
            "unknown_class",
            "The label {value} is none of the classes {values}.",
            value=quote(texts[found.index(None)]),
            values=quote_some(names),
        ).at("labels", int((of_row == found.index(None)).argmax()))
    places = distinct if None in found else np.array([names.index(str(n)) for n in found], float)
    require_classes(names, places[of_row])
    return scores[:, list(map(own.index, names))], places[of_row], names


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

    Give each row the score of yes, or a row of scores with one for each class. A DataFrame's
    column names give the classes.
    """
    if (logits is None) == (probabilities is None):
        raise InputError("one_of_two", "Give either logits or probabilities.").at("logits")
    kind: ScoreKind = "probabilities" if logits is None else "logits"
    labels = aligned(labels, probabilities if logits is None else logits, "labels")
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
    columns = _column_names(probabilities if logits is None else logits)
    try:
        require_label_for_each(len(scores), len(cells))
        if is_rows:
            scores, places, names = _by_class(labels, cells, scores, columns, classes)
        else:
            places, names = _yes_or_no(cells, positive, columns[0] if columns else None)
    except InputError as error:
        if error.code == "classes_needed":
            raise
        raise error.at(
            "labels", *(part for part in error.location if isinstance(part, int))
        ) from None
    return judge(scores, kind, places, names, threshold)
