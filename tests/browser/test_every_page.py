"""What holds on every tab of every page."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from logitlab_app.pages.rendering import PAGES
from tests.browser.driving import SHOW_ALL, settle

IS_SETTLED = """() => [...document.querySelectorAll(".chart")]
  .filter((chart) => chart.checkVisibility())
  .every((chart) => chart.querySelector("figcaption")?.textContent.length > 20)"""
IS_PAINTED = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""
SERIOUS_VIOLATIONS = """async (options) => (await axe.run(options)).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes.map(({ target }) => target)])"""
ADDRESSES = [f"/{page.path}" for page in PAGES] + ["/lesson-odds"]
# Preloading is for rules about media, and asks for imported style sheets at wrong addresses.
AXE_OPTIONS = {"preload": False, "resultTypes": ["violations"]}
# Names and notation that stay as they are in Korean.
NOT_TRANSLATED = re.compile(r"logitlab|English|Adam|PyTorch|Keras|scikit-learn|NumPy|b?float\d+")


def tabs(page):
    """Opens each tab in turn, once all its charts are drawn and have their summaries."""
    settle(page)
    page.evaluate(SHOW_ALL)
    views = page.locator('[data-key="view"]').all()
    for view in views or [None]:
        if view:
            view.check()
        page.evaluate(IS_PAINTED)
        settle(page)
        page.evaluate(IS_PAINTED)
        page.wait_for_function(IS_SETTLED)
        yield view and view.get_attribute("value")


@pytest.mark.slow
@pytest.mark.parametrize("address", ADDRESSES)
def test_axe_finds_nothing_serious(visit, address):
    page = visit(address, bypass_csp=True)
    page.evaluate(Axe().axe_script)
    for tab in tabs(page):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            page.evaluate(IS_PAINTED)
            assert page.evaluate(SERIOUS_VIOLATIONS, AXE_OPTIONS) == [], (tab, theme)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("address", ADDRESSES)
def test_a_phone_needs_no_sideways_scrolling(visit, address, language):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = visit(address, locale=language, bypass_csp=True, **phone)
    for tab in tabs(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, tab
        if language == "ko":
            text = page.evaluate(
                """() => {
                  const copy = document.body.cloneNode(true);
                  const code = "script, pre, code, textarea, math, noscript, .form th";
                  for (const element of copy.querySelectorAll(code)) element.remove();
                  return copy.textContent;
                }"""
            )
            assert not re.findall(r"[a-z]{3,} [a-z]{2,}", NOT_TRANSLATED.sub("", text)), tab
    expect(page.get_by_role("alert").filter(visible=True)).to_have_count(0)
