"""A fitted neuron or softmax layer with its preprocessing."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from logitlab.activations import logit, sigmoid, softmax
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.encoding import Encoding, logits_of
from logitlab.data.table import Column
from logitlab.evaluation.metrics import decide
from logitlab.messages import Message, quote_some
from logitlab.models.rows import columns_of
from logitlab.results import table

FORMAT = "logitlab-model"
TWO_CLASS_VERSION = 1
MANY_CLASS_VERSION = 2
SHOWN_WEIGHTS = 30
SHOWN_CLASSES = 6


@dataclass(frozen=True)
class Label:
    name: str
    negative: str
    positive: str

    @property
    def classes(self) -> tuple[str, ...]:
        return self.negative, self.positive


@dataclass(frozen=True)
class ClassLabel:
    """The label of a softmax layer."""

    name: str
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Prediction:
    probabilities: Floats
    labels: Integers
    filled: dict[str, Flags]
    """For each column that has any, the rows whose cell was missing."""
    unseen: dict[str, Flags]
    """For each column that has any, the rows with a category that training never saw."""
    unweighted_probabilities: Floats | None = None
    """Without the shift of class weights, if the model has one."""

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
    """The weights, in the units of the columns, then the bias. Many classes have a row each."""
    threshold: float | None
    """None with many classes, where the likeliest is the answer."""
    label: Label | ClassLabel
    logit_shift: Floats | None = None
    """What class weights added to the bias, in the bias's shape. None without them."""

    @property
    def features(self) -> list[str]:
        return self.encoding.features

    @property
    def weights(self) -> Floats:
        return self.parameters[..., :-1]

    @property
    def bias(self) -> float | Floats:
        return float(self.parameters[-1]) if self.parameters.ndim == 1 else self.parameters[:, -1]

    @property
    def classes(self) -> list[str]:
        """The names of labels 0, 1 and so on."""
        return list(self.label.classes)

    def probabilities(self, rows: Any) -> Floats:
        """For each row, that of yes, or those of all its many classes.

        Rows are lists, dicts, an array, a tensor or a DataFrame.
        """
        return self.prediction(columns_of(self.encoding, rows)).probabilities

    def predict(self, rows: Any) -> Integers:
        """For each row, the place of its answer in `classes`."""
        return self.prediction(columns_of(self.encoding, rows)).labels

    def unweighted(self) -> "Model":
        """Without the shift of class weights. Its threshold moves too, and keeps the answers.

        Many classes have no threshold, so their answers move towards the common classes.
        """
        if self.logit_shift is None:
            return self
        parameters, threshold = self.parameters.copy(), self.threshold
        parameters[..., -1] -= self.logit_shift
        if threshold is not None:
            threshold = float(sigmoid(logit(np.asarray(threshold)) - self.logit_shift))
        return replace(self, parameters=parameters, threshold=threshold, logit_shift=None)

    def prediction(self, columns: Sequence[Column]) -> Prediction:
        logits = logits_of(self.encoding.encode(columns), self.parameters)
        pairs = list(zip(self.encoding.inputs, columns, strict=True))
        filled = {source.name: column.is_missing for source, column in pairs}
        unseen = {s.name: s.category_of(column) < 0 for s, column in pairs if s.categories}
        activate = sigmoid if logits.ndim == 1 else softmax
        return Prediction(
            activate(logits),
            decide(logits, self.threshold),
            {name: rows for name, rows in filled.items() if rows.any()},
            {name: rows for name, rows in unseen.items() if rows.any()},
            None if self.logit_shift is None else activate(logits - self.logit_shift),
        )

    def document(self) -> dict[str, Any]:
        """The content of its model file. Two classes keep the version that every release opens."""
        rule: dict[str, Any] = {"threshold": self.threshold, "label": asdict(self.label)}
        if is_layer := isinstance(self.label, ClassLabel):
            rule = {"label": {"name": self.label.name, "classes": self.classes}}
        if self.logit_shift is not None:
            rule["logit_shift"] = self.logit_shift.tolist()
        return {
            "format": FORMAT,
            "version": MANY_CLASS_VERSION if is_layer else TWO_CLASS_VERSION,
            "columns": [
                {"name": c.name, "fill": c.fill, "categories": c.categories and list(c.categories)}
                for c in self.encoding.inputs
            ],
            "products": [list(pair) for pair in self.encoding.products],
            "weights": self.weights.tolist(),
            "bias": self.parameters[..., -1].tolist(),
            **rule,
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model file, which `logitlab.load`, the Data page and the API all open."""
        text = json.dumps(self.document(), ensure_ascii=False, indent=2)
        Path(path).write_bytes(f"{text}\n".encode())

    def __repr__(self) -> str:
        if isinstance(self.label, ClassLabel):
            rule = f"{self.label.name} = the likeliest of {len(self.classes)} classes"
            titles = self.classes[:SHOWN_CLASSES]
            rule += f"; the first {SHOWN_CLASSES} are shown" * (titles != self.classes)
        else:
            yes = f"{self.label.name} = {self.label.positive}"
            rule = f"{yes} where the probability is at least {self.threshold:.6g}"
            titles = ["weight"]
        if self.logit_shift is not None:
            rule += "\nClass weights shift its probabilities; unweighted() takes the shift out."
        values = np.atleast_2d(self.parameters)[:SHOWN_CLASSES].T.tolist()
        rows = [[name, *row] for name, row in zip([*self.features, "bias"], values, strict=True)]
        if len(self.features) > SHOWN_WEIGHTS:
            rows[SHOWN_WEIGHTS:-1] = [[f"… {len(self.features):,} in all", *[""] * len(titles)]]
        return "\n".join([rule, *table([["", *titles], *rows])])
