"""Assembles the application."""

from importlib.metadata import metadata

import numpy  # noqa: F401  BLAS has to be loaded before its threads can be limited.
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from logitlab_app.operations.refusals import ErrorReply
from logitlab_app.pages import assets, rendering
from logitlab_app.server import reference
from logitlab_app.server.errors import install_error_handlers
from logitlab_app.server.guard import Guard
from logitlab_app.server.routes import api_router
from logitlab_app.settings import Settings


def create_app(settings: Settings | None = None) -> FastAPI:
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
    app.add_middleware(Guard, settings=settings)
    install_error_handlers(app)

    app.include_router(api_router(settings.open_storage()))
    app.include_router(rendering.router)
    app.include_router(reference.router)
    app.include_router(assets.router)

    @app.get("/healthz", tags=["Server"], responses={403: {"model": ErrorReply}})
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
