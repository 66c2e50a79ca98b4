"""Answers as HTTP responses, and the router's own refusals in the API's error shape."""

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from logitlab.messages import InputError
from logitlab_app.operations import refusals
from logitlab_app.operations.payloads import Answer


def response_of(answer: Answer) -> Response:
    return Response(answer.body, answer.status, answer.headers)


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refused(request: Request, error: InputError) -> Response:
        return response_of(refusals.refusal(error))

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        message = refusals.WRONG_METHOD if error.status_code == 405 else refusals.NOT_FOUND
        answer = refusals.error_answer(error.status_code, [((), message)])
        answer.headers.update(error.headers or {})
        return response_of(answer)
