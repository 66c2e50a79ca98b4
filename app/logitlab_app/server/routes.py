"""The API's routes and its OpenAPI document, made from the table of operations."""

from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import APIRouter, Form, Header, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from fastapi.sse import EventSourceResponse
from starlette.types import ASGIApp

from logitlab_app.operations.payloads import JSON, CsvFile, Event
from logitlab_app.operations.table import FOR_PAGES, OPERATIONS, PREFIX, Operation
from logitlab_app.server.dispatch import Dispatcher

# Given as a model, it would take the media type of each route's usual reply.
_REFUSAL = {
    "content": {JSON: {"schema": {"$ref": "#/components/schemas/ErrorReply"}}},
    "description": "Refused. `msg` says why and how to mend it.",
}
_NOT_JSON: dict[object, dict[str, Any]] = {
    type(None): {},
    str: {"response_class": PlainTextResponse},
    Iterator[Event]: {"response_class": EventSourceResponse},
    CsvFile: {
        "response_class": Response,
        "responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
    },
}

# In the reference's order.
TAGS = [
    *({"name": tag} for tag in {one.tag: None for one in OPERATIONS} if tag != FOR_PAGES),
    {"name": "Server"},
    {"name": FOR_PAGES, "description": "What the pages draw. A program seldom needs these."},
]


def api_router(dispatcher: Dispatcher) -> APIRouter:
    router = APIRouter(prefix=PREFIX, responses={"4XX": _REFUSAL, "5XX": _REFUSAL})
    for operation in OPERATIONS:
        router.add_api_route(
            operation.path,
            _description(operation),
            methods=[operation.method],
            name=operation.id,
            operation_id=operation.id,
            tags=[operation.tag],
            status_code=operation.status,
            route_class_override=_route_class(operation, dispatcher),
            **_NOT_JSON.get(operation.reply_type, {"response_model": operation.reply_type}),
        )
    return router


def _route_class(operation: Operation, dispatcher: Dispatcher) -> type[APIRoute]:
    """FastAPI's own handler would parse the body here, where a large one holds everyone up."""

    async def handle(request: Request) -> ASGIApp:
        return lambda scope, receive, send: dispatcher.respond(operation, request, send)

    class Route(APIRoute):
        def get_route_handler(self) -> Any:
            return handle

    return Route


def _description(operation: Operation) -> Callable[..., object]:
    """A function that is never called. FastAPI documents the route from its signature."""

    def stream() -> Iterator[object]:
        yield from ()

    described: Any = stream if operation.streams else lambda: None
    described.__doc__ = operation.function.__doc__
    described.__signature__ = Signature(
        [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind)
            for name, kind in _parameters(operation).items()
        ]
    )
    return described  # type: ignore[no-any-return]


def _parameters(operation: Operation) -> dict[str, object]:
    if operation.takes == "nothing":
        return {}
    model = operation.request_model
    if operation.takes == "address":
        return {
            name: str if f"{{{name}}}" in operation.path else Annotated[str, Header()]
            for name in model.model_fields
        }
    if operation.takes == "form":
        return {"form": Annotated[model, Form(media_type="multipart/form-data")]}
    return {"request": model}
