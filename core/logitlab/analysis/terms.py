"""A neuron's weights as they are reported: each category against a reference level."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from logitlab.activations import odds
from logitlab.arrays import Floats
from logitlab.data.encoding import Encoding, Input
from logitlab.data.table import Column, match_key, missing_column
from logitlab.messages import InputError, quote, quote_some
from logitlab.results import Real

ERRORS_IN_95_PERCENT = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Term:
    column: str
    level: str | None
    """None for a number."""
    weight: Real
    """For one more unit of a number, or for a level against the reference."""
    standard_error: Real | None
    """None too where the weight is not finite."""
    p_value: float | None
    """Two-sided, by Wald's test."""
    odds_ratio: Real
    low: Real | None
    high: Real | None
    """The ends of the odds ratio's 95% interval."""
    in_product: bool
    """It is a product or a factor of one, so it cannot change while the rest stays."""

    @classmethod
    def of(
        cls, column: str, level: str | None, in_product: bool, weight: float, error: float | None
    ) -> Self:
        ratio = float(odds(np.array(weight)))
        if error is None:
            return cls(column, level, weight, None, None, ratio, None, None, in_product)
        reach = ERRORS_IN_95_PERCENT * error
        low, high = odds(np.array([weight - reach, weight + reach])).tolist()
        # 1 − Φ would round to 0 from 8 errors on.
        p_value = math.erfc(abs(weight) / error / math.sqrt(2))
        return cls(column, level, weight, error, p_value, ratio, low, high, in_product)


@dataclass(frozen=True)
class Contrasts:
    """The sums of parameters that are reported. A level's own weight means nothing alone, because
    a constant can move between the bias and all of its column's levels."""

    reference: dict[str, str]
    names: list[tuple[str, str | None, bool]]
    """Each term's column, level and `in_product`. The bias is last."""
    matrix: Floats
    """Terms × parameters."""

    @classmethod
    def of(cls, encoding: Encoding, chosen: Mapping[str, str]) -> Self:
        reference = _references(encoding, chosen)
        features = encoding.features
        unit = np.eye(len(features) + 1)
        factors = {index for pair in encoding.products for index in pair}
        names: list[tuple[str, str | None, bool]] = []
        rows, bias, start = [], unit[-1], 0
        for source in encoding.inputs:
            levels = source.categories or (None,)
            places = dict(zip(levels, range(start, start + len(levels)), strict=True))
            in_product = not factors.isdisjoint(places.values())
            base = unit[places.pop(reference[source.name])] if source.categories else 0.0
            names += [(source.name, level, in_product) for level in places]
            rows += [unit[place] - base for place in places.values()]
            bias, start = bias + base, start + len(levels)
        names += [(name, None, True) for name in features[start:]]
        matrix = np.array([*rows, *unit[start:-1], bias])
        return cls(reference, [*names, ("bias", None, False)], matrix)

    def terms(self, parameters: Floats, spread: Floats | None) -> list[Term]:
        """The covariance of the parameters is `spread` times its transpose."""
        errors = (
            [None] * len(self.names)
            if spread is None
            else np.hypot.reduce(self.matrix @ spread, axis=1, initial=0).tolist()
        )
        found = zip(self.names, (self.matrix @ parameters).tolist(), errors, strict=True)
        return [Term.of(*name, weight, error) for name, weight, error in found]


def _references(encoding: Encoding, chosen: Mapping[str, str]) -> dict[str, str]:
    """The commonest category, unless another is chosen."""
    sources = {match_key(source.name): source for source in encoding.inputs}
    sources |= {source.name: source for source in encoding.inputs}
    reference = {
        source.name: _level(source, source.reference or str(source.fill)) or source.categories[0]
        for source in encoding.inputs
        if source.categories
    }
    for name, wanted in chosen.items():
        source = sources.get(name) or sources.get(match_key(name))
        if source is None:
            raise missing_column(name).at("reference", name)
        if not source.categories:
            raise InputError(
                "not_a_category",
                "Column {name} holds numbers, so it has no reference level. Leave it out.",
                name=quote(name),
            ).at("reference", name)
        if (level := _level(source, wanted)) is None:
            raise InputError(
                "unknown_level",
                "Column {name} has no level {level}. Choose one of {levels}.",
                name=quote(name),
                level=quote(wanted),
                levels=quote_some(source.categories),
            ).at("reference", name)
        reference[source.name] = level
    return reference


def _level(source: Input, text: str) -> str | None:
    """The category that a cell with this text counts as."""
    index = int(source.category_of(Column(source.name, np.zeros(1), "category", (text,)))[0])
    return source.categories[index] if source.categories and index >= 0 else None
