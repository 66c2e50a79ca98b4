"""A fitted neuron with its preprocessing."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from logitlab.activations import sigmoid
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.encoding import Encoding, logits_of
from logitlab.data.table import Column
from logitlab.evaluation.metrics import decide
from logitlab.messages import Message, quote_some
from logitlab.models.rows import columns_of
from logitlab.results import table

FORMAT = "logitlab-model"
FORMAT_VERSION = 1
SHOWN_WEIGHTS = 30


@dataclass(frozen=True)
class Label:
    name: str
    negative: str
    positive: str


@dataclass(frozen=True)
class Prediction:
    probabilities: Floats
    labels: Integers
    filled: dict[str, Flags]
    """For each column that has any, the rows whose cell was missing."""
    unseen: dict[str, Flags]
    """For each column that has any, the rows with a category that training never saw."""

    @property
    def warnings(self) -> list[Message]:
        warnings = []
        if self.filled:
            warnings.append(
                Message(
                    "filled",
                    "Missing cells were filled in these columns: {names}.",
                    names=quote_some(self.filled),
                )
            )
        if self.unseen:
            warnings.append(
                Message(
                    "unseen_category",
                    "These columns have categories that training never saw: {names}.",
                    names=quote_some(self.unseen),
                )
            )
        return warnings


@dataclass(frozen=True, repr=False)
class Model:
    encoding: Encoding
    parameters: Floats
    """The weights, in the units of the columns, and then the bias."""
    threshold: float
    label: Label

    @property
    def features(self) -> list[str]:
        return self.encoding.features

    @property
    def weights(self) -> Floats:
        return self.parameters[:-1]

    @property
    def bias(self) -> float:
        return float(self.parameters[-1])

    @property
    def classes(self) -> list[str]:
        """The names of labels 0 and 1."""
        return [self.label.negative, self.label.positive]

    def probabilities(self, rows: Any) -> Floats:
        """Of yes, for each row. Rows are lists, dicts, an array, a tensor or a DataFrame."""
        return self.prediction(columns_of(self.encoding, rows)).probabilities

    def predict(self, rows: Any) -> Integers:
        """1 where the probability reaches the threshold, and 0 elsewhere."""
        return self.prediction(columns_of(self.encoding, rows)).labels

    def prediction(self, columns: Sequence[Column]) -> Prediction:
        logits = logits_of(self.encoding.encode(columns), self.parameters)
        pairs = list(zip(self.encoding.inputs, columns, strict=True))
        filled = {source.name: column.is_missing for source, column in pairs}
        unseen = {s.name: s.category_of(column) < 0 for s, column in pairs if s.categories}
        return Prediction(
            sigmoid(logits),
            decide(logits, self.threshold).astype(np.intp),
            {name: rows for name, rows in filled.items() if rows.any()},
            {name: rows for name, rows in unseen.items() if rows.any()},
        )

    def document(self) -> dict[str, Any]:
        """The content of its model file."""
        return {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "columns": [
                {"name": c.name, "fill": c.fill, "categories": c.categories and list(c.categories)}
                for c in self.encoding.inputs
            ],
            "products": [list(pair) for pair in self.encoding.products],
            "weights": self.weights.tolist(),
            "bias": self.bias,
            "threshold": self.threshold,
            "label": asdict(self.label),
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model file, which `logitlab.load`, the Data page and the API all open."""
        text = json.dumps(self.document(), ensure_ascii=False, indent=2)
        Path(path).write_bytes(f"{text}\n".encode())

    def __repr__(self) -> str:
        rows: list[Sequence[object]] = [*zip(self.features, self.weights.tolist(), strict=True)]
        if len(rows) > SHOWN_WEIGHTS:
            rows[SHOWN_WEIGHTS:] = [[f"… {len(rows):,} in all", ""]]
        yes = f"{self.label.name} = {self.label.positive}"
        rule = f"{yes} where the probability is at least {self.threshold:.6g}"
        return "\n".join([rule, *table([["", "weight"], *rows, ["bias", self.bias]])])
