"""Choosing a table's label, its positive class and its features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Flags, Integers
from core.messages import InputError, Message, quote, quote_some
from core.table import Column, Labelled, Table, match_key, number_text

MOST_CLASSES = 100
_LABEL_NAMES = frozenset(
    "label labels target class y outcome result diagnosis survived "
    "레이블 라벨 정답 결과 타깃 타겟".split()
)
_YES = frozenset(
    "yes y true t 1 positive pos + pass o ja oui wahr vrai 예 네 참 양성 합격 있음".split()
)
_NO = frozenset(
    "no n false f 0 negative neg fail nein non 아니오 아니요 거짓 음성 불합격 없음".split()
)
# A column gives the label away if it alone gets this much of each class right.
GIVEAWAY_RECALL = 0.99
LEAST_GIVEAWAY_ROWS = 10


def suggest_label(columns: Sequence[Column]) -> str | None:
    """A column that is named like a label; or else one with two values, at an edge if possible.

    A last column with more values still wins: it may be the label with a slip in it, and choosing
    it leads to a question, where choosing another would train the wrong thing in silence.
    """
    ranks = {}
    for position, column in enumerate(columns):
        if (classes := column.classes(MOST_CLASSES)) is None or column.left_out:
            continue
        is_binary, is_words = len(classes.levels) == 2, column.kind != "number"
        is_last = position == len(columns) - 1
        is_named = match_key(column.name) in _LABEL_NAMES and (is_binary or is_words or is_last)
        is_remarks = len(classes.levels) < 2 or column.is_missing.mean() > 0.5
        is_plausible = not is_remarks and (is_binary or (is_last and is_words))
        if is_named or is_plausible:
            ranks[column.name] = (
                is_named and is_binary,
                is_named and not _is_coordinate(column, columns),
                is_last and is_plausible,
                position == 0,
                position,
            )
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_coordinate(column: Column, columns: Sequence[Column]) -> bool:
    return match_key(column.name) == "y" and any(match_key(other.name) == "x" for other in columns)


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
        return -1 if keys[0] in _NO else 0
    if label.kind == "number":
        return 1
    # What one looks for is usually the rarer class.
    return max((0, 1), key=lambda at: ((keys[at] in _YES) - (keys[at] in _NO), -counts[at], at))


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
    if classes is None or not classes.levels:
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
        columns = [column.take(kept) for column in columns]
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
    return Labelled(tuple(columns), labels, kept, answers.name, no, yes, warnings=tuple(warnings))


def with_leak_warning(data: Labelled) -> Labelled:
    is_yes = data.labels == 1
    if not (giveaways := [column.name for column in data.columns if _gives_away(column, is_yes)]):
        return data
    leak = Message(
        "label_leak",
        "These columns give the label away on their own: {names}. If they are only "
        "known afterwards, leave them out.",
        names=quote_some(giveaways),
    )
    return replace(data, warnings=(*data.warnings, leak))


def _gives_away(column: Column, is_yes: Flags) -> bool:
    if len(is_yes) < LEAST_GIVEAWAY_ROWS or is_yes.all() or not is_yes.any():
        return False
    # Being blank for one class only is a giveaway too, so a missing cell counts as a value.
    values = np.nan_to_num(column.values, nan=-1 if column.kind != "number" else -1e300)
    yes, no = values[is_yes], values[~is_yes]
    if column.kind == "number":
        ends = [1 - GIVEAWAY_RECALL, GIVEAWAY_RECALL]
        (yes_low, yes_high), (no_low, no_high) = (
            np.quantile(side, ends, method="nearest") for side in (yes, no)
        )
        return bool(no_high < yes_low or yes_high < no_low)
    size = len(column.levels) + 1
    yes_shares, no_shares = (
        np.bincount((side + 1).astype(np.intp), minlength=size) / len(side) for side in (yes, no)
    )
    says_yes = yes_shares > no_shares
    recall = min(yes_shares[says_yes].sum(), no_shares[~says_yes].sum())
    # With a category for nearly every row, any label would seem given away.
    return bool(recall >= GIVEAWAY_RECALL and len(column.levels) <= len(is_yes) / 4)
