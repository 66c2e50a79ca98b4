"""Judging a model, or any classifier's scores, on labelled rows."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from logitlab import checks
from logitlab.analysis import evaluation
from logitlab.analysis.evaluation import Part
from logitlab.arrays import Integers
from logitlab.data.split import split_of
from logitlab.data.table import Column
from logitlab.messages import InputError, translatable
from logitlab.metrics import assessment, curves, given_scores, scores
from logitlab.metrics import classes as many
from logitlab.training.options import OPTIONS, ProblemOptions
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset
from logitlab_app.operations.data.judged_rows import in_models_order, judged_rows, other_question
from logitlab_app.operations.data.model_file import EXAMPLE, ModelFile
from logitlab_app.operations.data.score_tables import (
    ScoreClassesField,
    ScoresField,
    layout_of,
    score_table,
)
from logitlab_app.operations.data.sources import table_of
from logitlab_app.operations.data.uploads import row_texts
from logitlab_app.operations.fields import (
    Array,
    ByClass,
    Defined,
    Extended,
    ForClasses,
    Input,
    Item,
    Name,
    Notice,
    Output,
    Probability,
    Real,
    Seed,
    examples,
    explained,
    undeclared,
)
from logitlab_app.operations.replies import like
from logitlab_app.storage import Storage

Label = Annotated[
    float | bool | Name, explained("label_type", translatable("Give a number or a text."))
]
# What each way of asking needs, and what else it may have.
FORMS = {
    "model": ({"model", "dataset"}, {"test_fraction", "seed", "part"}),
    "scores": ({"scores", "dataset"}, {"threshold", "score_classes"}),
    "labels": ({"labels"}, {"logits", "probabilities", "threshold", "positive", "classes"}),
}
ABOUT_LABELS = ("unlabelled_rows", "similar_category")
IfAny = Annotated[Item | None, Field(exclude_if=lambda value: value is None)]


class EvaluateRequest(Input):
    """Give `model` and `dataset`; or `labels`, with `logits` or `probabilities`."""

    model_config = examples(
        {"model": EXAMPLE, "dataset": {"id": "imbalanced"}},
        {"labels": [0, 1, 1, 0], "probabilities": [0.1, 0.8, 0.4, 0.5]},
    )

    model: ModelFile | None = None
    dataset: Dataset | None = Field(
        None, description="Its columns are matched to the model's by name."
    )
    test_fraction: float = Field(
        ProblemOptions.test_fraction,
        **OPTIONS["test_fraction"].bounds,
        description="With a model: as in `/train`, for the same split. 0.2 by default.",
        json_schema_extra=undeclared,
    )
    seed: Seed = Field(0, description="Likewise; 0 by default.", json_schema_extra=undeclared)
    part: Part = Field(
        "test",
        description="With a model: `test` by default, or `train` with no test rows.",
        json_schema_extra=undeclared,
    )
    labels: Array[Label] | None = Field(None, description="From 0 to 1, class indices, or names.")
    logits: Array[ByClass[Extended]] | None = Field(None, description="Of yes, or [row][class].")
    probabilities: Array[ByClass[Probability]] | None = Field(
        None, description="Likewise. 0 and 1 are exact, and never clipped."
    )
    positive: Label | None = Field(None, description="The label that means yes.")
    classes: ForClasses[Name] | None = Field(None, description="Names the scores in a row.")
    scores: ScoresField = None
    score_classes: ScoreClassesField = None
    threshold: Probability | None = Field(None, description="Without a model; 0.5 by default.")

    @model_validator(mode="after")
    def check_form(self) -> Self:
        given = {name for name in self.model_fields_set if getattr(self, name) is not None}
        inline = "labels" if given & {"labels", "logits", "probabilities"} else "model"
        form = next((name for name in FORMS if name in given), inline)
        needed, optional = FORMS[form]
        if missing := needed - given:
            raise checks.refusal("missing", max(missing))
        if unused := given - needed - optional:
            raise InputError(
                "ignored_option", "This field does not go with {name}. Leave it out.", name=form
            ).at(min(unused))
        return self


@like(scores.Confusion)
class Confusion(Output):
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None
    false_positive_rate: float | None


@like(assessment.Operating)
class Operating(Confusion):
    """What the model does at one threshold."""

    threshold: Probability
    logit: Real


@like(curves.Curves)
class Curves(Output):
    """One point for each distinct logit, highest first; thinned past 2,000."""

    average_precision: Defined


@like(assessment.WrongRow, "index")
class WrongRow(Output):
    row: int = Field(description="In the file, counted from 1.")
    cells: list[str | None]


class Judged(Output):
    part: Part
    label: IfAny[str] = Field(None, description="The data set's column of true labels.")
    score_classes: IfAny[dict[str, str]] = Field(
        None, description="With `scores`, the class that each column was read as."
    )


@like(assessment.Assessment)
class EvaluateReply(Judged):
    classes: list[str] = Field(description="The names of no and yes among the rows judged.")
    warnings: list[Notice] = Field(description="About the labels, as when yes is not the model's.")
    best_f1_threshold: float = Field(
        description="Chosen on the training rows, or with no model on all."
    )
    features: IfAny[list[str]] = None
    effects: IfAny[list[Real]] = Field(
        None, description="Each weight times its feature's standard deviation."
    )


@like(many.MistakenRow, "index")
class MistakenRow(Output):
    row: int = Field(description="In the file, counted from 1.")
    label: int
    cells: list[str | None]


@like(many.ClassAssessment)
class ClassesReply(Judged):
    """For a model of many classes."""

    classes: list[str] = Field(description="The model's. The data's are matched to them by name.")
    warnings: list[Notice]
    confusion: list[list[int]] = Field(description="Rows counted by [true class][answer].")
    features: IfAny[list[str]] = None
    effects: IfAny[list[list[Real]]] = Field(None, description="[class][feature].")


def _reply(
    found: Any, lines: Sequence[int] | Integers, columns: tuple[Column, ...], **own: object
) -> EvaluateReply | ClassesReply:
    worst = [
        vars(row) | {"row": lines[row.index], "cells": row_texts(columns, row.index)}
        for row in found.worst
    ]
    reply = EvaluateReply if isinstance(found, assessment.Assessment) else ClassesReply
    return reply.model_validate({"part": "all"} | vars(found) | own | {"worst": worst})


def evaluate(request: EvaluateRequest, storage: Storage) -> EvaluateReply | ClassesReply:
    if request.dataset is None:
        given = given_scores.evaluate(
            **{name: getattr(request, name) for name in set.union(*FORMS["labels"])}
        )
        return _reply(given, range(1, given.scores.rows + 1), ())
    table = table_of(request.dataset, storage)
    if request.model is None:
        layout = layout_of(request.dataset, table, request.score_classes)
        read = score_table(table, layout, request.scores or "guess")
        data = read.data
        given = given_scores.judge(
            read.scores, read.kind, data.labels, read.classes, request.threshold
        )
        notices = [*map(Notice.of, data.warnings), *given.warnings]
        used = {"label": data.label_name, "score_classes": layout.classes}
        return _reply(given, table.lines[data.kept], data.columns, warnings=notices, **used)
    model = request.model.fitted
    data = judged_rows(request.dataset, table, model)
    columns = tuple(table.column(source.name).take(data.kept) for source in model.encoding.inputs)
    limits.require_answerable(model, len(data.labels))
    is_test = split_of(data, request.test_fraction, request.seed)
    data = in_models_order(data, table, model)
    found = evaluation.evaluate(model, columns, data.labels, is_test, request.part)
    classes = data.classes or [data.negative, data.positive]
    about_labels = (one for one in data.warnings if one.code in ABOUT_LABELS)
    warnings = [*other_question(data, model), *map(Notice.of, about_labels)]
    used = {"label": data.label_name, "classes": classes}
    return _reply(found, table.lines[data.kept], columns, warnings=warnings, **used)
