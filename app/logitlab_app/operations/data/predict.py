"""Using a model, and taking it away."""

import json
from bisect import bisect
from itertools import accumulate
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from logitlab.messages import InputError, Message
from logitlab.model.rows import columns_of
from logitlab.model.script import prediction_script
from logitlab_app import limits
from logitlab_app.operations.data.model_file import EXAMPLE, ModelFile
from logitlab_app.operations.fields import Array, Input, Notice, Output, examples, explained
from logitlab_app.operations.payloads import CsvFile, SentFile
from logitlab_app.operations.refusals import InvalidFields
from logitlab_app.readers import predictions
from logitlab_app.readers.formats import open_source
from logitlab_app.readers.layout import lay_out
from logitlab_app.readers.options import ReadOptions

NOTES_BYTES = 3_000
MODEL_FILE: TypeAdapter[ModelFile] = TypeAdapter(ModelFile)


Cell = float | str | bool | None
Row = Annotated[
    list[Cell] | dict[str, Cell],
    explained("row", "Give a list or an object of finite numbers, texts and nulls."),
]


class ModelRequest(Input):
    model_config = examples({"model": EXAMPLE})

    model: ModelFile


class PredictRequest(ModelRequest):
    model_config = examples({"model": EXAMPLE, "rows": [[1, 2], {"x2": -1, "x1": 0.5}]})

    rows: Array[Row] = Field(
        description="Lists in the order of the model's columns, or objects by name."
    )


class Unweighted(Output):
    """Without the shift that class weights gave the model."""

    probabilities: list[float] | list[list[float]]
    threshold: float | None = Field(description="Gives the same labels from these probabilities.")


class PredictReply(Output):
    probabilities: list[float] | list[list[float]] = Field(
        description="Of yes; or with many classes, [row][class]."
    )
    labels: list[int] = Field(
        description="1 where the probability reaches the model's threshold; or the likeliest class."
    )
    classes: list[str] = Field(description="The names of labels 0, 1 and so on.")
    warnings: list[Notice]
    unweighted: Unweighted | None = Field(
        None, exclude_if=lambda found: found is None, description="Only after class weights."
    )


def predict(request: PredictRequest) -> PredictReply:
    model = request.model.fitted
    limits.require_answerable(model, len(request.rows))
    found = model.prediction(columns_of(model.encoding, request.rows))
    unweighted = None
    if found.unweighted_probabilities is not None:
        unweighted = Unweighted(
            probabilities=found.unweighted_probabilities.tolist(),
            threshold=model.unweighted().threshold,
        )
    return PredictReply(
        unweighted=unweighted,
        probabilities=found.probabilities.tolist(),
        labels=found.labels.tolist(),
        classes=model.classes,
        warnings=[Notice.of(warning) for warning in found.warnings],
    )


class PredictForm(ReadOptions):
    file: SentFile = Field(description="New rows, in any form that `/datasets` reads.")
    model: SentFile = Field(description="A model file.")


def predict_file(form: PredictForm) -> CsvFile:
    """The file's rows as CSV, each with its probability and prediction. Nothing is stored.

    The header `X-Rows` counts them, and `X-Notes` holds the reader's notes as JSON.
    """
    try:
        model = MODEL_FILE.validate_json(form.model.content.read(limits.BODY_BYTES)).fitted
    except ValidationError as error:
        raise InvalidFields(error, "body", "model") from None
    try:
        names = [source.name for source in model.encoding.inputs]
        grid = lay_out(open_source(form.file.content, form, names), form, model.encoding.inputs)
        columns, notes = predictions.columns_of_file(model.encoding, grid, form)
        limits.require_answerable(model, len(grid.lines))
        found = model.prediction(columns)
    except InputError as error:
        raise error.at("file") from None
    headers = {
        "Content-Disposition": 'attachment; filename="predictions.csv"',
        "X-Rows": str(len(found.labels)),
        "X-Notes": _as_header(notes + found.warnings),
    }
    return CsvFile(predictions.write_csv(grid, found, model.classes), headers)


def _as_header(notes: list[Message]) -> str:
    """JSON in ASCII, cut to a size that proxies let through."""
    written = [json.dumps(Notice.of(note).model_dump()) for note in notes]
    count = bisect(list(accumulate(map(len, written))), NOTES_BYTES)
    if count < len(notes):
        rest = Message("more_notes", "Further notes: {count}.", count=len(notes) - count)
        written[count:] = [json.dumps(Notice.of(rest).model_dump())]
    return f"[{','.join(written)}]"


def check_model(request: ModelRequest) -> ModelFile:
    """The model as this version writes it, or the reason that it cannot be used."""
    return request.model


def unweighted_model(request: ModelRequest) -> ModelFile:
    """The model without the shift of class weights, with the threshold that keeps its answers."""
    return MODEL_FILE.validate_python(request.model.fitted.unweighted().document())


def model_script(request: ModelRequest) -> str:
    """A standalone Python script that gives the same answers, with only NumPy."""
    return prediction_script(request.model.fitted)
