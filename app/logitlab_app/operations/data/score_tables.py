"""A data set whose columns are another model's scores."""

from typing import Annotated, Literal

from pydantic import Field

from logitlab.analysis.score_columns import Layout, ScoreTable, read_scores
from logitlab.data.table import Table
from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset, NamedData
from logitlab_app.operations.fields import Name

Reading = Literal["logits", "probabilities", "guess"]
ScoresField = Annotated[
    Reading | None,
    Field(description="In place of `model`: the `features` of an upload are a model's scores."),
]
ScoreClassesField = Annotated[
    dict[Name, Name] | None,
    Field(
        max_length=limits.FEATURES,
        description="With `scores`, the class that each column scores. A column whose name spells "
        "out its class may be left out, if `features` lists the columns.",
    ),
]


def layout_of(dataset: Dataset, table: Table, classes: dict[str, str] | None) -> Layout:
    if not isinstance(dataset, NamedData):
        raise InputError("ignored_option", "Give either logits or probabilities.").at("scores")
    return Layout.of(table, dataset.label, dataset.positive, dataset.features, classes or {})


def score_table(table: Table, layout: Layout, reading: Reading) -> ScoreTable:
    return read_scores(table, layout, None if reading == "guess" else reading)
