"""Every error leaves in one shape, in the reader's language, without echoing the input."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from logitlab.messages import LONGEST_QUOTE, InputError, Message, translatable

MOST_DETAILS = 10


class ErrorDetail(BaseModel):
    loc: list[str | int] = Field(description="The field at fault.")
    msg: str = Field(description="What is wrong and how to mend it.")
    type: str = Field(description="A stable code.")


class ErrorReply(BaseModel):
    detail: list[ErrorDetail]


# A refusal that is not listed here is bad input: 422.
_STATUS_OF = {
    "too_large": 413,
    "unknown_id": 404,
    "not_downloaded": 409,
    "pulsar_file": 409,
    "damaged_upload": 409,
    "newer_upload": 409,
    "unreadable_upload": 409,
    "download_failed": 502,
    "wrong_token": 403,
    "stalled": 408,
    "busy": 503,
    "store_full": 507,
    "store_unwritable": 507,
}
RETRY_SECONDS = 2

_FINITE = translatable("Give a finite number.")
_OBJECT = translatable("Send a JSON object, with the header Content-Type: application/json.")
_JSON = translatable("The body cannot be read. Send valid JSON in UTF-8, or a whole form.")
_VALIDATION_TEXTS = {
    "missing": translatable("This field is required."),
    "extra_forbidden": translatable("There is no such field. Check its spelling."),
    "float_type": translatable("Give a number."),
    "finite_number": _FINITE,
    "int_type": translatable("Give a whole number."),
    "bool_type": translatable("Give true or false."),
    "string_type": translatable("Give a text."),
    "dict_type": _OBJECT,
    "list_type": translatable("Give a list."),
    "model_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "json_invalid": _JSON,
    "literal_error": translatable("Give one of these: {expected}."),
    "greater_than": translatable("Give a number above {gt}."),
    "greater_than_equal": translatable("Give a number of at least {ge}."),
    "less_than": translatable("Give a number below {lt}."),
    "less_than_equal": translatable("Give a number of at most {le}."),
    "too_short": translatable("The list is empty or too short. Give at least {min_length}."),
    "too_long": translatable("The list is too long. Give at most {max_length}."),
    "string_too_short": translatable("The text is empty. Type something."),
    "string_too_long": translatable("The text is too long. Use at most {max_length} characters."),
}
_HTTP_MESSAGES = {
    400: Message("unreadable_body", _JSON),
    404: Message("not_found", "There is nothing at this address. Check its spelling."),
    405: Message("method_not_allowed", "This address does not take that method. See /docs."),
}


def error_response(
    status: int,
    problems: Iterable[tuple[Iterable[str | int], Message]],
    headers: Mapping[str, str] | None = None,
) -> Response:
    detail = [
        {"loc": _tidy(location), "msg": str(message), "type": message.code}
        for location, message in problems
    ]
    # ASCII escapes keep even a lone surrogate in a field's name from breaking the reply.
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


def out_of_memory() -> InputError:
    return InputError("too_large", "The server ran out of memory on this request. Send less.")


def refusal_response(error: InputError) -> Response:
    headers = {"Retry-After": str(RETRY_SECONDS)} if error.code == "busy" else None
    problems = [(("body", *error.location), error)]
    return error_response(_STATUS_OF.get(error.code, 422), problems, headers)


def _tidy(location: Iterable[str | int]) -> list[str | int]:
    """Drop the tags that name a union's branch, such as <inline>: they are not fields."""
    return [
        part[:LONGEST_QUOTE] if isinstance(part, str) else part
        for part in location
        if not str(part).startswith("<")
    ]


def _explain(error: dict[str, Any]) -> tuple[tuple[str | int, ...], Message]:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), InputError):
        return (*error["loc"], *cause.location), cause
    template = _VALIDATION_TEXTS.get(error["type"], translatable("This value is not allowed here."))
    return error["loc"], Message(error["type"], template, **context)


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refused(request: Request, error: InputError) -> Response:
        return refusal_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        problems = [_explain(one) for one in error.errors()[:MOST_DETAILS]]
        is_too_large = any(
            message.code in ("too_long", "string_too_long", "too_large") for _, message in problems
        )
        return error_response(413 if is_too_large else 422, problems)

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        message = _HTTP_MESSAGES.get(error.status_code, _HTTP_MESSAGES[400])
        status = 422 if error.status_code == 400 else error.status_code
        return error_response(status, [((), message)], error.headers)

    @app.exception_handler(MemoryError)
    async def exhausted(request: Request, error: MemoryError) -> Response:
        return refusal_response(out_of_memory())
