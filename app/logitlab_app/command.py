"""The `logitlab` command."""

import argparse
import sys
from importlib.metadata import version
from pathlib import Path

from pydantic import ValidationError

from logitlab.messages import InputError
from logitlab_app.settings import Settings
from logitlab_app.storage.uploads import Uploads


def main(arguments: list[str] | None = None) -> None:
    try:
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        sys.exit(f"logitlab: LOGITLAB_{str(problem['loc'][0]).upper()}: {problem['msg']}")
    parser = argparse.ArgumentParser(prog="logitlab", description="Serve the playground.")
    parser.add_argument("--version", action="version", version=f"logitlab {version('logitlab')}")
    parser.add_argument("--host", default=settings.host, help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--workers", type=int, default=1, help="server processes; default: 1")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    topics = parser.add_subparsers(dest="topic")
    site = topics.add_parser("site", help="write the playground as files for a static host")
    site.add_argument("folder", type=Path, help="files that logitlab did not write there are kept")
    site.add_argument("--serve", action="store_true", help="then show it, on this computer only")
    site.add_argument(
        "--no-browser", action="store_true", default=argparse.SUPPRESS, help="do not open a browser"
    )
    lessons = topics.add_parser("lessons", help="work on your own lessons")
    tasks = lessons.add_subparsers(dest="action", required=True)
    tasks.add_parser("figures", help="list the figures that a lesson can show")
    check = tasks.add_parser("check", help="give the file, step and cause of each fault")
    check.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default=settings.lessons_dir or Path(),
        help="or one file; default: LOGITLAB_LESSONS_DIR, or else the current folder",
    )
    uploads = topics.add_parser("uploads", help="manage stored files")
    actions = uploads.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="show every upload, oldest first")
    actions.add_parser("delete", help="delete uploads for good").add_argument("ids", nargs="+")
    options = parser.parse_args(arguments)
    if options.topic == "site":
        from logitlab_app.site.build import build_site
        from logitlab_app.site.preview import serve_preview

        build_site(options.folder, settings)
        if options.serve:
            return serve_preview(options.folder, open_browser=not options.no_browser)
        return print("To try it, add --serve to the same command.")
    if options.topic == "lessons":
        from logitlab_app.pages.course import check_folder, list_figures

        if options.action == "figures":
            return list_figures()
        return check_folder(options.folder, settings.open_storage())
    if options.topic:
        store = settings.open_storage().uploads
        try:
            if options.action == "list":
                return _list_uploads(store)
            return _delete_uploads(store, options.ids)
        except InputError as error:
            sys.exit(f"logitlab: {error}")
    if not 1 <= options.port <= 65535:
        parser.error("--port must be from 1 to 65535")
    if options.workers < 1:
        parser.error("--workers must be 1 or more")
    # Imported late, because each worker process loads this module and needs no HTTP server.
    from logitlab_app.server.launch import serve

    return serve(
        options.host,
        options.port,
        options.workers,
        settings.root_path,
        open_browser=not options.no_browser,
    )


def _list_uploads(store: Uploads) -> None:
    uploads = store.stored()
    for upload in uploads:
        name = f"({upload.fault})" if upload.fault else upload.name
        line = f"{upload.id}  {upload.saved:%Y-%m-%d %H:%M}  {upload.size / 1e6:8.2f} MB  {name}"
        # A file's name comes from a user, and must not steer the terminal.
        print("".join(letter if letter.isprintable() else "?" for letter in line))
    if not uploads:
        print("There are no uploads.")


def _delete_uploads(store: Uploads, ids: list[str]) -> None:
    for upload_id in ids:
        store.delete(upload_id)
        print(f"Deleted {upload_id}")


if __name__ == "__main__":
    main()
