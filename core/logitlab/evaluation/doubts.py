"""Why the intervals of odds ratios would be false, and when they are only rough."""

from collections.abc import Iterator

import numpy as np

from logitlab.arrays import Floats
from logitlab.data.table import BLANK
from logitlab.evaluation.terms import Contrasts
from logitlab.messages import Message, quote_some
from logitlab.training.curvature import Axes
from logitlab.training.preparation import Prepared
from logitlab.training.recipe import Status

# The usual rules of thumb for Wald's intervals, in rows of the rarer class.
ROWS_FOR_A_LEVEL = 5
ROWS_FOR_A_TERM = 10

BROUGHT = Message(
    "given_model",
    "A model holds no record of its rows, or of whether its run converged, so it has no "
    "intervals. Fit a new one for those.",
)
NOT_CONVERGED = Message(
    "not_converged",
    "The fit has not reached a clear optimum, so intervals would be false. Look for extreme "
    "values, or for columns that all but decide the label.",
)


def objections(
    prepared: Prepared, contrasts: Contrasts, axes: Axes, status: Status
) -> Iterator[Message]:
    objective = prepared.problem.train
    if objective.l2:
        yield Message(
            "penalty",
            "The L2 penalty pulls odds ratios towards 1, so intervals would be false. Set it to 0 "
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
    is_free = objective.l2 == 0
    if is_free and axes.basis.shape[1] < len(contrasts.names):
        yield Message(
            "dependent_columns",
            "These columns are constant or follow from one another: {names}. Their odds ratios "
            "are arbitrary, and there are no intervals. Leave one out.",
            names=quote_some(_dependent(prepared, contrasts, axes)),
        )
    if objective.has_one_class:
        yield Message("separable", "All rows have the same label, so there are no odds to compare.")
    elif is_free and objective.has_hard_labels and (pure := _levels_with_fewer(prepared, 1)):
        yield Message(
            "separable",
            "These levels have rows of one class only: {names}. Their odds ratios have no finite "
            "best value, and there are no intervals. Merge them with others, or leave the column "
            "out.",
            names=quote_some(pure),
        )
    elif status == "separable":
        yield Message(
            "separable",
            "The columns separate the classes, wholly or in part, so weights grow without end. "
            "The odds ratios only show where the fit stopped, and there are no intervals. Use "
            "fewer columns or more rows.",
        )
    elif status != "converged":
        yield NOT_CONVERGED


def cautions(prepared: Prepared, contrasts: Contrasts) -> Iterator[Message]:
    """About intervals that are shown."""
    data = prepared.data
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
    if rare := _levels_with_fewer(prepared, ROWS_FOR_A_LEVEL):
        yield Message(
            "rare_level",
            "These levels have under {least} rows of one class, so comparisons with them are "
            "rough: {names}.",
            least=ROWS_FOR_A_LEVEL,
            names=quote_some(rare),
        )
    rarer, terms = int(np.bincount(data.class_indices).min()), len(contrasts.names) - 1
    if rarer < ROWS_FOR_A_TERM * terms:
        yield Message(
            "few_rows",
            "The rarer class has under {least} rows for each odds ratio, so the intervals are "
            "rough.",
            least=ROWS_FOR_A_TERM,
        )


def _levels_with_fewer(prepared: Prepared, least: int) -> list[str]:
    found = []
    for source, column in zip(prepared.encoding.inputs, prepared.data.columns, strict=True):
        if source.categories:
            cells = 2 * source.category_of(column).astype(np.intp) + prepared.data.class_indices
            counts = np.bincount(cells, minlength=2 * len(source.categories)).reshape(-1, 2)
            names = source.features
            found += [names[level] for level in np.flatnonzero(counts.min(axis=1) < least)]
    return found


def _dependent(prepared: Prepared, contrasts: Contrasts, axes: Axes) -> list[str]:
    """The columns with a term that can change while every logit stays as it is."""
    # In standardised units, with the bias left out, since it takes up any constant.
    sums: Floats = contrasts.matrix[:-1, :-1] / prepared.problem.scaling.scales
    sums /= np.abs(sums).max(axis=1, keepdims=True)
    directions, lengths, _ = np.linalg.svd(axes.basis[:-1], full_matrices=False)
    known = directions[:, lengths > 1e-6]
    unknown = np.linalg.norm(sums - sums @ known @ known.T, axis=1)
    places = np.flatnonzero(unknown > 1e-3 * unknown.max())
    return list(dict.fromkeys(contrasts.names[place][0] for place in places))
