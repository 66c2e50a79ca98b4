"""Guessing which column is the label, from its name, its values and its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from logitlab.data.label_words import (
    CLASSES,
    EARLIER,
    EVERYDAY,
    FLAGS,
    LABELS,
    NO,
    OUTCOMES,
    TRAITS,
    YES,
    mentions,
    words_of,
)
from logitlab.data.table import MAX_CATEGORY_LENGTH, Column, match_key
from logitlab.messages import Message, quote, quote_some

MAX_CLASSES = 100
MAX_TYPOS = 3
HEAD_ROWS = 1000

# Points for each sign of a label. Being named as one outweighs all the rest; an outcome's name
# outweighs a place; and a trait such as sex, even in last place, yields to any other pair.
NAMED_LABEL = 24
NAMED_OUTCOME = 8
NAMED_TRAIT = -7
TWO_VALUES = 6
YES_AND_NO = 1
LAST = 6
FIRST = 4
# A column within this many points of the label could as well have been it.
RIVAL_MARGIN = 2


def suggest_label(columns: Sequence[Column]) -> str | None:
    """The column with the most points, and of equals the later."""
    points = _points(columns)
    return max(reversed(points), key=points.__getitem__, default=None)


def rival_note(columns: Sequence[Column], label: str | None) -> Message | None:
    """Names the columns that are about as likely to be the label as the suggested one."""
    points = _points(columns)
    if label is None or label not in points:
        return None
    least = points.pop(label) - RIVAL_MARGIN
    ranked = sorted(points, key=points.__getitem__, reverse=True)
    if not (rivals := [name for name in ranked if points[name] >= least]):
        return None
    return Message(
        "label_rival",
        "Column {name} is suggested as the label, but it could also be {rivals}. Check that it is "
        "the one you want to predict.",
        name=quote(label),
        rivals=quote_some(rivals, 3),
    )


@dataclass(frozen=True)
class _Values:
    """What a column's values say about it."""

    is_few: bool = False
    """Few and short enough to be classes."""
    is_pair: bool = False
    is_yes_no: bool = False
    names_outcome: bool = False
    """One of a pair is a word such as won or spam."""
    is_idle: bool = False
    """Constant or mostly blank, as a column of remarks is."""

    @classmethod
    def of(cls, column: Column) -> "_Values":
        head = column.values[:HEAD_ROWS]
        if len(np.unique(head)) > MAX_CLASSES + 1:
            return cls()
        distinct, counts = np.unique(column.values, return_counts=True)
        counts, distinct = counts[~np.isnan(distinct)], distinct[~np.isnan(distinct)]
        is_idle = len(counts) < 2 or counts.sum() < len(column.values) / 2
        if (
            len(counts) > MAX_CLASSES
            or max(map(len, column.levels), default=0) > MAX_CATEGORY_LENGTH
        ):
            return cls(is_idle=is_idle)
        order = np.argsort(-counts, kind="stable")
        keys = [match_key(column.text(value) or "") for value in distinct[order]]
        is_pair = _is_pair(keys, counts[order].tolist())
        names_outcome = is_pair and not (OUTCOMES - EVERYDAY).isdisjoint(keys)
        return cls(
            len(keys) > 0, is_pair, is_pair and _has_yes_and_no(keys), names_outcome, is_idle
        )


def _has_yes_and_no(keys: list[str]) -> bool:
    return not YES.isdisjoint(keys) and not NO.isdisjoint(keys)


def _is_pair(keys: list[str], counts: list[int]) -> bool:
    """Whether these values, commonest first, are two but for typos.

    A label with a typo must keep its points: choosing it leads to a question, where choosing
    another column would train the wrong thing in silence.
    """
    if not 2 < len(keys) <= 2 + MAX_TYPOS:
        return len(keys) == 2
    typos, rows = sum(counts[2:]), sum(counts)
    if typos <= counts[1] and (typos <= rows / 100 or (typos == 1 and rows >= 20)):
        return True
    # In a short table any value is rare, so the spelling has to tell.
    if len(keys) == 3 and _has_yes_and_no([key for key in keys if len(key) > 1]):
        return True
    is_single = typos == 1 < counts[1]
    return is_single and (_has_yes_and_no(keys[:2]) or bool(get_close_matches(keys[2], keys[:2])))


def _points(columns: Sequence[Column]) -> dict[str, int]:
    """For each column that could be the label, in the table's order."""
    seen = [(column, _Values.of(column)) for column in columns if not column.left_out]
    # Ids and remarks stand outside a table's edges: a label that follows the id is first.
    inside = [column for column, values in seen if not values.is_idle]
    places = {inside[0].name: FIRST, inside[-1].name: LAST} if inside else {}
    x = next((values for column, values in seen if match_key(column.name) == "x"), None)
    points = {}
    for column, values in seen:
        words = words_of(column.name)
        if words == ["y"] and x and x.is_pair == values.is_pair and column is not seen[-1][0]:
            words = []  # It is a coordinate.
        if (score := _score(column, values, words, places.get(column.name, 0))) is not None:
            points[column.name] = score
    return points


def _score(column: Column, values: _Values, words: list[str], place: int) -> int | None:
    name, is_words = "".join(words), column.kind != "number"
    is_outcome = values.names_outcome or (values.is_pair and mentions(words, OUTCOMES))
    if name in LABELS:
        score = NAMED_LABEL
    elif name in CLASSES or (is_outcome and not mentions(words, EARLIER)):
        score = NAMED_OUTCOME
    else:
        score = NAMED_TRAIT if mentions(words, TRAITS) else 0
    is_named = score > 0
    if not values.is_few or (values.is_idle and not is_named):
        return None
    if values.is_pair:
        # A name such as `is_late` is as good a sign as the last place, but the two do not add up.
        place = LAST if score == 0 and mentions(words, FLAGS) else place
        return score + place + TWO_VALUES + YES_AND_NO * values.is_yes_no
    if is_words:
        return score + place if is_named or place == LAST else None
    # Many numbers are a measurement, unless both the name and the place say otherwise.
    is_placed = place == LAST or values.is_idle or (place == FIRST and name in LABELS - {"y"})
    return score + place if is_named and is_placed else None
