"""Every page in a second browser engine."""

import pytest

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import SHOW_ALL
from tools.firefox import MISSING, find_firefox, running_firefox
from tools.server import running_server

pytestmark = pytest.mark.slow

VIEWS = """document.querySelectorAll('[data-key="view"]')"""
IS_DRAWN = """[...document.querySelectorAll(".chart")]
  .filter((chart) => chart.checkVisibility())
  .every((chart) => chart.matches("[data-drawn]:has(.main-svg)"))"""
# The game on Text has keys before it has numbers.
HAS_NUMBERS = r"""/\d|snow in/.test(document.querySelector("main").innerText)"""
HAS_PROBLEM = """[...document.querySelectorAll('[role="alert"]')]
  .some((alert) => alert.checkVisibility() && alert.textContent)"""
PLANE = """document.querySelector("#plane > canvas").toDataURL()"""


@pytest.fixture(scope="module")
def running(do_without):
    if not find_firefox():
        do_without(MISSING)
    with running_server() as server, running_firefox() as tab:
        yield server, tab


@pytest.fixture
def open_page(running):
    server, tab = running

    def go(path, fragment=""):
        tab.goto("about:blank")
        tab.errors.clear()
        tab.goto(f"{server.url}/{path}?lang=en{fragment}")
        return tab

    return go


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_tab_draws_without_errors(open_page, page):
    tab = open_page(page.path)
    tab.evaluate(SHOW_ALL)
    for at in range(tab.evaluate(f"{VIEWS}.length") or 1):
        tab.evaluate(f"{VIEWS}[{at}]?.click()")
        tab.wait_for(f"{IS_DRAWN} && {HAS_NUMBERS}")
        assert not tab.evaluate(HAS_PROBLEM)
    assert tab.errors == []


def test_the_race_plays(open_page):
    tab = open_page("")
    tab.wait_for("document.querySelector('#plane[data-drawn]') !== null")
    at_start = tab.evaluate(PLANE)
    tab.evaluate("document.getElementById('play').click()")
    tab.wait_for("document.getElementById('story').textContent.includes('MSE is stuck')")
    assert tab.evaluate(PLANE) != at_start
    assert tab.errors == []


def test_a_lesson_draws_and_marks_an_answer(open_page):
    tab = open_page("lesson-decision")
    tab.evaluate("document.querySelector('.stage').scrollIntoView()")
    tab.wait_for("document.querySelector('.chart[data-drawn]') !== null")
    tab.evaluate("document.querySelector('.options button').click()")
    tab.wait_for("document.querySelector('fieldset[disabled] .chosen') !== null")
    assert tab.errors == []


def test_errors_are_noticed(open_page):
    tab = open_page("lessons")
    tab.evaluate("console.error('logged'); setTimeout(() => { throw new Error('thrown') })")
    tab.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    assert tab.errors == ["logged", "Error: thrown"]
