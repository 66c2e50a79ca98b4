"""The service worker, which keeps a site in the visitor's browser."""

import json
from base64 import b64encode
from pathlib import Path

from logitlab_app.pages.assets import ROOT
from logitlab_app.site.folder import digests


def write_service_worker(folder: Path) -> None:
    """It lists every file's digest, so any change to the site makes browsers install it anew."""
    files = {name: b64encode(bytes.fromhex(sha)).decode() for name, sha in digests(folder).items()}
    script = (ROOT / "templates" / "service-worker.js").read_text(encoding="utf-8")
    (folder / "service-worker.js").write_bytes(
        f"const FILES = {json.dumps(files, indent=1)};\n\n{script}".encode()
    )
