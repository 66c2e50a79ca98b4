"""The pages of a site: one file for each page and language, and their static files."""

from pathlib import Path

from logitlab_app.i18n import LANGUAGE_NAMES, use
from logitlab_app.lessons.course import Course
from logitlab_app.lessons.solving import Solution
from logitlab_app.pages import assets
from logitlab_app.pages.rendering import PAGES, Page, Site, render
from logitlab_app.site.font import trim_font
from logitlab_app.site.runtime import fetched_runtime

# Each part is a third of the whole of Plotly, and only the 3-D view needs the second.
PLOTLY_BUNDLES = {"vendor/plotly.js": "plotly-cartesian", "vendor/plotly-3d.js": "plotly-gl3d"}


def write_pages(folder: Path, site: Site, course: Course) -> None:
    bundles = {
        name: (fetched_runtime() / bundle / f"{bundle}.min.js").read_bytes()
        for name, bundle in PLOTLY_BUNDLES.items()
    }
    for name in {*assets.names(), *bundles}:
        path = folder / assets.asset_url(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bundles.get(name) or assets.content(name))
    pages: dict[str, Page | Solution] = {page.path: page for page in PAGES}
    pages |= {lesson.path: course.solution(lesson) for lesson in course.lessons}
    for language in LANGUAGE_NAMES:
        for address, shown in pages.items():
            text = render(shown, language, False, "", course, site)
            (folder / site.file_of(address, language)).write_bytes(text.encode())
    trim_font(folder / assets.asset_url("vendor/math.ttf"), folder)
    # The command goes on in English.
    use("en")
