"""Using a model, and taking it away."""

from pprint import pformat
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from pydantic import Field, ValidationError

from app import limits
from app.api.fields import Array, Input, Notice, Output, examples, explained
from app.api.model_file import EXAMPLE, ModelFile
from app.tables import predictions
from app.tables.layout import read_cells
from app.tables.numbers import BLANKS, NUMBER_BLANKS
from app.tables.options import ReadOptions
from app.tables.predictions import Cell
from app.web.assets import ROOT
from core.messages import InputError, Message, quote_some

router = APIRouter(tags=["Models"])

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


class PredictReply(Output):
    probabilities: list[float]
    labels: list[int] = Field(description="1 where the probability reaches the model's threshold.")
    classes: list[str] = Field(description="The names of labels 0 and 1.")
    warnings: list[Notice]


@router.post("/predict")
def predict(request: PredictRequest) -> PredictReply:
    model, encoding = request.model, request.model.encoding()
    columns = predictions.columns_of_rows(encoding, request.rows)
    found = predictions.predict(encoding, model.parameters(), columns)
    warnings = []
    if found.filled:
        warnings.append(
            Message(
                "filled",
                "Missing cells were filled in these columns: {names}.",
                names=quote_some(found.filled),
            )
        )
    if found.unseen:
        warnings.append(
            Message(
                "unseen_category",
                "These columns have categories that training never saw: {names}.",
                names=quote_some(found.unseen),
            )
        )
    return PredictReply(
        probabilities=found.probabilities.tolist(),
        labels=(found.probabilities >= model.threshold).astype(int).tolist(),
        classes=[model.label.negative, model.label.positive],
        warnings=[Notice.of(warning) for warning in warnings],
    )


class PredictForm(ReadOptions):
    file: UploadFile = Field(description="New rows, in any form that `/datasets` reads.")
    model: UploadFile = Field(description="A model file.")


@router.post(
    "/predict/file",
    response_class=Response,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
)
def predict_file(form: Annotated[PredictForm, Form(media_type="multipart/form-data")]) -> Response:
    """The file's rows as CSV, each with its probability and prediction. Nothing is stored."""
    try:
        model = ModelFile.model_validate_json(form.model.file.read(limits.BODY_BYTES))
    except ValidationError as error:
        placed = [{**one, "loc": ("body", "model", *one["loc"])} for one in error.errors()]
        raise RequestValidationError(placed) from None
    encoding = model.encoding()
    try:
        cells = read_cells(form.file.file.read(), form, [column.name for column in model.columns])
        columns = predictions.columns_of_file(encoding, cells, form)
        found = predictions.predict(encoding, model.parameters(), columns)
    except InputError as error:
        raise error.at("file") from None
    classes = (model.label.negative, model.label.positive)
    answers = [classes[is_yes] for is_yes in (found.probabilities >= model.threshold).tolist()]
    headers = {"Content-Disposition": 'attachment; filename="predictions.csv"'}
    return Response(predictions.write_csv(cells, found, answers), 200, headers, "text/csv")


@router.post("/model/check")
def check_model(request: ModelRequest) -> ModelFile:
    """The model as this version writes it, or the reason that it cannot be used."""
    return request.model


@router.post("/model/script", response_class=PlainTextResponse)
def model_script(request: ModelRequest) -> str:
    """A standalone Python script that gives the same probabilities, with only NumPy."""
    constants = {
        "MODEL": request.model.model_dump(),
        "BLANKS": sorted(BLANKS),
        "NUMBER_BLANKS": sorted(NUMBER_BLANKS),
    }
    # Users' text goes in only as Python literals.
    written = "\n".join(
        f"{name} = {pformat(value, width=96, compact=True, sort_dicts=False)}"
        for name, value in constants.items()
    )
    return (
        (ROOT / "templates" / "predict.py.txt")
        .read_text(encoding="utf-8")
        .replace("CONSTANTS", written)
    )
