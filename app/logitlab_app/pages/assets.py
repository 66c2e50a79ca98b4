"""Static files, compressed once and served under a version so that browsers keep them."""

import gzip
import hashlib
import threading
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from cachetools import cached
from fastapi import APIRouter, HTTPException, Request, Response

_PACKAGE = Path(__file__).parents[1]
# A wheel carries `static` and `templates` inside the package; a checkout has them at its top.
ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1]
STATIC = ROOT / "static"
# Files that come inside dependencies: (distribution, path).
VENDORED = {
    "vendor/plotly.js": ("plotly", "plotly/package_data/plotly.min.js"),
    "vendor/math.ttf": ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf"),
}
# The system's own table is not to be trusted: on Windows it may call scripts text/plain.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}

router = APIRouter(include_in_schema=False)


@cache
def _own_files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _version() -> str:
    versions = [version(package) for package, _ in VENDORED.values()]
    return hashlib.sha256(repr((_own_files(), versions)).encode()).hexdigest()[:12]


def asset_url(name: str) -> str:
    """Relative, like every address in the pages, so that they work under a path prefix."""
    return f"static/{_version()}/{name}"


def _content(name: str) -> bytes:
    if name in VENDORED:
        package, path = VENDORED[name]
        return Path(str(distribution(package).locate_file(path))).read_bytes()
    return _own_files()[name]


# With a condition, a class that arrives together compresses each file once.
@cached({}, condition=threading.Condition())
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name), compresslevel=6)


@router.get("/static/{stamp}/{name:path}")
def asset(stamp: str, name: str, request: Request) -> Response:
    if name not in VENDORED and name not in _own_files():
        raise HTTPException(404)
    keep = "public, max-age=31536000, immutable" if stamp == _version() else "no-store"
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    media_type = MEDIA_TYPES[Path(name).suffix]
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(_content(name), 200, headers, media_type)
    return Response(_compressed(name), 200, headers | {"Content-Encoding": "gzip"}, media_type)
