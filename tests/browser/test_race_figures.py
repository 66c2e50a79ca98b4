"""The figures of one store show one race."""

from playwright.sync_api import expect

from tests.browser.driving import button, settle

# Sigmoid's page has none of Train's ids or styles.
MOUNT = """async () => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { loadFigure } = await import(new URL("../../figures/index.js", main));
  const { Store } = await import(new URL("../../shared/state/store.js", main));
  const figures = await Promise.all(["race-and-plane", "step"].map(loadFigure));
  const store = new Store(figures[0].table);
  const shelf = Object.assign(document.createElement("div"), { id: "shelf", hidden: true });
  document.querySelector("main").before(shelf);
  for (const { draw } of figures)
    draw(shelf.appendChild(document.createElement("div")), store, { digits: 3 });
}"""


def test_figures_share_a_race_that_is_asked_for_once_it_is_in_view(visit):
    page = visit("/sigmoid", fresh=True)
    asked = []
    page.on("request", lambda sent: asked.append(sent.url.rpartition("/api/v1/")[2]))
    page.evaluate(MOUNT)
    settle(page)
    assert "points" not in asked

    shelf = page.locator("#shelf")
    shelf.evaluate("(shelf) => { shelf.hidden = false; }")
    expect(shelf.locator(".step-title")).to_have_text("From step 0 to 1")
    expect(shelf.locator(".story")).to_contain_text("confidently wrong")
    # One run for each of the two racers.
    assert (asked.count("points"), asked.count("train")) == (1, 2)
    button(shelf, "Step").click()
    expect(shelf.locator(".step-title")).to_have_text("From step 1 to 2")
    expect(shelf.locator(".chart[data-drawn]")).to_have_count(2)
