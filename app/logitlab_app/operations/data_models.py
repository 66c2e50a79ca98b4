"""How a request names its data, and how that data is to be prepared."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from logitlab.messages import InputError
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

# Equal numbers must make equal cache keys, so −0.0 becomes 0.0.
ONE_ZERO = AfterValidator(lambda number: number + 0.0)

Products = Annotated[
    list[Annotated[list[Index], Field(min_length=2, max_length=2)]],
    Field(
        max_length=limits.FEATURES,
        fail_fast=True,
        description="Pairs of feature indices whose product is added: `[[0, 0], [0, 1]]` adds "
        "x1² and x1·x2.",
    ),
]


class InlineData(Input):
    x: Array[PerFeature[float]] = Field(description="One list of features for each row.")
    y: Array[Probability] = Field(description="One label for each row. Soft labels are allowed.")
    test_rows: list[Index] | None = Field(
        None,
        max_length=limits.ARRAY_LENGTH,
        fail_fast=True,
        description="Indices of the test rows, in place of a split by `test_fraction`.",
    )
    products: Products = []

    @model_validator(mode="after")
    def check_shape(self) -> Self:
        if len(self.x) != len(self.y):
            raise InputError(
                "length_mismatch",
                "There are {rows} rows but {labels} labels. Give one label for each row.",
                rows=len(self.x),
                labels=len(self.y),
            ).at("y")
        for index, row in enumerate(self.x):
            if len(row) != len(self.x[0]):
                raise InputError(
                    "ragged_rows",
                    "This row has {found} values but the first has {expected}. "
                    "Give every row the same columns.",
                    found=len(row),
                    expected=len(self.x[0]),
                ).at("x", index)
        held_out = set(self.test_rows or ())
        if len(held_out) == len(self.x) or max(held_out, default=0) >= len(self.x):
            raise InputError(
                "test_rows", "Test rows must be rows of the data, and leave one row to train on."
            ).at("test_rows")
        return self


class NamedData(Input):
    id: Name = Field(description="A built-in from `GET /datasets`, or an upload's id.")
    label: Name | None = Field(None, description="The suggested column by default.")
    positive: Name | None = Field(None, description="The label's value that counts as yes.")
    features: list[Name] | None = Field(
        None,
        max_length=limits.FEATURES,
        fail_fast=True,
        description="The suggested ones by default.",
    )
    size: int | None = Field(
        None, ge=2, le=limits.GENERATED_ROWS, description="Generated data only; 200 by default."
    )
    noise: Annotated[Probability, ONE_ZERO] | None = Field(
        None, description="Generated data only; 0.2 by default."
    )
    seed: Seed | None = Field(None, description="Generated data only; 0 by default.")
    products: Products = []


def _branch(value: object) -> str:
    is_named = "id" in value if isinstance(value, dict) else isinstance(value, NamedData)
    return "<named>" if is_named else "<inline>"


Dataset = Annotated[
    Annotated[InlineData, Tag("<inline>")] | Annotated[NamedData, Tag("<named>")],
    Discriminator(_branch),
]


class ProblemSpec(Input):
    """The data, and the options that shape the objective."""

    dataset: Dataset
    test_fraction: Annotated[float, ONE_ZERO] = Field(
        0.2, ge=0, lt=1, description="Share of each class held out."
    )
    seed: Seed = Field(0, description="Seeds the split, the batches and a random start.")
    standardize: bool = Field(True, description="Fitted on the training rows only.")
    l2: Annotated[float, ONE_ZERO] = Field(
        0.0,
        ge=0,
        le=1e6,
        description="Adds l2/2·‖w‖² over the weights that the optimiser steps in; not the bias.",
    )
    class_weight: Annotated[
        Literal["balanced"] | Annotated[float, Field(ge=1e-6, le=1e6)] | None,
        explained("class_weight", "Give “balanced”, or a number from 1e-6 to 1e6."),
    ] = Field(None, description="`balanced`, or how many negative rows a positive one counts as.")

    @model_validator(mode="after")
    def check_one_split(self) -> Self:
        is_fixed = isinstance(self.dataset, InlineData) and self.dataset.test_rows is not None
        if is_fixed and "test_fraction" in self.model_fields_set:
            raise InputError(
                "ignored_option", "Give either test_rows or test_fraction, not both."
            ).at("test_fraction")
        return self
