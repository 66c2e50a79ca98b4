"""Small moves that the browser tests share."""

import json
from urllib.parse import parse_qsl

PIXELS = """(plot, [x, y]) => {
  const { xaxis, yaxis } = plot._fullLayout;
  const box = plot.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
}"""

# Active learning on ten digits fits nearly two thousand models.
SETTLE_MILLISECONDS = 120_000

# A chart waits until it is in view.
SHOW_ALL = "dispatchEvent(new Event('all-in-sight'))"


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def enter(page, name, text):
    """Type into a one-line field, and finish the entry."""
    field(page, name).fill(text)
    field(page, name).press("Enter")


def settle(page):
    """Wait until no request or redraw is under way."""
    page.wait_for_selector("html[data-settled]", state="attached", timeout=SETTLE_MILLISECONDS)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def slot(page, name):
    return page.locator(f'[data-slot="{name}"]').first


def choose(page, preset):
    page.select_option("#presets", preset)


def pixels(page, chart, x, y):
    box = page.locator(f'.chart[data-control="{chart}"]')
    # A chart is drawn only once it is in view.
    box.scroll_into_view_if_needed()
    box.and_(page.locator("[data-drawn]")).scroll_into_view_if_needed()
    return box.locator(".plot").evaluate(PIXELS, [x, y])


def drag(page, chart, start, end, steps=8):
    origin, target = pixels(page, chart, *start), pixels(page, chart, *end)
    page.mouse.move(*origin)
    page.mouse.down()
    page.mouse.move(*target, steps=steps)
    page.mouse.up()


def copied_link(page):
    page.locator("#share").click()
    return page.evaluate("navigator.clipboard.readText()")


def linked(page, key):
    """One value of the page's state, as its link has it."""
    return json.loads(dict(parse_qsl(copied_link(page).partition("#")[2]))[key])


def unfold(page):
    """Show all of Train's controls, which a first visit folds away. Returns the page."""
    switch = page.locator("#unfold[aria-pressed]")
    if switch.get_attribute("aria-pressed") == "false":
        switch.click()
    settle(page)
    return page
