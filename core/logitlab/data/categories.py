"""A column of words as categories: which spellings are one value, and which mean none."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import count

import numpy as np

from logitlab.arrays import Integers
from logitlab.data.cell_words import BLANKS
from logitlab.data.label_words import NO, YES
from logitlab.data.table import MAX_CATEGORY_LENGTH, Column, category_key, match_key, tidy
from logitlab.data.typos import typo_notes
from logitlab.messages import Message, quote

MAX_CATEGORIES = 100
_REGIONS = re.compile("region|continent|territory|market", re.IGNORECASE)
_CODES = {
    "NA": re.compile("[A-Z]{2,5}"),
    "Na": re.compile("[A-Z][a-z]?"),
    "na": re.compile("[a-z]{2}"),
}


def category_column(name: str, cells: Iterable[str]) -> tuple[Column, list[Message]]:
    """Levels are sorted, so that neither row order nor spelling changes the model."""
    distinct, indices = _indexed(cells)
    counts = dict(zip(distinct, np.bincount(indices).tolist(), strict=True))
    words = {cell: tidy(cell) for cell in counts}
    blanks = {word for word in words.values() if word.casefold() in BLANKS}
    codes = {blank for blank in blanks if _is_code(blank, set(words.values()) - blanks, name)}
    spellings: dict[str, Counter[str]] = {}
    key_of = {cell: category_key(word) for cell, word in words.items()}
    for cell, word in words.items():
        if word in codes or word not in blanks:
            spellings.setdefault(key_of[cell], Counter())[word] += counts[cell]
    keys = sorted(spellings)
    level_of = {key: level for level, key in enumerate(keys)}
    missing = blanks - codes
    by_cell = [np.nan if words[cell] in missing else level_of[key_of[cell]] for cell in distinct]
    values = np.array(by_cell, np.float64)[indices]
    levels = tuple(spellings[key].most_common(1)[0][0] for key in keys)
    if (
        len(keys) > MAX_CATEGORIES
        or (len(keys) > 4 and len(keys) > 0.8 * np.count_nonzero(~np.isnan(values)))
        or max(map(len, keys), default=0) > MAX_CATEGORY_LENGTH
    ):
        return Column(name, values, "text", levels), []
    column = Column(name, values, "category", levels)
    notes = _code_notes(name, blanks, codes) + _merge_notes(name, spellings.values())
    return column, notes + typo_notes(column)


def model_category_column(name: str, cells: Iterable[str], known: Collection[str]) -> Column:
    """For a model, whose categories settle whether a word such as NA is one of them."""
    missing = BLANKS - set(map(match_key, known))
    distinct, indices = _indexed(cells)
    is_missing = np.array([match_key(cell) in missing for cell in distinct])
    return Column(name, np.where(is_missing[indices], np.nan, indices), "category", distinct)


def _indexed(cells: Iterable[str]) -> tuple[tuple[str, ...], Integers]:
    """The distinct cells, and each cell's place among them."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(places.__getitem__, cells), np.intp)
    return tuple(places), indices


def _is_code(word: str, others: set[str], name: str) -> bool:
    """NA is North America beside EU and APAC, and Na is sodium beside Cl and K."""
    if word not in _CODES or (
        any(other.casefold() in YES | NO for other in others) and len(others) <= 2
    ):
        return False
    alike = sum(bool(_CODES[word].fullmatch(other)) for other in others)
    return alike > len(others) / 2 or (word == "NA" and bool(others and _REGIONS.search(name)))


def _code_notes(name: str, blanks: set[str], codes: set[str]) -> list[Message]:
    return [
        Message(
            "na_category",
            "In column {name}, {text} stands among codes, so it counts as one of them and not "
            "as missing.",
            name=quote(name),
            text=quote(word),
        )
        if word in codes
        else Message(
            "na_missing",
            "In column {name}, {text} counts as missing. If it is a value, write it out in full.",
            name=quote(name),
            text=quote(word),
        )
        for word in sorted(blanks & _CODES.keys())
    ]


def _merge_notes(name: str, spellings: Collection[Counter[str]]) -> list[Message]:
    merged = [[word for word, _ in words.most_common(2)] for words in spellings if len(words) > 1]
    return [
        Message(
            "case_merged",
            "In column {name}, values that differ only in case, width or a closing stop count as "
            "one, such as {text} and {other}.",
            name=quote(name),
            text=quote(usual),
            other=quote(other),
        )
        for usual, other in merged[:1]
    ]
