import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, copied_link

COUNTS = {("=A1", "no"): 30, ("=A1", "yes"): 30, ("<i>b</i>", "no"): 30, ("<i>b</i>", "yes"): 10}
TABLE = "loan,bought\n" + "".join(f"{a},{b}\n" * count for (a, b), count in COUNTS.items())


def test_odds_ratios_are_read_compared_copied_and_withheld(visit):
    page = visit("/data")
    file = {"name": "loans.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.set_input_files("#file", file)
    expect(page.locator("#table-name")).to_have_text("loans.csv")
    button(page, "Fit and judge").click()
    story = page.locator("#odds-story")
    expect(story).to_contain_text("loan = <i>b</i> have 0.333 times the odds of bought = yes")
    expect(page.locator("#weights")).to_be_hidden()

    choice = page.get_by_label("Reference level of loan")
    choice.focus()
    page.keyboard.press("ArrowUp")
    expect(story).to_contain_text("The 95% interval is 1.25 to 7.21.")
    expect(choice).to_be_focused()
    button(page, "Copy the table").click()
    page.get_by_text("Table copied.").wait_for()
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[-1].startswith("The odds are those of bought = yes.")
    assert "all 100 rows. The model that is judged here and saved learns from the" in lines[-1]
    cells = lines[1].split("\t")
    assert cells[:3] == ["loan", "'=A1", "<i>b</i>"]
    assert float(cells[3]) == pytest.approx(3)
    assert float(cells[7]) == pytest.approx((3 / 30 + 1 / 10) ** 0.5)

    link = copied_link(page)
    page.goto("about:blank")
    page.goto(link + "&l2=0.1")
    expect(choice).to_have_value("<i>b</i>")
    expect(page.locator("#odds-notes")).to_contain_text("penalty")
    expect(page.locator("#odds tbody tr", has=button(page, "loan = =A1"))).to_be_visible()
    expect(page.locator("#odds .inferred:visible")).to_have_count(0)
    expect(story).not_to_contain_text("interval")


def test_the_row_that_is_read_aloud_is_in_view_and_class_weights_are_explained(visit):
    page = visit("/data#v=2&view=judge&balance=true")
    expect(page.locator("#odds-notes")).to_contain_text("Class weights")
    page.add_style_tag(content="#meaning .scrolls { max-height: 8rem }")
    page.locator("[data-key=balance]").uncheck()
    expect(page.locator("#odds-story")).to_contain_text("body_mass_g")
    page.locator("#odds-basis").scroll_into_view_if_needed()
    expect(button(page.locator("#odds"), "body_mass_g")).to_be_in_viewport()
