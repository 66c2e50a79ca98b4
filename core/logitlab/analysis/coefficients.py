"""What a two-class fit means: odds ratios, with Wald's intervals where those hold."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logitlab import plots
from logitlab.analysis import cautions
from logitlab.analysis.terms import Contrasts, Term
from logitlab.arrays import Floats
from logitlab.data.encoding import Encoding
from logitlab.data.table import Labelled
from logitlab.messages import InputError, Message
from logitlab.model.model import ClassLabel, Label, Model
from logitlab.results import Block, Notice, Readable, Table
from logitlab.training.curvature import Axes
from logitlab.training.fitting import Training
from logitlab.training.newton import MAX_STEPS, Newton
from logitlab.training.objective import Objective
from logitlab.training.optimizers import NEWTON
from logitlab.training.options import Options
from logitlab.training.preparation import Prepared
from logitlab.training.report import not_converged
from logitlab.training.settings import State, Status

# At a true optimum, one more of Newton's steps moves no logit by this much.
SETTLED_LOGITS = 1e-6
FINAL_STEPS = 3


@dataclass(frozen=True, repr=False)
class Coefficients(Readable):
    """Its fields are those of the reply of `/coefficients`."""

    label: Label
    """The odds are those of its `positive`."""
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
    ) -> Self:
        """Of the model that Newton's method fits to all rows. `require_room` may refuse it."""
        if data.classes:
            raise _many_classes().at("dataset", "positive")
        options = replace(options, optimizer=NEWTON.name, test_fraction=0, standardize=True)
        prepared = Prepared.of(replace(data, is_test=None), options, products, require_room)
        contrasts = Contrasts.of(prepared.encoding, reference)
        run = Training(prepared, options).run
        for _ in run:
            pass
        objective, scaling = prepared.problem.train, prepared.problem.scaling
        withheld = list(cautions.objections(prepared, contrasts))
        terms = contrasts.terms(scaling.to_original(run.state.parameters), None)
        warnings = list(data.warnings)
        if not withheld:
            found = _with_intervals(prepared, contrasts, run.state, run.status)
            if isinstance(found, Message):
                withheld = [found]
            else:
                terms = found
                warnings += cautions.cautions(prepared, terms)
        elif run.status != "converged" and not objective.has_one_class:
            withheld.append(_no_optimum(prepared, run.status))
        label = Label(data.label_name, data.negative, data.positive)
        return cls._of(
            label, objective.rows, prepared.encoding, contrasts, terms, withheld, warnings
        )

    @classmethod
    def of_model(cls, model: Model, reference: Mapping[str, str]) -> Self:
        if isinstance(model.label, ClassLabel):
            raise _many_classes().at("model")
        contrasts = Contrasts.of(model.encoding, reference)
        terms = contrasts.terms(model.parameters, None)
        return cls._of(model.label, None, model.encoding, contrasts, terms, [cautions.BROUGHT], [])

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

    def plot(self) -> plots.Figure:
        """A forest plot: each odds ratio with its interval. The bias is no ratio, and stays out."""
        return plots.forest(self.terms, list(map(self._name, self.terms)), self._title())

    def _blocks(self) -> Iterator[Block]:
        fields = ["odds_ratio", "low", "high", "weight", "standard_error", "p_value"]
        if self.withheld:
            fields = ["odds_ratio", "weight"]
        rows = [
            [self._name(term), *(getattr(term, field) for field in fields)]
            for term in (*self.terms, self.bias)
        ]
        yield self._title()
        yield from (notice.msg for notice in (*self.withheld, *self.warnings))
        yield Table(["", *fields], rows)

    def _title(self) -> str:
        intervals = "" if self.withheld else f", with 95% intervals from {self.rows:,} rows"
        return f"Odds of {self.label.name} = {self.label.positive}{intervals}"

    def _name(self, term: Term) -> str:
        if term.level is None:
            return term.column
        return f"{term.column}: {term.level} vs {self.reference[term.column]}"


def _many_classes() -> InputError:
    return InputError(
        "two_classes_only",
        "An odds ratio compares two classes. Name one as positive, to set it against the rest.",
    )


def _no_optimum(prepared: Prepared, status: Status | None) -> Message:
    return cautions.SEPARABLE if status == "separable" else not_converged(prepared)


def _with_intervals(
    prepared: Prepared, contrasts: Contrasts, stopped: State, status: Status | None
) -> list[Term] | Message:
    """The terms, or why none has an interval.

    Rows that ever larger weights make certain, as those of a level with one class, say nothing
    about the other weights. So those are estimated on the rows that are left.
    """
    objective, scaling, state = prepared.problem.train, prepared.problem.scaling, stopped
    while status == "separable":
        left = np.flatnonzero(~Newton(objective).separated_rows(state.parameters))
        if not 0 < len(left) < objective.rows:
            return cautions.SEPARABLE
        objective = objective.take(left)
        zeros = replace(state, step=0, parameters=np.zeros(objective.shape))
        state, status = Newton(objective).advance(zeros, MAX_STEPS)
    axes = Axes.of(objective)
    if status != "converged" or not (optimum := _optimum(objective, axes, state.parameters)):
        return not_converged(prepared)
    weights, reached = (
        contrasts.matrix @ scaling.to_original(one) for one in (optimum[0], stopped.parameters)
    )
    spread = contrasts.matrix @ scaling.to_original(optimum[1].T).T
    errors = np.hypot.reduce(spread, axis=1, initial=0)
    is_known = cautions.are_estimable(contrasts, scaling, axes)
    if not is_known.any():
        return cautions.SEPARABLE
    # The run was on its way to the other terms' limits when it stopped.
    weights = np.where(is_known, weights, np.copysign(np.inf, reached - weights))
    found = zip(contrasts.names, weights.tolist(), errors.tolist(), is_known, strict=True)
    return [
        Term.of(*name, weight, error if known else None) for name, weight, error, known in found
    ]


def _optimum(objective: Objective, axes: Axes, parameters: Floats) -> tuple[Floats, Floats] | None:
    """The optimum near `parameters`, and a square root of the inverse Hessian of the summed loss.

    A run stops when the mean loss is settled, which is early for the weight of a rare level.
    """
    point = objective.point(parameters)
    for _ in range(FINAL_STEPS):
        spread = axes.whitening(objective, objective.output.slopes(point.logits))
        before, point = (
            point,
            objective.point(point.parameters - spread @ (point.gradient @ spread)),
        )
        allowed = SETTLED_LOGITS * np.maximum(1, np.abs(point.logits))
        if (np.abs(point.logits - before.logits) < allowed).all():
            spread = axes.whitening(objective, objective.output.slopes(point.logits))
            return point.parameters, spread / math.sqrt(objective.rows)
    return None
