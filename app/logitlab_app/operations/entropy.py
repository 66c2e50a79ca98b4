"""Entropy and divergences."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.information import entropy as information
from logitlab.information.distribution import Distribution, distribution, require_same_outcomes
from logitlab.information.entropy import NATS_PER, Unit
from logitlab.messages import InputError
from logitlab_app.operations.fields import Array, Input, Output, Real, defined, examples

CURVE_POINTS = 201
TRIANGLE_POINTS = 81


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


class EntropyReply(Output):
    entropy: float
    information: list[Real]
    max_entropy: float = Field(description="Of as many equally likely outcomes.")
    perplexity: float
    probabilities: list[float]


def entropy(request: EntropyRequest) -> EntropyReply:
    p, unit = request.truth(), NATS_PER[request.unit]
    nats = information.entropy(p)
    return EntropyReply(
        entropy=nats / unit,
        information=(information.information(p) / unit).tolist(),
        max_entropy=math.log(len(p)) / unit,
        perplexity=math.exp(nats),
        probabilities=p.probabilities.tolist(),
    )


class CurveRequest(Input):
    model_config = examples({"unit": "bits"})

    unit: Unit = "bits"


class CurveReply(Output):
    p: list[float]
    entropy: list[float]


def entropy_curve(request: CurveRequest) -> CurveReply:
    """The entropy of (p, 1 − p) for p from 0 to 1."""
    firsts = np.linspace(0, 1, CURVE_POINTS)
    pairs = (distribution(np.array([p, 1 - p]), normalize=True) for p in firsts)
    unit = NATS_PER[request.unit]
    return CurveReply(p=firsts.tolist(), entropy=[information.entropy(p) / unit for p in pairs])


class DivergenceRequest(EntropyRequest):
    model_config = examples({"p": [0.6, 0.4], "q": [0.9, 0.1]})

    q: Array[float]


class Terms(Output):
    entropy: list[float]
    cross_entropy: list[Real]
    kl: list[Real] = Field(description="p log(p/q). One may be negative; their sum never is.")


class DivergenceReply(Output):
    entropy: float
    cross_entropy: Real
    kl: Real
    reverse_kl: Real
    jensen_shannon: float = Field(description="The divergence, not its square root.")
    entropy_of_q: float
    p: list[float]
    q: list[float]
    terms: Terms = Field(description="Each outcome's part.")
    gradient: list[float] = Field(description="Of the cross-entropy in nats, by Q's logits: q − p.")


def divergence(request: DivergenceRequest) -> DivergenceReply:
    p, q = request.truth(), distribution(np.array(request.q), normalize=request.normalize, name="q")
    require_same_outcomes(p, q)
    unit = NATS_PER[request.unit]
    return DivergenceReply(
        entropy=information.entropy(p) / unit,
        cross_entropy=information.cross_entropy(p, q) / unit,
        kl=information.kl(p, q) / unit,
        reverse_kl=information.kl(q, p) / unit,
        jensen_shannon=information.jensen_shannon(p, q) / unit,
        entropy_of_q=information.entropy(q) / unit,
        p=p.probabilities.tolist(),
        q=q.probabilities.tolist(),
        terms=Terms(
            entropy=(information.cross_entropy_terms(p, p) / unit).tolist(),
            cross_entropy=(information.cross_entropy_terms(p, q) / unit).tolist(),
            kl=(information.kl_terms(p, q) / unit).tolist(),
        ),
        gradient=(q.probabilities - p.probabilities).tolist(),
    )


class MapReply(Output):
    x: list[float]
    y: list[float]
    cross_entropy: list[list[Real | None]] = Field(description="`[y][x]`; `null` where no Q lies.")


def divergence_map(request: EntropyRequest) -> MapReply:
    """Cross-entropy for every Q.

    With two outcomes, Q is (x, 1 − x). With three, it is (1 − x − y/2, x − y/2, y): a triangle.
    """
    p = request.truth()
    if len(p) not in (2, 3):
        raise InputError("outcome_count", "Only two or three outcomes can be mapped.").at("p")
    xs = np.linspace(0, 1, CURVE_POINTS if len(p) == 2 else TRIANGLE_POINTS)
    ys = np.zeros(1) if len(p) == 2 else xs
    x, y = np.meshgrid(xs, ys)
    estimates = np.stack([x, 1 - x] if len(p) == 2 else [1 - x - y / 2, x - y / 2, y], axis=-1)
    inside = (estimates >= 0).all(axis=-1)
    heights = np.full(x.shape, np.nan)
    heights[inside] = (
        information.cross_entropy_of_many(p, estimates[inside]) / NATS_PER[request.unit]
    )
    return MapReply(x=xs.tolist(), y=ys.tolist(), cross_entropy=[defined(line) for line in heights])
