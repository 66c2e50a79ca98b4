import json
from hashlib import sha256

import pytest

from logitlab_app.site.folder import RECORD, FolderError, prepare_for_git, publish


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def public(tmp_path):
    first = {"index.html": "1", "static/a/main.js": "1", "static/a/page.css": "1"}
    publish(write(tmp_path / "first", first), tmp_path / "public")
    return tmp_path / "public"


@pytest.fixture
def second(tmp_path):
    return write(tmp_path / "second", {"index.html": "2", "data.html": "2", "engine/code": "2"})


def test_a_new_build_replaces_the_old_one(public, second):
    publish(second, public)
    assert contents(public) == contents(second)
    assert not (public / "static").exists()


def test_added_and_edited_files_stay(public, second):
    mine = {"CNAME": "mine", "static/a/notes.txt": "mine", "static/a/page.css": "edited"}
    publish(second, write(public, mine))
    assert contents(public) == contents(second) | mine


def test_a_repository_keeps_its_own_attributes(public, second):
    mine = {".gitattributes": "*.pdf binary"}
    prepare_for_git(second)
    publish(second, write(public, mine))
    assert contents(public) == contents(second) | mine


@pytest.mark.parametrize("name", ["index.html", "data.html", "engine", "data.html/notes", RECORD])
def test_a_file_in_the_way_stops_the_build_before_any_change(public, second, name):
    before = contents(write(public, {name: "mine"}))
    with pytest.raises(FolderError, match=name.partition("/")[0]):
        publish(second, public)
    assert contents(public) == before


def test_nothing_outside_the_folder_is_touched(public, second, tmp_path):
    outside = write(tmp_path / "outside", {"kept": "mine"})
    (public / "link").symlink_to(outside)
    names = ["../outside/kept", str(outside / "kept"), "link/kept"]
    record = json.loads((public / RECORD).read_text())
    record += [[name, sha256(b"mine").hexdigest()] for name in names]
    (public / RECORD).write_text(json.dumps(record))
    publish(second, public)
    assert contents(outside) == {"kept": "mine"}
