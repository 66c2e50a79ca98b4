"""Assembles the application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import metadata

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from logitlab_app.operations.refusals import ErrorReply
from logitlab_app.pages.course import open_course, report_left_out
from logitlab_app.server import pages, reference
from logitlab_app.server.bodies import Linger
from logitlab_app.server.dispatch import Dispatcher
from logitlab_app.server.errors import install_error_handlers
from logitlab_app.server.guard import Guard
from logitlab_app.server.pool import Worker, WorkerProcess
from logitlab_app.server.queues import Queues
from logitlab_app.server.routes import TAGS, api_router
from logitlab_app.server.scratch import Scratch
from logitlab_app.settings import Settings


def create_app(settings: Settings | None = None, *, use_workers: bool = True) -> FastAPI:
    settings = settings or Settings()
    storage = settings.open_storage()
    queues = Queues(partial(WorkerProcess if use_workers else Worker, settings, storage))
    scratch = Scratch(last_resort=settings.data_dir)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with scratch.kept_clean():
            async with queues.working():
                yield

    about = metadata("logitlab")
    app = FastAPIOffline(
        title="logitlab",
        summary=about["Summary"],
        version=about["Version"],
        openapi_tags=TAGS,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.host = settings.host
    app.state.course = open_course(settings.lessons_dir, storage)
    report_left_out(app.state.course)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Linger)
    install_error_handlers(app)
    app.include_router(api_router(Dispatcher(storage, queues, scratch)))
    app.include_router(pages.router)
    app.include_router(reference.router)

    @app.get(
        "/healthz", operation_id="health", tags=["Server"], responses={403: {"model": ErrorReply}}
    )
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
