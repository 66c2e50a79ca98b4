"""Data made ready for training: split, standardised, weighted and checked."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from logitlab.arrays import MAX_VALUE, Flags, Floats, is_bounded
from logitlab.data.scaling import Scaling
from logitlab.messages import InputError, Message, quote, quote_some
from logitlab.model.parameters import require_weight_count
from logitlab.outputs import Output, output_for
from logitlab.training.objective import Objective

ClassWeight = Literal["balanced"] | float | None
# Under an L1 penalty a softmax's Hessian is formed in full.
MAX_L1_WEIGHTS = 2_000


@dataclass(frozen=True)
class Problem:
    features: tuple[str, ...]
    is_test: Flags
    scaling: Scaling
    constant: Flags
    """The features that have one value on all training rows."""
    train: Objective
    test: Objective | None
    """Unweighted and unpenalised: it only scores."""
    is_standardized: bool
    classes: tuple[str, ...] | None = None
    """Set for a softmax layer."""

    @cached_property
    def digest(self) -> bytes:
        """Equal exactly when two problems would train and score alike."""
        # A paused run's state holds this, so the order must stay.
        arrays = [*self.train.columns[:-1], np.array([*self.train.columns.shape, self.train.l2])]
        arrays += [self.scaling.centres, self.scaling.scales]
        arrays += [self.train.labels, self.train.row_weights]
        if self.test:
            arrays += [*self.test.columns[:-1], self.test.labels]
        if self.classes or self.train.output.smoothing:
            arrays.append(np.array([self.train.output.size, self.train.output.smoothing]))
        if self.train.l1:
            arrays.append(np.array([self.train.l1]))
        return hashlib.sha256(b"".join(map(_digest, arrays))).digest()

    @cached_property
    def logit_shift(self) -> Floats | None:
        """What class weights add to the logit, or to each class's: weights act as a false prior."""
        train = self.train
        if not train.is_weighted:
            return None
        logs = np.zeros(train.output.classes)
        logs[train.class_indices] = np.log(train.row_weights)
        return train.output.logits_for(logs)

    @cached_property
    def warnings(self) -> tuple[Message, ...]:
        found = []
        if self.train.has_one_class:
            found.append(
                Message(
                    "single_class",
                    "All training rows have the same label, so the neuron can only learn to "
                    "give that answer. Add rows of the other class.",
                )
            )
        elif self.classes and not self.train.counts.all():
            absent = [self.classes[index] for index in np.flatnonzero(self.train.counts == 0)]
            found.append(
                Message(
                    "absent_class",
                    "These classes have no training row, so they cannot be learnt: {names}.",
                    names=quote_some(absent),
                )
            )
        if self.constant.any() and self.train.rows > 1:
            found.append(
                Message(
                    "constant_column",
                    "These columns have one value on all training rows and tell the neuron "
                    "nothing: {names}.",
                    names=quote_some(self.features[i] for i in np.flatnonzero(self.constant)),
                )
            )
        if repeats := self._repeated_features():
            found.append(
                Message(
                    "duplicate_column",
                    "These columns repeat an earlier one, so the copies share one weight's "
                    "work: {names}.",
                    names=quote_some(repeats),
                )
            )
        return tuple(found)

    def _repeated_features(self) -> list[str]:
        columns, repeats = self.train.columns, []
        # Columns that differ nearly always differ in this sum, so few are compared in full.
        sums = np.vecdot(columns, np.arange(self.train.rows, dtype=float) ** 0.5)
        alike: dict[float, list[int]] = {}
        for index in np.flatnonzero(~self.constant):
            earlier = alike.setdefault(float(f"{sums[index]:.10g}"), [])
            if any(np.array_equal(columns[index], columns[other]) for other in earlier):
                repeats.append(self.features[index])
            else:
                earlier.append(int(index))
        return repeats

    def scale_parameters(self, parameters: Floats, field: str) -> Floats:
        """Turn a caller's weights and bias into the optimiser's, refusing ones that do not fit."""
        if parameters.shape[:-1] != self.train.shape[:-1]:
            raise (
                InputError(
                    "class_count",
                    "Give {count} lists of weights and as many biases, one for each class.",
                    count=len(self.classes),
                ).at(field)
                if self.classes
                else InputError(
                    "class_count", "With two classes, give one list of weights and one bias."
                ).at(field)
            )
        require_weight_count(len(self.features), parameters, field)
        with np.errstate(over="ignore", invalid="ignore"):
            scaled = self.scaling.to_scaled(parameters)
        if not is_bounded(scaled):
            raise InputError(
                "weights_too_large",
                "These weights are too large to compute with. Use smaller ones.",
            ).at(field)
        return scaled


def _digest(values: Floats) -> bytes:
    # Adding 0.0 gives 0, 0.0 and −0.0 the same bytes.
    return hashlib.sha256((values + 0.0).data).digest()


def prepare(
    features: Sequence[str],
    columns: Sequence[Floats | Flags] | Floats,
    labels: Floats,
    is_test: Flags,
    *,
    standardize: bool = True,
    l2: float = 0.0,
    l1: float = 0.0,
    class_weight: ClassWeight = None,
    label_smoothing: float = 0.0,
    classes: tuple[str, ...] | None = None,
) -> Problem:
    """`columns` is features × rows. Everything that is fitted sees training rows only."""
    rows, test_rows = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    train, test = (np.empty((len(features) + 1, len(part))) for part in (rows, test_rows))
    train[-1] = test[-1] = 1
    lowest, highest = np.empty((2, len(features)))
    # One column at a time, so that each is read from memory once.
    for index, column in enumerate(columns):
        train[index], test[index] = column[rows] if len(test_rows) else column, column[test_rows]
        lowest[index], highest[index] = train[index].min(), train[index].max()
    constant = lowest == highest
    sizes = np.max([-lowest, highest, np.abs(test[:-1]).max(axis=1, initial=0)], axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        is_usable = (sizes <= MAX_VALUE) & (constant | (highest - lowest >= 1 / MAX_VALUE))
    if not is_usable.all():
        raise InputError(
            "column_out_of_range",
            "Column {name} has values above 1e100, or varies by less than 1e-100. Rescale it.",
            name=quote(features[is_usable.argmin()]),
        ).at("dataset")
    scaling = Scaling.identity(len(features))
    if standardize:
        scaling = Scaling.standardise(train[:-1], constant)
        test[:-1] -= scaling.centres[:, None]
        test[:-1] /= scaling.scales[:, None]
    train_labels, test_labels = labels[rows], labels[test_rows]
    output = output_for(classes, label_smoothing)
    if l1 and classes and len(classes) * len(features) > MAX_L1_WEIGHTS:
        raise InputError(
            "too_large",
            "With an L1 penalty, classes × features may be {limit} at most. Use fewer, or an L2 "
            "penalty.",
            limit=MAX_L1_WEIGHTS,
        ).at("l1")
    weights = _row_weights(output, train_labels, class_weight)
    held_out = Objective(test, test_labels, np.ones(len(test_labels)), 0.0, output_for(classes))
    return Problem(
        tuple(features),
        is_test,
        scaling,
        constant,
        Objective(train, train_labels, weights, l2, output, l1),
        held_out if held_out.rows else None,
        standardize,
        classes,
    )


def _row_weights(output: Output, labels: Floats, class_weight: ClassWeight) -> Floats:
    if class_weight is None:
        return np.ones(len(labels))
    classes = output.class_indices(labels)
    if class_weight == "balanced":
        weights = 1 / np.bincount(classes)[classes]
    elif output.shape:
        raise InputError(
            "class_weight", "With many classes there is no positive one to weigh. Give “balanced”."
        ).at("class_weight")
    else:
        weights = np.where(classes, class_weight, 1.0)
    return weights / weights.mean() if weights.min() < weights.max() else np.ones(len(labels))
