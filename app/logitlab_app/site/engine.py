"""Writing a site's engine: Pyodide, and one archive with the packages and our own code."""

import hashlib
import io
import json
import lzma
import shutil
from importlib import resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import logitlab
from logitlab_app import i18n
from logitlab_app.pages.assets import source_bytes
from logitlab_app.site.engine_answers import PULSAR_FILE
from logitlab_app.site.runtime import fetched_runtime, node_tool, run_tool
from logitlab_app.storage.builtin import IRIS_IN_PLOTLY
from logitlab_app.storage.pulsar import Pulsar

_HERE = Path(__file__).parent
# Some hosts do not know that .mjs is a script.
_RUNTIME_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_UNUSED_FOLDERS = {"tests", "f2py", "include", "_pyinstaller", "_examples", "sboms", "v1", "fft"}
_UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".typed", ".html"}
# Of no use in a worker. What loads at the start is bytecode by then, and so is never dropped.
_UNUSED_SOURCES = (
    *(f"stdlib/{name}/**/*.py" for name in ("_pyrepl", "http", "multiprocessing", "unittest")),
    *(f"stdlib/{name}/**/*.py" for name in ("wsgiref", "xmlrpc")),
    *(f"stdlib/{name}.py" for name in ("bdb", "doctest", "pdb", "pickletools", "pydoc")),
    *(f"stdlib/{name}.py" for name in ("ftplib", "imaplib", "mailbox", "poplib", "smtplib")),
    *("packages/*.dist-info/RECORD", "packages/olefile/olefile2.py", "packages/pydantic/mypy.py"),
    *(f"packages/numpy/{name}/**/*.py" for name in ("polynomial", "testing")),
)
_SERVER_ONLY = (
    "server",
    "pages",
    "static",
    "templates",
    "node",
    "*.po",
    "[0-9]*.toml",
    "__pycache__",
)


def write_engine(folder: Path, pulsar_file: Path | None, build: Path) -> str:
    """Fill `folder`, the site's engine/, and give its version.

    The engine stays unpacked in `build`. A missing or failing tool raises `InputError`.
    """
    if pulsar_file:
        Pulsar(folder, pulsar_file).load()
    node, runtime = node_tool("node"), fetched_runtime()
    pyodide = runtime / "pyodide"
    shutil.unpack_archive(pyodide / "python_stdlib.zip", build / "stdlib")
    _unpack_wheels(runtime / "wheels", build / "packages")
    _copy_own_code(build / "packages", pulsar_file)
    run_tool("node", [node, str(_HERE / "node" / "compile.mjs"), str(runtime)], build)
    for unused in [path for pattern in _UNUSED_SOURCES for path in build.glob(pattern)]:
        unused.unlink()
    files = build / "files"
    files.mkdir()
    (files / "python_stdlib.zip").write_bytes(_zipped(build / "stdlib", ZIP_DEFLATED))
    # Compressed as a whole, the packages are a third smaller.
    packages = lzma.compress(_zipped(build / "packages", ZIP_STORED))
    (files / "packages.zip.xz").write_bytes(packages)
    for name, original in _RUNTIME_FILES.items():
        shutil.copyfile(pyodide / original, files / name)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return _publish(files, folder, lock["info"])


def _unpack_wheels(wheels: Path, packages: Path) -> None:
    for wheel in wheels.glob("*.whl"):
        with ZipFile(wheel) as archive:
            archive.extractall(packages, [name for name in archive.namelist() if _is_used(name)])


def _is_used(name: str) -> bool:
    path = Path(name)
    is_licence = "licenses" in path.parts
    return is_licence or not (_UNUSED_FOLDERS & set(path.parts) or path.suffix in _UNUSED_SUFFIXES)


def _copy_own_code(packages: Path, pulsar_file: Path | None) -> None:
    library, app = packages / "logitlab", packages / "logitlab_app"
    shutil.copytree(
        Path(logitlab.__file__).parent, library, ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(_HERE.parent, app, ignore=shutil.ignore_patterns(*_SERVER_ONLY))
    for path in filter(Path.is_file, [*library.rglob("*"), *app.rglob("*")]):
        path.write_bytes(source_bytes(path))
    for code in i18n.LANGUAGE_NAMES:
        texts = json.dumps(i18n.translations(code), ensure_ascii=False)
        (app / i18n.LOCALE_DIR.name / f"{code}.json").write_text(texts, encoding="utf-8")
    # Of Plotly's Python package, the engine needs only this file.
    iris = packages / "plotly" / IRIS_IN_PLOTLY
    iris.parent.mkdir(parents=True)
    iris.write_bytes(resources.files("plotly").joinpath(IRIS_IN_PLOTLY).read_bytes())
    (packages / "plotly" / "__init__.py").touch()
    if pulsar_file:
        shutil.copyfile(pulsar_file, app / _HERE.name / PULSAR_FILE.name)


def _zipped(folder: Path, compression: int) -> bytes:
    """Without dates, so that building again does not make every visitor download again."""
    target = io.BytesIO()
    with ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                entry = ZipInfo(path.relative_to(folder).as_posix())
                archive.writestr(entry, path.read_bytes(), compression)
    return target.getvalue()


def _publish(files: Path, folder: Path, runtime_info: object) -> str:
    """The version is part of each address, so that no cache can mix two engines."""
    contents = {path.name: path.read_bytes() for path in sorted(files.iterdir())}
    version = hashlib.sha256(b"".join(contents.values())).hexdigest()[:12]
    shutil.copytree(files, folder / version, dirs_exist_ok=True)
    fetched = sum(len(content) for name, content in contents.items() if not name.endswith(".js"))
    manifest = {"version": version, "bytes": fetched, "runtime": runtime_info}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return version
