"""Fields, undo and out-of-date views, which every page gets from static/shared."""

from playwright.sync_api import expect

from tests.browser.driving import button, drag, enter, field, settle, slot


def test_a_field_applies_only_a_finished_value(visit):
    page = visit("/sigmoid")
    logit, main = field(page, "Logit z"), page.locator("main")
    logit.fill("5e-3")
    settle(page)
    expect(slot(page, "x")).to_have_text("0.5")
    enter(page, "Logit z", "0,8")
    expect(slot(page, "x")).to_have_text("0.8")
    logit.press("ArrowUp")
    expect(slot(page, "x")).to_have_text("0.9")

    enter(page, "Logit z", "1..2")
    expect(main).to_have_attribute("data-outdated", "refused")
    expect(slot(page, "p")).to_have_css("opacity", "0.35")
    logit.blur()
    expect(logit).to_have_value("0.9")
    expect(page.locator("[data-outdated]")).to_have_count(0)

    enter(page, "Logit z", "40")
    expect(field(page, "Odds")).to_have_value("2.35385e17")
    assert field(page, "Odds").evaluate("input => input.scrollWidth <= input.clientWidth")


def test_each_action_is_one_step_to_undo(visit):
    page = visit("/sigmoid?example=saturated")
    logit = field(page, "Logit z")
    expect(button(page, "Undo")).to_be_disabled()
    drag(page, "curve", (-8, 0.5), (3, 0.5))
    dragged = logit.input_value()
    logit.fill("7")
    page.get_by_label("Weight and bias").click()
    page.set_input_files("#saved-state", {"name": "a.txt", "mimeType": "text/plain", "buffer": b""})
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed")

    for value in ("7", dragged, "−8"):
        page.keyboard.press("Control+z")
        expect(logit).to_have_value(value)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").click()
    expect(logit).to_have_value(dragged)

    logit.press("End")
    logit.press("9")
    logit.press("Control+z")
    expect(logit).to_have_value(dragged)


def test_a_playback_is_one_step_to_undo(visit):
    page = visit("/")
    settle(page)
    button(page, "Play").click()
    page.wait_for_url(lambda url: "step=" in url)
    button(page, "Pause").click(delay=200)
    button(page, "Undo").click()
    settle(page)
    assert "step=" not in page.url
    expect(button(page, "Undo")).to_be_disabled()


def test_a_late_reply_is_dropped_and_old_numbers_are_dimmed_meanwhile(visit):
    page = visit("/sigmoid", fresh=True, expects_refusals=True)
    main, held = page.locator("main"), []
    settle(page)
    page.route("**/api/v1/sigmoid", lambda route: held.append(route))
    with page.expect_request("**/api/v1/sigmoid"):
        enter(page, "Logit z", "1")
    enter(page, "Logit z", "2")
    expect(main).to_have_attribute("aria-busy", "true")
    # An answer to the page's other request would take the banner away again.
    with page.expect_response(lambda reply: reply.request.post_data_json == {"input": 2}):
        held.pop().continue_()
    expect(slot(page, "x")).to_have_text("0.5")

    held.pop().abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(slot(page, "p")).to_have_css("opacity", "0.35")
    page.unroute("**/api/v1/sigmoid")
    expect(slot(page, "x")).to_have_text("2")
    expect(slot(page, "p")).to_have_css("opacity", "1")


def test_after_going_back_a_control_shows_the_state(visit):
    page = visit("/sigmoid")
    settle(page)
    slider = page.locator('[type=range][data-key="logit"]').first
    # As if it showed something that the link does not carry.
    slider.evaluate("(slider) => slider.value = -4")
    page.goto(page.url.replace("/sigmoid", "/healthz"))
    page.go_back()
    settle(page)
    expect(slider).to_have_value("0.5")
