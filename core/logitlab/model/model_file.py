"""Reading a model file. `Model.document` writes one."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from logitlab import checks
from logitlab.arrays import Floats
from logitlab.data.encoding import Encoding, Input, read_products
from logitlab.data.labels import require_class_names
from logitlab.messages import InputError, translatable
from logitlab.model.model import DECLARED_VERSIONS, FORMAT, LAYER_VERSIONS, ClassLabel, Label, Model
from logitlab.model.parameters import require_weight_count

SHIFT_BOUNDS = checks.Bounds(ge=-100.0, le=100.0)
VERSIONS = sorted([*DECLARED_VERSIONS, *DECLARED_VERSIONS.values()])
FILL_TEXT = translatable("Give a finite number, or a category.")


def not_a_model() -> InputError:
    return InputError("not_a_model", "This is not a logitlab model file.")


def require_known_format(document: object) -> None:
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        raise not_a_model()
    version = checks.field(document, "version")
    if isinstance(version, int) and version > max(VERSIONS):
        raise InputError(
            "newer_model", "This model file is from a newer logitlab. Upgrade to open it."
        )
    if isinstance(version, bool) or version not in VERSIONS:
        raise checks.refusal("literal_error", "version", expected=", ".join(map(str, VERSIONS)))


def read_model(document: Any) -> Model:
    require_known_format(document)
    columns = checks.items(checks.field(document, "columns"), "columns")
    encoding = Encoding(
        tuple(_input(column, "columns", index) for index, column in enumerate(columns)),
        read_products(document.get("products", [])),
    )
    if document["version"] in LAYER_VERSIONS:
        return _layer(document, encoding)
    listed = checks.items(checks.field(document, "weights"), "weights")
    weights = [checks.number(weight, "weights", index) for index, weight in enumerate(listed)]
    parameters = np.array([*weights, checks.number(checks.field(document, "bias"), "bias")])
    require_weight_count(encoding.feature_count, parameters)
    threshold = checks.field(document, "threshold")
    label = checks.field(document, "label")
    names = (checks.field(label, name, "label") for name in ("name", "negative", "positive"))
    return Model(
        encoding,
        parameters,
        checks.number(threshold, "threshold", within=checks.PROBABILITY),
        Label(*(checks.text(name, "label") for name in names)),
        _shift(document, ()),
        _missing(label, "label"),
    )


def _missing(holder: Any, *place: checks.Place) -> tuple[str, ...]:
    values = checks.items(holder.get("missing", []), *place, "missing")
    return tuple(checks.text(value, *place, "missing") for value in values)


def _shift(document: Any, shape: tuple[int, ...]) -> Floats | None:
    if document.get("logit_shift") is None:
        return None
    shift = checks.numbers(document["logit_shift"], "logit_shift", within=SHIFT_BOUNDS)
    if shift.shape != shape:
        raise InputError("logit_shift", "Give one shift for each bias.").at("logit_shift")
    return shift


def _layer(document: Any, encoding: Encoding) -> Model:
    label = checks.field(document, "label")
    place = ("label", "classes")
    listed = checks.items(checks.field(label, "classes", "label"), *place)
    classes = tuple(checks.text(name, *place) for name in listed)
    require_class_names(classes, *place)
    shapes = {"weights": (len(classes), encoding.feature_count), "bias": (len(classes),)}
    parts = []
    for name, shape in shapes.items():
        parts.append(checks.numbers(checks.field(document, name), name))
        if parts[-1].shape != shape:
            raise InputError(
                "weight_count",
                "Give each of the {classes} classes one bias and a row of {features} weights.",
                classes=len(classes),
                features=encoding.feature_count,
            ).at(name)
    name = checks.text(checks.field(label, "name", "label"), "label", "name")
    shift = _shift(document, shapes["bias"])
    missing = _missing(label, "label")
    return Model(encoding, np.column_stack(parts), None, ClassLabel(name, classes), shift, missing)


def _input(column: Any, *place: checks.Place) -> Input:
    name = checks.text(checks.field(column, "name", *place), *place, "name")
    fill, categories = checks.field(column, "fill", *place), column.get("categories")
    missing, reference = _missing(column, *place), column.get("reference")
    if categories is None and not isinstance(fill, str):
        return Input(name, checks.number(fill, *place, "fill"), missing=missing)
    known = tuple(checks.text(one, *place) for one in checks.items(categories or [], *place))
    if fill not in known:
        raise InputError("fill", FILL_TEXT).at(*place, "fill")
    if reference is not None:
        checks.text(reference, *place, "reference")
    return Input(name, fill, known, missing, reference)
