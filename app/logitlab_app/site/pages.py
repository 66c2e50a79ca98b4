"""The pages of a site: one file for each page and language, and their static files."""

from pathlib import Path

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons import Course
from logitlab_app.pages import assets
from logitlab_app.pages.rendering import PAGES, Site, render


def write_pages(folder: Path, site: Site, course: Course) -> None:
    for name in assets.names():
        path = folder / assets.asset_url(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(assets.content(name))
    for language in LANGUAGE_NAMES:
        for page in PAGES:
            text = render(page, language, False, "", course, site)
            (folder / site.file_of(page.path, language)).write_bytes(text.encode())
