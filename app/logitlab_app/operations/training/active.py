"""Active learning: rules for choosing what to label, from the same first labels."""

from dataclasses import replace
from typing import Self, get_args

import numpy as np
from pydantic import Field, model_validator

from logitlab.analysis.active_learning import Rule, enquire, only_classes
from logitlab.data.frames import refuse_two_splits
from logitlab.information.entropy import NATS_PER
from logitlab.messages import InputError
from logitlab.training.cost import newton_step_cells, pass_cells
from logitlab.training.options import OPTIONS, ProblemOptions
from logitlab.training.preparation import Prepared
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset, InlineData
from logitlab_app.operations.data.sources import trainable
from logitlab_app.operations.fields import Input, Name, Output, Seed, examples, undeclared
from logitlab_app.storage import Storage

RULES = get_args(Rule)
# What one question costs, in steps on the labelled rows and in passes over all the rows.
NEWTON_STEPS = 5
PASSES = 6


class ActiveRequest(Input):
    model_config = examples(
        {"dataset": {"id": "iris"}, "questions": 5},
        {"dataset": {"id": "digits"}, "among": ["3", "8"], "standardize": False, "questions": 5},
    )

    dataset: Dataset
    among: list[Name] | None = Field(
        None,
        min_length=2,
        max_length=limits.CLASSES,
        description="Uses only the rows of these classes.",
    )
    rules: list[Rule] = Field(list(RULES), min_length=1, max_length=len(RULES))
    questions: int = Field(20, ge=0, le=limits.QUESTIONS, description="Labels asked for.")
    seed: Seed = Field(0, description="Of the test rows, the first labels and the rule `random`.")
    test_fraction: float = Field(
        0.2, **OPTIONS["test_fraction"].bounds, json_schema_extra=undeclared
    )
    standardize: bool = Field(True, description="By all the rows that can be asked about.")
    l2: float = Field(0.001, ge=1e-6, le=1e6, description="The L2 penalty of every fit.")
    with_inputs: bool = Field(False, description="Gives each question its row's features.")

    @model_validator(mode="after")
    def check_one_split(self) -> Self:
        is_fixed = isinstance(self.dataset, InlineData) and self.dataset.test_rows is not None
        refuse_two_splits(is_fixed, "test_fraction" in self.model_fields_set)
        return self


class AskedRow(Output):
    """What the model made of a row just before it learnt the label."""

    row: int = Field(description="In the data, from 0.")
    label: int = Field(description="An index into `classes`.")
    probabilities: list[float]
    entropy: float = Field(description="In bits.")
    margin: float = Field(description="The highest probability minus the next.")
    inputs: list[float] | None = Field(description="Encoded, in your columns' units.")


class RuleRun(Output):
    rule: Rule
    questions: list[AskedRow]
    accuracy: list[float] = Field(description="On the test rows: at first, and after each answer.")


class ActiveReply(Output):
    classes: list[str]
    first_rows: list[int] = Field(description="One of each class, labelled before any question.")
    runs: list[RuleRun]


def active_learning(request: ActiveRequest, storage: Storage) -> ActiveReply:
    """Hides the training labels, and lets each rule ask for them one at a time."""
    data = trainable(request.dataset, storage)
    if request.among:
        data = only_classes(data, request.among)
    options = ProblemOptions(
        **request.model_dump(include={"seed", "test_fraction", "standardize", "l2"})
    )
    problem = Prepared.of(data, options, request.dataset.products, limits.require_encodable).problem
    pool, test, scaling = problem.train, problem.test, problem.scaling
    if test is None:
        raise InputError("no_test_rows", "Accuracy needs test rows. Set some aside.").at(
            "test_fraction"
        )
    labelled = pool.take(np.arange(min(pool.rows, pool.output.classes + request.questions)))
    # A fit is made in the span of its rows.
    labelled = replace(labelled, columns=labelled.columns[: labelled.rows + 1])
    each = NEWTON_STEPS * newton_step_cells(labelled) + PASSES * pass_cells(pool, len(data.labels))
    cells = len(request.rules) * (request.questions + 1) * each
    too_much = InputError(
        "too_large",
        "This would work through {amount} cells, and the limit is {limit}. Ask fewer questions.",
    )
    limits.require_within(cells, limits.TRAINING_CELLS, too_much.at("questions"))
    limits.expect_work(cells)

    rows = data.kept[~problem.is_test]
    runs = []
    for rule in request.rules:
        enquiry = enquire(pool, test, rule, request.questions, request.seed)
        questions = [
            AskedRow(
                row=rows[one.row],
                label=one.label,
                probabilities=one.probabilities,
                entropy=one.entropy / NATS_PER["bits"],
                margin=one.margin,
                inputs=(pool.columns[:-1, one.row] * scaling.scales + scaling.centres).tolist()
                if request.with_inputs
                else None,
            )
            for one in enquiry.questions
        ]
        runs.append(RuleRun(rule=rule, questions=questions, accuracy=enquiry.accuracy))
    return ActiveReply(
        classes=list(data.classes or (data.negative, data.positive)),
        first_rows=rows[enquiry.first_rows].tolist(),
        runs=runs,
    )
