"""A data set whose columns are another model's scores."""

from typing import Annotated, Literal

from pydantic import Field

from logitlab.data.table import Table
from logitlab.evaluation.score_columns import ScoreTable, read_scores
from logitlab.messages import InputError
from logitlab_app.operations.data_models import Dataset, NamedData

Reading = Literal["logits", "probabilities", "guess"]
ScoresField = Annotated[
    Reading | None,
    Field(description="In place of `model`: the `features` of an upload are a model's scores."),
]


def score_table(dataset: Dataset, table: Table, reading: Reading) -> ScoreTable:
    if not isinstance(dataset, NamedData):
        raise InputError("ignored_option", "Give either logits or probabilities.").at("scores")
    kind = None if reading == "guess" else reading
    return read_scores(table, dataset.label, dataset.positive, dataset.features, kind)
