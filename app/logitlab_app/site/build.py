"""The `logitlab site` command."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from logitlab.messages import InputError
from logitlab_app.pages.course import open_course
from logitlab_app.pages.rendering import Site
from logitlab_app.settings import Settings
from logitlab_app.site.engine import write_engine
from logitlab_app.site.folder import FolderError, prepare_for_git, publish
from logitlab_app.site.licences import write_licences
from logitlab_app.site.offline import write_service_worker
from logitlab_app.site.pages import write_pages
from logitlab_app.site.replies import write_replies
from logitlab_app.site.runtime import fetched_runtime
from logitlab_app.storage import Storage


def build_site(folder: Path, settings: Settings) -> None:
    print("Building the site. The first time, this fetches Pyodide and its packages.", flush=True)
    try:
        # It is made elsewhere first, so that a build which fails leaves the last one whole.
        with TemporaryDirectory(prefix="logitlab-site-") as scratch:
            publish(_built(Path(scratch), settings), folder)
    except (InputError, FolderError, OSError) as error:
        sys.exit(f"logitlab: {error}")
    print(f"The site is in {folder}.")


def _built(scratch: Path, settings: Settings) -> Path:
    built = scratch / "site"
    # Lessons are tried on what the site will have, which leaves out this computer's uploads.
    course = open_course(settings.lessons_dir, Storage(scratch / "data", settings.pulsar_file))
    if course.faults:
        faults = "".join(f"\n  {fault}" for fault in course.faults)
        sys.exit(f"logitlab: no site was built, because of these faults in the lessons:{faults}")
    version = write_engine(built / "engine", settings.pulsar_file, scratch / "engine")
    site = Site(engine=version, has_pulsars=settings.pulsar_file is not None)
    write_licences(built, fetched_runtime())
    write_pages(built, site, course)
    write_replies(built, site, scratch / "engine")
    write_service_worker(built)
    prepare_for_git(built)
    return built
