"""The release's links, saved experiments and lesson progress mean what they meant then."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.release.comparing import differences, recorded
from tools.release.observing import RECORDED, open_framed, state_of
from tools.server import running_server

LINKS = recorded("links")
EXAMPLES = recorded("examples")
# A page may show more digits than the release did.
UNTIL_SHOWN = r"""async (main, number) => {
  const rounded = (text) => Number(text).toFixed(number.split(".")[1].length);
  for (let turn = 0; turn < 400; turn += 1) {
    if (main.innerText.match(/\d+\.\d{3,}/g)?.map(rounded).includes(number)) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`${number} is not in: ${main.innerText}`);
}"""


@pytest.fixture(scope="module")
def upgraded(browser, tmp_path_factory):
    """Today's server on the release's data folder."""
    folder = tmp_path_factory.mktemp("release")
    shutil.copytree(RECORDED / "uploads", folder / "uploads")
    with running_server(LOGITLAB_DATA_DIR=str(folder)) as server:
        yield server.url


def in_effect(state):
    """Without the Train page's keys that another choice overrides."""
    overridden = {"start"} if state.get("ownStart") else set()
    if state.get("optimizer") == "newton":
        overridden |= {"rate", "batch", "epochs"}
    return {key: value for key, value in state.items() if key not in overridden}


def assert_holds(page, recorded_state):
    """A key that the page now leaves unchosen must show the old value in its control."""
    old_state = in_effect(recorded_state)
    state, frame = state_of(page), page.frame_locator("iframe")
    for key, old in old_state.items():
        if state.get(key) in (None, "") and old not in (None, ""):
            control = frame.locator(f'[data-key="{key}"]:is(select, [type=text], :checked)')
            expect(control).to_have_value(str(old))
            state[key] = old
    assert list(differences(old_state, state)) == []


def assert_means(page, link):
    frame = page.frame_locator("iframe")
    for number in link["numbers"]:
        frame.locator("main").evaluate(UNTIL_SHOWN, number)
    assert_holds(page, link["state"])
    expect(frame.locator(".notice")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("name", LINKS)
def test_a_link_opens_the_same_experiment(visit, upgraded, name):
    page = visit(f"{upgraded}/healthz")
    open_framed(page, upgraded, LINKS[name]["link"])
    assert_means(page, LINKS[name])


def test_a_saved_experiment_opens(visit, upgraded):
    """The file is a whole link, perhaps to another server."""
    link, page = LINKS["train, drawn"], visit(f"{upgraded}/healthz")
    saved = f"http://localhost:8000{link['link']}".encode()
    open_framed(page, upgraded, "/").locator("#saved-state").set_input_files(
        {"name": "logitlab-experiment.txt", "mimeType": "text/plain", "buffer": saved}
    )
    assert_means(page, link)


@pytest.mark.slow
@pytest.mark.usefixtures("data_files")
@pytest.mark.parametrize(
    ("path", "example"), [(path, example) for path in EXAMPLES for example in EXAMPLES[path]]
)
def test_a_link_to_an_example_opens_the_same_experiment(visit, upgraded, path, example):
    page = visit(f"{upgraded}/healthz")
    open_framed(page, upgraded, f"{path}?example={example}")
    # This one has no best model without a penalty, so the page takes one.
    mended = {"l2": None} if (path, example) == ("/data", "iris") else {}
    # Train's examples, like its first screen, now show the surface of the neuron's own loss.
    if path == "/" and EXAMPLES[path][example]["surface"] == "mse":
        mended = {"surface": ""}
    assert_holds(page, EXAMPLES[path][example] | mended)


def test_lesson_progress_and_the_list_of_uploads_are_kept(visit, upgraded):
    kept, page = recorded("browser"), visit(f"{upgraded}/healthz")
    page.evaluate("(items) => { Object.assign(localStorage, items) }", kept["local_storage"])
    page.goto(f"{upgraded}/lessons")
    for lesson, progress in kept["progress"].items():
        # The wording may change; whether it is done, and the counts, may not.
        meaning = re.compile(".*".join(re.findall(r"Done|\d+ of \d+|steps", progress)))
        expect(page.locator(f'[data-lesson="{lesson}"] .progress')).to_contain_text(meaning)
    page.goto(f"{upgraded}/data")
    expect(page.get_by_role("button", name="Delete mine.csv")).to_be_visible()
