"""Choosing a table's label, its positive class and its features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logitlab.arrays import Floats, Integers
from logitlab.data.cell_words import NUMBER_BLANKS
from logitlab.data.label_suggestion import MAX_CLASSES
from logitlab.data.label_words import NO, YES
from logitlab.data.numbers import codes_of
from logitlab.data.table import Column, Labelled, Table, match_key
from logitlab.data.typos import typo_notes
from logitlab.losses.targets import is_class
from logitlab.messages import InputError, Message, quote, quote_some

# A worked example may have this many classes with one row each. More are ids.
FEW_CLASSES = 10


def suggest_features(table: Table, label: str | None) -> list[str]:
    return [column.name for column in table.columns if column.name != label and not column.left_out]


def _positive_level(label: Column, classes: Column, wanted: str | None) -> int:
    keys, counts = [match_key(level) for level in classes.levels], classes.counts()
    numbers = codes_of(keys)
    if wanted is not None:
        key = match_key(wanted)
        if key not in keys and (same := numbers == codes_of([key])).any():
            key = keys[same.argmax()]
        if key not in keys and key in NUMBER_BLANKS and label.is_missing.any():
            raise InputError(
                "unknown_class",
                "In column {name}, {value} counts as an empty cell. If it names a class, rename "
                "that class.",
                name=quote(label.name),
                value=quote(wanted),
            ).at("dataset", "positive")
        if key not in keys:
            raise InputError(
                "unknown_class",
                "Column {name} has no value {value}. Choose one of {values}.",
                name=quote(label.name),
                value=quote(wanted),
                values=quote_some(classes.levels),
            ).at("dataset", "positive")
        return keys.index(key)
    if len(keys) == 1:
        return -1 if keys[0] in NO else 0
    if not np.isnan(numbers).any():
        return int(numbers.argmax())
    # What one looks for is usually the rarer class.
    return max((0, 1), key=lambda at: ((keys[at] in YES) - (keys[at] in NO), -counts[at], at))


def choose(
    table: Table,
    label: str | None,
    positive: str | None,
    features: Sequence[str] | None,
    *,
    for_training: bool = True,
) -> Labelled:
    """What is left as None is taken from the suggestions.

    A label with more than two values keeps them all as classes, unless one is `positive`.
    Only training needs several rows of a class: a model can be judged on one.
    """
    if (label := table.label if label is None else label) is None:
        raise InputError(
            "label_needed", "No column looks like a yes/no label. Choose the label column."
        ).at("dataset", "label")
    answers = table.column(label)
    classes = answers.classes(MAX_CLASSES)
    if classes is None or answers.is_missing.all():
        raise InputError(
            "not_a_label",
            "Column {name} is empty, is free text or has over {most} values, as an id or a "
            "quantity would, so it cannot be the label.",
            name=quote(label),
            most=MAX_CLASSES,
        ).at("dataset", "label")
    names = suggest_features(table, answers.name) if features is None else features
    columns = list({column.name: column for column in map(table.column, names)}.values())
    if not columns or any(column is answers for column in columns):
        raise InputError(
            "features_needed", "Choose at least one feature, and leave the label out of them."
        ).at("dataset", "features")
    kept = np.flatnonzero(~answers.is_missing)
    # A typo would be one more class, or would count as a no.
    warnings = typo_notes(classes) if len(classes.levels) > 2 else []
    if len(kept) < len(table.lines):
        # Unlabelled rows are usually at the end, and then a view of each column will do.
        rows = slice(kept[0], kept[-1] + 1) if kept[-1] - kept[0] < len(kept) else kept
        columns = [replace(column, values=column.values[rows]) for column in columns]
        warnings.append(
            Message(
                "unlabelled_rows",
                "Rows with no label are left out: {count} in all, first row {row}. A cell such as "
                "NaN, NA or ? counts as empty; if it names a class, rename that class.",
                count=len(table.lines) - len(kept),
                row=int(table.lines[answers.is_missing.argmax()]),
            )
        )
    data = Labelled(
        tuple(columns),
        classes.values[kept],
        kept,
        answers.name,
        warnings=tuple(warnings),
        table_name=table.name,
        label_missing=answers.missing,
    )
    if positive is None and len(classes.levels) > 2:
        if for_training:
            _refuse_quantity(answers, classes)
            warnings += _lone_class_warnings(classes, table.lines)
        return replace(data, classes=classes.levels, warnings=tuple(warnings))
    level = _positive_level(answers, classes, positive)
    others = [name for index, name in enumerate(classes.levels) if index != level]
    yes = classes.levels[level] if level >= 0 else f"≠ {others[0]}"
    no = others[0] if len(others) == 1 else f"≠ {yes}"
    return replace(data, labels=(data.labels == level).astype(float), negative=no, positive=yes)


def _refuse_quantity(label: Column, classes: Column) -> None:
    has_fractions = label.kind == "number" and (label.values % 1 > 0).any()
    if has_fractions or (len(classes.levels) > FEW_CLASSES and classes.counts().max() == 1):
        raise InputError(
            "positive_needed",
            "Column {name} looks like a quantity or an id, with values such as {values}. Choose "
            "another label, or a positive value to train against the rest.",
            name=quote(label.name),
            values=quote_some(classes.levels, 3),
        ).at("dataset", "positive")


def _lone_class_warnings(classes: Column, lines: Integers) -> list[Message]:
    lone = np.flatnonzero(classes.counts() == 1)
    return [
        Message(
            "lone_class",
            "These classes have one row each, too few to learn from or to test: {names}. If the "
            "label in row {row} is a slip, mend it.",
            names=quote_some([classes.levels[index] for index in lone]),
            row=int(lines[int(np.argmax(classes.values == first))]),
        )
        for first in lone[:1]
    ]


def require_class_names(names: Sequence[str], *place: str) -> None:
    if len(set(names)) < len(names) or not 2 <= len(names) <= MAX_CLASSES:
        raise InputError(
            "class_names", "Name 2 to {most} classes, each once.", most=MAX_CLASSES
        ).at(*place)


def require_classes(names: Sequence[str], labels: Floats) -> None:
    """For classes that the caller names, with labels that are indices into them."""
    require_class_names(names, "classes")
    if not (is_valid := is_class(labels, len(names))).all():
        raise InputError(
            "index_out_of_range", "Give a class index from 0 to {last}.", last=len(names) - 1
        ).at("y", int(is_valid.argmin()))
