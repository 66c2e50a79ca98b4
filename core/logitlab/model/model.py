"""A fitted neuron or softmax layer with its preprocessing."""

import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from logitlab.activations import logit, sigmoid
from logitlab.arrays import Flags, Floats, Integers
from logitlab.data.encoding import Encoding, Input, logits_of
from logitlab.data.table import BLANK, Column
from logitlab.messages import Message, quote_some
from logitlab.model.rows import columns_of
from logitlab.outputs import Output, output_for
from logitlab.results import Block, Readable, Table

FORMAT = "logitlab-model"
TWO_CLASS_VERSION = 1
MANY_CLASS_VERSION = 2
# The same two, with fields that a reader of those would skip and then answer wrongly without.
DECLARED_VERSIONS = {TWO_CLASS_VERSION: 3, MANY_CLASS_VERSION: 4}
LAYER_VERSIONS = (MANY_CLASS_VERSION, DECLARED_VERSIONS[MANY_CLASS_VERSION])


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
        found = []
        if self.filled:
            found.append(
                Message(
                    "filled",
                    "Missing cells were filled in these columns: {names}.",
                    names=quote_some(self.filled),
                )
            )
        if self.unseen:
            found.append(
                Message(
                    "unseen_category",
                    "These columns have categories that training never saw: {names}.",
                    names=quote_some(self.unseen),
                )
            )
        return found


def _column_document(source: Input) -> dict[str, Any]:
    categories = source.categories and list(source.categories)
    optional = {"missing": list(source.missing), "reference": source.reference}
    given = {name: value for name, value in optional.items() if value}
    return {"name": source.name, "fill": source.fill, "categories": categories, **given}


@dataclass(frozen=True, repr=False)
class Model(Readable):
    encoding: Encoding
    parameters: Floats
    """The weights, in the units of the columns, then the bias. Many classes have a row each."""
    threshold: float | None
    """None with many classes, where the likeliest is the answer."""
    label: Label | ClassLabel
    logit_shift: Floats | None = None
    """What class weights added to the bias, in the bias's shape. None without them."""
    label_missing: tuple[str, ...] = ()
    """Values of the label that mean none, for when the model is judged."""

    @property
    def features(self) -> list[str]:
        return self.encoding.features

    @property
    def output(self) -> Output:
        return output_for(self.label.classes if isinstance(self.label, ClassLabel) else None)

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

        Rows are lists, dicts, an array, a tensor or a DataFrame. A category that training never
        saw gives a `UserWarning`.
        """
        return self._answer(rows).probabilities

    def predict(self, rows: Any) -> Integers:
        """For each row, the place of its answer in `classes`."""
        return self._answer(rows).labels

    def _answer(self, rows: Any) -> Prediction:
        found = self.prediction(columns_of(self.encoding, rows))
        for warning in found.warnings:
            if warning.code == "unseen_category":
                warnings.warn(str(warning), stacklevel=3)
        return found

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
        inputs = self.encoding.inputs
        pairs = [(s, s.read(column)) for s, column in zip(inputs, columns, strict=True)]
        logits = logits_of(self.encoding.encode([column for _, column in pairs]), self.parameters)
        filled = {s.name: column.is_missing for s, column in pairs if s.fill != BLANK}
        unseen = {s.name: s.category_of(column) < 0 for s, column in pairs if s.categories}
        output, shift = self.output, self.logit_shift
        return Prediction(
            output.probabilities(logits.T).T,
            output.answers(logits.T, self.threshold),
            {name: rows for name, rows in filled.items() if rows.any()},
            {name: rows for name, rows in unseen.items() if rows.any()},
            None if shift is None else output.probabilities((logits - shift).T).T,
        )

    def document(self) -> dict[str, Any]:
        """The content of its model file. It has the earliest version that can hold it."""
        rule: dict[str, Any] = {"threshold": self.threshold, "label": asdict(self.label)}
        if is_layer := isinstance(self.label, ClassLabel):
            rule = {"label": {"name": self.label.name, "classes": self.classes}}
        if self.logit_shift is not None:
            rule["logit_shift"] = self.logit_shift.tolist()
        if self.label_missing:
            rule["label"]["missing"] = list(self.label_missing)
        inputs = self.encoding.inputs
        version = MANY_CLASS_VERSION if is_layer else TWO_CLASS_VERSION
        if self.label_missing or any(source.missing or source.reference for source in inputs):
            version = DECLARED_VERSIONS[version]
        return {
            "format": FORMAT,
            "version": version,
            "columns": list(map(_column_document, inputs)),
            "products": [list(pair) for pair in self.encoding.products],
            "weights": self.weights.tolist(),
            "bias": self.parameters[..., -1].tolist(),
            **rule,
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model file, which `logitlab.load`, the Data page and the API all open."""
        text = json.dumps(self.document(), ensure_ascii=False, indent=2)
        Path(path).write_bytes(f"{text}\n".encode())

    def _blocks(self) -> Iterator[Block]:
        if isinstance(self.label, ClassLabel):
            yield f"{self.label.name} = the likeliest of {len(self.classes)} classes"
            titles = self.classes
        else:
            yes = f"{self.label.name} = {self.label.positive}"
            yield f"{yes} where the probability is at least {self.threshold:.6g}"
            titles = ["weight"]
        if self.logit_shift is not None:
            yield "Class weights shift its probabilities; unweighted() takes the shift out."
        rows = zip([*self.features, "bias"], *np.atleast_2d(self.parameters), strict=True)
        yield Table(["", *titles], list(rows))
