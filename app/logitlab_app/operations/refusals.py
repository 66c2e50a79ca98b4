"""Every error leaves in one shape, in the reader's language, without echoing the input."""

import json
from collections.abc import Iterable

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import ErrorDetails

from logitlab import checks
from logitlab.messages import MAX_QUOTE_LENGTH, InputError, Message, translatable
from logitlab_app.operations.payloads import JSON, Answer

MAX_DETAILS = 10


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
    "worker_stopped": 500,
    "busy": 503,
    "store_full": 507,
    "store_unwritable": 507,
}
RETRY_SECONDS = 2

_OBJECT = translatable("Send a JSON object, with the header Content-Type: application/json.")
_JSON = translatable("The body cannot be read. Send valid JSON in UTF-8, or a whole form.")
_VALIDATION_TEXTS = checks.TEXTS | {
    "dict_type": _OBJECT,
    "model_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "json_invalid": _JSON,
    "too_long": translatable("The list is too long. Give at most {max_length}."),
    "string_too_short": translatable("The text is empty. Type something."),
    "string_too_long": translatable("The text is too long. Use at most {max_length} characters."),
}
UNREADABLE_BODY = Message("unreadable_body", _JSON)
NOT_FOUND = Message("not_found", "There is nothing at this address. Check its spelling.")
WRONG_METHOD = Message("method_not_allowed", "This address does not take that method. See /docs.")

Location = tuple[str | int, ...]


class InvalidFields(Exception):
    """What pydantic found wrong with the part of a request that is at `location`."""

    def __init__(self, error: ValidationError, *location: str) -> None:
        found = error.errors(include_url=False, include_input=False)[:MAX_DETAILS]
        self.problems = [((*location, *place), why) for place, why in map(_explain, found)]


def error_answer(status: int, problems: Iterable[tuple[Location, Message]]) -> Answer:
    detail = [
        {"loc": _tidy(location), "msg": str(message), "type": message.code}
        for location, message in problems
    ]
    # ASCII escapes keep even a lone surrogate in a field's name from breaking the reply.
    return Answer(status, {"Content-Type": JSON}, json.dumps({"detail": detail}).encode())


def refusal(error: InputError | InvalidFields | MemoryError) -> Answer:
    if isinstance(error, InvalidFields):
        is_too_large = any(
            why.code in ("too_long", "string_too_long", "too_large") for _, why in error.problems
        )
        return error_answer(413 if is_too_large else 422, error.problems)
    if isinstance(error, MemoryError):
        error = InputError("too_large", "The server ran out of memory on this request. Send less.")
    answer = error_answer(_STATUS_OF.get(error.code, 422), [(("body", *error.location), error)])
    if answer.status == 503:
        answer.headers["Retry-After"] = str(RETRY_SECONDS)
    return answer


def worded(code: str, **values: object) -> Message:
    """One of pydantic's error types, as a sentence."""
    template = _VALIDATION_TEXTS.get(code, translatable("This value is not allowed here."))
    return Message(code, template, **values)


def _tidy(location: Iterable[str | int]) -> list[str | int]:
    """Drop the tags that name a union's branch, such as <inline>: they are not fields."""
    return [
        part[:MAX_QUOTE_LENGTH] if isinstance(part, str) else part
        for part in location
        if not str(part).startswith("<")
    ]


def _explain(error: ErrorDetails) -> tuple[Location, Message]:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), InputError):
        return (*error["loc"], *cause.location), cause
    return error["loc"], worded(error["type"], **context)
