"""From a table's columns to the neuron's features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.messages import InputError
from core.table import Column


@dataclass(frozen=True)
class Encoding:
    inputs: tuple[str, ...]
    products: tuple[tuple[int, int], ...] = ()
    """Pairs of features whose product is one more feature."""

    def __post_init__(self) -> None:
        if any(index >= len(self.inputs) for pair in self.products for index in pair):
            raise InputError(
                "unknown_feature",
                "A product names a feature that is not there. Count from 0 to {last}.",
                last=len(self.inputs) - 1,
            ).at("products")

    @property
    def features(self) -> list[str]:
        names = list(self.inputs)
        return names + [
            f"{names[a]}²" if a == b else f"{names[a]}·{names[b]}" for a, b in self.products
        ]

    def encode(self, columns: Sequence[Column]) -> Floats:
        """Features × rows."""
        plain = [column.values for column in columns]
        with np.errstate(over="ignore"):
            return np.array(plain + [plain[a] * plain[b] for a, b in self.products])
