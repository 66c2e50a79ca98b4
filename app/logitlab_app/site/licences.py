"""The list of other people's work that a site hands on to its visitors."""

import json
from email import message_from_bytes
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

_OPENING = """\
This site was built with logitlab, which has the MIT licence. It includes the work below.
Each address leads to the source and its licence. The Python packages' own licence texts are also
in packages.zip.xz, in the folder engine.
"""


def write_licences(folder: Path, runtime: Path) -> None:
    """`runtime` is the folder that `fetched_runtime` gives."""
    pyodide, plotly = (
        json.loads((runtime / name / "package.json").read_bytes())
        for name in ("pyodide", "plotly-cartesian")
    )
    python = json.loads((runtime / "pyodide" / "pyodide-lock.json").read_bytes())["info"]["python"]
    works = [
        (f"Pyodide {pyodide['version']}", pyodide["license"], "https://github.com/pyodide/pyodide"),
        (f"Python {python}", "PSF-2.0", "https://www.python.org/downloads/source/"),
        *map(_wheel, sorted((runtime / "wheels").glob("*.whl"))),
        (
            f"plotly.js {plotly['version']}",
            plotly["license"],
            "https://github.com/plotly/plotly.js",
        ),
        _on_pypi("plotly", version("plotly"), "MIT"),
        ("STIX Two Math", "OFL-1.1", "https://github.com/stipub/stixfonts"),
    ]
    entries = (f"{name}\n  {licence}\n  {source}\n" for name, licence, source in works)
    (folder / "licences.txt").write_bytes("\n".join([_OPENING, *entries]).encode())


def _wheel(path: Path) -> tuple[str, str, str]:
    with ZipFile(path) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        facts = message_from_bytes(archive.read(name))
    licence = facts["License-Expression"] or facts["License"]
    return _on_pypi(facts["Name"], facts["Version"], licence)


def _on_pypi(name: str, release: str, licence: str) -> tuple[str, str, str]:
    return f"{name} {release}", licence, f"https://pypi.org/project/{name}/{release}/"
