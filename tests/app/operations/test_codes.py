from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

counts = st.lists(st.integers(0, 9), min_size=1, max_size=5).filter(any)


@given(counts)
def test_huffman_is_as_short_as_brute_force(call, weights):
    reply = call("huffman", p=weights, normalize=True)
    used = [weight for weight in weights if weight]
    shortest = min(
        sum(weight * size for weight, size in zip(used, sizes, strict=True))
        for sizes in product(range(1, 5), repeat=len(used))
        if sum(2**-size for size in sizes) <= 1
    )
    assert reply["expected_length"] == pytest.approx(shortest / sum(used))
    assert [code is None for code in reply["codes"]] == [weight == 0 for weight in weights]
    assert call("code/check", codes=reply["codes"])["kind"] == "prefix_free"


@given(counts, st.data())
def test_messages_round_trip(call, weights, data):
    reply = call("huffman", p=weights, normalize=True)
    usable = [name for name, weight in zip(reply["symbols"], weights, strict=True) if weight]
    message = data.draw(st.lists(st.sampled_from(usable)))
    bits = call("code/encode", codes=reply["codes"], message=message)["bits"]
    assert call("code/decode", codes=reply["codes"], bits=bits)["readings"] == [message]


@pytest.mark.parametrize(
    ("weights", "codes"),
    [([2, 1, 1], ["0", "10", "11"]), ([1, 1, 1, 1], ["00", "01", "10", "11"]), ([7], ["0"])],
)
def test_ties_break_as_documented(call, weights, codes):
    assert call("huffman", p=weights, normalize=True)["codes"] == codes


def test_five_thousand_very_skewed_outcomes(call):
    weights = [2.0 ** (1000 - min(index, 2000)) for index in range(5000)]
    reply = call("huffman", p=weights, normalize=True)
    assert max(map(len, reply["codes"])) > 1900
    assert reply["expected_length"] == pytest.approx(2)
    bits = reply["codes"][-1] + reply["codes"][0]
    assert call("code/decode", codes=reply["codes"], bits=bits)["readings"] == [["5000", "A"]]


@given(st.lists(st.text("01", min_size=1, max_size=3), min_size=1, max_size=4))
def test_the_verdict_on_a_code_matches_trying_every_short_message(call, codes):
    messages = [message for size in range(1, 6) for message in product(codes, repeat=size)]
    is_ambiguous = len({"".join(message) for message in messages}) < len(messages)
    reply = call("code/check", codes=codes)
    assert (reply["kind"] == "ambiguous") == is_ambiguous
    if is_ambiguous:
        first, second = reply["ambiguity"]["readings"]
        assert first != second
        for message in (first, second):
            assert (
                call("code/encode", codes=codes, message=message)["bits"]
                == reply["ambiguity"]["bits"]
            )


def test_a_code_that_needs_looking_ahead_is_read_back(call):
    codes = ["0", "01", "11"]
    assert call("code/check", codes=codes)["kind"] == "uniquely_decodable"
    assert call("code/decode", codes=codes, bits="0" + "1" * 5001)["readings"] == [
        ["B"] + ["C"] * 2500
    ]


def test_blocks_close_the_gap(call):
    reply = call("huffman/blocks", p=[0.9, 0.1])
    assert reply["lengths"][:2] == pytest.approx([1, 0.645])
    for size, length in enumerate(reply["lengths"], 1):
        assert reply["entropy"] <= length < reply["entropy"] + 1 / size


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("code/check", {"codes": ["0", "12"]}, "not_bits"),
        ("code/check", {"codes": ["0", "1"], "symbols": ["a", "a"]}, "duplicate_symbol"),
        ("code/encode", {"codes": ["0", None], "message": ["B"]}, "no_code"),
        ("code/encode", {"codes": ["0"], "message": ["?"]}, "unknown_symbol"),
        ("code/decode", {"codes": ["0", "10"], "bits": "011"}, "undecodable"),
        ("huffman", {"p": [1], "symbols": ["a", "b"]}, "length_mismatch"),
    ],
)
def test_bad_codes_are_named(refusal, path, body, code):
    assert refusal(path, **body)["type"] == code
