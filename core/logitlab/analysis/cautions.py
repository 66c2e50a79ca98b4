"""Why the intervals of odds ratios would be false, and when they are only rough."""

from collections.abc import Iterator

import numpy as np

from logitlab.analysis.terms import Contrasts, Term
from logitlab.arrays import Flags
from logitlab.data.scaling import Scaling
from logitlab.data.table import BLANK
from logitlab.messages import Message, quote_some
from logitlab.training.curvature import Axes
from logitlab.training.preparation import Prepared

# The usual rules of thumb for Wald's intervals, in rows of the rarer class.
ROWS_FOR_A_LEVEL = 5
ROWS_FOR_A_TERM = 10

BROUGHT = Message(
    "given_model",
    "A model holds no record of its rows, or of whether its run converged, so it has no "
    "intervals. Fit a new one for those.",
)
SEPARABLE = Message(
    "separable",
    "The columns separate the classes, so weights grow without end. The odds ratios only show "
    "where the fit stopped, and there are no intervals. Use fewer columns or more rows.",
)


def objections(prepared: Prepared, contrasts: Contrasts) -> Iterator[Message]:
    objective = prepared.problem.train
    if objective.l2:
        yield Message(
            "penalty",
            "The L2 penalty pulls odds ratios towards 1, so intervals would be false. Set it to 0 "
            "to get them.",
        )
    if objective.l1:
        yield Message(
            "penalty",
            "The L1 penalty pulls odds ratios towards 1, so intervals would be false. Set it to 0 "
            "to get them.",
        )
    if objective.is_weighted:
        yield Message(
            "class_weight",
            "Class weights count rows as more or fewer than they are, so intervals would be "
            "false. Turn them off to get intervals.",
        )
    if not objective.has_hard_labels:
        yield Message(
            "soft_labels",
            "Smoothed or soft labels are not observed answers, so intervals would be false. Use "
            "labels of 0 and 1 to get them.",
        )
    # A penalty leaves one best model whatever the columns are.
    if objective.l2 == 0 and (dependent := _dependent(prepared, contrasts)):
        yield Message(
            "dependent_columns",
            "These columns are constant or follow from one another: {names}. Their odds ratios "
            "are arbitrary, and there are no intervals. Leave one out.",
            names=quote_some(dependent),
        )
    if objective.has_one_class:
        yield Message("separable", "All rows have the same label, so there are no odds to compare.")


def cautions(prepared: Prepared, terms: list[Term]) -> Iterator[Message]:
    """About intervals that are shown."""
    data = prepared.data
    unbounded = [term for term in terms[:-1] if term.standard_error is None]
    names = [one.column if one.level is None else f"{one.column}={one.level}" for one in unbounded]
    if names:
        yield Message(
            "infinite_odds",
            "One side of each of these comparisons has rows of one class only, so its odds ratio "
            "is 0 or infinite, with no interval: {names}. The others come from the remaining rows.",
            names=quote_some(names),
        )
    pairs = zip(prepared.encoding.inputs, data.columns, strict=True)
    if filled := [
        one.name for one, column in pairs if one.fill != BLANK and column.is_missing.any()
    ]:
        yield Message(
            "filled",
            "Missing cells were filled in and count as observed, which can shift odds ratios and "
            "narrow their intervals: {names}.",
            names=quote_some(filled),
        )
    if rare := [level for level in _rare_levels(prepared) if level not in names]:
        yield Message(
            "rare_level",
            "These levels have under {least} rows of one class, so comparisons with them are "
            "rough: {names}.",
            least=ROWS_FOR_A_LEVEL,
            names=quote_some(rare),
        )
    if np.bincount(data.class_indices).min() < ROWS_FOR_A_TERM * (len(terms) - 1):
        yield Message(
            "few_rows",
            "The rarer class has under {least} rows for each odds ratio, so the intervals are "
            "rough.",
            least=ROWS_FOR_A_TERM,
        )


def _rare_levels(prepared: Prepared) -> list[str]:
    found = []
    for source, column in zip(prepared.encoding.inputs, prepared.data.columns, strict=True):
        if source.categories:
            cells = 2 * source.category_of(column).astype(np.intp) + prepared.data.class_indices
            counts = np.bincount(cells, minlength=2 * len(source.categories)).reshape(-1, 2)
            names = source.features
            found += [names[at] for at in np.flatnonzero(counts.min(axis=1) < ROWS_FOR_A_LEVEL)]
    return found


def are_estimable(contrasts: Contrasts, scaling: Scaling, axes: Axes) -> Flags:
    """For each term, whether it cannot change while every logit stays as it is."""
    if len(axes.independent) == len(axes.basis):
        return np.ones(len(contrasts.names), bool)
    # For a unit of each standardised parameter, along which no term is dwarfed by its units.
    sums = contrasts.matrix @ scaling.to_original(np.eye(len(axes.basis))).T
    drift = np.abs(sums @ np.linalg.qr(axes.idle).Q).max(axis=1)
    is_fixed: Flags = drift < 1e-6 * np.abs(sums).max(axis=1)
    return is_fixed


def _dependent(prepared: Prepared, contrasts: Contrasts) -> list[str]:
    problem = prepared.problem
    is_known = are_estimable(contrasts, problem.scaling, Axes.of(problem.train))[:-1]
    return list(dict.fromkeys(contrasts.names[place][0] for place in np.flatnonzero(~is_known)))
