"""Assembles the application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import metadata

import numpy  # noqa: F401  BLAS has to be loaded before its threads can be limited.
from fastapi import APIRouter, FastAPI
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from app.api import (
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
from app.data.library import Library
from app.errors import ErrorReply, install_error_handlers
from app.guard import Guard
from app.lanes.queue import HeavyQueue
from app.lanes.sorting import Lanes
from app.settings import Settings
from app.web import assets, pages, reference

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


def create_app(settings: Settings | None = None, *, is_worker: bool = False) -> FastAPI:
    settings = settings or Settings()
    queue = None if is_worker else HeavyQueue(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        if queue:
            queue.close()

    # Sums differ in the last bit between thread counts, and runs must resume bit for bit.
    threadpool_limits(1, "blas")
    about = metadata("logitlab")
    app = FastAPIOffline(
        title="logitlab",
        summary=about["Summary"],
        version=about["Version"],
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.library = Library(settings)
    app.add_middleware(Lanes, queue=queue)
    app.add_middleware(Guard, settings=settings)
    install_error_handlers(app)

    refusal = {"model": ErrorReply, "description": "Refused. `msg` says why and how to mend it."}
    api = APIRouter(
        prefix="/api/v1",
        responses={"4XX": refusal, "5XX": refusal},
    )
    for topic in TOPICS:
        api.include_router(topic.router)
    app.include_router(api)
    app.include_router(pages.router)
    app.include_router(reference.router)
    app.include_router(assets.router)

    @app.get("/healthz", tags=["Server"])
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
