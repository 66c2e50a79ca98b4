"""Reading a drawn digit, and learning to."""

from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from logitlab.activations import softmax
from logitlab.analysis.digits import logits_of, step_towards
from logitlab.arrays import Floats
from logitlab.data.labels import choose
from logitlab.data.strokes import pixels_of
from logitlab.information.distribution import distribution
from logitlab.information.entropy import NATS_PER, entropy
from logitlab.messages import InputError
from logitlab.training.fitting import Fit, Training
from logitlab.training.options import Options, ProblemOptions
from logitlab.training.preparation import Prepared
from logitlab_app import limits
from logitlab_app.operations.fields import Input, Output, examples
from logitlab_app.storage.builtin import load_digits

PROBLEM = ProblemOptions(l2=0.001, standardize=False)
CORRECTION_RATE = 0.1
MAX_STEPS = 1_000
RACE_PICTURES = 24
# Each point is measured against each of 32 × 32 dots, in a few passes.
CELLS_PER_POINT = 8 * 32 * 32
# Two racers score 359 test rows with 650 parameters.
CELLS_PER_STEP = 500_000

Place = Annotated[int, Field(ge=0, le=10_000)]
Point = Annotated[list[Place], Field(min_length=2, max_length=2)]
Stroke = Annotated[list[Point], Field(min_length=1, max_length=limits.DRAWN_POINTS)]
_SEVEN = [[[10, 10], [40, 10], [22, 55]]]


@cache
def _prepared() -> Prepared:
    return Prepared.of(choose(load_digits(), None, None, None), PROBLEM)


@cache
def _reader() -> Fit:
    return Training(_prepared(), Options(**vars(PROBLEM))).finish(with_history=False)


class Drawing(Input):
    strokes: list[Stroke] = Field(
        max_length=limits.DRAWN_POINTS, description="Of points [x, y], with y downwards."
    )

    def pixels(self) -> Floats:
        points = sum(map(len, self.strokes))
        too_long = InputError(
            "too_large", "This drawing has {amount} points, and the limit is {limit}."
        )
        limits.require_within(points, limits.DRAWN_POINTS, too_long.at("strokes"))
        return pixels_of([np.array(stroke, float) for stroke in self.strokes])


class Correction(Drawing):
    label: int = Field(ge=0, le=9)


class DigitRequest(Drawing):
    model_config = examples(
        {"strokes": _SEVEN}, {"strokes": _SEVEN, "corrections": [{"strokes": _SEVEN, "label": 1}]}
    )

    corrections: list[Correction] = Field(
        [],
        max_length=limits.CORRECTIONS,
        description="Before reading, the layer takes one step of gradient descent on each in turn.",
    )


class DigitReply(Output):
    pixels: list[float] = Field(description="8 × 8 shares of ink, row by row.")
    digit: int
    probabilities: list[float]
    entropy: float = Field(description="In bits.")
    evidence: list[float] = Field(description="What each pixel adds to the logit of `digit`.")
    weights: list[list[float]] = Field(description="[digit][pixel], to four decimals.")
    change: list[list[float]] = Field(description="What the last correction added to them.")
    earlier_probabilities: list[float] = Field(description="Without the last correction.")
    test_accuracy: float = Field(description="After the corrections.")


def read_digit(request: DigitRequest) -> DigitReply:
    """What a softmax layer, fitted to the built-in digits, makes of a drawing."""
    drawings = [request, *request.corrections]
    limits.expect_work(CELLS_PER_POINT * sum(len(one) for d in drawings for one in d.strokes))
    pixels, test = request.pixels(), _prepared().problem.test
    assert test
    parameters = np.column_stack([_reader().weights, _reader().bias])
    change = np.zeros_like(parameters)
    for correction in request.corrections:
        change = step_towards(parameters, correction.pixels(), correction.label, CORRECTION_RATE)
        parameters = parameters + change
    probabilities = softmax(logits_of(parameters, pixels))
    digit = int(probabilities.argmax())
    return DigitReply(
        pixels=pixels.tolist(),
        digit=digit,
        probabilities=probabilities.tolist(),
        entropy=entropy(distribution(probabilities, normalize=True)) / NATS_PER["bits"],
        evidence=(parameters[digit, :-1] * pixels).tolist(),
        weights=parameters[:, :-1].round(4).tolist(),
        change=change[:, :-1].round(4).tolist(),
        earlier_probabilities=softmax(logits_of(parameters - change, pixels)).tolist(),
        test_accuracy=np.mean(test.output.answers(test.logits(parameters)) == test.class_indices),
    )


class DigitRaceRequest(Input):
    model_config = examples({"learning_rate": 0.1, "steps": 20})

    learning_rate: float = Field(gt=0, le=10)
    steps: int = Field(ge=1, le=MAX_STEPS)


class DigitRacer(Output):
    loss: str
    test_accuracy: list[float] = Field(description="At the start, and after each step.")
    pictures: list[list[list[int]]] = Field(
        description="[picture][digit][pixel]: the weights, in whole percent of `largest_weight`."
    )


class DigitRaceReply(Output):
    racers: list[DigitRacer]
    pictured_steps: list[int] = Field(description="Closer together early, when most changes.")
    largest_weight: float


def digit_race(request: DigitRaceRequest) -> DigitRaceReply:
    """Cross-entropy and MSE learn the digits from zero weights, on the same batches of 32."""
    limits.expect_work(request.steps * CELLS_PER_STEP)
    accuracies, weights = {}, {}
    test = _prepared().problem.test
    assert test
    for loss in ("cross_entropy", "mse"):
        options = Options(
            **vars(PROBLEM),
            loss=loss,
            learning_rate=request.learning_rate,
            steps=request.steps,
            record_every=1,
        )
        # A full history would also score the training rows, which takes many times as long.
        run = Training(_prepared(), options.stepwise()).run
        path = np.array([state.parameters for state in run])
        steps = np.unique(np.geomspace(1, len(path), RACE_PICTURES).round().astype(int)) - 1
        is_right = test.output.answers(test.logits(path)) == test.class_indices
        accuracies[loss], weights[loss] = is_right.mean(axis=1), path[steps, :, :-1]
    largest = max(np.abs(one).max() for one in weights.values()) or 1.0
    racers = [
        DigitRacer(
            loss=loss,
            test_accuracy=accuracies[loss].round(4).tolist(),
            pictures=(100 * (weights[loss] / largest)).round().astype(int).tolist(),
        )
        for loss in weights
    ]
    return DigitRaceReply(racers=racers, pictured_steps=steps.tolist(), largest_weight=largest)
