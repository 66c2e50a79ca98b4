"""Turns a request's `dataset` into a prepared problem, and keeps recent ones ready."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from cachetools import LRUCache
from fastapi import Depends, Request

from logitlab.arrays import Flags
from logitlab.data.encoding import Encoding, Input
from logitlab.data.generated import SHAPES, generate
from logitlab.data.labels import choose
from logitlab.data.leaks import with_leak_warning
from logitlab.data.split import stratified_split
from logitlab.data.table import Labelled, Table
from logitlab.messages import InputError
from logitlab.training.problem import Problem, prepare
from logitlab_app import limits
from logitlab_app.operations.data_models import Dataset, InlineData, NamedData, ProblemSpec
from logitlab_app.server.lanes import workload
from logitlab_app.settings import Settings
from logitlab_app.storage import builtin
from logitlab_app.storage.pulsar import Pulsar
from logitlab_app.storage.uploads import Uploads

CACHE_BYTES = 600_000_000
# Counting small problems as this large bounds how many are kept.
LEAST_ENTRY_BYTES = CACHE_BYTES // 64


@dataclass(frozen=True)
class Prepared:
    name: str
    data: Labelled
    encoding: Encoding
    problem: Problem


def _cached_bytes(prepared: Prepared) -> int:
    # The table, its standardised columns, and their copy laid out for mini-batches.
    cells = len(prepared.data.labels) * (len(prepared.problem.features) + 2)
    return min(CACHE_BYTES, max(LEAST_ENTRY_BYTES, 3 * 8 * cells))


class Library:
    def __init__(self, settings: Settings) -> None:
        self.pulsar = Pulsar(settings)
        self.uploads = Uploads(settings)
        self._real_data = {"iris": cache(builtin.load_iris), "pulsar": cache(self.pulsar.load)}
        self._recent: LRUCache[str, Prepared] = LRUCache(CACHE_BYTES, _cached_bytes)
        self._lock = threading.Lock()

    def prepared(self, spec: ProblemSpec) -> Prepared:
        if isinstance(spec.dataset, InlineData):
            return self._prepare(spec)
        if spec.dataset.id not in builtin.BUILTINS:
            # Another worker may have deleted it since it was cached.
            self.uploads.path(spec.dataset.id)
        key = spec.model_dump_json(include=set(ProblemSpec.model_fields))
        with self._lock:
            prepared = self._recent.get(key)
        if prepared is None:
            prepared = self._prepare(spec)
            with self._lock:
                self._recent[key] = prepared
        return prepared

    def table(self, dataset: Dataset) -> Table:
        if isinstance(dataset, InlineData):
            return builtin.numbered_table("", np.array(dataset.x).T, np.array(dataset.y))
        if dataset.id in SHAPES:
            noise = builtin.DEFAULT_NOISE if dataset.noise is None else dataset.noise
            size = dataset.size or builtin.DEFAULT_SIZE
            return builtin.numbered_table(
                dataset.id, *generate(dataset.id, size, noise, dataset.seed or 0)
            )
        for option in ("size", "noise", "seed"):
            if getattr(dataset, option) is not None:
                raise InputError(
                    "ignored_option",
                    "Only generated data takes {option}. Leave it out.",
                    option=option,
                ).at("dataset", option)
        if dataset.id in self._real_data:
            return self._real_data[dataset.id]()
        workload.expect(5e-8 * self.uploads.size(dataset.id))
        return self.uploads.load(dataset.id)

    def _prepare(self, spec: ProblemSpec) -> Prepared:
        table = self.table(spec.dataset)
        data = labelled(spec.dataset, table)
        is_test = split_of(data, spec.test_fraction, spec.seed)
        inputs = tuple(Input.learn(column.take(~is_test)) for column in data.columns)
        encoding = Encoding(inputs, tuple((a, b) for a, b in spec.dataset.products))
        require_encodable(encoding, len(data.labels))
        problem = prepare(
            encoding.features,
            encoding.encode(data.columns),
            data.labels,
            is_test,
            standardize=spec.standardize,
            l2=spec.l2,
            class_weight=spec.class_weight,
        )
        return Prepared(table.name, data, encoding, problem)


def labelled(dataset: Dataset, table: Table) -> Labelled:
    if isinstance(dataset, NamedData):
        data = choose(table, dataset.label, dataset.positive, dataset.features)
        # Built-in data has no leak, however well one column separates it.
        return data if dataset.id in builtin.BUILTINS else with_leak_warning(data)
    rows = np.arange(len(dataset.y))
    is_test = None if dataset.test_rows is None else np.isin(rows, dataset.test_rows)
    return Labelled(table.columns[:-1], table.columns[-1].values, rows, is_test=is_test)


def split_of(data: Labelled, test_fraction: float, seed: int) -> Flags:
    if data.is_test is None:
        return stratified_split(data.labels, test_fraction, seed)
    return data.is_test


def require_encodable(encoding: Encoding, rows: int) -> None:
    features = len(encoding.features)
    too_wide = InputError(
        "too_large", "This makes {amount} features, and the limit is {limit}. Use fewer columns."
    )
    limits.require_within(features, limits.FEATURES, too_wide.at("dataset"))
    too_big = InputError(
        "too_large",
        "Rows × features is {amount}, and the limit is {limit}. Use fewer rows or columns.",
    )
    limits.require_within(rows * features, limits.TABLE_CELLS, too_big.at("dataset"))
    workload.expect(1e-7 * rows * (features + 4))


async def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


TheLibrary = Annotated[Library, Depends(_library)]
