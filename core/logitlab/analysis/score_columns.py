"""A table of labels and another model's scores.

`Layout` says what its columns are: as the caller declares, or as their names spell out. What is
left open is asked for, and nothing is judged until then.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.label_suggestion import MAX_CLASSES
from logitlab.data.label_words import LABELS, words_of
from logitlab.data.labels import choose
from logitlab.data.table import Column, Labelled, Table
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab.metrics.given_scores import ScoreKind, sums_to_one
from logitlab.metrics.score_names import (
    LOGITS,
    PROBABILITIES,
    SCORES,
    VAGUE,
    find_class,
    match_classes,
    plain_yes,
)

# Whole names, without their spaces and underscores.
TRUTHS = LABELS | {"ytrue", "truelabel", "true", "truth", "actual", "gt", "targets", "실제"}
# Fewer scores may count up, or all be high, by chance.
MIN_ROWS = 10


def _is_named(column: Column, known: frozenset[str]) -> bool:
    return any(word.rstrip("0123456789") in known for word in words_of(column.name))


def _is_truth(column: Column) -> bool:
    return "".join(words_of(column.name)) in TRUTHS


def _has_fractions(column: Column) -> bool:
    with np.errstate(invalid="ignore"):
        return column.kind == "number" and bool((column.values % 1 > 0).any())


def _is_index(column: Column, min_rows: int = 3) -> bool:
    counts_up = len(column.values) >= min_rows and bool((np.diff(column.values) == 1).all())
    return column.left_out == "id" or (column.kind == "number" and counts_up)


def _other_columns(table: Table) -> list[Column]:
    """Those that are neither an index nor named as a model's output."""
    return [
        column
        for column in table.columns
        if _is_truth(column)
        or not (column.left_out or _is_index(column) or _is_named(column, SCORES))
    ]


def _only_label(table: Table) -> str | None:
    """Predicted classes look just like the label, so a choice among several is the user's."""
    others = [column for column in _other_columns(table) if not _has_fractions(column)]
    found = list(filter(_is_truth, others)) or others
    return found[0].name if len(found) == 1 else None


def _suggest_scores(table: Table, label: str | None) -> list[str]:
    columns = [column for column in table.columns if column.name != label]
    numbers = [column for column in columns if column.kind == "number" and not column.left_out]
    numbers = list(filter(_has_fractions, numbers)) or numbers
    # Logits come first, because they keep the digits that probabilities round away.
    for known in (LOGITS, PROBABILITIES, SCORES):
        if named := [column.name for column in numbers if _is_named(column, known)]:
            return named
    # With no numbers, naming the column that should hold them leads to the better message.
    return [column.name for column in numbers or (c for c in columns if _is_named(c, SCORES))]


def looks_like_scores(table: Table) -> bool:
    """Whether there is a label with scores, and nothing else to learn from."""
    if len(others := _other_columns(table)) != 1:
        return False
    words = SCORES if _is_truth(others[0]) else SCORES - VAGUE
    return any(_is_named(table.column(n), words) for n in _suggest_scores(table, others[0].name))


@dataclass(frozen=True)
class Layout:
    label: str | None
    classes: dict[str, str | None]
    """The class of each column of scores. None is still to be chosen."""
    positive: str | None

    @classmethod
    def of(
        cls,
        table: Table,
        label: str | None,
        positive: str | None,
        names: Sequence[str] | None,
        declared: Mapping[str, str],
    ) -> "Layout":
        label = _only_label(table) if label is None else table.column(label).name
        declared = {table.column(name).name: one for name, one in declared.items()}
        if names is None:
            names = list(declared) or _suggest_scores(table, label)
        names = list(dict.fromkeys(table.column(name).name for name in names))
        values = label and table.column(label).class_names(MAX_CLASSES)
        if not values:
            return cls(label, {name: declared.get(name) for name in names}, positive)
        if len(names) != 1:
            return cls(label, match_classes(names, values, declared), positive)
        given = declared.get(names[0], positive)
        [own] = match_classes(names, values, {names[0]: given} if given else {}).values()
        return cls(label, {names[0]: own or plain_yes(values)}, positive)


@dataclass(frozen=True)
class ScoreTable:
    data: Labelled
    """Its columns are those of the scores, in the order of the classes."""
    kind: ScoreKind
    scores: Floats
    classes: list[str]


def _complete(layout: Layout, values: Sequence[str]) -> dict[str, str]:
    """The column of each class."""
    if unknown := [name for name, one in layout.classes.items() if one is None]:
        raise InputError(
            "score_classes_needed",
            "Say which class each of these columns scores: {columns}. Column {label} has "
            "{values}. Over the API, send score_classes, from each column's name to its class.",
            columns=quote_some(unknown),
            label=quote(str(layout.label)),
            values=quote_some(values),
        ).at("score_classes")
    columns = {str(one): name for name, one in layout.classes.items()}
    if len(layout.classes) > 1 and (
        len(columns) < len(layout.classes) or not columns.keys() >= set(values)
    ):
        raise InputError(
            "score_columns",
            "Each of {values} needs a column of its own, but the columns are those of {classes}. "
            "Choose one for each class, or just the one that scores yes.",
            values=quote_some(values),
            classes=quote_some(list(map(str, layout.classes.values()))),
        ).at("score_classes")
    return columns


def _labelled(table: Table, layout: Layout) -> Labelled:
    if layout.label is None:
        raise InputError(
            "label_needed",
            "Choose the column of true labels. Over the API, send it as dataset.label.",
        ).at("dataset", "label")
    if not layout.classes:
        raise InputError("scores_needed", "Choose the column of scores.").at("dataset", "features")
    data = choose(table, layout.label, None, list(layout.classes), for_training=False)
    for column in data.columns:
        _require_scores(column, table.lines[data.kept])
    label = table.column(layout.label).as_category()
    columns = _complete(layout, label.levels)
    classes = list(columns)
    if len(classes) == 1 and len(label.levels) > 1:
        return choose(table, layout.label, classes[0], list(layout.classes))
    if len(classes) == 1:
        classes.insert(0, f"≠ {classes[0]}" if classes[0] in label.levels else label.levels[0])
    elif len(classes) == 2:
        yes = layout.positive or plain_yes(classes) or find_class(data.positive, classes)
        if not (yes := find_class(yes or classes[1], classes)):
            raise InputError(
                "unknown_class",
                "Column {name} has no value {value}. Choose one of {values}.",
                name=quote(label.name),
                value=quote(str(layout.positive)),
                values=quote_some(classes),
            ).at("dataset", "positive")
        classes.sort(key=lambda name: name == yes)
    elif layout.positive:
        raise InputError(
            "ignored_option", "With a column for each of many classes, no value means yes."
        ).at("dataset", "positive")
    places = np.array([classes.index(level) for level in label.levels], float)
    data = replace(
        data,
        columns=tuple(table.column(columns[c]).take(data.kept) for c in classes if c in columns),
        labels=places[label.values[data.kept].astype(np.intp)],
    )
    if len(classes) > 2:
        return replace(data, classes=tuple(classes))
    return replace(data, negative=classes[0], positive=classes[1])


def _guess_kind(columns: Sequence[Column], scores: Floats) -> ScoreKind:
    if _is_named(columns[0], LOGITS):
        return "logits"
    # Log-probabilities are logits only if every class has one.
    are_logs = len(columns) > 1 and (scores <= 0).all()
    if all(_is_named(column, PROBABILITIES) for column in columns) and not are_logs:
        return "probabilities"
    return "logits" if ((scores < 0) | (scores > 1)).any() else "probabilities"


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


def _warnings(columns: Sequence[Column], scores: Floats, kind: ScoreKind) -> list[Message]:
    """About numbers that can be judged, but are unlike any model's scores."""
    if ids := [c.name for c in columns if _is_index(c, MIN_ROWS)]:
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
    if len(columns) > 1 or len(scores) < MIN_ROWS or (scores < middle).any():
        return []
    return [
        Message(
            "one_sided_scores",
            "Read this way, column {name} gives every row a probability of 0.5 or more. Check that "
            "it is the score of yes, and not a percentage or the confidence in the model's answer.",
            name=quote(columns[0].name),
        )
    ]


def read_scores(table: Table, layout: Layout, kind: ScoreKind | None) -> ScoreTable:
    data = _labelled(table, layout)
    scores = np.column_stack([column.values for column in data.columns])
    kind = kind or _guess_kind(data.columns, scores)
    if kind == "probabilities":
        _require_probabilities(data.columns, scores, table.lines[data.kept])
    data = replace(data, warnings=(*_warnings(data.columns, scores, kind), *data.warnings))
    classes = list(data.classes or (data.negative, data.positive))
    return ScoreTable(data, kind, scores if len(data.columns) > 1 else scores[:, 0], classes)
