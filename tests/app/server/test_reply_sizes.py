"""A small request that would make a huge reply is refused before the memory is spent."""

import json
import tracemalloc

import pytest

from logitlab_app import limits
from logitlab_app.operations.answering import answer
from logitlab_app.operations.data.model_file import EXAMPLE
from logitlab_app.storage import Storage
from tests.app.lessons.test_results import chosen, handed_in

LONG = "x" * 500_000
QUESTION = {"edition": "a", "question": "?", "choices": [LONG]}
CLASS = {
    "files": [handed_in(str(at), chosen("x", 0)) for at in range(500)],
    "lessons": [{"id": "curve", "title": "T", "steps": [QUESTION]}],
}
ONE_FILE_HAS_IT = [handed_in("A", chosen(LONG[:250_000], 0)), *CLASS["files"]]
PRODUCTS = EXAMPLE | {
    "columns": [{"name": "c", "fill": "a", "categories": ["a", LONG]}],
    "products": [[0, 1]] * 500,
    "weights": [0] * 502,
}
LEVELS = {"name": "x" * 1000, "fill": "0", "categories": list(map(str, range(1000)))}
HUGE = [
    ("code/decode", {"codes": ["0"], "symbols": ["\x01" * 1000], "bits": "0" * 20_000}),
    ("results", CLASS),
    ("results", {"files": ONE_FILE_HAS_IT}),
    ("results/csv", CLASS),
    ("model/script", {"model": PRODUCTS}),
    ("coefficients", {"model": PRODUCTS}),
    ("evaluate", {"model": PRODUCTS, "dataset": {"id": "xor"}}),
]


def status_in_little_memory(folder, path, body):
    sent = json.dumps(body).encode()
    tracemalloc.start()
    try:
        reply = answer("POST", f"/{path}", sent, "en", Storage(folder))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < limits.REPEATED_BYTES / 2
    return reply.status


@pytest.mark.parametrize(("path", "body"), HUGE, ids=[path for path, _ in HUGE])
def test_a_repeated_text_is_refused(tmp_path, path, body):
    assert status_in_little_memory(tmp_path, path, body) == 413


def test_features_are_counted_before_they_are_named(tmp_path):
    model = EXAMPLE | {"columns": [LEVELS] * 50}
    assert status_in_little_memory(tmp_path, "coefficients", {"model": model}) == 422


def test_one_long_label_takes_only_its_own_room(tmp_path):
    body = {"labels": ["x" * 1000, *"ab" * 5000], "logits": [[0, 0, 0]] * 10_001}
    assert status_in_little_memory(tmp_path, "evaluate", body) == 200


def test_the_longest_message_is_decoded_with_ordinary_names(call):
    name, bits = "맑고 구름 조금, 바람 약함", "0" * limits.MESSAGE_BITS
    reply = call("code/decode", codes=["0"], symbols=[name], bits=bits)
    assert reply["readings"] == [[name] * len(bits)]


def test_the_readings_of_an_ambiguous_code_count_too(refusal, monkeypatch):
    monkeypatch.setattr(limits, "REPEATED_BYTES", 1500)
    refusal("code/check", 413, codes=["0", "00"], symbols=["x" * 1000, "y"])
