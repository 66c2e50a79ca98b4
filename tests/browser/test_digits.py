"""The Digits page."""

from playwright.sync_api import expect

from tests.browser.driving import button, copied_link, settle

PHONE = {"viewport": {"width": 390, "height": 600}, "has_touch": True}
PICTURES = "(canvases) => canvases.map((canvas) => canvas.toDataURL())"


def on_pad(page, *points):
    box = page.locator(".pad").bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]


def stroke(page, *points):
    first, *others = on_pad(page, *points)
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def test_strokes_add_up_until_a_pause_and_are_undone_and_linked(visit):
    page = visit("/digits", fresh=True)
    page.evaluate("Date.now = () => window.time; window.time = 1e6")
    answer = page.locator(".read-as")
    expect(answer).to_have_text("3")
    stroke(page, (0.6, 0.2), (0.6, 0.8))
    expect(answer).to_have_text("1")
    stroke(page, (0.6, 0.2), (0.25, 0.6), (0.75, 0.6))
    expect(answer).to_have_text("4")
    expect(visit(copied_link(page)).locator(".read-as")).to_have_text("4")
    page.evaluate("window.time += 3000")
    stroke(page, (0.25, 0.2), (0.75, 0.2), (0.45, 0.8))
    expect(answer).to_have_text("7")
    for earlier in "41":
        page.locator("#undo").click()
        expect(answer).to_have_text(earlier)
    button(page, "Clear").click()
    stroke(page, (0.5, 0.5))
    expect(answer).to_have_text("")
    expect(button(page, "It should have been 7")).to_be_disabled()
    for digit in "0123456789":
        button(page, f"Write {digit}").press("Enter")
        expect(answer).to_have_text(digit)


def test_a_finger_draws_without_scrolling(visit):
    page = visit("/digits", fresh=True, **PHONE)
    settle(page)
    touch = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(on_pad(page, (0.45, 0.8), (0.6, 0.5), (0.75, 0.2), (0.25, 0.2))):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".read-as")).to_have_text("7")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_corrections_change_the_weights_and_the_answer_until_forgotten(visit):
    page = visit("/digits")
    answer, weights = page.locator(".read-as"), page.locator(".teacher button canvas")
    expect(answer).to_have_text("3")
    before = weights.evaluate_all(PICTURES)
    button(page, "It should have been 9").click(click_count=3)
    expect(answer).to_have_text("9")
    assert weights.evaluate_all(PICTURES)[9] != before[9]
    button(page, "Forget my corrections").click()
    expect(answer).to_have_text("3")
    assert weights.evaluate_all(PICTURES) == before


def test_the_weights_form_from_nothing(visit):
    page = visit("/digits#v=3&view=race&trained=0")
    weights = page.locator(".digit-lanes canvas")
    expect(page.locator(".digit-lanes")).to_contain_text("10.0%")
    assert len(set(weights.evaluate_all(PICTURES))) == 1
    button(page, "Play").click()
    expect(page.locator('[data-figure="digit-race"] .story')).to_contain_text("at step 62")
    button(page, "Pause").click()
    assert len(set(weights.evaluate_all(PICTURES))) == 20
