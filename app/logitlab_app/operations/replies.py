"""Replies whose fields are those of one of the library's results."""

import ast
import inspect
import operator
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial, reduce
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import ConfigDict, GetPydanticSchema, create_model
from pydantic_core import core_schema

from logitlab import results
from logitlab.arrays import Floats, Integers
from logitlab_app.operations.fields import Notice, Output, Real, Reply


def as_lists(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(as_lists, value))
    if is_dataclass(value):
        return {name: as_lists(part) for name, part in vars(value).items()}
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _with_nulls(values: Floats) -> Any:
    return np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]


def trusted(convert: Callable[[Any], object] = as_lists) -> GetPydanticSchema:
    """For what the library made: its type documents it, and its items are not checked."""
    return GetPydanticSchema(
        lambda kind, handler: core_schema.json_or_python_schema(
            json_schema=handler(kind),
            python_schema=core_schema.no_info_plain_validator_function(convert),
            serialization=core_schema.simple_ser_schema("any"),
        )
    )


# How each of the library's types travels. `like` adds to it.
_TYPES: dict[Any, Any] = {
    Floats: Annotated[list[float], trusted()],
    Integers: Annotated[list[int], trusted()],
    results.Real: Real,
    results.Partial: Annotated[list[Real | None], trusted(_with_nulls)],
    results.Notice: Notice,
}


def _json_type(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _TYPES:
        return _TYPES[kind]
    if origin is Annotated:
        return Annotated[_json_type(parts[1]), trusted()]
    if origin in (Union, UnionType):
        if Floats in parts and NoneType not in parts:
            return Annotated[float | list[float], trusted()]
        return reduce(operator.or_, map(_json_type, parts))
    if origin in (list, dict):
        return origin[tuple(map(_json_type, parts))]
    if isinstance(kind, type) and is_dataclass(kind):
        return like(kind)(create_model(kind.__name__, __base__=Output))
    return kind


def like(result: type, *without: str) -> Callable[[type[Reply]], type[Reply]]:
    """Gives a reply each public field of the dataclass that it does not declare itself."""

    def extend(reply: type[Reply]) -> type[Reply]:
        hints = get_type_hints(result, include_extras=True)
        names = [one.name for one in fields(result) if not one.name.startswith("_")]
        skipped = {*reply.model_fields, *without}
        added = {name: (_json_type(hints[name]), ...) for name in names if name not in skipped}
        # A dataclass with no docstring is given its signature as one.
        doc = None if str(result.__doc__).startswith(f"{result.__name__}(") else result.__doc__
        extended: type[Reply] = create_model(  # type: ignore[call-overload]
            reply.__name__,
            __base__=reply,
            __doc__=reply.__doc__ or doc,
            __module__=reply.__module__,
            __config__=ConfigDict(json_schema_extra=partial(_describe, result)),
            **added,
        )
        _TYPES[result] = extended
        return extended

    return extend


def _describe(result: type, schema: dict[str, Any]) -> None:
    """Copies the fields' docstrings. Only the OpenAPI document needs the source to be read."""
    for owner in filter(is_dataclass, result.__mro__):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    described = schema["properties"].get(name, {})
                    described.setdefault("description", " ".join(text.split()))
