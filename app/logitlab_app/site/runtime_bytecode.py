"""Runs under Pyodide while a site is built. Compiling would be most of a visitor's wait."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# The flags say that there is no source to compare with, and the source's hash is left empty.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def write_bytecode(build: str) -> None:
    """Compile what the engine loads at its start. All else stays source, which is smaller."""
    import_module("logitlab_app.site.engine_answers").warm_up()
    (standard,) = (place for place in sys.path if place.endswith(".zip"))
    folders = {standard: Path(build, "stdlib"), f"{build}/packages": Path(build, "packages")}
    loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    for place, folder in folders.items():
        for file in loaded:
            if file.startswith(place) and file.endswith(".py"):
                _compile(folder, file.removeprefix(f"{place}/"))


def _compile(folder: Path, name: str) -> None:
    source = folder / name
    code = compile(source.read_bytes(), name, "exec", dont_inherit=True)
    source.with_suffix(".pyc").write_bytes(_HEADER + marshal.dumps(code))
    source.unlink()
