import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import button, copied_link, field, settle, slot, unfold


def saved(page, chart, kind):
    page.locator(f"[data-control={chart}][data-drawn]").hover()
    with page.expect_download() as waiting:
        page.locator(f"[data-control={chart}] .save", has_text=kind).click()
    return waiting.value.path().read_bytes()


def pixels_of(png, size):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB").resize(size), dtype=float)


def test_switching_language_keeps_the_experiment(visit):
    page = visit("/sigmoid")
    field(page, "Logit z").fill("1")
    field(page, "Logit z").fill("3")
    page.get_by_role("link", name="한국어").click()
    expect(field(page, "로짓 z")).to_have_value("3")
    page.get_by_role("link", name="손실").click()
    expect(page.get_by_role("link", name="English")).to_be_visible()
    page.goto(page.url.partition("/loss")[0] + "/sigmoid#v=2&logit=4", wait_until="commit")
    expect(field(page, "로짓 z")).to_have_value("4")


def test_a_link_carries_the_look_from_page_to_page_and_names_an_address_for_the_class(visit):
    page = visit("/healthz")
    page.evaluate(
        """Object.assign(localStorage, {"logitlab.theme": '"dark"', "logitlab.projector": '"1"'})"""
    )
    page.goto(page.url.replace("healthz", "sigmoid"))
    link = copied_link(page)
    expect(page.locator(".notice")).to_contain_text("only on this computer")
    other = visit(link)
    other.get_by_role("link", name="Learn", exact=True).click()
    other.locator(".course a").first.click()
    expect(other.locator('html[data-theme="dark"][data-projector="1"] .lesson')).to_be_attached()

    page.bring_to_front()
    page.evaluate("document.getElementById('network-origin').content = 'http://192.0.2.7:8000'")
    assert copied_link(page) == "http://192.0.2.7:8000/sigmoid?theme=dark&projector=1"
    expect(page.locator(".notice")).not_to_contain_text("only on this computer")


def test_a_wrong_saved_experiment_changes_nothing(visit):
    page = visit("/sigmoid#v=2&logit=3")
    for text, answer in [
        ("", "Nothing was changed"),
        ("http://localhost/loss#v=2&logit=5", "for another page"),
        ("# Notes\nmilk", "Nothing was changed"),
        ("http://localhost/sigmoid#v=2&logit=[", "Nothing was changed"),
        ("http://localhost/lab/?lang=ko#v=1&step=5", "Open it on Train"),
        ("http://localhost/sigmoid#v=99&logit=5", "Nothing was changed"),
    ]:
        file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("#saved-state").set_input_files(file)
        expect(page.locator(".notice")).to_contain_text(answer)
        expect(field(page, "Logit z")).to_have_value("3")
        button(page, "Close").click()


def test_hidden_panels_leave_no_holes(visit):
    page = visit("/loss?hide=values,gradients")
    expect(page.locator(".panel:has([data-control=values])")).to_be_hidden()
    page.goto(page.url.partition("/loss")[0] + "/data?hide=weights#v=2&data=blobs&view=judge")
    settle(page)
    assert page.locator('[data-control="worst"]').bounding_box()["width"] > 1300
    page.goto(page.url.partition("/data")[0] + "/entropy?hide=outcomes,paste,evenness,unit,terms")
    assert page.locator(".results:visible").bounding_box()["width"] > 1300


def test_a_link_carries_projector_mode_and_hidden_controls(visit):
    page = unfold(visit("/"))
    page.locator("#present summary").press("Enter")
    page.get_by_label("Projector mode").check()
    page.get_by_role("checkbox", name="Learning rate").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator("#present summary")).to_be_focused()
    other = visit(copied_link(page))
    expect(field(other, "Timeline")).to_be_visible()
    expect(field(other, "Learning rate")).to_be_hidden()
    button(other, "All controls").click()
    expect(other.locator("body")).to_have_css("font-size", re.compile(r"^18"))


@pytest.mark.slow
def test_a_page_works_inside_another_site(visit, browser):
    page = visit("/sigmoid?example=saturated")
    page.locator("#present summary").click()
    button(page, "Copy embed code").click()
    course = browser.new_page(locale="en")
    course.set_content(page.evaluate("navigator.clipboard.readText()"))
    frame = course.frame_locator("iframe")
    expect(slot(frame, "p")).to_have_text("0.000335350")
    expect(frame.locator(".masthead")).to_be_hidden()
    course.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "chart", "words"),
    [
        ("/loss#v=2&view=softmax", "class-gradients", {"Class", "−0.341"}),
        ("/loss#v=1&view=surfaces", "mse-flat", {"start"}),
    ],
)
def test_a_saved_picture_is_what_is_on_screen(visit, address, chart, words):
    page = visit(address)
    expect(page.locator(f"[data-control={chart}] figcaption")).not_to_be_empty()
    on_screen = page.locator(f"[data-control={chart}]").screenshot()
    picture, below_title = Image.open(io.BytesIO(saved(page, chart, "PNG"))), io.BytesIO()
    height = 2 * Image.open(io.BytesIO(on_screen)).height
    picture.crop((0, picture.height - height, *picture.size)).save(below_title, "PNG")
    difference = pixels_of(below_title.getvalue(), (60, 60)) - pixels_of(on_screen, (60, 60))
    assert np.abs(difference).mean() < 2
    drawing = ElementTree.fromstring(saved(page, chart, "SVG"))
    assert words <= set(drawing.itertext())


def test_a_saved_plane_has_its_shading_and_names_the_racers(visit):
    page = visit("/#v=2&step=300")
    drawing = ElementTree.fromstring(saved(page, "plane", "SVG"))
    assert {"x1", "Yes (1)", "Cross-entropy", "MSE"} <= set(drawing.itertext())
    assert drawing.find(".//{*}image") is not None


@pytest.mark.slow
def test_a_3d_view_saves_as_png_only(visit):
    page = visit("/loss#v=1&view=surfaces&look=solid")
    picture = pixels_of(saved(page, "mse-solid", "PNG"), (100, 100))
    red, _, blue = np.moveaxis(picture, 2, 0)
    assert (red - blue > 100).mean() > 0.01, "the yellow plateau is in it"
    expect(page.locator("[data-control=mse-solid] .save", has_text="SVG")).to_be_hidden()


@pytest.mark.slow
def test_with_reduced_motion_a_run_is_shown_as_stills(visit):
    page = visit("/#v=1&epochs=120", reduced_motion="reduce")
    page.wait_for_selector("#plane[data-drawn]")
    page.evaluate(
        """() => {
          window.seen = new Set();
          const field = document.querySelector('[type="text"][data-key="step"]');
          (function look() { seen.add(field.value); requestAnimationFrame(look); })();
        }"""
    )
    button(page, "Play").click()
    expect(field(page, "Timeline")).to_have_value("120")
    assert page.evaluate("[...seen]")[:2] == ["0", "60"]


def test_the_race_runs_by_keyboard_alone(visit):
    page = visit("/")
    page.wait_for_selector("#plane[data-drawn]")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "play":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#story")).to_have_text(re.compile("MSE is stuck"))
