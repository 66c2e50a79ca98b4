"""The routes of the pages and their static files."""

from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from logitlab_app import i18n
from logitlab_app.lessons.course import Course
from logitlab_app.lessons.solving import Solution
from logitlab_app.pages import assets
from logitlab_app.pages.rendering import CONTENT_POLICY, PAGES, Page, render
from logitlab_app.server.addresses import network_origin

router = APIRouter(include_in_schema=False)


def _show(request: Request, shown: Page | Solution, language: str) -> HTMLResponse:
    headers = {
        "Content-Security-Policy": CONTENT_POLICY,
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Language",
    }
    is_chosen = request.query_params.get("lang") in i18n.LANGUAGE_NAMES
    origin = network_origin(request, request.app.state.host)
    course, base = request.app.state.course, str(request.base_url)
    markup = render(shown, language, is_chosen, origin, course, base=base)
    return HTMLResponse(markup, headers=headers)


def _handler(page: Page) -> Callable[[Request], HTMLResponse]:
    def show(request: Request) -> HTMLResponse:
        return _show(request, page, i18n.language.get())

    return show


for _page in PAGES:
    router.add_api_route(f"/{_page.path}", _handler(_page), name=_page.name)


@router.get("/lesson{ending}")
def lesson(ending: str, request: Request) -> HTMLResponse:
    course: Course = request.app.state.course
    # Asking the engine sets the language.
    language = i18n.language.get()
    for one in course.lessons:
        if one.path == f"lesson{ending}":
            return _show(request, course.solution(one), language)
    raise HTTPException(404)


@router.get("/static/{stamp}/{name:path}")
def asset(stamp: str, name: str, request: Request) -> Response:
    if not assets.exists(name):
        raise HTTPException(404)
    keep = "public, max-age=31536000, immutable" if stamp == assets.stamp() else "no-store"
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    media_type = assets.media_type(name)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(assets.content(name), 200, headers, media_type)
    headers["Content-Encoding"] = "gzip"
    return Response(assets.compressed(name), 200, headers, media_type)
