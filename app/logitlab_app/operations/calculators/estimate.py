"""Improving an estimate Q by gradient descent."""

import numpy as np
from pydantic import Field

from logitlab.information.descent import descend
from logitlab.information.distribution import distribution
from logitlab_app.operations.calculators.codes import PerOutcome
from logitlab_app.operations.calculators.huffman import Source
from logitlab_app.operations.fields import Output, examples


class EstimateRequest(Source):
    model_config = examples({"p": [0.6, 0.4], "q": [0.9, 0.1]})

    q: PerOutcome[float]


class EstimateReply(Output):
    path: list[list[float]] = Field(description="Q at up to 140 moments, ever further apart.")
    arrived: bool = Field(description="Whether each probability ended within 0.1% of P's.")


def descend_to_truth(request: EstimateRequest) -> EstimateReply:
    """Gradient descent on the cross-entropy, by Q's logits."""
    q = distribution(np.array(request.q), normalize=request.normalize, name="q")
    descent = descend(request.truth(), q)
    return EstimateReply(path=descent.path.tolist(), arrived=descent.arrived)
