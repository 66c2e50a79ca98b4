"""Choosing a table's label, its positive class and its features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logitlab.arrays import Integers
from logitlab.data.label_suggestion import MOST_CLASSES
from logitlab.data.label_words import NO, YES
from logitlab.data.table import Column, Labelled, Table, match_key, number_text
from logitlab.messages import InputError, Message, quote, quote_some


def suggest_features(table: Table, label: str | None) -> list[str]:
    return [column.name for column in table.columns if column.name != label and not column.left_out]


def _positive_level(label: Column, classes: Column, lines: Integers, wanted: str | None) -> int:
    keys, counts = [match_key(level) for level in classes.levels], classes.counts()
    if wanted is not None:
        key = match_key(wanted)
        if label.kind == "number" and key.lstrip("+-").replace(".", "", 1).isdecimal():
            key = number_text(float(key))
        if key not in keys:
            raise InputError(
                "unknown_class",
                "Column {name} has no value {value}. Choose one of {values}.",
                name=quote(label.name),
                value=quote(wanted),
                values=quote_some(classes.levels),
            ).at("dataset", "positive")
        return keys.index(key)
    if len(keys) > 2:
        rarest = int(counts.argmin())
        raise InputError(
            "positive_needed",
            "Column {name} has {count} values, such as {value} in row {row}. Choose the positive "
            "one, to train it against the rest, or mend the file.",
            name=quote(label.name),
            count=len(keys),
            value=quote(classes.levels[rarest]),
            row=int(lines[int(np.argmax(classes.values == rarest))]),
        ).at("dataset", "positive")
    if len(keys) == 1:
        return -1 if keys[0] in NO else 0
    if label.kind == "number":
        return 1
    # What one looks for is usually the rarer class.
    return max((0, 1), key=lambda at: ((keys[at] in YES) - (keys[at] in NO), -counts[at], at))


def choose(
    table: Table, label: str | None, positive: str | None, features: Sequence[str] | None
) -> Labelled:
    """What is left as None is taken from the suggestions."""
    if (label := table.label if label is None else label) is None:
        raise InputError(
            "label_needed", "No column looks like a yes/no label. Choose the label column."
        ).at("dataset", "label")
    answers = table.column(label)
    classes = answers.classes(MOST_CLASSES)
    if classes is None or answers.is_missing.all():
        raise InputError(
            "not_a_label",
            "Column {name} is empty, is free text or has over {most} values, so it cannot be "
            "the label.",
            name=quote(label),
            most=MOST_CLASSES,
        ).at("dataset", "label")
    names = suggest_features(table, answers.name) if features is None else features
    columns = list({column.name: column for column in map(table.column, names)}.values())
    if not columns or any(column is answers for column in columns):
        raise InputError(
            "features_needed", "Choose at least one feature, and leave the label out of them."
        ).at("dataset", "features")
    level = _positive_level(answers, classes, table.lines, positive)
    others = [name for index, name in enumerate(classes.levels) if index != level]
    kept = np.flatnonzero(~answers.is_missing)
    is_yes = classes.values[kept] == level
    warnings = []
    if len(kept) < len(table.lines):
        # Unlabelled rows are usually at the end, and then a view of each column will do.
        rows = slice(kept[0], kept[-1] + 1) if kept[-1] - kept[0] < len(kept) else kept
        columns = [replace(column, values=column.values[rows]) for column in columns]
        warnings.append(
            Message(
                "unlabelled_rows",
                "Rows with no label are left out: {count} in all, first row {row}.",
                count=len(table.lines) - len(kept),
                row=int(table.lines[answers.is_missing.argmax()]),
            )
        )
    yes = classes.levels[level] if level >= 0 else f"≠ {others[0]}"
    no = others[0] if len(others) == 1 else f"≠ {yes}"
    labels = is_yes.astype(np.float64)
    return Labelled(
        tuple(columns),
        labels,
        kept,
        answers.name,
        no,
        yes,
        warnings=tuple(warnings),
        table_name=table.name,
    )
