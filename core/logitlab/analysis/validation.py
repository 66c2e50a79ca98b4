"""Stratified cross-validation: each fold is scored by a model that has seen none of its rows."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from logitlab.arrays import Integers
from logitlab.checks import Bounds
from logitlab.data.encoding import Encoding
from logitlab.data.split import deal_folds
from logitlab.data.table import Labelled
from logitlab.messages import InputError, quote
from logitlab.metrics.scores import Scores
from logitlab.results import Block, Notice, Readable, Table
from logitlab.training.fitting import Training
from logitlab.training.options import Options
from logitlab.training.preparation import Prepared
from logitlab.training.settings import Status

FOLDS = 5
MAX_FOLDS = 20
FOLD_BOUNDS = Bounds(ge=2, le=MAX_FOLDS)
SCORE_NAMES = tuple(one.name for one in fields(Scores) if one.name != "rows")


@dataclass(frozen=True, repr=False)
class Fold(Scores):
    """The scores on one fold's rows, and how the training on the other rows went."""

    threshold: float | None
    l2: float
    status: Status
    warnings: list[Notice]

    @classmethod
    def of(cls, training: Training) -> Self:
        fit = training.finish(with_history=False)
        return cls(
            **vars(fit.test),
            threshold=fit.model.threshold,
            l2=fit.l2,
            status=fit.status,
            warnings=fit.warnings,
        )


@dataclass(frozen=True, repr=False)
class Validation(Readable):
    """Its fields are those of the reply of `/validate`."""

    folds: list[Fold]
    mean: dict[str, float | None]
    """None where any fold lacks the score: a mean of the others would flatter the model."""
    deviation: dict[str, float | None]
    """The sample standard deviation, which divides by one less than the folds."""
    row_folds: Integers
    """For each row with a label, the fold that scores it."""

    @classmethod
    def of(cls, folds: Sequence[Fold], row_folds: Integers) -> Self:
        def each(summary: Callable[[list[float]], float], least: int) -> dict[str, float | None]:
            scores = {name: [getattr(fold, name) for fold in folds] for name in SCORE_NAMES}
            return {
                name: None if None in values or len(values) < least else summary(values)
                for name, values in scores.items()
            }

        return cls(list(folds), each(statistics.mean, 1), each(statistics.stdev, 2), row_folds)

    def _blocks(self) -> Iterator[Block]:
        rows = [[name, self.mean[name], self.deviation[name]] for name in SCORE_NAMES]
        yield from dict.fromkeys(one.msg for fold in self.folds for one in fold.warnings)
        yield Table([f"{len(self.folds)} folds", "mean", "deviation"], rows)


def stratified_folds(data: Labelled, folds: int, seed: int) -> Integers:
    classes = data.class_indices
    counts = np.bincount(classes)
    rarest = min(np.flatnonzero(counts), key=lambda index: counts[index])
    if counts[rarest] < folds:
        raise InputError(
            "rare_class",
            "Each of the {folds} folds needs a row of every class, but {name} has only {count}. "
            "Add rows of that class, or use fewer folds.",
            folds=folds,
            name=quote((data.classes or (data.negative, data.positive))[rarest]),
            count=int(counts[rarest]),
        ).at("folds")
    return deal_folds(classes, folds, seed)


class CrossValidation:
    """Gives one fold's training at a time, so that a caller can weigh it before it runs."""

    def __init__(
        self,
        data: Labelled,
        options: Options,
        folds: int,
        products: Sequence[Sequence[int]] = (),
        require_room: Callable[[Encoding, int], None] | None = None,
    ) -> None:
        if options.state:
            raise InputError(
                "ignored_option", "Every fold is trained from the start. Leave state out."
            ).at("state")
        self.row_folds = stratified_folds(data, folds, options.seed)
        self._data, self._options = data, options
        self._products, self._require_room = products, require_room

    def training(self, fold: int) -> Training:
        data = replace(self._data, is_test=self.row_folds == fold)
        prepared = Prepared.of(data, self._options, self._products, self._require_room)
        return Training(prepared, self._options)
