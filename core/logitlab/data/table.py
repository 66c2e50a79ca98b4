"""Named columns, before they are encoded for the neuron."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logitlab.arrays import Flags, Floats, Integers
from logitlab.messages import InputError, Message, quote

Kind = Literal["number", "category", "text"]
LeftOut = Literal["id", "text", "empty", "hidden", "merged"]

MAX_CATEGORY_LENGTH = 200
# The level of a blank among categories.
BLANK = "(blank)"


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def match_key(text: str) -> str:
    """Texts that differ only in case or spacing are the same name or category."""
    return tidy(text).casefold()


def category_key(text: str) -> str:
    """A category is also the same in full-width letters, or with a stop typed after it."""
    key = match_key(unicodedata.normalize("NFKC", text))
    return key.rstrip(" .,;。") or key


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class Column:
    name: str
    values: Floats
    """Numbers, or indices into `levels`. NaN is a missing cell."""
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    left_out: LeftOut | None = None
    """Why it is not suggested as a feature."""
    is_declared: bool = False
    """Its kind was given, and not guessed."""
    missing: tuple[str, ...] = ()
    """The values that were declared to mean missing, and are now NaN."""

    @property
    def is_missing(self) -> Flags:
        return np.isnan(self.values)

    def take(self, rows: Integers | Flags) -> "Column":
        return replace(self, values=self.values[rows])

    def text(self, value: float) -> str | None:
        if np.isnan(value):
            return None
        return number_text(value) if self.kind == "number" else self.levels[int(value)]

    def as_category(self) -> "Column":
        if self.kind != "number":
            return self
        distinct = np.unique(self.values[~self.is_missing])
        codes = np.where(self.is_missing, np.nan, np.searchsorted(distinct, self.values))
        return replace(
            self, values=codes, kind="category", levels=tuple(map(number_text, distinct))
        )

    def look_up(self, by_level: Floats, blank: float = np.nan) -> Floats:
        """For each row, its level's entry."""
        return np.append(by_level, blank)[np.fmax(self.values, -1).astype(np.intp)]

    def with_levels(self, kept: Integers) -> "Column":
        """Only these levels, in this order. The cells of the others become missing."""
        places = np.full(len(self.levels), np.nan)
        places[kept] = np.arange(len(kept))
        levels = tuple(self.levels[level] for level in kept)
        return replace(self, values=self.look_up(places), levels=levels)

    def with_blank_level(self) -> "Column":
        """Among categories, a blank is an answer too: an unticked box, a skipped question."""
        if self.kind == "number" or not self.is_missing.any():
            return self
        keys = [*map(category_key, self.levels), BLANK]
        level = keys.index(BLANK)
        levels = (*self.levels[:level], BLANK, *self.levels[level + 1 :])
        return replace(self, values=np.nan_to_num(self.values, nan=level), levels=levels)

    def counts(self) -> Integers:
        """How often each level occurs."""
        return np.bincount(
            self.values[~self.is_missing].astype(np.intp), minlength=len(self.levels)
        )

    def classes(self, most: int) -> "Column | None":
        """The column as categories, if it has no more than `most` values, and those are short."""
        return None if self.class_names(most) is None else self.as_category()

    def class_names(self, most: int) -> tuple[str, ...] | None:
        """The levels of `classes`, without the work of coding every row."""
        names = self.levels
        if self.kind == "number":
            # The first rows rule most columns out.
            for values in (self.values[:1000], self.values):
                if len(distinct := np.unique(values[~np.isnan(values)])) > most:
                    return None
            names = tuple(map(number_text, distinct))
        is_few = len(names) <= most and max(map(len, names), default=0) <= MAX_CATEGORY_LENGTH
        return names if is_few else None


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    lines: Integers
    """The row of the file that each row came from, counted from 1."""
    label: str | None
    """The suggested label."""
    notes: tuple[Message, ...] = ()
    """What reading it skipped or interpreted."""

    def column(self, name: str) -> Column:
        exact = [column for column in self.columns if column.name == name]
        found = exact or [c for c in self.columns if match_key(c.name) == match_key(name)]
        if not found:
            raise missing_column(name)
        return found[0]


def missing_column(name: str) -> InputError:
    return InputError(
        "unknown_column", "The data has no column {name}. Check its header row.", name=quote(name)
    )


@dataclass(frozen=True)
class Labelled:
    """The columns that the neuron reads, and the answer for each row."""

    columns: tuple[Column, ...]
    labels: Floats
    kept: Integers
    """Which of the table's rows these are."""
    label_name: str = "y"
    negative: str = "0"
    positive: str = "1"
    is_test: Flags | None = None
    """A split that the caller has fixed."""
    warnings: tuple[Message, ...] = ()
    table_name: str = ""
    classes: tuple[str, ...] | None = None
    """Set for a softmax layer. `labels` then holds indices into these."""
    label_missing: tuple[str, ...] = ()
    """The values that were declared to mean no label."""

    @property
    def class_indices(self) -> Integers:
        """A soft label counts as the nearer class."""
        return (self.labels if self.classes else self.labels >= 0.5).astype(np.intp)
