"""Assembles the application."""

from importlib.metadata import metadata

import numpy  # noqa: F401  BLAS has to be loaded before its threads can be limited.
from fastapi import APIRouter, FastAPI
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from logitlab_app.operations import (
    codes,
    datasets,
    diagnose,
    entropy,
    evaluate,
    huffman,
    landscape,
    loss,
    predict,
    sigmoid,
    stability,
    surface,
    train,
    uploads,
)
from logitlab_app.operations.data_sources import Library
from logitlab_app.pages import assets, rendering
from logitlab_app.server import reference
from logitlab_app.server.errors import ErrorReply, install_error_handlers
from logitlab_app.server.guard import Guard
from logitlab_app.server.lanes.sorting import Lanes
from logitlab_app.server.lanes.workload import Lane
from logitlab_app.settings import Settings

TOPICS = (
    sigmoid,
    loss,
    landscape,
    entropy,
    huffman,
    codes,
    stability,
    diagnose,
    train,
    surface,
    datasets,
    uploads,
    evaluate,
    predict,
)


def create_app(settings: Settings | None = None, lane: Lane = "light") -> FastAPI:
    settings = settings or Settings()
    # Sums differ in the last bit between thread counts, and runs must resume bit for bit.
    threadpool_limits(1, "blas")
    about = metadata("logitlab")
    app = FastAPIOffline(
        title="logitlab",
        summary=about["Summary"],
        version=about["Version"],
        docs_url=None,
        redoc_url=None,
    )
    app.state.library = Library(settings)
    app.add_middleware(Lanes, settings=settings, lane=lane)
    app.add_middleware(Guard, settings=settings)
    install_error_handlers(app)

    # Given as a model, it would take the media type of each route's usual reply.
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    refusal = {"content": content, "description": "Refused. `msg` says why and how to mend it."}
    api = APIRouter(
        prefix="/api/v1",
        responses={"4XX": refusal, "5XX": refusal},
    )
    for topic in TOPICS:
        api.include_router(topic.router)
    app.include_router(api)
    app.include_router(rendering.router)
    app.include_router(reference.router)
    app.include_router(assets.router)

    @app.get("/healthz", tags=["Server"], responses={403: {"model": ErrorReply}})
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
