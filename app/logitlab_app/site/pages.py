"""The pages of a site: one file for each page and language, and their static files."""

from pathlib import Path

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons.course import Course
from logitlab_app.lessons.solving import Solution
from logitlab_app.pages import assets
from logitlab_app.pages.rendering import PAGES, Page, Site, render


def write_pages(folder: Path, site: Site, course: Course) -> None:
    for name in assets.names():
        path = folder / assets.asset_url(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(assets.content(name))
    pages: dict[str, Page | Solution] = {page.path: page for page in PAGES}
    pages |= {lesson.path: course.solution(lesson) for lesson in course.lessons}
    for language in LANGUAGE_NAMES:
        for address, shown in pages.items():
            text = render(shown, language, False, "", course, site)
            (folder / site.file_of(address, language)).write_bytes(text.encode())
