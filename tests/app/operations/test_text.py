import math
import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB

from logitlab_app import limits
from logitlab_app.storage.prose import lesson_prose

ABRACADABRA = {"train": "abracadabra", "text": "abracadabra"}
texts = st.text("abC \n한글값😀", min_size=2, max_size=30)


def jamo(text):
    return unicodedata.normalize("NFD", text)


def conditional_entropy(text):
    pairs, firsts = Counter(pairwise(text)), Counter(text[:-1])
    return entropy(list(pairs.values()), base=2) - entropy(list(firsts.values()), base=2)


def ideographs(size, length):
    return "".join(map(chr, 0x4E00 + np.random.default_rng(0).integers(size, size=length)))


def test_abracadabra(call):
    reply = call("text/cost", **ABRACADABRA, smoothing=0)
    for name, bits in {"uniform": 2.321928, "frequency": 2.121928, "pairs": 0.6}.items():
        expected = {"bits_per_symbol": bits, "perplexity": 2**bits}
        assert reply[name] == pytest.approx(expected, rel=1e-6)


@given(train=texts, text=texts, smoothing=st.floats(0.01, 5))
def test_costs_follow_plain_counting(call, train, text, smoothing):
    reply = call("text/cost", train=train, text=text, smoothing=smoothing)
    train, text = jamo(train), jamo(text)
    size = len(set(train + text))

    def bits(letter, seen):
        return -math.log2((seen.count(letter) + smoothing) / (len(seen) + size * smoothing))

    expected = {
        "uniform": math.log2(size),
        "frequency": np.mean([bits(b, train[1:]) for b in text[1:]]),
        "pairs": np.mean(
            [bits(b, [y for x, y in pairwise(train) if x == a]) for a, b in pairwise(text)]
        ),
    }
    assert {name: one["bits_per_symbol"] for name, one in reply.items()} == pytest.approx(expected)


def test_a_pair_that_was_never_seen_is_infinite_only_without_smoothing(call):
    body = {"train": "abracadabra", "text": "az"}
    assert call("text/cost", **body, smoothing=0)["pairs"]["perplexity"] == "Infinity"
    reply = call("text/surprise", **body)
    assert (reply["unseen"], reply["unseen_bits"]) == (1, pytest.approx(math.log2(4.6 / 0.1)))
    assert reply["ideal_bytes"] == math.ceil(math.log2(6 * 46) / 8)


@pytest.mark.parametrize("path", ["text/cost", "text/surprise", "text/train"])
def test_the_way_of_saving_a_text_changes_nothing(call, path):
    text = "Café 값이\n없다\nnaïve"
    saved = jamo(text).replace("\n", "\r\n")
    assert call(path, train=saved, text=saved) == call(path, train=text, text=text)


def test_the_parts_of_a_long_text_make_the_whole(call):
    text = "값 없는 글" * 400
    first, last = (call("text/surprise", text=text, language="ko", part=at) for at in (0, 9))
    assert (last["part"], last["parts"]) == (1, 2)
    assert "".join(first["symbols"] + last["symbols"]) == jamo(text)
    assert np.mean(first["bits"][1:] + last["bits"]) == pytest.approx(
        first["pairs"]["bits_per_symbol"]
    )


def test_one_letter_costs_a_uniform_guess_and_has_no_mean(call):
    reply = call("text/surprise", train="abc", text="d")
    assert (reply["bits"], reply["utf8_bytes"], reply["unseen"]) == ([2], 1, 0)
    assert reply["pairs"]["bits_per_symbol"] == "NaN"


def test_the_limits(call, refusal):
    longest = ideographs(20_000, limits.TEXT_LETTERS)
    reply = call("text/cost", train=longest, text=longest, smoothing=0)
    assert reply["pairs"]["bits_per_symbol"] == pytest.approx(conditional_entropy(longest))
    assert refusal("text/cost", 413, train="ab", text=longest + "a")["loc"][-1] == "text"
    assert refusal("text/train", 413, train=longest)["loc"][-1] == "train"
    assert refusal("text/cost", 413, train="ab", text="a" + "\u0301\u0316" * 99)
    for path, body in [("cost", {"train": "a"}), ("train", {"train": "ab"})]:
        assert refusal(f"text/{path}", **body)["type"] == "too_short"
    assert refusal("text/game", text="1 + 2")["type"] == "too_short"


@pytest.mark.parametrize(
    "text",
    [
        "abracadabra",
        "aaa",
        *(lesson_prose(language)[0] for language in ("en", "ko")),
        ideographs(limits.LAYER_ALPHABET, 300),
        ideographs(100, limits.TEXT_LETTERS),
    ],
    ids=len,
)
def test_the_layer_reaches_the_conditional_entropy(call, text):
    reply = call("text/train", train=text, text=text)
    floor = conditional_entropy(jamo(text))
    assert reply["conditional_entropy"] == pytest.approx(floor)
    assert reply["train_loss"][0] == pytest.approx(math.log2(len(set(jamo(text)))))
    assert floor <= reply["train_loss"][-1] < floor + 0.02


@pytest.mark.parametrize("language", ["en", "ko"])
def test_less_text_overfits_more(call, language):
    runs = [call("text/train", language=language, length=n) for n in (200, 2000, None)]
    little, default, whole = (run["new_loss"][-1] - min(run["new_loss"]) for run in runs)
    assert little > 1 > default > 0.15 > whole
    assert not any("\u1100" <= c <= "\u11ff" for run in runs for c in "".join(run["samples"]))


@pytest.mark.parametrize(
    ("text", "answers", "last"),
    [
        ("It’s a CAFÉ, you know!", "afe you know", "its a cafe you know"),
        ("값과 왜", "ㅏㅂㅅㄱㅗㅏ ㅇㅗㅐ", "값과 왜"),
    ],
)
def test_a_game_is_played_on_a_keyboard(call, text, answers, last):
    game = call("text/game", text=text)
    assert ("".join(game["answers"]), game["so_far"][-1]) == (answers, last)
    size = len(game["keys"])
    for chips, row in enumerate(game["probabilities"]):
        assert row[chips] + (size - 1) * row[0] == pytest.approx(1)
        assert game["bits"][chips] == pytest.approx(-np.log2(row))


def test_the_layer_in_the_game_is_close_to_the_counts_of_pairs(call):
    train = "".join(c if c.isascii() and c.isalpha() else " " for c in lesson_prose("en")[0])
    train, text = " ".join(train.lower().split()), "in the desert"
    keys = sorted(set(train))
    # With one feature, naive Bayes is the table of pair counts.
    model = MultinomialNB(alpha=1e-3).fit(np.eye(27)[[*map(keys.index, train[:-1])]], [*train[1:]])
    guesses = model.predict_proba(np.eye(27)[[*map(keys.index, text[:-1])]])
    bits = log_loss([*text[1:]], y_proba=guesses, labels=keys) / math.log(2)
    assert np.mean(call("text/game", text=text)["layer"]) == pytest.approx(bits, abs=0.03)
