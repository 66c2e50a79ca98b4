"""The pages of a site: one file for each page and language, and their static files."""

import hashlib
from pathlib import Path

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons import Course
from logitlab_app.pages import assets
from logitlab_app.pages.rendering import PAGES, Site, render
from logitlab_app.site.folder import digests


def write_pages(folder: Path, has_pulsars: bool, course: Course) -> None:
    """The folder holds the engine already."""
    # The stamp covers the engine, so that a new page never meets a worker that runs the old one.
    stamp = hashlib.sha256(repr((assets.stamp(), digests(folder))).encode()).hexdigest()[:12]
    site = Site(stamp, has_pulsars)
    for name in assets.names():
        path = folder / site.asset_url(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(assets.content(name))
    for language in LANGUAGE_NAMES:
        for page in PAGES:
            text = render(
                page, language, is_chosen=False, network_origin="", site=site, course=course
            )
            (folder / site.file_of(page.path, language)).write_bytes(text.encode())
