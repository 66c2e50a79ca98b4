"""Putting a built site into a folder that may hold other people's files too."""

import hashlib
import json
import shutil
from pathlib import Path

RECORD = ".logitlab-site.json"
ATTRIBUTES = ".gitattributes"
Written = set[tuple[str, str]]
"""Names with the digests of their contents, so that a file which was edited is no longer ours."""


class FolderError(Exception):
    """The folder cannot take the site. Nothing in it has changed."""


def digests(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _digest(path) for path in files}


def prepare_for_git(built: Path) -> None:
    # Without this, GitHub Pages leaves out some files of a site that is published by a branch.
    (built / ".nojekyll").touch()
    # If git changed line ends, files would fail their hashes. Other people's files are not named.
    names = sorted(f"{path.name}/**" if path.is_dir() else path.name for path in built.iterdir())
    rules = "".join(f"/{name} -text\n" for name in [ATTRIBUTES, *names])
    (built / ATTRIBUTES).write_bytes(rules.encode())


def publish(built: Path, folder: Path) -> None:
    """Copy the site in, and remove what is left of the last one."""
    new, old = digests(built), _recorded(folder)
    ours = old | set(new.items())
    # A repository may have rules of its own.
    if _obstacle(folder, ATTRIBUTES, ours):
        new.pop(ATTRIBUTES, None)
    for name in new:
        if obstacle := _obstacle(folder, name, ours):
            raise FolderError(
                f"{obstacle} is in the way, and is not as logitlab wrote it. "
                "Move it, or choose another folder. Nothing was changed."
            )
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that a build which is interrupted can be repeated.
    _record(folder, ours)
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not _holds(folder, name, {(name, new[name])}):
            _replace(built / name, folder / name)
    for name, _ in old:
        if name not in new and _holds(folder, name, old):
            _remove(folder, name)
    _record(folder, set(new.items()))


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _holds(folder: Path, name: str, written: Written) -> bool:
    path = folder.resolve() / name
    is_inside = path.resolve() == path and path.is_relative_to(folder.resolve())
    return is_inside and path.is_file() and (name, _digest(path)) in written


def _obstacle(folder: Path, name: str, ours: Written) -> Path | None:
    for parent in Path(name).parents[:-1]:
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            return folder / parent
    path = folder / name
    is_taken = path.exists() or path.is_symlink()
    return path if is_taken and not _holds(folder, name, ours) else None


def _replace(source: Path, target: Path) -> None:
    """In one step: half a file would count as somebody else's."""
    partial = target.with_name(f".{target.name}.logitlab-partial")
    shutil.copyfile(source, partial)
    partial.replace(target)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if not any((folder / parent).iterdir()):
            (folder / parent).rmdir()


def _recorded(folder: Path) -> Written:
    try:
        return {(str(name), str(sha)) for name, sha in json.loads((folder / RECORD).read_bytes())}
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError) as error:
        raise FolderError(f"{folder / RECORD} is damaged. Choose an empty folder.") from error


def _record(folder: Path, written: Written) -> None:
    partial = folder / f"{RECORD}.logitlab-partial"
    partial.write_text(json.dumps(sorted(written)), encoding="utf-8")
    partial.replace(folder / RECORD)
