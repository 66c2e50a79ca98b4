"""Every limit on input. docs/limits.md states them, and a test keeps the two in step."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from contextvars import ContextVar

import numpy as np

from logitlab.data import label_suggestion
from logitlab.data.encoding import Encoding
from logitlab.losses import Loss
from logitlab.losses.formula import parsing
from logitlab.messages import InputError
from logitlab.model.model import Model
from logitlab.training import cost, options, problem

BODY_BYTES = 32_000_000
REPLY_BYTES = 512_000_000
REPEATED_BYTES = 32_000_000
NESTING = 32
OBJECT_FIELDS = 100
UPLOAD_BYTES = 256_000_000
SITE_UPLOAD_BYTES = 32_000_000
UNPACKED_BYTES = 800_000_000
UPLOAD_ROWS = 1_000_000
UPLOAD_COLUMNS = 1_000
LINE_CHARACTERS = 1_000_000
UPLOADS = 10_000
ARRAY_LENGTH = 200_000
PASTED_CHARACTERS = 8_000_000
DISTRIBUTION_CHARACTERS = 500_000
SAVED_NUMBERS = 5_000_000
FEATURES = 1_000
CLASSES = label_suggestion.MAX_CLASSES
ANSWER_CELLS = 10_000_000
TABLE_CELLS = 20_000_000
LAYER_CELLS = 10_000_000
L1_WEIGHTS = problem.MAX_L1_WEIGHTS
SCRIPT_CELLS = 2_000_000
GENERATED_ROWS = 200_000
FORMULA_CHARACTERS = parsing.MAX_LENGTH
FORMULA_DEPTH = parsing.MAX_DEPTH
RATES = 1_000
GRID_POINTS = 256
SURFACE_CELLS = 1_000_000_000
LANDSCAPE_ROWS = 100
DESCENT_STEPS = 5_000
STEPS_MAP_CELLS = 100_000_000
CODE_OUTCOMES = 10_000
WORD_BITS = 5_000
OVERLAPPING_WORD_BITS = 64
MESSAGE_BITS = 200_000
BLOCK_LENGTH = 16
BLOCKS = 100_000
DRAWN_POINTS = 1_000
CORRECTIONS = 50
TEXT_LETTERS = 200_000
LAYER_ALPHABET = 256
GAME_CHARACTERS = 200
EPOCHS = options.MAX_EPOCHS
TRAINING_CELLS = 20_000_000_000
QUESTIONS = 500
RESULT_FILES = 1_000
RESULT_BYTES = 300_000
RESULT_QUESTIONS = 1_000
BRIEF_REQUESTS = 1_000
HEAVY_REQUESTS = 24
STALLED_SECONDS = 60

# Checking, encoding and scaling one value of a table takes as long as training on this many.
_CELLS_PER_VALUE = 100

allowed_cells = ContextVar("allowed_cells", default=math.inf)
"""The most work that the server's queue for this request takes."""


class LongerWork(Exception):
    """Hands a request back to the server, with its count of cells, for another queue."""


def expect_work(cells: int) -> None:
    """Call this before the work, and before anything is stored. See `training.cost` for cells."""
    if cells > allowed_cells.get():
        raise LongerWork(cells)


def expect_table(rows: int, columns: int) -> None:
    """Preparing a table. The square is for its products of columns, such as a Hessian."""
    expect_work(rows * columns * (_CELLS_PER_VALUE + columns // 8))


def expect_losses(losses: Iterable[Loss], logits: int) -> None:
    expect_work(logits * cost.ROW_CELLS * sum(loss.cost for loss in losses))


def require_within(amount: int, limit: int, refusal: InputError) -> None:
    """Raise `refusal`, whose text may use {amount} and {limit}, if the amount is too much."""
    if amount > limit:
        refusal.values.update(amount=f"{amount:,}", limit=f"{limit:,}")
        raise refusal


def require_repeatable(texts: Iterable[str], *location: str) -> None:
    """`texts` has each of a user's texts as often as the reply would. None is copied."""
    size = sum(
        count * len(json.dumps(text, ensure_ascii=False).encode(errors="replace"))
        for text, count in Counter(texts).items()
    )
    too_long = InputError(
        "too_large",
        "The reply would repeat names and texts for {amount} bytes, and the limit is {limit}. "
        "Use shorter ones, or send less.",
    )
    require_within(size, REPEATED_BYTES, too_long.at(*location))


def require_nameable(encoding: Encoding, *location: str) -> None:
    """A column's name is repeated for each category, and a feature's for each product."""
    parts = [(one.name, level) for one in encoding.inputs for level in one.categories or [""]]
    parts += [parts[index] for pair in encoding.products for index in pair]
    require_repeatable((text for part in parts for text in part), *location)


def require_answerable(model: Model, rows: int) -> None:
    require_encodable(model.encoding, rows)
    too_big = InputError(
        "too_large", "Rows × classes is {amount}, and the limit is {limit}. Use fewer rows."
    )
    require_within(rows * np.size(model.bias), ANSWER_CELLS, too_big)
    expect_table(rows, np.size(model.bias))


def require_trainable(rows: int, classes: int) -> None:
    too_big = InputError(
        "too_large", "Rows × classes is {amount}, and the limit is {limit}. Use fewer rows."
    )
    require_within(rows * classes, LAYER_CELLS, too_big.at("dataset"))


def require_encodable(encoding: Encoding, rows: int) -> None:
    features = encoding.feature_count
    too_wide = InputError(
        "too_large", "This makes {amount} features, and the limit is {limit}. Use fewer columns."
    )
    require_within(features, FEATURES, too_wide.at("dataset"))
    require_nameable(encoding, "dataset")
    too_big = InputError(
        "too_large",
        "Rows × features is {amount}, and the limit is {limit}. Use fewer rows or columns.",
    )
    require_within(rows * features, TABLE_CELLS, too_big.at("dataset"))
    expect_table(rows, features)
