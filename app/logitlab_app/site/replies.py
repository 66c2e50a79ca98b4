"""The replies that each page opens with, so that it can be drawn before Python has arrived.

Only a page's own scripts know what it asks. So Node runs them, against the site's own engine.
"""

import json
import shutil
from pathlib import Path

from logitlab_app.pages.rendering import Site
from logitlab_app.site.runtime import fetched_runtime, node_tool, run_tool

_SCRIPTS = Path(__file__).with_name("node")


def write_replies(folder: Path, site: Site, build: Path) -> None:
    """`folder` has the site's pages, and `build` its engine, unpacked."""
    shutil.copytree(folder / "static", build / "static")
    (build / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    (engine,) = build.glob("static/*/shared/net/engine.js")
    shutil.copyfile(_SCRIPTS / "engine.mjs", engine)
    names = sorted(page.name for page in folder.glob("*.html"))
    targets = {name: str(folder / site.replies_of(name)) for name in names}
    (build / "targets.json").write_text(json.dumps(targets), encoding="utf-8")
    script = _SCRIPTS / "replies.mjs"
    run_tool("node", [node_tool("node"), *map(str, (script, fetched_runtime(), folder))], build)
