import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    choose,
    copied_link,
    drag,
    enter,
    field,
    linked,
    pixels,
    settle,
    unfold,
)


def accuracy(page, loss):
    return page.locator(f'#scores-{loss} [data-slot="accuracy"]')


def go_to_step(page, step):
    """Wait until the frame is really on screen: the weights move at every step."""
    before = field(page, "bias").input_value()
    enter(page, "Timeline", str(step))
    expect(field(page, "bias")).not_to_have_value(before)


def test_play_pause_step_and_rewind(visit):
    page = unfold(visit())
    expect(field(page, "bias")).to_have_value("0.500")
    button(page, "Play").click()
    expect(page.locator("#story")).to_contain_text(
        "gets 100% of the points right. MSE is stuck at 0%"
    )
    button(page, "Pause").click()
    step = int(field(page, "Timeline").input_value())
    button(page, "Step").click()
    expect(field(page, "Timeline")).to_have_value(str(step + 1))
    button(page, "Rewind").click()
    expect(field(page, "bias")).to_have_value("0.500")
    assert page.evaluate("document.documentElement.scrollHeight") == 768


def test_an_edited_weight_becomes_the_start(visit):
    page = unfold(visit())
    expect(accuracy(page, "mse")).to_have_text("0.0% / 0.0%")
    weights = page.locator("#weights")
    enter(weights, "w1", "2")
    enter(weights, "w2", "2")
    expect(accuracy(page, "mse")).to_have_text("100.0% / 100.0%")
    expect(page.locator("#formula")).to_contain_text("2.00 ×")


def test_editing_a_point_moves_no_other(visit, call):
    page = unfold(visit())
    sample = call("points", dataset={"id": "blobs"})
    original = [
        [y, int(t), *x] for x, y, t in zip(sample["x"], sample["y"], sample["is_test"], strict=True)
    ]
    page.mouse.click(*pixels(page, "plane", -4, 4))
    *others, added = linked(page, "points")
    assert (others, added) == (original, pytest.approx([1, 0, -4, 4], abs=0.05))

    drag(page, "plane", (-4, 4), (4, -4))
    page.get_by_role("radio", name="Relabel").check()
    page.mouse.click(*pixels(page, "plane", 4, -4))
    *others, changed = linked(page, "points")
    assert (others, changed) == (original, pytest.approx([0, 0, 4, -4], abs=0.05))

    page.get_by_role("radio", name="Delete").check()
    page.mouse.click(*pixels(page, "plane", 4, -4))
    assert linked(page, "points") == original


@pytest.mark.slow
def test_a_link_restores_points_and_a_rate_changed_in_mid_run(visit):
    page = unfold(visit())
    page.mouse.click(*pixels(page, "plane", -4, 4))
    go_to_step(page, 25)
    at_change = field(page, "bias").input_value()
    enter(page, "Learning rate", "2")
    go_to_step(page, 90)
    twin = visit(copied_link(page))
    expect(field(twin, "bias")).to_have_value(field(page, "bias").input_value())
    expect(twin.locator("#scores")).to_have_text(page.locator("#scores").text_content())
    expect(field(twin, "Learning rate")).to_have_value("2")
    enter(twin, "Timeline", "25")
    expect(field(twin, "bias")).to_have_value(at_change)


def test_dragging_the_start_on_the_surface(visit):
    page = unfold(visit())
    drag(page, "surface", (-2.5, -1.5), (2, 1))
    assert linked(page, "ownStart")["weights"] == pytest.approx([2, 1], abs=0.1)
    expect(page.locator("#surface")).to_contain_text("A slice")


def test_a_product_solves_xor(visit):
    page = visit("/#v=1&data=xor&step=600")
    expect(page.locator("#story")).to_contain_text("no line separates")
    page.mouse.click(*pixels(page, "plane", 5, 5))
    settle(page)
    expect(page.locator("#data-note")).to_contain_text("201")
    expect(page.locator("#story")).to_contain_text("no line separates")
    page.get_by_role("checkbox", name="x1·x2").check()
    expect(accuracy(page, "cross_entropy")).to_contain_text("100.0%")


def test_the_stuck_neuron_preset(visit):
    page = unfold(visit())
    choose(page, "stuck")
    enter(page, "Timeline", "300")
    expect(page.locator("#story")).to_have_text(re.compile("117 steps.*cross-entropy 17"))


@pytest.mark.slow
@pytest.mark.usefixtures("data_files")
def test_the_textbook_preset_is_the_textbook_recipe(visit, call):
    recipe = {"learning_rate": 0.001, "batch_size": 10, "epochs": 10, "start_deviation": 0.003}
    reply = call("train", dataset={"id": "pulsar"}, standardize=False, **recipe)
    page = unfold(visit())
    choose(page, "textbook")
    expect(page.locator('[type="range"][data-key="step"]')).to_have_attribute(
        "max", str(reply["total_steps"])
    )
    enter(page, "Timeline", str(reply["total_steps"]))
    expected = f"{reply['train']['accuracy']:.1%} / {reply['test']['accuracy']:.1%}"
    expect(accuracy(page, "cross_entropy")).to_have_text(expected)
    expect(page.locator("#logits[data-drawn]")).to_be_visible()


def go_to_end(page, reply):
    """The page must play the run that the API gave in `reply`."""
    timeline = page.locator('[type="range"][data-key="step"]')
    expect(timeline).to_have_attribute("max", str(reply["total_steps"]))
    enter(page, "Timeline", str(reply["total_steps"]))
    loss = page.locator('#scores-cross_entropy [data-slot="loss"]')
    expect(loss).to_contain_text(f"{reply['train']['cross_entropy']:.3f} /")


def test_a_table_opens_with_the_engines_defaults(visit, call):
    page = unfold(visit())
    choose(page, "runaway")
    page.get_by_role("radio", name="Iris", exact=True).check()
    for optimizer in ("sgd", "momentum", "adam"):
        if optimizer != "sgd":
            page.select_option('[data-key="optimizer"]', optimizer)
        reply = call("train", dataset={"id": "iris"}, optimizer=optimizer)
        expect(field(page, "Learning rate")).to_have_value(str(reply["learning_rate"]))
        go_to_end(page, reply)


def test_an_examples_settings_stay_with_its_data_and_the_users_go_along(visit):
    page = unfold(visit())
    choose(page, "textbook")
    enter(page, "Learning rate", "0.02")
    page.get_by_role("radio", name="Iris", exact=True).check()
    expect(page.locator('[data-key="standardize"]')).to_be_checked()
    expect(page.locator('[data-key="losses"]')).to_have_value("both")
    expect(field(page, "Learning rate")).to_have_value("0.02")


def test_a_typed_rate_stays_and_a_shortfall_is_shown(visit, call):
    page = unfold(visit())
    enter(page, "Learning rate", "0.0001")
    page.get_by_role("radio", name="Iris", exact=True).check()
    expect(field(page, "w(petal_width)")).to_be_visible()
    expect(page.locator("#warnings")).to_be_empty()
    go_to_end(page, call("train", dataset={"id": "iris"}, learning_rate=0.0001))
    expect(field(page, "Learning rate")).to_have_value("0.0001")
    expect(page.locator("#warnings")).to_contain_text("Cross-entropy: Training ended far")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "data", "options"),
    [
        ("data=iris", "iris", {}),
        ("data=iris&rate=0.02&epochs=50", "iris", {"learning_rate": 0.02, "epochs": 50}),
        ("data=overlap&optimizer=adam&epochs=20", "overlap", {"optimizer": "adam", "epochs": 20}),
    ],
)
def test_a_link_of_version_1_keeps_its_defaults(visit, call, link, data, options):
    problem = {"dataset": {"id": data}, "standardize": data == "iris"}
    in_plane = {"weights": [-2.5, -1.5], "bias": 0.5}
    start = call("points", **problem)["wrong_start"] if data == "iris" else in_plane
    old = {"learning_rate": 0.1, "batch_size": None, "epochs": 600, "start": start}
    reply = call("train", **problem, **old | options)
    page = visit(f"/#v=1&{link}")
    go_to_end(page, reply)
    go_to_end(visit(copied_link(page)), reply)


def test_an_example_beneath_a_link_of_version_1_keeps_its_settings(visit):
    page = visit("/?example=stuck#v=1&optimizer=adam")
    expect(field(page, "Learning rate")).to_have_value("0.15")


@pytest.mark.slow
def test_missing_pulsar_data_is_offered_and_not_fetched(visit, server_without_pulsars):
    page = visit(f"{server_without_pulsars.url}/#v=2&step=100", expects_refusals=True, fresh=True)
    unfold(page)
    expect(accuracy(page, "cross_entropy")).to_contain_text("100.0%")
    page.get_by_role("radio", name="Pulsars").check()
    expect(button(page, "Download")).to_be_visible()
    expect(accuracy(page, "cross_entropy")).to_be_hidden()
    expect(button(page, "Judge this model")).to_be_disabled()
    expect(page.locator("#weights")).to_have_css("opacity", "0.35")
    page.route("**/pulsar/download", lambda route: route.fulfill(json={"received": 0}))
    with page.expect_request(lambda sent: sent.method == "POST" and "download" in sent.url):
        button(page, "Download").click()
    page.get_by_role("radio", name="Iris", exact=True).check()
    expect(field(page, "w(petal_width)")).to_be_visible()
    expect(button(page, "Download")).to_be_hidden()


def test_a_late_reply_changes_nothing_and_the_timeline_names_the_step_shown(visit):
    page = unfold(visit(fresh=True))
    held = []
    page.route("**/points", lambda route: held.append(route), times=1)
    with page.expect_request("**/points"):
        page.get_by_role("radio", name="Iris", exact=True).check()
    page.get_by_role("radio", name="Blobs").check()
    held[0].continue_()
    settle(page)
    expect(page.locator("#weights .name")).to_have_text(["w1", "w2", "bias"])

    go_to_step(page, 45)
    page.get_by_text("More", exact=True).click()
    page.select_option("#batch-select", "1")
    expect(field(page, "Timeline")).to_have_value("0")
    expect(field(page, "bias")).to_have_value("0.500")
    button(page, "Play").click()
    expect(field(page, "bias")).not_to_have_value("0.500")


@pytest.mark.slow
def test_examples_open_with_a_true_sentence_and_no_warning(visit):
    page = unfold(visit())
    openings = {"race": "confidently wrong", "stuck": "confidently wrong", "runaway": "rate of 30"}
    for example in ("stuck", "xor", "xor-solved", "circle", "outliers", "runaway", "draw", "race"):
        choose(page, example)
        settle(page)
        expect(page.locator("#story")).to_contain_text(openings.get(example, "Press Play to watch"))
        expect(page.locator("#warnings")).to_be_empty()


def test_a_projector_and_a_phone_show_what_matters(visit):
    page = visit("/?example=circle&projector=1")
    (left, bottom), (right, top) = pixels(page, "plane", -5, -5), pixels(page, "plane", 5, 5)
    assert right - left == pytest.approx(bottom - top, abs=1)
    assert right - left > 200
    for part in (page.locator("#diagram"), field(page, "bias"), page.locator("#story")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    phone = visit(viewport={"width": 390, "height": 664})
    expect(phone.locator("#story")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_the_api_reference_works_offline(visit):
    page = visit("/docs")
    page.get_by_text("/api/v1/train", exact=True).click()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("converged")
