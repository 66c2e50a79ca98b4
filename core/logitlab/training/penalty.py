"""`l2="auto"`: the L2 penalty with the lowest cross-validated loss on the training rows."""

import math
from dataclasses import replace

import numpy as np

from logitlab.data.split import deal_folds
from logitlab.losses import CROSS_ENTROPY
from logitlab.training.cost import newton_step_cells
from logitlab.training.newton import Newton
from logitlab.training.objective import Objective

FOLDS = 5
# A table whose steps are longer than this has enough rows to be judged on fewer of its folds.
MAX_STEP_CELLS = 100_000_000
PENALTIES = [float(f"{digit}e{power}") for power in range(-12, 6) for digit in (1, 3)]
# Below this over the number of rows, a penalty only makes certain answers more certain.
MIN_PENALTY = 1e-4
# The search in each direction ends after this many penalties that are no better.
PATIENCE = 2
ENOUGH_DECREMENT = 1e-5


def best_penalty(objective: Objective, seed: int) -> float:
    """One of 1 and 3 times a power of ten, so that it can be read off and typed in again."""
    variance = float(np.median(objective.columns[:-1].var(axis=1))) or 1.0
    first = int(np.abs(np.log(PENALTIES) - math.log(variance / objective.rows)).argmin())
    row_folds = deal_folds(objective.class_indices, FOLDS, seed)
    # A class's only row cannot be predicted without itself, so it is never held out.
    row_folds[np.bincount(objective.class_indices)[objective.class_indices] == 1] = -1
    cells = newton_step_cells(objective)
    folds = np.unique(row_folds[row_folds >= 0])[: max(1, MAX_STEP_CELLS // cells)]
    least = MIN_PENALTY * variance / objective.rows
    weaker = [index for index in range(first - 1, -1, -1) if PENALTIES[index] >= least]
    fits = {first: [np.zeros(objective.shape)] * len(folds)}
    losses: dict[int, float] = {}

    def try_penalty(index: int) -> None:
        starts = fits[min(fits, key=lambda tried: abs(tried - index))]
        fits[index], losses[index] = [], 0.0
        for fold, start in zip(folds, starts, strict=True):
            rest = replace(objective.take(np.flatnonzero(row_folds != fold)), l2=PENALTIES[index])
            held_out = objective.take(np.flatnonzero(row_folds == fold))
            fit = Newton(rest, shortcuts=True).near_optimum(start, ENOUGH_DECREMENT)
            fits[index].append(fit)
            by_row = held_out.output.losses(CROSS_ENTROPY, held_out.logits(fit), held_out.labels)
            losses[index] += float(by_row @ held_out.row_weights)

    try_penalty(first)
    for direction in (range(first + 1, len(PENALTIES)), weaker):
        for index in direction:
            try_penalty(index)
            best = min(losses, key=losses.__getitem__)
            if min(abs(index - best), abs(index - first)) >= PATIENCE:
                break
    return PENALTIES[min(losses, key=losses.__getitem__)]
