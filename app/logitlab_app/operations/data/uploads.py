"""Users' own tables, and what any data set holds."""

from pydantic import Field

from logitlab.analysis.score_columns import Layout, looks_like_scores
from logitlab.data.by_class import Distributions, by_class
from logitlab.data.label_suggestion import MAX_CLASSES
from logitlab.data.labels import suggest_features
from logitlab.data.table import Column, Kind, Labelled, LeftOut, Table
from logitlab.messages import InputError
from logitlab.metrics.given_scores import ScoreKind
from logitlab_app.operations.data.dataset_models import Dataset, NamedData
from logitlab_app.operations.data.judged_rows import (
    in_models_order,
    judged_rows,
    other_question,
    with_models_choices,
)
from logitlab_app.operations.data.model_file import ModelFile
from logitlab_app.operations.data.score_tables import (
    ScoreClassesField,
    ScoresField,
    layout_of,
    score_table,
)
from logitlab_app.operations.data.sources import labelled, table_of
from logitlab_app.operations.fields import Input, Notice, Output, examples
from logitlab_app.operations.payloads import SentFile
from logitlab_app.readers.options import ReadOptions
from logitlab_app.readers.reading import read_table
from logitlab_app.storage import Storage

PREVIEW_ROWS = 8
MAX_CELL_LENGTH = 80


class ColumnInfo(Output):
    name: str
    kind: Kind
    missing: int
    left_out: LeftOut | None = Field(description="Why it is not a suggested feature.")
    values: list[str] | None = Field(description="Its values, if few enough for it to be a label.")

    @classmethod
    def of(cls, column: Column) -> "ColumnInfo":
        names = column.class_names(MAX_CLASSES) if column.kind != "text" else None
        return cls(
            name=column.name,
            kind=column.kind,
            missing=int(column.is_missing.sum()),
            left_out=column.left_out,
            values=None if names is None else list(names),
        )


class TableInfo(Output):
    name: str
    rows: int
    columns: list[ColumnInfo]
    label: str | None
    positive: str | None
    classes: list[str] | None = Field(
        exclude_if=lambda names: names is None, description="With many classes, and no `positive`."
    )
    features: list[str]
    preview: list[list[str | None]] = Field(description="The first rows, as they were read.")
    notes: list[Notice] = Field(description="What reading the file skipped or interpreted.")
    warnings: list[Notice] = Field(description="About this choice of label and features.")
    problem: Notice | None = Field(description="Why this choice cannot be trained, if so.")
    scores: ScoreKind | None = Field(description="How the scores are read, if that was asked.")
    score_classes: dict[str, str | None] | None = Field(
        description="With `scores`, each column's class; `null` for one that must be declared."
    )
    distributions: Distributions | None = Field(description="If asked for, and there is a label.")


def row_texts(columns: tuple[Column, ...], row: int) -> list[str | None]:
    texts = (column.text(column.values[row]) for column in columns)
    return [text and text[:MAX_CELL_LENGTH] for text in texts]


def _describe(table: Table, request: "DescribeRequest") -> TableInfo:
    dataset, model = request.dataset, None if request.scores else request.model
    if model:
        dataset = with_models_choices(dataset, model.fitted)
    data: Labelled | None = None
    layout: Layout | None = None
    problem = kind = None
    try:
        if request.scores:
            layout = layout_of(dataset, table, request.score_classes)
            scored = score_table(table, layout, request.scores)
            data, kind = scored.data, scored.kind
        elif model:
            rows = judged_rows(dataset, table, model.fitted)
            data = in_models_order(rows, table, model.fitted)
        else:
            data = labelled(dataset, table)
    except InputError as error:
        problem = Notice.of(error)
    label, features = getattr(dataset, "label", None), getattr(dataset, "features", None)
    if data:
        label, features = data.label_name, [column.name for column in data.columns]
    elif layout:
        label, features = layout.label, list(layout.classes)
    elif not request.scores:
        label = label or table.label
    warnings = [Notice.of(warning) for warning in data.warnings] if data else []
    # The label that is suggested for training is not the one that scores are judged against.
    notes = [Notice.of(n) for n in table.notes if not (layout and n.code == "label_rival")]
    return TableInfo(
        name=table.name,
        rows=len(table.lines),
        columns=[ColumnInfo.of(column) for column in table.columns],
        label=label,
        positive=data.positive if data and not data.classes else None,
        classes=list(data.classes) if data and data.classes else None,
        features=suggest_features(table, label) if features is None else features,
        preview=[
            row_texts(table.columns, row) for row in range(min(PREVIEW_ROWS, len(table.lines)))
        ],
        notes=[note for note in notes if note not in warnings],
        warnings=warnings + (other_question(data, model.fitted) if data and model else []),
        problem=problem,
        scores=kind,
        score_classes=layout.classes if layout else None,
        distributions=by_class(table.columns, data) if data and request.distributions else None,
    )


class UploadForm(ReadOptions):
    file: SentFile = Field(description="CSV, TSV, whitespace-separated text, xlsx, xls or ods.")


class UploadReply(TableInfo):
    id: str = Field(description="Whoever has it can use the data.")
    delete_token: str
    looks_like_scores: bool = Field(
        description="Whether it holds just labels and a model's scores."
    )


def upload(form: UploadForm, storage: Storage) -> UploadReply:
    """Store a table. `/train` uses the suggested label and features unless it is given others."""
    try:
        table = read_table(form.file.content, form.file.name, form)
    except InputError as error:
        raise error.at("file") from None
    info = _describe(table, DescribeRequest(dataset=NamedData(id="")))
    upload_id, token = storage.uploads.save(table)
    return UploadReply(
        **dict(info), id=upload_id, delete_token=token, looks_like_scores=looks_like_scores(table)
    )


class DescribeRequest(Input):
    model_config = examples({"dataset": {"id": "iris", "features": ["petal_width"]}})

    dataset: Dataset
    model: ModelFile | None = Field(
        None, description="Show the label and features that `/evaluate` would use for this model."
    )
    scores: ScoresField = None
    score_classes: ScoreClassesField = None
    distributions: bool = Field(False, description="Add each column's distribution by class.")


def describe(request: DescribeRequest, storage: Storage) -> TableInfo:
    """The columns and first rows of a data set, with the label and features that would be used."""
    try:
        return _describe(table_of(request.dataset, storage), request)
    except InputError as error:
        if error.location[1:2] not in (("kinds",), ("missing",)):
            raise
        # The columns are still described, so that the declaration can be mended beside them.
        undeclared = request.dataset.model_copy(update={"kinds": {}, "missing": {}})
        info = _describe(table_of(undeclared, storage), request)
        return info.model_copy(update={"problem": Notice.of(error)})


class DeleteRequest(Input):
    id: str
    x_delete_token: str


def delete(request: DeleteRequest, storage: Storage) -> None:
    """Delete an upload, with the `delete_token` that it came with."""
    storage.uploads.require_token(request.id, request.x_delete_token)
    storage.uploads.delete(request.id)
