"""What a loss believes: the logit with the least expected loss, if yes comes at a given rate."""

import numpy as np

from logitlab.arrays import Floats
from logitlab.losses import Loss

# Close together where losses bend, and then out to where e^z ends.
_HALF = np.concatenate([np.arange(1, 400) / 20, np.geomspace(20, 700, 60)])
LOGITS = np.concatenate([-_HALF[::-1], [0.0], _HALF])
BISECTIONS = 60
ROUNDING = 1e-13


def best_logits(loss: Loss, rates: Floats) -> Floats:
    """Infinite if the loss falls all the way out, and NaN if it is nowhere defined.

    The lowest point of a grid is taken, the nearest to 0 among equals. From there the gradient
    leads to the bottom, which the values are too level to show.
    """

    def expected(z: Floats, *, is_slope: bool = False) -> Floats:
        of = loss.sigmoid.gradients if is_slope else loss.sigmoid.values
        shares = (rates[:, None], 1.0), (1 - rates[:, None], 0.0)
        yes, no = (np.where(share == 0, 0, share * of(z, np.array(y))) for share, y in shares)
        total: Floats = yes + no
        return total

    rows, places = np.arange(len(rates)), np.arange(len(LOGITS))
    with np.errstate(all="ignore"):
        values, slopes = expected(LOGITS), np.sign(expected(LOGITS, is_slope=True))
        lowest = np.fmin.reduce(values, axis=1, keepdims=True)
        is_lowest = np.isclose(values, lowest, rtol=ROUNDING, atol=0)
        start = np.where(is_lowest, np.abs(LOGITS), np.inf).argmin(axis=1)
        downhill = -np.nan_to_num(slopes[rows, start]).astype(int)[:, None]
        ahead = (places - start[:, None]) * downhill
        turns = np.where((ahead > 0) & (slopes != -downhill), ahead, np.inf)
        near, far = LOGITS[start, None], LOGITS[turns.argmin(axis=1), None]
        for _ in range(BISECTIONS):
            middle = (near + far) / 2
            is_falling = np.sign(expected(middle, is_slope=True)) == -downhill
            near, far = np.where(is_falling, middle, near), np.where(is_falling, far, middle)
        bottom = np.where(np.isinf(turns.min(axis=1, keepdims=True)), downhill * np.inf, near)
        # A loss with a jump can be higher beyond it, where its gradient does not say so.
        reached = expected(np.clip(bottom, LOGITS[0], LOGITS[-1]))
        is_lower = (reached <= lowest) | np.isclose(reached, lowest, rtol=1e3 * ROUNDING, atol=0)
    logits = np.where((downhill != 0) & is_lower, bottom, LOGITS[start, None])
    return np.where(np.isnan(lowest), np.nan, logits)[:, 0]
