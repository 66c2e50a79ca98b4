"""Static files, compressed once and served under a version so that browsers keep them."""

import gzip
import hashlib
import posixpath
import re
import threading
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from cachetools import cached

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
    ".png": "image/png",
    ".ttf": "font/ttf",
}
_IMPORT = re.compile(rb'^(?:import|export|}) .*?from "(\.[^"]+)";', re.MULTILINE)
_TEXT_SUFFIXES = {".css", ".csv", ".js", ".json", ".mjs", ".py", ".svg", ".toml", ".txt"}


def source_bytes(path: Path) -> bytes:
    """The same whichever line ends the checkout has."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in _TEXT_SUFFIXES else content


@cache
def _own_files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): source_bytes(path) for path in paths}


@cache
def stamp() -> str:
    """It changes whenever any file does."""
    versions = [version(package) for package, _ in VENDORED.values()]
    return hashlib.sha256(repr((_own_files(), versions)).encode()).hexdigest()[:12]


def asset_url(name: str) -> str:
    """Relative, like every address in the pages, so that they work under a path prefix."""
    return f"static/{stamp()}/{name}"


def content(name: str) -> bytes:
    if name in VENDORED:
        package, path = VENDORED[name]
        return Path(str(distribution(package).locate_file(path))).read_bytes()
    return _own_files()[name]


# With a condition, a class that arrives together compresses each file once.
@cached({}, condition=threading.Condition())
def compressed(name: str) -> bytes:
    return gzip.compress(content(name), compresslevel=6)


def imported_by(*scripts: str) -> list[str]:
    """These and all that they import. A browser would find each level only after the one before."""
    found = list(dict.fromkeys(scripts))
    for name in found:
        for path in _IMPORT.findall(content(name)):
            imported = posixpath.normpath(posixpath.join(name, "..", path.decode()))
            if imported not in found:
                found.append(imported)
    return found


def names() -> list[str]:
    return [*_own_files(), *VENDORED]


def exists(name: str) -> bool:
    return name in VENDORED or name in _own_files()


def media_type(name: str) -> str:
    return MEDIA_TYPES[Path(name).suffix]
