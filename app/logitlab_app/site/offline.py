"""The service worker, which keeps a site in the visitor's browser."""

import hashlib
import json
import re
from base64 import b64encode
from pathlib import Path

from logitlab_app.pages.assets import ROOT
from logitlab_app.site.folder import digests

WORKER = "service-worker.js"
_STAMP = b'<data id="stamp" value="%s" hidden></data>'


def write_service_worker(folder: Path) -> None:
    """It lists every file's digest, so any change to the site makes browsers install it anew."""
    files = {
        name: _stamp(folder / name) if name.endswith(".html") else _integrity(sha)
        for name, sha in digests(folder).items()
        # Many hosts do not serve hidden files.
        if name != WORKER and not name.startswith(".")
    }
    script = (ROOT / "templates" / WORKER).read_text(encoding="utf-8")
    (folder / WORKER).write_bytes(
        f"const FILES = {json.dumps(files, indent=1)};\n\n{script}".encode()
    )


def _integrity(sha: str) -> str:
    return b64encode(bytes.fromhex(sha)).decode()


def _stamp(page: Path) -> str:
    """Write a page's digest into it: at the end, so that half a page does not have it."""
    content = re.sub(_STAMP % rb"\w+", b"", page.read_bytes())
    sha = hashlib.sha256(content).hexdigest()
    body, end, rest = content.rpartition(b"</body>")
    page.write_bytes(body + _STAMP % sha.encode() + end + rest)
    return sha
