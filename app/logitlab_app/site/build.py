"""The `logitlab site` command."""

from pathlib import Path
from tempfile import TemporaryDirectory

from logitlab_app.pages.course import open_course, report_left_out
from logitlab_app.settings import Settings
from logitlab_app.site.engine import write_engine
from logitlab_app.site.folder import publish
from logitlab_app.site.offline import write_service_worker
from logitlab_app.site.pages import write_pages


def build_site(folder: Path, settings: Settings) -> None:
    """The site is made elsewhere first, so that a build which fails leaves the last one whole."""
    course = open_course(settings.lessons_dir, settings.open_storage())
    report_left_out(course)
    with TemporaryDirectory(prefix="logitlab-site-") as temporary:
        built = Path(temporary)
        write_engine(built, settings.pulsar_file)
        write_pages(built, has_pulsars=settings.pulsar_file is not None, course=course)
        write_service_worker(built)
        # Without this, GitHub Pages leaves out some files of a site that is published by a branch.
        (built / ".nojekyll").touch()
        publish(built, folder)
