"""After any actions a page shows what its own link shows, and undo leads back to the start."""

import difflib

import pytest
from playwright.sync_api import expect

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import enter, settle
from tests.browser.wandering import Wanderer, sight

ACTIONS = 14
pytestmark = pytest.mark.slow

SEEDS = range(6)
PATHS = {page.name: f"/{page.path}" for page in PAGES if page.name != "lessons"}
PATHS["train"] += "?controls=all"
# Animations and charts that catch up after a pause get this many more looks.
LOOKS = 12
REFUSED = "outdated: refused"
UNDO_EVERYTHING = """() => {
  const undo = document.getElementById("undo");
  let steps = 0;
  for (; !undo.disabled; steps++) undo.click();
  return steps;
}"""


def assert_same_sight(page, other, story):
    for _ in range(LOOKS):
        shown, expected = sight(page), sight(other)
        if shown == expected:
            return
        page.wait_for_timeout(250)
    changes = difflib.unified_diff(expected, shown, "fresh load", "used page", n=1, lineterm="")
    pytest.fail("\n".join([*story, other.url, *changes]), pytrace=False)


def assert_as_its_link(page, fresh, story):
    """A refused state keeps the last results, dimmed, and its link has none to keep.

    So both must be refused, and the last state that was not is the one compared.
    """
    while REFUSED in sight(fresh):
        assert REFUSED in sight(page), story
        page.evaluate("document.getElementById('undo').click()")
        story = [*story, "undo what was refused"]
        sight(page)
        assert page.url != fresh.url, story
        fresh.goto("about:blank")
        fresh.goto(page.url)
    assert_same_sight(page, fresh, story)


@pytest.mark.parametrize("optimizer", ["momentum", "adam", "newton"])
def test_no_rate_is_left_from_another_optimiser(visit, optimizer):
    page = visit(PATHS["train"])
    settle(page)
    page.select_option('[data-key="optimizer"]', optimizer)
    sight(page)
    assert_same_sight(page, visit(page.url), [optimizer])


def test_a_refused_state_says_why_and_can_be_undone(visit):
    page = visit(PATHS["train"], expects_refusals=True)
    settle(page)
    page.select_option("#classes-select", "4")
    enter(page, "Points", "3")
    expect(page.locator("#notices")).to_contain_text("4 classes need at least 4 points")
    sight(page)
    assert_as_its_link(page, visit(page.url, expects_refusals=True), [])
    assert "classes=4" in page.url
    assert "size=" not in page.url


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PATHS)
def test_random_actions(visit, name, seed):
    page = visit(PATHS[name], expects_refusals=True)
    settle(page)
    first = page.url
    wanderer = Wanderer(page, f"{name} {seed}")
    for _ in range(ACTIONS):
        wanderer.act()
    # Shown beside any failure, such as an error in the console.
    print(*wanderer.actions, sep="\n")

    sight(page)
    fresh = visit(page.url, expects_refusals=True)
    assert_as_its_link(page, fresh, wanderer.actions)

    steps = page.evaluate(UNDO_EVERYTHING)
    settle(page)
    assert page.url == first
    assert steps <= ACTIONS + 1, "An action made several steps."
    fresh.goto("about:blank")
    fresh.goto(first)
    assert_same_sight(page, fresh, [*wanderer.actions, "undo everything"])
