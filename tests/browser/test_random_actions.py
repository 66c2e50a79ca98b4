"""After any actions a page shows what its own link shows, and undo leads back to the start."""

import difflib

import pytest

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import settle
from tests.browser.wandering import Wanderer, sight

ACTIONS = 14
pytestmark = pytest.mark.slow

SEEDS = range(6)
PATHS = {page.name: f"/{page.path}" for page in PAGES if page.name != "lessons"}
PATHS["train"] += "?controls=all"
# Animations and charts that catch up after a pause get this many more looks.
LOOKS = 12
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
    assert_same_sight(page, fresh, wanderer.actions)

    steps = page.evaluate(UNDO_EVERYTHING)
    settle(page)
    assert page.url == first
    assert steps <= ACTIONS + 1, "An action made several steps."
    fresh.goto("about:blank")
    fresh.goto(first)
    assert_same_sight(page, fresh, [*wanderer.actions, "undo everything"])
