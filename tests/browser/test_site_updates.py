"""Publishing a site, and publishing it again while students have the last version."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from logitlab_app.site.folder import digests
from logitlab_app.site.offline import write_service_worker
from tests.browser.conftest import DESKTOP, follow_the_guide
from tests.browser.driving import button
from tests.browser.test_site import PATIENCE, serving, wait_until_kept

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NOTE_ALERTS = """new MutationObserver(() => {
  if (document.querySelector(".notice[role=alert]")) sessionStorage.alerted = "yes";
}).observe(document, { childList: true, subtree: true })"""
PREVIEW_ON_WINDOWS = """
import mimetypes, sys
from logitlab_app import command
from logitlab_app.site import build
for suffix in (".js", ".css", ".wasm"):
    mimetypes.add_type("text/plain", suffix)
build.build_site = lambda *_: None
command.main(["site", sys.argv[1], "--serve", "--no-browser"])
"""


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(**DESKTOP) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.add_init_script(NOTE_ALERTS)
        yield context.new_page()
    assert errors == []


@pytest.fixture
def folder(built_site, tmp_path):
    return shutil.copytree(built_site, tmp_path / "course" / "public")


@pytest.fixture
def site(folder):
    with serving(folder) as address:
        yield address


def edit(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))


def keep(page, site):
    page.goto(f"{site}lessons.html")
    wait_until_kept(page)


def wait_for_notice(page, text):
    page.locator(".notice", has_text=text).wait_for()


def add_a_lesson(folder):
    """Week 2 takes the place of week 1."""
    shutil.copy(folder / "lesson-week-1.html", folder / "lesson-week-2.html")
    for name in ("lessons.html", "lesson-week-2.html"):
        edit(folder / name, b"week-1", b"week-2")
        edit(folder / name, b"Week 1", b"Week 2")


def test_a_checkout_with_windows_line_ends_builds_the_same_site(built_site, tmp_path, monkeypatch):
    checkout = tmp_path / "checkout"
    for name in ("app", "core", "static", "templates"):
        shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, checkout.rglob("*")):
        if b"\0" not in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\n", b"\r\n"))
    monkeypatch.setenv("PYTHONPATH", f"{checkout / 'app'}{os.pathsep}{checkout / 'core'}")
    follow_the_guide(tmp_path)
    assert digests(tmp_path / "public") == digests(built_site)


def test_a_site_that_went_through_git_on_windows_works_offline(page, folder, tmp_path, do_without):
    if not shutil.which("git"):
        do_without("git is not on PATH")
    published = tmp_path / "host" / "public"
    for arguments in (["init"], ["add", "."], ["checkout-index", "-a", f"--prefix={published}/"]):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=folder, check=True)
    assert digests(published).items() <= digests(folder).items()
    with serving(published) as site:
        keep(page, site)
    page.goto(f"{site}lesson-week-1.html")
    page.locator(".chart[data-drawn]").wait_for()


def test_a_first_visit_says_when_the_site_cannot_be_kept(page, folder, site):
    edit(folder / "licences.txt", b"\n", b"\r\n")
    page.goto(f"{site}lessons.html")
    wait_for_notice(page, "could not be kept")
    edit(folder / "licences.txt", b"\r\n", b"\n")
    keep(page, site)


@pytest.mark.parametrize("fault", ["old page", "half a page", "line ends"])
def test_an_update_that_is_not_whole_is_reported_and_tried_again(page, folder, site, fault):
    keep(page, site)
    lessons, licences = folder / "lessons.html", folder / "licences.txt"
    old = lessons.read_bytes()
    edit(lessons, b"Week 1", b"Second edition")
    edit(licences, b"MIT", b"Expat")
    write_service_worker(folder)
    # As some hosts do.
    edit(lessons, b"</body>", b"<p>Hosted for free</p></body>")
    path, spoiled = {
        "old page": (lessons, old),
        "half a page": (lessons, lessons.read_bytes()[:-1000]),
        "line ends": (licences, licences.read_bytes().replace(b"\n", b"\r\n")),
    }[fault]
    whole = path.read_bytes()
    path.write_bytes(spoiled)
    for _ in range(2):
        page.reload()
        wait_for_notice(page, "did not arrive whole")
        expect(page.locator(".course").first).to_contain_text("Week 1")
    path.write_bytes(whole)
    # The file server's dates are in whole seconds, and it must not answer "not modified".
    os.utime(path, (0, path.stat().st_mtime + 2))
    page.reload()
    # The browser's own look for updates may have come first.
    button(page, "Reload").or_(page.get_by_text("Second edition")).first.wait_for()
    page.reload()
    expect(page.locator(".course").first).to_contain_text("Second edition")


@pytest.mark.parametrize("is_list_open", [False, True])
def test_a_link_through_the_list_opens_a_new_lesson(page, folder, site, is_list_open):
    keep(page, site)
    if not is_list_open:
        page.goto("about:blank")
    add_a_lesson(folder)
    write_service_worker(folder)
    page.goto(f"{site}lessons.html#v=2&lesson=week-2")
    page.locator("h1", has_text="Week 2").wait_for()
    assert page.evaluate("sessionStorage.alerted") is None


def test_a_link_that_no_version_can_read_is_still_refused(page, folder):
    with serving(folder) as site:
        keep(page, site)
        page.goto(f"{site}lessons.html#v=2&lesson=absent")
        wait_for_notice(page, "damaged")
    page.goto(f"{site}sigmoid.html#v=2&absent=1")
    wait_for_notice(page, "damaged")


def test_a_new_lesson_runs_with_its_own_scripts_and_engine(page, folder, site):
    keep(page, site)
    page.goto("about:blank")
    add_a_lesson(folder)
    # The worker is yet to be uploaded, so the old one answers throughout.
    (old,) = (folder / "static").iterdir()
    new = old.rename(old.with_name("newer"))
    edit(folder / "lesson-week-2.html", old.name.encode(), b"newer")
    edit(new / "pages/lesson/main.js", b"const [lesson]", b"window.isNew = true;\nconst [lesson]")
    manifest = folder / "engine" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"isNew": True}))
    page.goto(f"{site}lesson-week-2.html")
    page.locator(".chart[data-drawn]").wait_for()
    assert page.evaluate("window.isNew")
    assert page.evaluate("async () => (await (await fetch('engine/manifest.json')).json()).isNew")
    assert page.evaluate("sessionStorage.alerted") is None


def test_the_preview_runs_where_the_system_has_wrong_media_types(page, built_site):
    command = [sys.executable, "-c", PREVIEW_ON_WINDOWS, built_site]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", preview.stdout.readline())[0])
            page.locator("#plane[data-drawn]").wait_for()
            wait_until_kept(page)
        finally:
            preview.terminate()
