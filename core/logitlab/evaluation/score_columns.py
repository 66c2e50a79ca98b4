"""Finding the scores and the labels in a table that another program exported."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.label_words import LABELS, words_of
from logitlab.data.labels import choose, suggest_features
from logitlab.data.table import Column, Labelled, Table
from logitlab.evaluation.given_scores import ScoreKind, class_count_error, in_order, sums_to_one
from logitlab.messages import InputError, Message, quote, quote_some

LOGITS = frozenset({"logit", "logits", "margin", "logodds", "로짓"})
PROBABILITIES = frozenset({"prob", "probs", "proba", "probability", "probabilities", "확률"})
PREDICTED = frozenset(
    {"pred", "preds", "predict", "predicted", "prediction", "predictions", "예측"}
)
# These also name ordinary features.
VAGUE = frozenset({"score", "scores", "p", "output", "outputs", "confidence", "yhat", "점수"})
SCORES = LOGITS | PROBABILITIES | PREDICTED | VAGUE
TRUTHS = LABELS | {"true", "truth", "actual", "gt", "targets", "실제"}
# Fewer scores may count up, or all be high, by chance.
LEAST_ROWS = 10


@dataclass(frozen=True)
class ScoreTable:
    data: Labelled
    """Its columns are those of the scores, in the order of the classes."""
    kind: ScoreKind
    scores: Floats
    classes: list[str]


def _is_named(column: Column, known: frozenset[str]) -> bool:
    return any(word.rstrip("0123456789") in known for word in words_of(column.name))


def _counts_rows(column: Column, least: int = 3) -> bool:
    """An index, whatever its name."""
    return (
        column.kind == "number"
        and len(column.values) >= least
        and bool((np.diff(column.values) == 1).all())
    )


def label_of(table: Table) -> str | None:
    """A column of predicted classes looks just like the label, but for its name."""
    named = [
        column.name
        for column in table.columns
        if _is_named(column, TRUTHS) and not _is_named(column, SCORES)
    ]
    return table.label if table.label in named or not named else named[0]


def suggest_scores(table: Table, label: str | None) -> list[str]:
    numbers = [
        c for c in table.columns if c.kind == "number" and c.name != label and not c.left_out
    ]
    with np.errstate(invalid="ignore"):
        numbers = [column for column in numbers if (column.values % 1 > 0).any()] or numbers
    # Logits come first, because they keep the digits that probabilities round away.
    for known in (LOGITS, PROBABILITIES, SCORES):
        if named := [column.name for column in numbers if _is_named(column, known)]:
            return named
    # With no numbers, naming the column that should hold them leads to the better message.
    meant = numbers or [column for column in table.columns if _is_named(column, SCORES)]
    return [column.name for column in meant]


def looks_like_scores(table: Table) -> bool:
    """Whether there is a label with scores, and nothing else to learn from."""
    label = label_of(table)
    others = map(table.column, suggest_features(table, label))
    if not all(_is_named(column, SCORES) or _counts_rows(column) for column in others):
        return False
    if label is None or not (scores := suggest_scores(table, label)):
        return False
    is_clear = _is_named(table.column(scores[0]), SCORES - VAGUE)
    return is_clear or _is_named(table.column(label), TRUTHS)


def _named_class(column: Column, classes: Sequence[str]) -> str | None:
    """`p_spam` and `logit2` name their classes. Of `spam` and `not spam`, the longer is meant."""
    words = words_of(column.name)
    stem = "".join(words)
    words.append(stem[len(stem.rstrip("0123456789")) :])
    named = [name for name in classes if words_of(name) and set(words_of(name)) <= set(words)]
    return max(named, key=len, default=None)


def _by_class(columns: Sequence[Column], classes: Sequence[str]) -> dict[str, Column]:
    if len(columns) != len(classes):
        raise class_count_error(len(columns), len(classes)).at("dataset", "features")
    named = {_named_class(column, classes): column for column in columns}
    if all(name in named for name in classes):
        return {name: named[name] for name in classes}
    return dict(zip(in_order(classes), columns, strict=True))


def _guess_kind(columns: Sequence[Column], scores: Floats) -> ScoreKind:
    if _is_named(columns[0], LOGITS):
        return "logits"
    # Log-probabilities are logits only if every class has one.
    are_logs = len(columns) > 1 and (scores <= 0).all()
    if all(_is_named(column, PROBABILITIES) for column in columns) and not are_logs:
        return "probabilities"
    if ((scores < 0) | (scores > 1)).any():
        return "logits"
    return "probabilities" if len(columns) == 1 or sums_to_one(scores).all() else "logits"


def _require_scores(column: Column, lines: Integers) -> None:
    if column.kind != "number":
        raise InputError(
            "not_scores",
            "Column {name} does not hold plain numbers. From PyTorch, export tensor.tolist().",
            name=quote(column.name),
        ).at("dataset", "features")
    if column.is_missing.any():
        raise InputError(
            "missing_score",
            "Column {name} has no score in row {row}. Fill it in or remove the row.",
            name=quote(column.name),
            row=int(lines[column.is_missing.argmax()]),
        ).at("dataset", "features")


def _require_probabilities(columns: Sequence[Column], scores: Floats, lines: Integers) -> None:
    for row, at in np.argwhere((scores < 0) | (scores > 1))[:1]:
        raise InputError(
            "not_probabilities",
            "Column {name} is outside 0 to 1 in row {row}. If it holds logits, read it as logits. "
            "Turn percentages or logarithms into probabilities first.",
            name=quote(columns[at].name),
            row=int(lines[row]),
        ).at("scores")
    if len(columns) > 1 and not (is_sound := sums_to_one(scores)).all():
        raise InputError(
            "not_normalised",
            "Columns {columns} do not add up to 1 in row {row}. If they come from different "
            "models, choose one of them.",
            columns=quote_some([column.name for column in columns]),
            row=int(lines[is_sound.argmin()]),
        ).at("dataset", "features")


def _doubts(columns: Sequence[Column], scores: Floats, kind: ScoreKind) -> list[Message]:
    """About numbers that can be judged, but are unlike any model's scores."""
    if ids := [c.name for c in columns if c.left_out == "id" or _counts_rows(c, LEAST_ROWS)]:
        return [
            Message(
                "id_as_scores",
                "These columns look like ids or row numbers, not like a model's scores: {names}. "
                "Choose the column of logits or probabilities.",
                names=quote_some(ids),
            )
        ]
    middle = 0 if kind == "logits" else 0.5
    # A rare yes may well keep every score low.
    if len(columns) > 1 or len(scores) < LEAST_ROWS or (scores < middle).any():
        return []
    return [
        Message(
            "one_sided_scores",
            "Read this way, column {name} gives every row a probability of 0.5 or more. Check that "
            "it is the score of yes, and not a percentage or the confidence in the model's answer.",
            name=quote(columns[0].name),
        )
    ]


def read_scores(
    table: Table,
    label: str | None,
    positive: str | None,
    names: Sequence[str] | None,
    kind: ScoreKind | None,
) -> ScoreTable:
    """What is left as None is guessed."""
    label = label_of(table) if label is None else label
    if not (names := suggest_scores(table, label) if names is None else names):
        raise InputError("scores_needed", "Choose the column of scores.").at("dataset", "features")
    data = choose(table, label, positive, names)
    if positive is None and len(data.columns) == 1:
        classes = data.classes or (data.negative, data.positive)
        if (named := _named_class(data.columns[0], classes)) and not named.startswith("≠"):
            data = choose(table, label, named, names)
    classes, columns = data.classes or (data.negative, data.positive), data.columns
    lines = table.lines[data.kept]
    for column in columns:
        _require_scores(column, lines)
    if len(columns) > 1 or data.classes:
        matched = _by_class(columns, classes)
        columns = tuple(matched[name] for name in classes)
        order = Message(
            "score_order",
            "Columns {columns} are read as the scores of {classes}, in that order.",
            columns=quote_some([column.name for column in columns]),
            classes=quote_some(classes),
        )
        data = replace(data, columns=columns, warnings=(*data.warnings, order))
    scores = np.column_stack([column.values for column in columns])
    kind = kind or _guess_kind(columns, scores)
    if kind == "probabilities":
        _require_probabilities(columns, scores, lines)
    data = replace(data, warnings=(*_doubts(columns, scores, kind), *data.warnings))
    return ScoreTable(data, kind, scores if len(columns) > 1 else scores[:, 0], list(classes))
