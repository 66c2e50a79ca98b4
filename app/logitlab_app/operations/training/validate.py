"""Cross-validation, in one call or one fold at a time."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from logitlab import results
from logitlab.analysis.validation import (
    FOLD_BOUNDS,
    FOLDS,
    MAX_FOLDS,
    CrossValidation,
    Fold,
    Validation,
)
from logitlab.messages import InputError
from logitlab.training.settings import Status
from logitlab_app import limits
from logitlab_app.operations.data.sources import trainable
from logitlab_app.operations.fields import Input, Output, Probability, examples
from logitlab_app.operations.training.train import cells_of, likely_cells
from logitlab_app.operations.training.train_models import TrainRequest
from logitlab_app.storage import Storage

MAX_WARNINGS = 50
Loss = Annotated[float, Field(ge=0)]


class FoldWarning(Input):
    type: str
    msg: str


class FoldScores(Input):
    """On the fold's own rows, unweighted. `null` means undefined."""

    rows: int = Field(ge=1)
    cross_entropy: Loss
    mse: Loss
    accuracy: Probability
    precision: Probability | None
    recall: Probability | None
    f1: Probability | None
    roc_auc: Probability | None
    threshold: Probability | None = Field(description="The one used. `null` with many classes.")
    l2: Loss = Field(0, description="The penalty used.")
    status: Status
    warnings: list[FoldWarning] = Field(max_length=MAX_WARNINGS)

    def fold(self) -> Fold:
        warnings = [results.Notice(one.type, one.msg) for one in self.warnings]
        return Fold(**self.model_dump(exclude={"warnings"}), warnings=warnings)


class ValidateRequest(TrainRequest):
    """Every row takes part, so `test_fraction` and `test_rows` have no effect."""

    model_config = examples({"dataset": {"id": "imbalanced"}, "folds": 5})

    folds: int = Field(FOLDS, **FOLD_BOUNDS)
    done: list[FoldScores] | None = Field(
        None,
        max_length=MAX_FOLDS,
        description="To add just one fold: `[]` at first, and then the last reply's `folds`.",
    )


class Summary(Output):
    """`null` where any fold lacks the score."""

    cross_entropy: float | None
    mse: float | None
    accuracy: float | None
    precision: float | None
    recall: float | None
    f1: float | None
    roc_auc: float | None


class ValidateReply(Output):
    folds: list[FoldScores]
    mean: Summary
    deviation: Summary = Field(description="The sample standard deviation over the folds.")
    row_folds: list[int] | None = Field(
        description="For each row with a label, its fold, from 0. `null` until the last fold."
    )


def validate(request: ValidateRequest, storage: Storage) -> ValidateReply:
    """Scores with their spread. All that `/train` learns is learnt again without each fold."""
    folds = [one.fold() for one in request.done or []]
    if len(folds) >= request.folds:
        raise InputError("all_done", "Every fold is done. Leave done out to start again.").at(
            "done"
        )
    validation = CrossValidation(
        trainable(request.dataset, storage),
        request.options,
        request.folds,
        request.dataset.products,
        limits.require_encodable,
    )
    end = request.folds if request.done is None else len(folds) + 1
    spent = 0
    for index in range(len(folds), end):
        training = validation.training(index)
        # Folds cost about the same, so too much work is refused before the first step.
        if request.options.epochs is not None:
            _require_affordable(spent + cells_of(training.run) * (end - index))
        if not spent:
            limits.expect_work(likely_cells(training.run) * (end - index))
        spent += cells_of(training.run)
        folds.append(Fold.of(training))
    found = Validation.of(folds, validation.row_folds)
    row_folds = found.row_folds.tolist() if end == request.folds else None
    return ValidateReply.model_validate(asdict(found) | {"row_folds": row_folds})


def _require_affordable(cells: int) -> None:
    too_much = InputError(
        "too_large",
        "These folds would work through {amount} cells, and the limit is {limit}. Use fewer "
        "epochs, or ask for one fold at a time with done.",
    )
    limits.require_within(cells, limits.TRAINING_CELLS, too_much.at("epochs"))
