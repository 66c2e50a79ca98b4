"""The data sets: which there are, and their rows for drawing."""

from pydantic import Field

from logitlab.data.generated import MANY_CLASS_SHAPES, SHAPES
from logitlab.messages import gettext
from logitlab_app.operations.data import preview
from logitlab_app.operations.data.dataset_models import ProblemSpec
from logitlab_app.operations.data.preview import (
    best_fit,
    confidently_wrong,
    sample_rows,
    telling_features,
)
from logitlab_app.operations.data.sources import prepared_for
from logitlab_app.operations.fields import AnyParameters, Output, examples
from logitlab_app.operations.replies import like
from logitlab_app.storage import Storage
from logitlab_app.storage.builtin import BUILTINS

SAMPLE_ROWS = 2_000
SAMPLE_CELLS = 60_000


class BuiltinInfo(Output):
    id: str
    name: str
    description: str
    rows: int
    features: list[str]
    generated: bool = Field(description="Whether it takes `size`, `noise` and `seed`.")
    takes_classes: bool = Field(description="Whether it takes `classes`, up to 6.")
    available: bool = Field(description="False until it is downloaded.")
    credit: str | None


def _describe(name: str, storage: Storage) -> BuiltinInfo:
    builtin = BUILTINS[name]
    return BuiltinInfo(
        id=name,
        name=gettext(builtin.name),
        description=gettext(builtin.description),
        rows=builtin.rows,
        features=list(builtin.features),
        generated=name in SHAPES,
        takes_classes=name in MANY_CLASS_SHAPES,
        available=name != "pulsar" or storage.pulsar.is_available,
        credit=builtin.credit,
    )


def list_datasets(storage: Storage) -> list[BuiltinInfo]:
    """The built-in data sets."""
    return [_describe(name, storage) for name in BUILTINS]


def download_pulsar(storage: Storage) -> BuiltinInfo:
    """Fetch the pulsar data from the UCI repository, check it and keep it. Answers when done."""
    storage.pulsar.download()
    return _describe("pulsar", storage)


class DownloadProgress(Output):
    received: int = Field(description="Bytes so far.")
    total: int | None = Field(description="`null` if the source does not say.")


def pulsar_progress(storage: Storage) -> DownloadProgress:
    """How far the download has come."""
    progress = storage.pulsar.progress
    return DownloadProgress(received=progress.received, total=progress.total or None)


class PointsRequest(ProblemSpec):
    model_config = examples({"dataset": {"id": "xor", "size": 12, "products": [[0, 1]]}})


@like(preview.BestFit)
class BestFit(Output):
    """Of cross-entropy on the training rows, with no penalty."""


class PointsReply(Output):
    features: list[str]
    name: str = Field(description="Of the built-in, or of the uploaded file.")
    classes: list[str] = Field(description="The names of labels 0 and 1, or of every class.")
    rows: int = Field(description="In the whole data set. `x` holds a sample of a large one.")
    train_rows: int
    places: list[int] = Field(description="Where each row of `x` is in the data, from 0.")
    x: list[list[float]]
    y: list[float]
    is_test: list[bool]
    centres: list[float] = Field(description="The optimiser sees (x − centre) / scale.")
    scales: list[float]
    telling: list[int] = Field(description="The two features that show the classes best.")
    wrong_start: AnyParameters = Field(description="A confidently wrong `start` for `/train`.")
    best_fit: BestFit | None = Field(description="`null` for large data.")


def points(request: PointsRequest, storage: Storage) -> PointsReply:
    """The rows as `/train` sees them, for drawing."""
    prepared = prepared_for(request, storage)
    data, problem = prepared.data, prepared.problem
    most = min(SAMPLE_ROWS, SAMPLE_CELLS // len(problem.features))
    chosen = sample_rows(len(data.labels), most)
    sample = [column.take(chosen) for column in data.columns]
    fit = best_fit(problem)
    return PointsReply(
        features=list(problem.features),
        name=data.table_name,
        classes=list(data.classes or (data.negative, data.positive)),
        rows=len(data.labels),
        train_rows=problem.train.rows,
        places=chosen.tolist(),
        x=prepared.encoding.encode(sample).T.tolist(),
        y=data.labels[chosen].tolist(),
        is_test=problem.is_test[chosen].tolist(),
        centres=problem.scaling.centres.tolist(),
        scales=problem.scaling.scales.tolist(),
        telling=telling_features(problem),
        wrong_start=AnyParameters.of(confidently_wrong(problem)),
        best_fit=BestFit.model_validate(fit) if fit else None,
    )
