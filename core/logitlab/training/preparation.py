"""From labelled columns to a problem: split first, then encode and scale by the training rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitlab.data.encoding import Encoding, Input
from logitlab.data.split import split_of
from logitlab.data.table import Labelled
from logitlab.training.options import ProblemOptions
from logitlab.training.penalty import best_penalty
from logitlab.training.problem import Problem, prepare


@dataclass(frozen=True)
class Prepared:
    data: Labelled
    encoding: Encoding
    problem: Problem

    @classmethod
    def of(
        cls,
        data: Labelled,
        options: ProblemOptions,
        products: Sequence[Sequence[int]] = (),
        require_room: Callable[[Encoding, int], None] | None = None,
    ) -> "Prepared":
        """`require_room` may refuse the encoding of that many rows, before memory is spent."""
        is_test = split_of(data, options.test_fraction, options.seed)
        rows = np.flatnonzero(~is_test) if is_test.any() else None
        inputs = tuple(Input.learn(one if rows is None else one.take(rows)) for one in data.columns)
        encoding = Encoding(inputs, tuple((a, b) for a, b in products))
        if require_room:
            require_room(encoding, len(data.labels))
        problem = prepare(
            encoding.features,
            encoding.feature_values(data.columns),
            data.labels,
            is_test,
            standardize=options.standardize,
            l2=0.0 if options.l2 == "auto" else options.l2 or 0.0,
            l1=options.l1,
            class_weight=options.class_weight,
            label_smoothing=options.label_smoothing,
            classes=data.classes,
        )
        prepared = cls(data, encoding, problem)
        return prepared.with_best_penalty(options.seed) if options.l2 == "auto" else prepared

    def with_best_penalty(self, seed: int) -> "Prepared":
        train = replace(self.problem.train, l2=best_penalty(self.problem.train, seed))
        return replace(self, problem=replace(self.problem, train=train))
