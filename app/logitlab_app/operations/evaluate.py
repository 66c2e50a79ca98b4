"""Judging a model on labelled rows."""

from pydantic import Field

from logitlab.data.split import split_of
from logitlab.evaluation import assessment
from logitlab.evaluation.assessment import Part
from logitlab.evaluation.classes import evaluate_classes
from logitlab.training.options import BOUNDS, ProblemOptions
from logitlab_app import limits
from logitlab_app.operations.data_models import Dataset
from logitlab_app.operations.data_sources import table_of
from logitlab_app.operations.fields import (
    AllDefined,
    Defined,
    Input,
    Notice,
    Output,
    Probability,
    Real,
    Seed,
    examples,
)
from logitlab_app.operations.judged_rows import in_models_order, judged_rows, other_question
from logitlab_app.operations.model_file import EXAMPLE, ModelFile
from logitlab_app.operations.train_models import Scores
from logitlab_app.operations.uploads import row_texts
from logitlab_app.storage import Storage


class EvaluateRequest(Input):
    model_config = examples({"model": EXAMPLE, "dataset": {"id": "imbalanced"}})

    model: ModelFile
    dataset: Dataset = Field(description="Its columns are matched to the model's by name.")
    test_fraction: float = Field(
        ProblemOptions.test_fraction,
        **BOUNDS["test_fraction"],
        description="As in `/train`, for the same split.",
    )
    seed: Seed = 0
    part: Part = Field("test", description="With no test rows, `train`.")


class Confusion(Output):
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    false_positive_rate: float | None


class Operating(Confusion):
    """What the model does at one threshold."""

    threshold: Probability
    logit: Real


class Curves(Output):
    """One point for each distinct logit, highest first; thinned past 2,000."""

    false_positive_rate: AllDefined
    recall: AllDefined
    precision: list[float]
    average_precision: Defined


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
    part: Part
    classes: list[str] = Field(description="The names of no and yes among the rows judged.")
    warnings: list[Notice] = Field(description="If yes is not what it was in training.")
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


class MistakenRow(Output):
    row: int = Field(description="In the file, counted from 1.")
    label: int
    prediction: int
    probability: float = Field(description="Of the true class.")
    cross_entropy: Real
    cells: list[str | None]


class ClassesReply(Output):
    """For a model of many classes."""

    part: Part
    classes: list[str] = Field(description="The model's. The data's are matched to them by name.")
    warnings: list[Notice]
    scores: Scores = Field(description="Precision, recall and F1 are means over the classes.")
    baseline_accuracy: float = Field(description="Of always naming the commonest class.")
    confusion: list[list[int]] = Field(description="Rows counted by [true class][answer].")
    per_class: list[Confusion] = Field(description="Each class against the rest.")
    calibration: Calibration = Field(description="The answer's probability, and the share right.")
    features: list[str]
    effects: list[list[Real]] = Field(description="[class][feature].")
    worst: list[MistakenRow] = Field(description="The rows with the highest cross-entropy.")


def evaluate(request: EvaluateRequest, storage: Storage) -> EvaluateReply | ClassesReply:
    model = request.model.fitted
    table = table_of(request.dataset, storage)
    data = judged_rows(request.dataset, table, model)
    columns = tuple(table.column(source.name).take(data.kept) for source in model.encoding.inputs)
    limits.require_answerable(model, len(data.labels))
    is_test = split_of(data, request.test_fraction, request.seed)
    data = in_models_order(data, table, model)
    judge = evaluate_classes if data.classes else assessment.evaluate
    found = judge(model, columns, data.labels, is_test, request.part)
    worst = [
        vars(row)
        | {"row": table.lines[data.kept[row.index]], "cells": row_texts(columns, row.index)}
        for row in found.worst
    ]
    own = {
        "worst": worst,
        "classes": data.classes or [data.negative, data.positive],
        "warnings": other_question(data, model),
    }
    return (ClassesReply if data.classes else EvaluateReply).model_validate(vars(found) | own)
