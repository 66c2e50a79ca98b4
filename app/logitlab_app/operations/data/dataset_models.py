"""How a request names its data, and how that data is to be prepared."""

from dataclasses import fields
from typing import Annotated, Self

import numpy as np
from pydantic import Discriminator, Field, Tag, model_validator

from logitlab import checks
from logitlab.data.declared import DeclaredKind
from logitlab.data.frames import fixed_split, refuse_two_splits, require_label_for_each
from logitlab.data.generated import MAX_GENERATED_CLASSES
from logitlab.data.labels import require_classes
from logitlab.messages import InputError, translatable
from logitlab.training.options import (
    ObjectiveOptions,
    ProblemOptions,
)
from logitlab_app import limits
from logitlab_app.operations.fields import (
    Array,
    Index,
    Input,
    Name,
    PerFeature,
    Probability,
    Seed,
    explained,
)
from logitlab_app.operations.options import ONE_ZERO, with_options

Products = Annotated[
    list[Annotated[list[Index], Field(min_length=2, max_length=2)]],
    Field(
        max_length=limits.FEATURES,
        fail_fast=True,
        description="Pairs of feature indices whose product is added: `[[0, 0], [0, 1]]` adds "
        "x1² and x1·x2.",
    ),
]
MAX_MISSING_VALUES = 100
MissingValues = Annotated[
    list[
        Annotated[float | Name, explained("label_type", translatable("Give a number or a text."))]
    ],
    Field(max_length=MAX_MISSING_VALUES, fail_fast=True),
]


class InlineData(Input):
    x: Array[PerFeature[float]] = Field(description="One list of features for each row.")
    classes: list[Name] | None = Field(
        None,
        max_length=limits.CLASSES,
        fail_fast=True,
        description="Names the classes of a softmax layer.",
    )
    y: Array[float] = Field(
        description="One label for each row: from 0 to 1, or with `classes` an index into them."
    )
    test_rows: list[Index] | None = Field(
        None,
        max_length=limits.ARRAY_LENGTH,
        fail_fast=True,
        description="Indices of the test rows, in place of a split by `test_fraction`.",
    )
    products: Products = []

    @model_validator(mode="after")
    def check_shape(self) -> Self:
        require_label_for_each(len(self.x), len(self.y))
        if self.classes is None:
            checks.numbers(self.y, "y", within=checks.PROBABILITY)
        else:
            require_classes(self.classes, np.array(self.y))
        for index, row in enumerate(self.x):
            if len(row) != len(self.x[0]):
                raise InputError(
                    "ragged_rows",
                    "This row has {found} values but the first has {expected}. "
                    "Give every row the same columns.",
                    found=len(row),
                    expected=len(self.x[0]),
                ).at("x", index)
        if self.test_rows is not None:
            fixed_split(self.test_rows, len(self.x))
        return self


class NamedData(Input):
    id: Name = Field(description="A built-in from `GET /datasets`, or an upload's id.")
    label: Name | None = Field(None, description="The suggested column by default.")
    positive: Name | None = Field(
        None,
        description="The label's value that counts as yes, against the rest. Without it, a "
        "label with more than two values trains all its classes.",
    )
    features: list[Name] | None = Field(
        None,
        max_length=limits.FEATURES,
        fail_fast=True,
        description="The suggested ones by default.",
    )
    kinds: dict[Name, DeclaredKind] = Field(
        {},
        max_length=limits.FEATURES,
        description='Reads a column as `category` or as `number`: `{"site": "category"}`.',
    )
    missing: dict[Name, MissingValues] = Field(
        {},
        max_length=limits.FEATURES,
        description='Numbers or texts that mean missing in a column: `{"age": [999]}`.',
    )
    size: int | None = Field(
        None, ge=2, le=limits.GENERATED_ROWS, description="Generated data only; 200 by default."
    )
    noise: Annotated[Probability, ONE_ZERO] | None = Field(
        None, description="Generated data only; 0.2 by default."
    )
    seed: Seed | None = Field(None, description="Generated data only; 0 by default.")
    classes: int | None = Field(
        None, ge=2, le=MAX_GENERATED_CLASSES, description="Some generated data only; 2 by default."
    )
    products: Products = []


def _branch(value: object) -> str:
    is_named = "id" in value if isinstance(value, dict) else isinstance(value, NamedData)
    return "<named>" if is_named else "<inline>"


Dataset = Annotated[
    Annotated[InlineData, Tag("<inline>")] | Annotated[NamedData, Tag("<named>")],
    Discriminator(_branch),
]


@with_options(ObjectiveOptions)
class ObjectiveSpec(Input):
    """What is minimised, beyond the plain mean loss."""


@with_options(ProblemOptions)
class ProblemSpec(ObjectiveSpec):
    """The data, and the options that shape the objective."""

    dataset: Dataset

    @model_validator(mode="after")
    def check_one_split(self) -> Self:
        is_fixed = isinstance(self.dataset, InlineData) and self.dataset.test_rows is not None
        refuse_two_splits(is_fixed, "test_fraction" in self.model_fields_set)
        return self

    def problem_options(self) -> ProblemOptions:
        return ProblemOptions(
            **{one.name: getattr(self, one.name) for one in fields(ProblemOptions)}
        )
