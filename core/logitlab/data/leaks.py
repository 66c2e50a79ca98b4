"""Finding columns that give the label away on their own."""

from dataclasses import dataclass, replace

import numpy as np

from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.table import Column, Labelled
from logitlab.messages import Message, quote_some

# A column gives the label away if it alone gets this much of each class right.
GIVEAWAY_RECALL = 0.99
MIN_GIVEAWAY_ROWS = 10
# A sample of one row in this many still holds several times the rows that may be wrong.
SAMPLE_STEP = 13


@dataclass(frozen=True)
class _Class:
    rows: Integers
    below: int
    above: int
    """How many rows may lie on either side of the class's range."""

    @classmethod
    def of(cls, rows: Integers) -> "_Class":
        last = len(rows) - 1
        return cls(rows, round(last * (1 - GIVEAWAY_RECALL)), last - round(last * GIVEAWAY_RECALL))

    def sample(self) -> "_Class":
        """As many rows are spared as in the whole class, so its range can only be narrower."""
        return replace(self, rows=self.rows[::SAMPLE_STEP].copy())

    def range(self, column: Column) -> tuple[float, float]:
        values = column.values[self.rows]
        # Being blank for one class only is a giveaway too, so a missing cell counts as a value.
        values[np.isnan(values)] = -1e300
        values.sort()
        return float(values[self.below]), float(values[-1 - self.above])

    def shares(self, column: Column) -> Floats:
        """Of missing cells, and then of each level."""
        codes = np.fmax(column.values[self.rows], -1).astype(np.intp) + 1
        return np.bincount(codes, minlength=len(column.levels) + 1) / len(codes)


def with_leak_warning(data: Labelled) -> Labelled:
    if not (giveaways := _giveaways(data)):
        return data
    leak = Message(
        "label_leak",
        "These columns give the label away on their own: {names}. If they are only "
        "known afterwards, leave them out.",
        names=quote_some([column.name for column in giveaways]),
    )
    return replace(data, warnings=(*data.warnings, leak))


def _giveaways(data: Labelled) -> list[Column]:
    if not data.classes:
        return _giveaways_of(data.columns, data.labels == 1)
    # One column often sets one class of many apart. A leak does so for the commonest three.
    columns = data.columns
    for index in np.argsort(-np.bincount(data.class_indices), kind="stable")[:3]:
        columns = tuple(_giveaways_of(columns, data.labels == index, is_ordered=False))
    return list(columns)


def _giveaways_of(
    columns: tuple[Column, ...], is_yes: Flags, is_ordered: bool = True
) -> list[Column]:
    """Unless the classes are ordered, the rest may lie on both sides of the yes rows."""
    if len(is_yes) < MIN_GIVEAWAY_ROWS or is_yes.all() or not is_yes.any():
        return []
    yes, no = _Class.of(np.flatnonzero(is_yes)), _Class.of(np.flatnonzero(~is_yes))
    samples = yes.sample(), no.sample()

    def gives_away(column: Column) -> bool:
        if column.kind == "number" and not is_ordered:
            (low, high), others = yes.range(column), column.values[no.rows]
            return bool(np.mean((low <= others) & (others <= high)) <= 1 - GIVEAWAY_RECALL)
        if column.kind == "number":
            # Where the samples overlap so do the classes, which rules most columns out cheaply.
            return _are_apart(column, *samples) and _are_apart(column, yes, no)
        # With a category for nearly every row, any label would seem given away.
        return len(column.levels) <= len(is_yes) / 4 and _recall(column, yes, no) >= GIVEAWAY_RECALL

    return [column for column in columns if gives_away(column)]


def _are_apart(column: Column, yes: _Class, no: _Class) -> bool:
    (yes_low, yes_high), (no_low, no_high) = yes.range(column), no.range(column)
    return no_high < yes_low or yes_high < no_low


def _recall(column: Column, yes: _Class, no: _Class) -> float:
    """Of the worse class, if each category answers with the class that it is commoner in."""
    yes_shares, no_shares = yes.shares(column), no.shares(column)
    says_yes = yes_shares > no_shares
    return float(min(yes_shares[says_yes].sum(), no_shares[~says_yes].sum()))
