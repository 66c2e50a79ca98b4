"""From a table's columns to the neuron's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitlab import checks
from logitlab.arrays import Flags, Floats
from logitlab.data.table import Column, category_key, match_key
from logitlab.messages import InputError, quote


@dataclass(frozen=True)
class Input:
    """How one column is read: as a number, or as one feature for each category."""

    name: str
    fill: float | str
    """Stands in for a missing cell."""
    categories: tuple[str, ...] | None = None

    @classmethod
    def learn(cls, column: Column) -> "Input":
        """Missing numbers become the median, and missing categories the commonest."""
        present = column.values[~column.is_missing]
        if len(present) == 0:
            raise InputError(
                "empty_column",
                "Column {name} has no value on any training row. Leave it out.",
                name=quote(column.name),
            ).at("dataset", "features")
        if column.kind == "number":
            low, high = np.sort(present)[[(len(present) - 1) // 2, len(present) // 2]]
            return cls(column.name, float(low / 2 + high / 2))
        counts = column.counts()
        seen = tuple(column.levels[level] for level in np.flatnonzero(counts))
        return cls(column.name, column.levels[counts.argmax()], seen)

    @property
    def features(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories]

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
        found: Floats = indices[np.nan_to_num(category.values, nan=-1).astype(np.intp)]
        return found

    def encode(self, column: Column) -> Floats | Flags:
        if self.categories is not None:
            one_hot: Flags = self.category_of(column) == np.arange(len(self.categories))[:, None]
            return one_hot
        if column.kind != "number":
            raise InputError(
                "not_a_number", "The model needs numbers in column {name}.", name=quote(self.name)
            )
        return np.where(column.is_missing, self.fill, column.values)[None]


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

    def encode(self, columns: Sequence[Column]) -> Floats:
        """Features × rows, from one column for each input."""
        encoded = np.empty((self.feature_count, len(columns[0].values)))
        filled = 0
        for source, column in zip(self.inputs, columns, strict=True):
            block = source.encode(column)
            encoded[filled : filled + len(block)] = block
            filled += len(block)
        with np.errstate(over="ignore"):
            for index, (a, b) in enumerate(self.products, filled):
                encoded[index] = encoded[a] * encoded[b]
        return encoded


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
