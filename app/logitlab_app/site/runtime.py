"""What a site is built from: fetched by npm and pip, checked against hashes, and kept."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from logitlab.messages import InputError

# By folder: the package on npm, and its SHA-512.
NPM_PACKAGES = {
    "pyodide": (
        "pyodide@314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
    ),
    "plotly-cartesian": (
        "plotly.js-cartesian-dist-min@4.1.1",
        "o8GrFeusncwBIxbBynRJpY4pkgVB6caM+JLpwrLYbbsO7dZ8FJ+SVN2Fr+L7kiG/Z6w4P5O0Jus/Qr5EefHVeg==",
    ),
    "plotly-gl3d": (
        "plotly.js-gl3d-dist-min@4.1.1",
        "HNdhOi/mVr29u6BbzJvz1kAjEzCxwfaZNLipjNCxg33JE3RmRHhPDUd0LCuQMDcRR5LLFFfaSMMdtOWl0bERZA==",
    ),
    # Only the build uses it, to open the pages without a browser.
    "linkedom": (
        "linkedom@0.18.15",
        "o0w7eD/SvoCao+pUi6dzocCLuMR11g4Tv/et0W2OUzwWmUcewntSzyl+Ua/K+0yKym0Y/Mav3nFAaI5Av5jvZg==",
    ),
}
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
WHEELS = Path(__file__).with_name("runtime_wheels.txt")
SHOWN_CHARACTERS = 2_000


def _missing(name: str, source: str) -> InputError:
    return InputError(
        "missing_tool",
        "Building a site needs {name}, which was not found. Install {source}, and try again.",
        name=name,
        source=source,
    )


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise _missing(name, "Node.js (nodejs.org)")


def _pip() -> list[str]:
    """An environment that uv made has no pip, but any other pip fetches the same files."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which("pip") or shutil.which("pip3"):
        return [path]
    raise _missing("pip", "pip (python -m ensurepip)")


def run_tool(name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise InputError(
            "tool_failed",
            "The site could not be built, because {name} failed: {output}",
            name=name,
            output=(done.stderr or done.stdout).strip()[-SHOWN_CHARACTERS:],
        )


def _fetch_package(npm: str, package: str, sha512: str, folder: Path) -> None:
    """Only the files at its top, since no other is needed."""
    folder.mkdir()
    run_tool("npm", [npm, "pack", "--ignore-scripts", "--loglevel=error", package], folder)
    (archive,) = folder.glob("*.tgz")
    if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(sha512):
        raise InputError(
            "tool_failed",
            "npm gave a copy of {package} with the wrong checksum. Try again.",
            package=package,
        )
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.count("/") == 1 and (file := tar.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(file.read())
    archive.unlink()


def _fetch_wheels(pip: list[str], folder: Path) -> None:
    target = [f"--platform={PLATFORM}", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    locked = ["--no-deps", "--require-hashes", f"--requirement={WHEELS}"]
    run_tool("pip", [*pip, "download", "--quiet", "--dest=wheels", *target, *locked], folder)


def fetched_runtime() -> Path:
    """A folder with `wheels` and the `NPM_PACKAGES`. Only the first call needs the network."""
    key = hashlib.sha256(repr((NPM_PACKAGES, WHEELS.read_text())).encode()).hexdigest()[:12]
    kept = user_cache_path("logitlab", appauthor=False) / f"runtime-{key}"
    if not kept.is_dir():
        npm, pip = node_tool("npm"), _pip()
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            folder = Path(scratch, "runtime")
            folder.mkdir()
            for name, (package, sha512) in NPM_PACKAGES.items():
                _fetch_package(npm, package, sha512, folder / name)
            _fetch_wheels(pip, folder)
            # Another build may have finished first.
            with suppress(OSError):
                folder.rename(kept)
    return kept
