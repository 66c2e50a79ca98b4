"""The softmax of several logits, and its losses."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from logitlab import checks
from logitlab.activations import ratios_to, softmax
from logitlab.arrays import Floats
from logitlab.explain.softmax_situations import SoftmaxSituation, softmax_situations
from logitlab.losses import cross_entropy, mse
from logitlab.losses.loss import LossValues
from logitlab.losses.targets import floors, perplexity, read_truth, smoothed
from logitlab.messages import translatable
from logitlab_app.operations.fields import (
    AllDefined,
    Array,
    Defined,
    Extended,
    Input,
    Output,
    Probability,
    Real,
    examples,
)
from logitlab_app.operations.number_rows import flat_or_rows

_TOO_LARGE = translatable("These rows hold more than {most} numbers. Send fewer at a time.")


def _nulled(values: Floats) -> Any:
    return np.where(np.isnan(values), np.array(None), values).tolist()


Logits = Annotated[
    Array[Extended] | Array[Array[Extended]],
    flat_or_rows(Array[Extended], Array[Array[Extended]], _TOO_LARGE),
]
Labels = Annotated[
    Array[float] | Array[Array[float]], flat_or_rows(Array[float], Array[Array[float]], _TOO_LARGE)
]
LikeLogits = Annotated[
    list[Real | None] | list[list[Real | None]],
    Field(union_mode="left_to_right"),
    BeforeValidator(_nulled),
]


class SoftmaxRequest(Input):
    model_config = examples({"logits": [2, 1, 0.1]}, {"logits": [[2, 1], [0, 3]], "temperature": 2})

    logits: Logits = Field(description="One for each class, or rows of them. −∞ masks a class.")
    temperature: float = Field(1.0, gt=0, description="It divides the logits.")


class SoftmaxReply(Output):
    probabilities: LikeLogits = Field(description="`null` where infinite logits tie.")
    ratios: LikeLogits = Field(description="Each probability over the last one of its row.")


def softmaxes(request: SoftmaxRequest) -> SoftmaxReply:
    logits = checks.logits(request.logits, "logits")
    return SoftmaxReply(
        probabilities=softmax(logits, request.temperature),
        ratios=ratios_to(logits, logits[..., -1:], request.temperature),
    )


class SoftmaxLossRequest(SoftmaxRequest):
    model_config = examples({"logits": [[2, 1, 0.1]], "labels": [0], "label_smoothing": 0.1})

    labels: Labels = Field(description="A class index for each row, or rows of probabilities.")
    label_smoothing: Probability = Field(0.0, description="ε makes p into (1 − ε) p + ε/K.")

    def rows(self) -> tuple[Floats, Floats, Floats]:
        """The logits, the truth as it was given, and the targets that smoothing makes of it."""
        logits = checks.logits(self.logits, "logits")
        truth = read_truth(logits, checks.numbers(self.labels, "labels"))
        logits, truth = np.atleast_2d(logits, truth)
        return logits, truth, smoothed(truth, self.label_smoothing)


class SoftmaxLossValues(Output):
    values: AllDefined
    gradients: LikeLogits = Field(description="Of each row's loss, by each of its logits.")
    mean: Defined


class SoftmaxLossReply(Output):
    """Cross-entropy is in nats. MSE is Σ (q − p)². Both are `null` where infinite logits tie."""

    cross_entropy: SoftmaxLossValues
    mse: SoftmaxLossValues


def _both(logits: Floats, targets: Floats, temperature: float) -> dict[str, LossValues]:
    return {
        "cross_entropy": cross_entropy.of_softmax(logits, targets, temperature),
        "mse": mse.of_softmax(logits, targets, temperature),
    }


def softmax_loss(request: SoftmaxLossRequest) -> SoftmaxLossReply:
    logits, _, targets = request.rows()
    return SoftmaxLossReply.model_validate(_both(logits, targets, request.temperature))


class SoftmaxPartsReply(SoftmaxLossReply):
    probabilities: LikeLogits
    targets: LikeLogits = Field(description="The labels as probabilities, after smoothing.")
    floors: AllDefined = Field(description="Each target's entropy: its lowest cross-entropy.")
    perplexity: Defined = Field(description="e to the mean cross-entropy.")
    situations: list[SoftmaxSituation] = Field(description="Which explanation fits each row.")


def softmax_loss_parts(request: SoftmaxLossRequest) -> SoftmaxPartsReply:
    """As `/loss/softmax`, with what the losses are made of."""
    logits, truth, targets = request.rows()
    temperature = request.temperature
    losses = _both(logits, targets, temperature)
    return SoftmaxPartsReply.model_validate(
        {
            "probabilities": softmax(logits, temperature),
            "targets": targets,
            "floors": floors(targets),
            "perplexity": perplexity(losses["cross_entropy"].mean),
            "situations": softmax_situations(logits, targets, truth.argmax(axis=-1), temperature),
        }
        | losses
    )
