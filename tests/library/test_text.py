import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from logitlab.text import layer, letters

korean = st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), max_size=6)


@given(korean)
def test_syllables_come_back_from_jamo_and_from_keystrokes(text):
    assert letters.joined(letters.spelt(text)) == text
    assert letters.typed(letters.keystrokes(text, "ㄱ-ㅣ")) == text


def test_a_text_so_far_does_not_tell_where_a_consonant_belongs():
    assert letters.typed(letters.keystrokes("나라", "ㄱ-ㅣ")[:3]) == "날"


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_samples_follow_the_softmax(temperature):
    weights = np.random.default_rng(0).normal(scale=0.5, size=(1, 3, 3))
    run = layer.Run(np.empty(0), np.empty(0), weights)
    shares = layer.pair_shares(layer.sample(run, 0, 5000, temperature, seed=0)[0], 3)
    drawn = shares / shares.sum(axis=1, keepdims=True)
    assert drawn == pytest.approx(softmax(weights[0] / temperature, axis=1), abs=0.04)
