"""Judging a model on labelled rows."""

from typing import Literal

import numpy as np
from pydantic import Field

from logitlab.activations import logit, sigmoid
from logitlab.arrays import Flags, Floats
from logitlab.data.encoding import logits_of
from logitlab.data.split import is_positive
from logitlab.evaluation import curves as judging
from logitlab.evaluation.metrics import score
from logitlab.losses import cross_entropy
from logitlab_app import limits
from logitlab_app.operations.data_models import Dataset, NamedData
from logitlab_app.operations.data_sources import labelled, split_of, table_of
from logitlab_app.operations.fields import (
    Input,
    Output,
    Probability,
    Real,
    Seed,
    as_lists,
    defined,
    examples,
)
from logitlab_app.operations.model_file import EXAMPLE, ModelFile
from logitlab_app.operations.train_models import Scores
from logitlab_app.operations.uploads import row_texts
from logitlab_app.storage import Storage

MOST_CURVE_POINTS = 2_000
SWEEP = np.arange(1001) / 1000
WORST_ROWS = 10


class EvaluateRequest(Input):
    model_config = examples({"model": EXAMPLE, "dataset": {"id": "imbalanced"}})

    model: ModelFile
    dataset: Dataset = Field(description="Its columns are matched to the model's by name.")
    test_fraction: float = Field(0.2, ge=0, lt=1, description="As in `/train`, for the same split.")
    seed: Seed = 0
    part: Literal["test", "train", "all"] = Field("test", description="With no test rows, `train`.")


class Operating(Output):
    """What the model does at one threshold."""

    threshold: Probability
    logit: Real
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    false_positive_rate: float | None


class Curves(Output):
    """One point for each distinct logit, highest first; thinned past 2,000."""

    false_positive_rate: list[float | None]
    recall: list[float | None]
    precision: list[float]
    average_precision: float | None


class Histogram(Output):
    edges: list[float] = Field(description="Logits. The end bins take all beyond them.")
    negative: list[int]
    positive: list[int]


class Calibration(Output):
    predicted: list[float]
    observed: list[float]
    rows: list[int]


class WrongRow(Output):
    row: int = Field(description="In the file, counted from 1.")
    label: float
    probability: float
    cross_entropy: float
    cells: list[str | None]


class EvaluateReply(Output):
    part: Literal["test", "train", "all"]
    scores: Scores
    baseline_accuracy: float = Field(description="Of always saying no.")
    at_threshold: Operating
    sweep: list[Operating] = Field(description="At thresholds 0, 0.001, … 1.")
    best_f1_threshold: float = Field(description="Chosen on the training rows only.")
    curves: Curves
    histogram: Histogram
    calibration: Calibration
    features: list[str]
    effects: list[Real] = Field(description="Each weight times its feature's standard deviation.")
    worst: list[WrongRow] = Field(description="The rows with the highest cross-entropy.")


def evaluate(request: EvaluateRequest, storage: Storage) -> EvaluateReply:
    model, dataset, encoding = request.model, request.dataset, request.model.encoding()
    table = table_of(dataset, storage)
    if isinstance(dataset, NamedData):
        dataset = _with_models_choices(dataset, model)
    data = labelled(dataset, table)
    columns = tuple(table.column(source.name).take(data.kept) for source in encoding.inputs)
    limits.require_encodable(encoding, len(data.labels))
    features = encoding.encode(columns)
    all_logits = logits_of(features, model.parameters())
    is_test = split_of(data, request.test_fraction, request.seed)
    part = "train" if request.part == "test" and not is_test.any() else request.part
    rows = np.flatnonzero({"test": is_test, "train": ~is_test, "all": is_test | True}[part])

    logits, labels = all_logits[rows], data.labels[rows]
    probabilities, actual, losses = (
        sigmoid(logits),
        is_positive(labels),
        cross_entropy(logits, labels),
    )
    at_threshold, *sweep = _operating(probabilities, actual, np.append(model.threshold, SWEEP))
    curves = judging.curves(logits, actual, MOST_CURVE_POINTS)
    with np.errstate(over="ignore", invalid="ignore"):
        effects = np.array([feature.std() for feature in features]) * model.weights
    return EvaluateReply(
        part=part,
        scores=Scores.model_validate(score(logits, labels, model.threshold)),
        baseline_accuracy=float(np.mean(~actual)),
        at_threshold=at_threshold,
        sweep=sweep,
        best_f1_threshold=judging.best_f1_threshold(
            sigmoid(all_logits[~is_test]), is_positive(data.labels[~is_test])
        ),
        curves=Curves(
            false_positive_rate=defined(curves.false_positive_rate),
            recall=defined(curves.recall),
            precision=curves.precision.tolist(),
            average_precision=curves.average_precision if actual.any() else None,
        ),
        histogram=Histogram.model_validate(as_lists(judging.histogram(logits, actual))),
        calibration=Calibration.model_validate(
            as_lists(judging.calibration(probabilities, actual))
        ),
        features=encoding.features,
        effects=effects.tolist(),
        worst=[
            WrongRow(
                row=table.lines[data.kept[rows[at]]],
                label=labels[at],
                probability=probabilities[at],
                cross_entropy=losses[at],
                cells=row_texts(columns, rows[at]),
            )
            for at in np.argsort(-losses, kind="stable")[:WORST_ROWS]
        ],
    )


def _with_models_choices(dataset: NamedData, model: ModelFile) -> NamedData:
    """Yes must mean what it meant in training, whichever class is rarer here."""
    label = dataset.label or model.label.name
    positive = dataset.positive or (model.label.positive if label == model.label.name else None)
    names = [column.name for column in model.columns]
    return dataset.model_copy(update={"label": label, "positive": positive, "features": names})


def _operating(probabilities: Floats, actual: Flags, thresholds: Floats) -> list[Operating]:
    found = judging.confusions(probabilities, actual, thresholds)
    counted = Operating.model_fields.keys() - {"threshold", "logit"}
    return [
        Operating(
            threshold=threshold, logit=cut, **{name: getattr(confusion, name) for name in counted}
        )
        for confusion, threshold, cut in zip(
            found, thresholds.tolist(), logit(thresholds).tolist(), strict=True
        )
    ]
