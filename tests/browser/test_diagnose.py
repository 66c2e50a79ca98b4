import io

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import log_softmax

from tests.browser.driving import button, choose, enter, field, settle, slot

ROWS = "[[2,1,0.1],[0.5,3,1]]"
HALF = "tensor([1., 9.], dtype=torch.float16)"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def page(visit):
    return visit("/stability#v=2&view=diagnose", expects_refusals=True)


def paste(page, logits, labels):
    field(page, "Labels").fill(labels)
    field(page, "Logits").fill(logits)
    settle(page)


def choice(page, key):
    return page.locator(f"#{key}-select option:checked")


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


@pytest.mark.parametrize(
    ("logits", "labels", "loss", "task"),
    [
        (ROWS, "[[1,0,0],[0,1,0]]", "0.306882", "Multi-class"),
        (ROWS, "[0, 1]", "0.306882", "Multi-class"),
        ("tensor([23.4, 0.3]) tensor([1., 0.])", "", "0.427178", "Binary"),
        ("torch.Size([2]) tensor([1.5, -2.0])", "1 0", "0.164171", "Binary"),
    ],
)
def test_a_paste_is_read_as_what_it_is(page, logits, labels, loss, task):
    paste(page, logits, labels)
    expect(slot(page, "loss")).to_have_text(loss)
    expect(choice(page, "task")).to_have_text(f"{task} (automatic)")
    expect(slot(page, "perplexity")).to_be_visible(visible=task == "Multi-class")


def test_the_type_follows_each_paste_until_it_is_chosen(page):
    paste(page, HALF, "0 0")
    expect(choice(page, "chosenType")).to_have_text("float16 (automatic)")
    paste(page, "tensor([1., 9.])", "0 0")
    expect(slot(page, "judged")).to_have_text("2 · float32")
    page.select_option("#chosenType-select", "float64")
    paste(page, HALF, "0 0")
    expect(slot(page, "judged")).to_have_text("2 · float64")
    choose(page, "mixed")
    expect(slot(page, "judged")).to_have_text("4 · float16")
    paste(page, "tensor([1., 9.])", "0 0")
    expect(slot(page, "judged")).to_have_text("2 · float32")


def test_an_old_link_keeps_its_type_whatever_the_paste_names(visit):
    page = visit("/stability#v=1&view=diagnose&logits=array([1,9],dtype%3Dfloat16)&labels=0,0")
    expect(slot(page, "judged")).to_have_text("2 · float32")


def test_the_answer_has_a_row_and_a_fix_to_copy(page):
    choose(page, "logarithms")
    expect(slot(page, "place")).to_have_text("Row 2")
    expect(slot(page, "fixTitle")).to_contain_text("PyTorch")
    page.select_option("#library-select", "keras")
    button(page, "Copy the fix").click()
    expect(page.locator(".notice")).to_contain_text("copied")
    assert "from_logits=True" in page.evaluate("navigator.clipboard.readText()")


def test_shapes_that_differ_are_refused_and_can_be_changed(page):
    paste(page, "[[2,0.5],[1,3],[0.1,1]]", "[[1,0,0],[0,1,0]]")
    expect(page.locator("#paste-problem")).to_contain_text("3")
    expect(page.locator("#findings")).to_be_hidden()
    page.select_option("#shape-select", "transposed")
    expect(slot(page, "loss")).to_have_text("0.306882")


def test_another_label_can_be_ignored(page):
    paste(page, ROWS, "[0, -1]")
    expect(slot(page, "place")).to_contain_text("Row 1")
    enter(page, "Ignored label", "-1")
    expect(slot(page, "loss")).to_have_text(f"{-log_softmax([2, 1, 0.1])[0]:.6f}")


def test_an_archive_is_diagnosed_and_asked_for_again_after_a_reload(page, tmp_path):
    path = tmp_path / "batch.npz"
    np.savez(path, logits=np.array([[2, 1, 0.1], [0.5, 3, 1]]), labels=[0, 1])
    page.set_input_files("#logits-file", path)
    expect(slot(page, "judged")).to_have_text("2 × 3 · float64")
    settle(page)
    page.reload()
    expect(page.locator("#paste-problem")).to_contain_text("Choose batch.npz again")
    page.set_input_files("#logits-file", path)
    expect(slot(page, "loss")).to_have_text("0.306882")


def test_two_dropped_files_are_told_apart_and_undone_together(page):
    settle(page)
    arrays = {"labels.npy": np.array([1, 0]), "out.npy": np.float16([1.5, -2])}
    page.evaluate(DROP, [[name, list(saved(np.save, array))] for name, array in arrays.items()])
    expect(slot(page, "judged")).to_have_text("2 · float16")
    expect(slot(page, "loss")).to_have_text("0.164171")
    page.locator("#undo").click()
    expect(slot(page, "judged")).to_have_text("5 · float32")


def test_an_examples_labels_go_with_its_logits_but_the_users_stay(page):
    field(page, "Logits").fill("logits: tensor([23.4, 0.3]) labels: tensor([1., 0.])")
    expect(slot(page, "loss")).to_have_text("0.427178")
    expect(choice(page, "inputs")).to_have_text("Logits (automatic)")
    page.locator("#undo").click()
    expect(slot(page, "loss")).to_have_text("22.5172")
    paste(page, "1.5 -2", "1 0")
    expect(slot(page, "loss")).to_have_text("0.164171")


def test_the_fix_for_pasted_sequences_makes_rows_first(page):
    paste(page, "tensor([[[95., 92., 3.], [1., 2., 3.]]])", "tensor([[0, 1]])")
    expect(slot(page, "fix")).to_contain_text("logits.reshape(-1, 3)")


def test_the_loss_follows_the_paste_until_it_is_typed(page):
    paste(page, "tensor([6., -6.]) tensor([1., 0.]) tensor(0.5042, grad_fn=<MeanBackward0>)", "")
    expect(slot(page, "yours")).to_have_text("0.5042")
    expect(slot(page, "cause")).to_contain_text("sigmoid applied twice")
    expect(page.locator("#recipe-keras_bce")).to_be_hidden()
    enter(page, "Your loss", "0.0025")
    expect(slot(page, "heading")).to_have_text("No fault found")
    paste(page, "1.5 -2", "1 0")
    expect(slot(page, "yours")).to_be_hidden()
    expect(page.locator("#recipe-keras_bce")).to_be_visible()


@pytest.mark.parametrize(("example", "words"), [("twice", "twice"), ("broadcast", "N × 1")])
def test_an_examples_loss_is_explained(page, example, words):
    choose(page, example)
    expect(slot(page, "heading")).to_have_text("The cause")
    expect(slot(page, "cause")).to_contain_text(words)
