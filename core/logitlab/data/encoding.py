"""From a table's columns to the neuron's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitlab import checks
from logitlab.arrays import Flags, Floats, Integers, median
from logitlab.data.declared import as_numbers, without
from logitlab.data.numbers import codes_of
from logitlab.data.table import BLANK, Column, category_key, match_key
from logitlab.messages import InputError, quote


@dataclass(frozen=True)
class Input:
    """How one column is read: as a number, or as one feature for each category."""

    name: str
    fill: float | str
    """Stands in for a missing cell."""
    categories: tuple[str, ...] | None = None
    missing: tuple[str, ...] = ()
    """Values that count as a missing cell."""
    reference: str | None = None
    """The commonest category, if that is not `fill`."""

    @classmethod
    def learn(cls, column: Column) -> "Input":
        """Missing numbers become the median, and missing categories a category of their own.

        If training meets no missing category, a later one becomes the commonest.
        """
        column = column.with_blank_level()
        is_missing = column.is_missing
        present = column.values[~is_missing] if is_missing.any() else column.values
        if len(present) == 0:
            raise InputError(
                "empty_column",
                "Column {name} has no value on any training row. Leave it out.",
                name=quote(column.name),
            ).at("dataset", "features")
        if column.kind == "number":
            return cls(column.name, median(present), missing=column.missing)
        counts = column.counts()
        seen = tuple(column.levels[level] for level in np.flatnonzero(counts))
        commonest = column.levels[counts.argmax()]
        fill = BLANK if BLANK in seen else commonest
        return cls(
            column.name, fill, seen, column.missing, None if fill == commonest else commonest
        )

    @property
    def features(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories]

    def read(self, column: Column, lines: Integers | None = None) -> Column:
        """A column from any table, as it was declared in training. `lines` number its rows."""
        column = without(column, self.missing)
        if self.categories is None and column.kind != "number":
            return as_numbers(
                column, np.arange(1, len(column.values) + 1) if lines is None else lines
            )
        return column

    def category_of(self, column: Column) -> Floats:
        """Each row's index into `categories`; −1 for one that training never saw."""
        # A model may hold both "art" and "art.", so the closer match is tried first.
        exact, loose = (
            {key(name): index for index, name in enumerate(self.categories or ())}
            for key in (match_key, category_key)
        )
        category = column.as_category()
        levels = (*category.levels, str(self.fill))
        indices = np.array(
            [exact.get(match_key(level), loose.get(category_key(level), -1)) for level in levels],
            dtype=float,
        )
        if (indices < 0).any() and (by_number := self._by_number()):
            same = [by_number.get(number, -1) for number in codes_of(levels).tolist()]
            indices = np.where(indices < 0, same, indices)
        return category.look_up(indices[:-1], indices[-1])

    def _by_number(self) -> dict[float, int]:
        """If the categories are different numbers, then 2.0 is 2, 2139 is 02139 and 1 is True."""
        named = {name: at for at, name in enumerate(self.categories or ()) if name != BLANK}
        numbers = codes_of(list(named))
        if np.isnan(numbers).any() or len(np.unique(numbers)) < len(numbers):
            return {}
        return dict(zip(numbers.tolist(), named.values(), strict=True))

    def encode(self, column: Column) -> Floats | Flags:
        column = self.read(column)
        if self.categories is not None:
            one_hot: Flags = self.category_of(column) == np.arange(len(self.categories))[:, None]
            return one_hot
        is_missing = column.is_missing
        values = (
            np.where(is_missing, self.fill, column.values) if is_missing.any() else column.values
        )
        return values[None]


@dataclass(frozen=True)
class Encoding:
    inputs: tuple[Input, ...]
    products: tuple[tuple[int, int], ...] = ()
    """Pairs of features whose product is one more feature."""

    def __post_init__(self) -> None:
        count = self.feature_count - len(self.products)
        if any(index >= count for pair in self.products for index in pair):
            raise InputError(
                "unknown_feature",
                "A product names a feature that is not there. Count from 0 to {last}.",
                last=count - 1,
            ).at("products")

    @property
    def feature_count(self) -> int:
        """Without making the names, which can be far larger than the model's file."""
        return sum(len(one.categories or [one.name]) for one in self.inputs) + len(self.products)

    @property
    def features(self) -> list[str]:
        names = [feature for source in self.inputs for feature in source.features]
        return names + [
            f"{names[a]}²" if a == b else f"{names[a]}·{names[b]}" for a, b in self.products
        ]

    def feature_values(self, columns: Sequence[Column]) -> list[Floats | Flags]:
        """Each feature on every row, from one column for each input. Numbers are not copied."""
        pairs = zip(self.inputs, columns, strict=True)
        plain = [feature for source, column in pairs for feature in source.encode(column)]
        with np.errstate(over="ignore"):
            return plain + [plain[a] * plain[b] for a, b in self.products]

    def encode(self, columns: Sequence[Column]) -> Floats:
        """Features × rows."""
        return np.array(self.feature_values(columns), np.float64)


def read_products(given: object) -> tuple[tuple[int, int], ...]:
    pairs = [checks.items(pair, "products") for pair in checks.items(given, "products")]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("not_pairs", "Give each product as two indices of features.").at(
            "products"
        )
    index = partial(checks.whole, within=checks.Bounds(ge=0))
    return tuple((index(a, "products"), index(b, "products")) for a, b in pairs)


def logits_of(features: Floats, parameters: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        logits: Floats = (parameters[..., :-1] @ features).T + parameters[..., -1]
    if not np.isfinite(logits).all():
        raise InputError(
            "overflow",
            "The values of row {row} are too large for this model to add up. Check that row.",
            row=int(np.argwhere(~np.isfinite(logits))[0, 0]) + 1,
        )
    return logits
