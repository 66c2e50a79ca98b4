"""Named columns, before they are encoded for the neuron."""

from dataclasses import dataclass

from core.arrays import Flags, Floats


@dataclass(frozen=True)
class Column:
    name: str
    values: Floats


@dataclass(frozen=True)
class Labelled:
    """The columns that the neuron reads, and the answer for each row."""

    columns: tuple[Column, ...]
    labels: Floats
    label_name: str = "y"
    negative: str = "0"
    positive: str = "1"
    is_test: Flags | None = None
    """A split that the caller has fixed."""
