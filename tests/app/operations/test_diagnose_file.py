import io
import tracemalloc

import numpy as np
import pytest
from scipy.special import log_softmax

from logitlab_app.operations.diagnosis.diagnose_file import DiagnoseForm, diagnose_file
from logitlab_app.operations.payloads import File

LOGITS, LABELS = np.array([[2, 1, 0.125], [0.5, 30, 1]], "float16"), np.array([0, 2])


def saved(*array, **named):
    file = io.BytesIO()
    (np.savez if named else np.save)(file, *array, **named)
    return file.getvalue()


@pytest.fixture
def send(client):
    def post(status=200, **fields):
        files = {name: value for name, value in fields.items() if isinstance(value, bytes)}
        texts = {name: value for name, value in fields.items() if name not in files}
        reply = client.post("/api/v1/diagnose/file", files=files, data=texts)
        assert reply.status_code == status, reply.text
        return reply.json()

    return post


@pytest.mark.parametrize(
    "fields",
    [
        {"file": saved(labels=LABELS, logits=LOGITS, loss=[1.0, 2.0])},
        {"file": saved(LOGITS), "labels": saved(LABELS)},
        {"file": saved(LOGITS.astype(">f2")), "labels": "tensor([0, 2])"},
        {"file": saved(logits=LOGITS, labels=[1, 1]), "labels": "0\n2"},
    ],
    ids=["archive", "two files", "pasted labels", "labels replaced"],
)
def test_a_file_is_diagnosed_as_its_numbers_are(send, call, fields):
    expected = call("diagnose", logits=LOGITS.tolist(), labels=LABELS.tolist(), dtype="float16")
    for results in (expected["exact"], *expected["recipes"].values()):
        results.update(values=None, gradients=None)
    assert send(**fields) == expected


def test_options_arrive_as_text(send):
    reply = send(file=saved(LOGITS), labels="0 2", dtype="float64", ignore_index=2, library="torch")
    assert (reply["dtype"], reply["answer"]["library"]) == ("float64", "torch")
    assert reply["exact"]["mean"] == pytest.approx(-log_softmax([2, 1, 0.125])[0])


@pytest.mark.parametrize("axes", [(0, 1, 2), (0, 2, 1)], ids=["classes last", "classes second"])
def test_sequences_keep_their_batch_axes(send, axes):
    reply = send(file=saved(LOGITS[None].transpose(axes)), labels=saved(LABELS[None]))
    expected = -log_softmax(LOGITS.astype(float), axis=1)[[0, 1], LABELS].mean()
    assert (reply["shape"], reply["exact"]["mean"]) == ([1, 2, 3], pytest.approx(expected))


def test_whole_numbers_are_judged_in_float32(send):
    assert send(file=saved(LABELS), labels=saved(LABELS > 0))["dtype"] == "float32"


@pytest.mark.parametrize(
    ("fields", "field", "code"),
    [
        ({"file": saved(LOGITS)}, "labels", "labels_needed"),
        ({"file": saved(LOGITS), "labels": saved(LOGITS.T)}, "labels", "shape_mismatch"),
        ({"file": saved(LOGITS), "labels": "0 two"}, "labels", "not_a_number"),
        ({"file": saved(LOGITS), "labels": b"0,2"}, "labels", "not_an_array"),
        ({"file": saved(np.array([{}])), "labels": "0"}, "file", "not_numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_field(send, fields, field, code):
    [problem] = send(422, **fields)["detail"]
    assert (problem["loc"], problem["type"]) == (["body", field], code)


def test_a_language_models_batch_takes_memory_in_proportion():
    random = np.random.default_rng(0)
    x, z = random.normal(0, 3, (32, 50_257)).astype("float32"), random.integers(50_257, size=32)
    x[7, 123] = 95
    form = DiagnoseForm(file=File("batch.npz", io.BytesIO(saved(logits=x, labels=z))))
    tracemalloc.start()
    try:
        reply = diagnose_file(form)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    expected = -log_softmax(x.astype(float), axis=1)[range(32), z].mean()
    assert reply.exact.mean == pytest.approx(expected, rel=1e-12)
    assert (reply.shape, reply.answer.row) == ([32, 50_257], 7)
    assert len(reply.model_dump_json()) < 20_000
    assert peak < 300 * x.size


def test_the_fix_moves_classes_that_were_saved_on_the_second_axis(send):
    logits = np.float32([[[100, 1], [98, 2], [0, 3]]])
    answer = send(file=saved(logits=logits, labels=[[1, 2]]), library="torch")["answer"]
    assert answer["fix"].startswith("logits = logits.movedim(1, -1)")


def test_a_large_multi_label_batch_is_judged_whole_in_little_memory():
    random = np.random.default_rng(0)
    x, z = random.normal(0, 1, (500, 1000)).astype("float32"), random.random((500, 1000)) < 0.1
    x[400, 7], z[400, 7] = 40, False
    form = DiagnoseForm(file=File("batch.npz", io.BytesIO(saved(logits=x, labels=z))))
    tracemalloc.start()
    try:
        reply = diagnose_file(form)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    expected = np.logaddexp(0, np.where(z, -x, x).astype(float)).mean()
    assert reply.recipes["stable"].mean == pytest.approx(expected, rel=1e-7)
    plain = reply.recipes["naive"]
    assert (plain.first_failure.row, plain.first_failure.column) == (400, 7)
    assert plain.failing.rows == [400]
    assert peak < 190 * x.size
