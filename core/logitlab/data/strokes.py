"""From a pen's strokes to 8 × 8 pixels that look like the built-in digits.

Those were written with a thick pen, scaled to the height of a square of 32 × 32 dots, and counted
in blocks of 4 × 4. One layer has a weight for each place, so it misreads what is drawn otherwise.
Points are complex numbers here: x + iy, with y downwards.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from logitlab.arrays import Floats

SIDE, BLOCK = 8, 4
# In dots: the box that the middle of the pen keeps to, and the data's mean amount of ink.
WIDTH, HEIGHT = 17, 26
INKED_DOTS = 313
# A 1 must stay narrow and a dash flat, so neither side is stretched much more than the other.
MAX_STRETCH = 1.3
MAX_SLANT = 0.5
# A line of more dots is squeezed sideways, as the data's 8s are, so that the pen stays thick.
LONG_LINE = 65

Points = NDArray[np.complex128]


def pixels_of(strokes: Sequence[Floats]) -> Floats:
    """64 shares of ink, row by row. Each stroke is points × 2. Mere dots leave no ink."""
    paths = [stroke @ np.array([1, 1j]) for stroke in strokes]
    ends = np.hstack([np.empty((2, 0)), *([path[:-1], path[1:]] for path in paths)])
    segments = ends[:, ends[0] != ends[1]]
    if not segments.size:
        return np.zeros(SIDE * SIDE)
    distances = _distances(_fitted(_upright(segments)))
    # The pen is as thick as it takes to use that much ink. The slack keeps equal distances alike.
    is_inked = distances <= np.sort(distances)[INKED_DOTS - 1] + 1e-9
    pixels: Floats = is_inked.reshape(SIDE, BLOCK, SIDE, BLOCK).mean(axis=(1, 3)).ravel()
    return pixels


def _upright(segments: Points) -> Points:
    """Centred on the ink, and sheared until x no longer follows y."""
    lengths = np.abs(segments[1] - segments[0])
    centred = segments - np.average(segments.mean(axis=0), weights=lengths)
    # Simpson's rule is exact for these moments along a straight segment.
    points = np.vstack([centred, centred.mean(axis=0)])
    weights = np.outer([1, 1, 4], lengths)
    spread = (weights * points.imag**2).sum()
    slant = (weights * points.real * points.imag).sum() / spread if spread else 0
    upright: Points = centred - np.clip(slant, -MAX_SLANT, MAX_SLANT) * centred.imag
    return upright


def _fitted(segments: Points) -> Points:
    x, y = segments.real, segments.imag
    wide, tall = np.ptp(x) / WIDTH, np.ptp(y) / HEIGHT
    middle = (y.min() + y.max()) / 2
    x = x / max(wide, tall / MAX_STRETCH)
    y = (y - middle) / max(tall, wide / MAX_STRETCH)
    length = np.hypot(x[1] - x[0], y[1] - y[0]).sum()
    fitted: Points = x * min(1, LONG_LINE / length) + 1j * y
    return fitted


def _distances(segments: Points) -> Floats:
    """From each dot to the nearest segment."""
    places = np.arange(SIDE * BLOCK) - (SIDE * BLOCK - 1) / 2
    offsets = (places + 1j * places[:, None]).reshape(-1, 1) - segments[0]
    along = segments[1] - segments[0]
    shares = np.clip((offsets / along).real, 0, 1)
    distances: Floats = np.abs(offsets - shares * along).min(axis=1)
    return distances
