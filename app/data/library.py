"""Turns a request's `dataset` into a prepared problem, and keeps recent ones ready."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from cachetools import LRUCache
from fastapi import Depends, Request

from app import limits
from app.data import builtin
from app.data.pulsar import Pulsar
from app.data.specs import InlineData, NamedData, ProblemSpec
from app.settings import Settings
from core.encoding import Encoding
from core.messages import InputError, quote
from core.problem import Problem, prepare
from core.shapes import SHAPES, generate
from core.split import stratified_split
from core.table import Labelled

CACHE_BYTES = 600_000_000
# Counting small problems as this large bounds how many are kept.
LEAST_ENTRY_BYTES = CACHE_BYTES // 64


@dataclass(frozen=True)
class Prepared:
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
        self._real_data = {"iris": cache(builtin.load_iris), "pulsar": cache(self.pulsar.load)}
        self._recent: LRUCache[str, Prepared] = LRUCache(CACHE_BYTES, _cached_bytes)
        self._lock = threading.Lock()

    def prepared(self, spec: ProblemSpec) -> Prepared:
        if isinstance(spec.dataset, InlineData):
            return _prepare(_inline(spec.dataset), spec)
        key = spec.model_dump_json(include=set(ProblemSpec.model_fields))
        with self._lock:
            prepared = self._recent.get(key)
        if prepared is None:
            prepared = _prepare(self._named(spec.dataset), spec)
            with self._lock:
                self._recent[key] = prepared
        return prepared

    def _named(self, dataset: NamedData) -> Labelled:
        if dataset.id in SHAPES:
            noise = builtin.DEFAULT_NOISE if dataset.noise is None else dataset.noise
            size = dataset.size or builtin.DEFAULT_SIZE
            points, labels = generate(dataset.id, size, noise, dataset.seed or 0)
            return Labelled(builtin.numbered_columns(points), labels)
        if dataset.id not in self._real_data:
            raise InputError("unknown_id", "There is no data set {id}.", id=quote(dataset.id)).at(
                "dataset", "id"
            )
        for option in ("size", "noise", "seed"):
            if getattr(dataset, option) is not None:
                raise InputError(
                    "ignored_option",
                    "Only generated data takes {option}. Leave it out.",
                    option=option,
                ).at("dataset", option)
        return self._real_data[dataset.id]()


def _inline(dataset: InlineData) -> Labelled:
    is_test = None
    if dataset.test_rows is not None:
        is_test = np.zeros(len(dataset.y), dtype=bool)
        is_test[dataset.test_rows] = True
    columns = builtin.numbered_columns(np.array(dataset.x).T)
    return Labelled(columns, np.array(dataset.y), is_test=is_test)


def _prepare(data: Labelled, spec: ProblemSpec) -> Prepared:
    is_test = data.is_test
    if is_test is None:
        is_test = stratified_split(data.labels, spec.test_fraction, spec.seed)
    products = tuple((a, b) for a, b in spec.dataset.products)
    encoding = Encoding(tuple(column.name for column in data.columns), products)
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
    return Prepared(data, encoding, problem)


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


async def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


TheLibrary = Annotated[Library, Depends(_library)]
