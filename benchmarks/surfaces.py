"""Both 64×64 surfaces, against broadcasting NumPy and SciPy over the grid."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from benchmarks.report import Figure, best_seconds, peak_bytes
from logitlab.analysis.one_input import one_input
from logitlab.analysis.surfaces import loss_surfaces
from logitlab.arrays import Floats
from logitlab.losses import CROSS_ENTROPY, MSE

AXIS = np.linspace(-6, 6, 64)


def broadcast(inputs: Floats, labels: Floats) -> tuple[Floats, Floats]:
    logits = AXIS[None, :, None] * inputs + AXIS[:, None, None]
    return (
        (np.logaddexp(0, logits) - logits * labels).mean(axis=2),
        ((expit(logits) - labels) ** 2).mean(axis=2),
    )


def measure() -> Iterator[Figure]:
    threadpool_limits(1, "blas")
    random = np.random.default_rng(0)
    peaks = []
    for rows in (200, 17_898):
        inputs = random.normal(size=rows)
        labels = (random.random(rows) < expit(2 * inputs)).astype(np.float64)
        ours = partial(
            loss_surfaces,
            one_input(inputs, labels),
            (CROSS_ENTROPY, MSE),
            np.zeros(2),
            np.eye(2),
            AXIS,
            AXIS,
        )
        peer = partial(broadcast, inputs, labels)
        np.testing.assert_allclose([*ours().values()], peer(), rtol=1e-12)
        own, other = best_seconds(ours, peer, rounds=20 if rows == 200 else 3)
        measured = f"{own * 1e3:.1f} ms; broadcasting {other * 1e3:.1f} ms"
        yield Figure(f"Both 64×64 surfaces, {rows:,} rows", measured, other / own, ("≥", 4))
        peaks = [peak_bytes(ours) / 1e6, peak_bytes(peer) / 1e6]
    measured = f"{peaks[0]:.1f} MB; broadcasting {peaks[1]:,.0f} MB"
    yield Figure("Their peak memory, 17,898 rows", measured, peaks[1] / peaks[0])
