"""What a two-class fit means: odds ratios, with Wald's intervals where those hold."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logitlab.activations import sigmoid_derivative
from logitlab.arrays import Floats
from logitlab.data.encoding import Encoding
from logitlab.data.table import Labelled
from logitlab.evaluation import doubts
from logitlab.evaluation.terms import Contrasts, Term
from logitlab.losses import CROSS_ENTROPY
from logitlab.messages import InputError, Message
from logitlab.models.model import ClassLabel, Label, Model
from logitlab.results import Notice, table
from logitlab.training.curvature import Axes
from logitlab.training.fitting import Training
from logitlab.training.objective import Objective
from logitlab.training.options import Options
from logitlab.training.preparation import Prepared
from logitlab.training.run import Run

# At a true optimum, one more of Newton's steps moves no logit by this much.
SETTLED_LOGITS = 1e-6
FINAL_STEPS = 3
# Below this share of the inputs' own spread, a curvature is mostly rounding.
LEAST_BEND = 1e-12


@dataclass(frozen=True, repr=False)
class Coefficients:
    """Its fields are those of the reply of `/coefficients`."""

    label: Label
    rows: int | None
    """None for a given model."""
    terms: list[Term]
    bias: Term
    """The logit where numbers are 0 and categories are at their reference."""
    reference: dict[str, str]
    levels: dict[str, list[str]]
    withheld: list[Notice]
    """Why there are no errors, p-values or intervals. Empty if there are."""
    warnings: list[Notice]

    @classmethod
    def fitted(
        cls,
        data: Labelled,
        reference: Mapping[str, str],
        options: Options,
        products: Sequence[Sequence[int]] = (),
        require_room: Callable[[Encoding, int], None] | None = None,
        require_time: Callable[[Run], None] | None = None,
    ) -> Self:
        """Of the model that Newton's method fits to all rows. `require_…` may refuse the work."""
        if data.classes:
            raise _many_classes().at("dataset", "positive")
        options = replace(options, optimizer="newton", test_fraction=0, standardize=True)
        prepared = Prepared.of(replace(data, is_test=None), options, products, require_room)
        contrasts = Contrasts.of(prepared.encoding, reference)
        run = Training(prepared, options).run
        if require_time:
            require_time(run)
        for _ in run:
            pass
        objective, scaling = prepared.problem.train, prepared.problem.scaling
        axes = Axes.of(objective)
        withheld = list(doubts.objections(prepared, contrasts, axes, run.status))
        scaled, spread, warnings = run.state.parameters, None, list(data.warnings)
        if not withheld:
            if optimum := _optimum(objective, axes, scaled):
                scaled, spread = optimum[0], scaling.to_original(optimum[1].T).T
                warnings += doubts.cautions(prepared, contrasts)
            else:
                withheld = [doubts.NOT_CONVERGED]
        label = Label(data.label_name, data.negative, data.positive)
        terms = contrasts.terms(scaling.to_original(scaled), spread)
        return cls._of(
            label, objective.rows, prepared.encoding, contrasts, terms, withheld, warnings
        )

    @classmethod
    def of_model(cls, model: Model, reference: Mapping[str, str]) -> Self:
        if isinstance(model.label, ClassLabel):
            raise _many_classes().at("model")
        contrasts = Contrasts.of(model.encoding, reference)
        terms = contrasts.terms(model.parameters, None)
        return cls._of(model.label, None, model.encoding, contrasts, terms, [doubts.BROUGHT], [])

    @classmethod
    def _of(
        cls,
        label: Label,
        rows: int | None,
        encoding: Encoding,
        contrasts: Contrasts,
        terms: list[Term],
        withheld: list[Message],
        warnings: list[Message],
    ) -> Self:
        if encoding.products:
            products = Message(
                "products",
                "A product changes along with its factors, so none of their odds ratios can be "
                "read alone.",
            )
            warnings = [*warnings, products]
        return cls(
            label=label,
            rows=rows,
            terms=terms[:-1],
            bias=terms[-1],
            reference=contrasts.reference,
            levels={one.name: list(one.categories) for one in encoding.inputs if one.categories},
            withheld=[*map(Notice.of, withheld)],
            warnings=[*map(Notice.of, warnings)],
        )

    def __repr__(self) -> str:
        fields = ["odds_ratio", "low", "high", "weight", "standard_error", "p_value"]
        if self.withheld:
            fields = ["odds_ratio", "weight"]
        rows = [
            [self._name(term), *(getattr(term, field) for field in fields)]
            for term in (*self.terms, self.bias)
        ]
        title = f"Odds of {self.label.name} = {self.label.positive}"
        title += "" if self.withheld else f", with 95% intervals from {self.rows:,} rows"
        notices = [notice.msg for notice in (*self.withheld, *self.warnings)]
        return "\n".join([title, *notices, *table([["", *fields], *rows])])

    def _name(self, term: Term) -> str:
        if term.level is None:
            return term.column
        return f"{term.column}: {term.level} vs {self.reference[term.column]}"


def _many_classes() -> InputError:
    return InputError(
        "two_classes_only",
        "An odds ratio compares two classes. Name one as positive, to set it against the rest.",
    )


def _optimum(objective: Objective, axes: Axes, parameters: Floats) -> tuple[Floats, Floats] | None:
    """The optimum near `parameters`, and a square root of the inverse Hessian of the summed loss.

    A run stops when the mean loss is settled, which is early for the weight of a rare level.
    """
    for _ in range(FINAL_STEPS):
        logits = objective.logits(parameters)
        gradient = objective.gradient(CROSS_ENTROPY, parameters, logits)
        step = axes.newton_direction(objective, gradient, sigmoid_derivative(logits))
        parameters = parameters + step
        if np.abs(objective.logits(step)).max() < SETTLED_LOGITS:
            moved = objective.logits(parameters)
            spread = axes.whitening(objective, sigmoid_derivative(moved))
            # The first direction is the flattest.
            bend = 1 / np.mean(objective.logits(spread[:, 0]) ** 2)
            return (parameters, spread / math.sqrt(objective.rows)) if bend > LEAST_BEND else None
    return None
