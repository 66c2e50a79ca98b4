"""Entropy and divergences."""

from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.information.distribution import Distribution, distribution
from logitlab.information.entropy import Unit
from logitlab.information.maps import cross_entropy_map, two_outcome_entropies
from logitlab.information.summaries import Divergence, Entropy
from logitlab_app.operations.fields import AllDefined, Array, Input, Output, Real, examples
from logitlab_app.operations.replies import like

Normalize = Annotated[
    bool, Field(description="Take the values as counts. Otherwise they must sum to 1 within 1e-6.")
]


class EntropyRequest(Input):
    model_config = examples(
        {"p": [0.5, 0.25, 0.25]}, {"p": [3, 1], "normalize": True, "unit": "nats"}
    )

    p: Array[float]
    normalize: Normalize = False
    unit: Unit = "bits"

    def truth(self) -> Distribution:
        return distribution(np.array(self.p), normalize=self.normalize)


@like(Entropy)
class EntropyReply(Output):
    pass


def entropy(request: EntropyRequest) -> EntropyReply:
    return EntropyReply.model_validate(Entropy.of(request.truth(), request.unit))


class CurveRequest(Input):
    model_config = examples({"unit": "bits"})

    unit: Unit = "bits"


class CurveReply(Output):
    p: list[float]
    entropy: list[float]
    information: list[Real]


def entropy_curve(request: CurveRequest) -> CurveReply:
    """The entropy of (p, 1 − p) for p from 0 to 1, and the information of its first outcome."""
    firsts, entropies = two_outcome_entropies(request.unit)
    pairs = (distribution(np.array([p, 1 - p]), normalize=True) for p in firsts)
    information = [Entropy.of(pair, request.unit).information[0] for pair in pairs]
    return CurveReply.model_validate(
        {"p": firsts, "entropy": entropies, "information": information}
    )


class DivergenceRequest(EntropyRequest):
    model_config = examples({"p": [0.6, 0.4], "q": [0.9, 0.1]})

    q: Array[float]


@like(Divergence)
class DivergenceReply(Output):
    pass


def divergence(request: DivergenceRequest) -> DivergenceReply:
    p, q = request.truth(), distribution(np.array(request.q), normalize=request.normalize, name="q")
    return DivergenceReply.model_validate(Divergence.of(p, q, request.unit))


class MapReply(Output):
    x: list[float]
    y: list[float]
    cross_entropy: list[AllDefined] = Field(description="`[y][x]`; `null` where no Q lies.")


def divergence_map(request: EntropyRequest) -> MapReply:
    """Cross-entropy for every Q.

    With two outcomes, Q is (x, 1 − x). With three, it is (1 − x − y/2, x − y/2, y): a triangle.
    """
    xs, ys, heights = cross_entropy_map(request.truth(), request.unit)
    return MapReply.model_validate({"x": xs, "y": ys, "cross_entropy": heights})
