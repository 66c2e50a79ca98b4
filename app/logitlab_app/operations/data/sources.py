"""Turns a request's `dataset` into a prepared problem."""

import numpy as np

from logitlab.data.declared import declare
from logitlab.data.frames import cell_text, fixed_split
from logitlab.data.generated import MANY_CLASS_SHAPES, SHAPES, generate
from logitlab.data.hints import with_hints
from logitlab.data.labels import choose
from logitlab.data.leaks import with_leak_warning
from logitlab.data.table import Labelled, Table
from logitlab.messages import InputError, quote_some
from logitlab.training.preparation import Prepared
from logitlab_app import limits
from logitlab_app.operations.data.dataset_models import Dataset, InlineData, NamedData, ProblemSpec
from logitlab_app.storage import Storage, builtin


def _bytes_held(prepared: Prepared) -> int:
    # The table, its standardised columns, and their copy laid out for mini-batches.
    return 3 * 8 * len(prepared.data.labels) * (len(prepared.problem.features) + 2)


def prepared_for(spec: ProblemSpec, storage: Storage) -> Prepared:
    if isinstance(spec.dataset, InlineData):
        return _prepare(spec, storage)
    if spec.dataset.id not in builtin.BUILTINS:
        # Another worker may have deleted it since it was cached.
        storage.uploads.path(spec.dataset.id)
    key = spec.model_dump_json(include=set(ProblemSpec.model_fields))
    return storage.recent.get(key, lambda: _prepare(spec, storage), _bytes_held)


def table_of(dataset: Dataset, storage: Storage) -> Table:
    if isinstance(dataset, InlineData):
        return builtin.numbered_table("", np.array(dataset.x).T, np.array(dataset.y))
    missing = {name: list(map(cell_text, values)) for name, values in dataset.missing.items()}
    return declare(_named_table(dataset, storage), dataset.kinds, missing, "dataset")


def _named_table(dataset: NamedData, storage: Storage) -> Table:
    if dataset.id in SHAPES:
        noise = builtin.DEFAULT_NOISE if dataset.noise is None else dataset.noise
        size = dataset.size or builtin.DEFAULT_SIZE
        classes = dataset.classes or 2
        if classes > 2 and dataset.id not in MANY_CLASS_SHAPES:
            raise InputError(
                "two_classes_only",
                "For more than two classes, choose one of {names}.",
                names=quote_some(list(MANY_CLASS_SHAPES)),
            ).at("dataset", "classes")
        if size < classes:
            raise InputError(
                "too_few_points",
                "{classes} classes need at least {classes} points. Add points, or use fewer "
                "classes.",
                classes=classes,
            ).at("dataset", "size")
        limits.expect_table(size, 3)
        return builtin.numbered_table(
            dataset.id, *generate(dataset.id, size, noise, dataset.seed or 0, classes)
        )
    for option in ("size", "noise", "seed", "classes"):
        if getattr(dataset, option) is not None:
            raise InputError(
                "ignored_option",
                "Only generated data takes {option}. Leave it out.",
                option=option,
            ).at("dataset", option)
    table = storage.table(dataset.id)
    limits.expect_table(len(table.lines), len(table.columns))
    return table


def trainable(dataset: Dataset, storage: Storage) -> Labelled:
    data = labelled(dataset, table_of(dataset, storage))
    limits.require_trainable(len(data.labels), len(data.classes or ()))
    return data


def _prepare(spec: ProblemSpec, storage: Storage) -> Prepared:
    data = trainable(spec.dataset, storage)
    if spec.problem_options().l2 == "auto":
        # Choosing it takes dozens of fits.
        limits.expect_table(20 * len(data.labels), len(data.columns) + len(data.classes or ()))
    return Prepared.of(
        data, spec.problem_options(), spec.dataset.products, limits.require_encodable
    )


def labelled(dataset: Dataset, table: Table, *, for_training: bool = True) -> Labelled:
    if isinstance(dataset, NamedData):
        data = choose(
            table, dataset.label, dataset.positive, dataset.features, for_training=for_training
        )
        # Built-in data has no leak, however well one column separates it, and no codes.
        return data if dataset.id in builtin.BUILTINS else with_hints(with_leak_warning(data))
    rows = np.arange(len(dataset.y))
    is_test = None if dataset.test_rows is None else fixed_split(dataset.test_rows, len(rows))
    classes = tuple(dataset.classes) if dataset.classes else None
    *columns, label = table.columns
    return Labelled(tuple(columns), label.values, rows, is_test=is_test, classes=classes)
