"""From a text to its letters and back. A letter is a code point, and Korean is spelt in jamo."""

import re
import unicodedata
from functools import cache

import numpy as np

from logitlab.arrays import Integers
from logitlab.messages import InputError

MAX_MARKS = 100
SYLLABLES = range(0xAC00, 0xD7A4)
# Unicode has a jamo for each place in a syllable, and another to print it by itself.
_ALONE = {
    code: unicodedata.lookup("HANGUL LETTER " + unicodedata.name(chr(code)).split()[-1])
    for code in (*range(0x1100, 0x1113), *range(0x1161, 0x1176), *range(0x11A8, 0x11C3))
}


def normalized(text: str) -> str:
    """The same for every way of saving a text's accents, syllables and line ends."""
    marks = "".join(c for c in set(text) if unicodedata.combining(_decomposed(c)[0]))
    # Normalising sorts a letter's marks, in quadratic time.
    if marks and re.search(f"[{marks}]{{{MAX_MARKS + 1}}}", text):
        raise InputError(
            "too_large", "A letter has more than {limit} accents. Remove some.", limit=MAX_MARKS
        )
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def spelt(text: str) -> str:
    """The letters of a normalised text."""
    return text.translate({ord(c): _decomposed(c) for c in set(text) if ord(c) in SYLLABLES})


def apart(letters: str) -> str:
    """As many letters, in forms that do not join into syllables."""
    return letters.translate(_ALONE)


def joined(letters: str) -> str:
    return apart(unicodedata.normalize("NFC", letters))


def indices(letters: str, alphabet: str) -> Integers:
    places = {letter: place for place, letter in enumerate(alphabet)}
    return np.fromiter(map(places.__getitem__, letters), np.int64, len(letters))


def alphabet_of(*texts: str) -> str:
    return "".join(sorted(set().union(*texts)))


# A Korean keyboard has one key for a consonant in either place, and types these with two.
_TWO_KEYS = str.maketrans(
    dict(
        zip(
            "ㅘㅙㅚㅝㅞㅟㅢㄳㄵㄶㄺㄻㄼㄽㄾㄿㅀㅄ",
            "ㅗㅏ ㅗㅐ ㅗㅣ ㅜㅓ ㅜㅔ ㅜㅣ ㅡㅣ ㄱㅅ ㄴㅈ ㄴㅎ "
            "ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅂㅅ".split(),
            strict=True,
        )
    )
)


def _strokes(text: str) -> str:
    return apart(_decomposed(text.casefold())).translate(_TWO_KEYS)


def keystrokes(text: str, keys: str) -> str:
    """The text as typed with only these keys and a space, which stands for all else."""
    bare = "".join(c for c in _strokes(text) if not unicodedata.combining(c) and c not in "'’")
    return " ".join(re.findall(f"[{keys}]+", bare))


@cache
def _syllables_by_strokes() -> dict[str, str]:
    return {_strokes(chr(code)): chr(code) for code in SYLLABLES}


def typed(strokes: str) -> str:
    """What a screen shows after these keys. A consonant ends a syllable until a vowel follows."""

    def join(match: re.Match[str]) -> str:
        keys, known = match[0], _syllables_by_strokes()
        end = max(end for end in range(2, len(keys) + 1) if keys[:end] in known)
        return known[keys[:end]] + keys[end:]

    return re.sub("[ㄱ-ㅎ][ㅏ-ㅣ]{1,2}(?:[ㄱ-ㅎ](?![ㅏ-ㅣ])){0,2}", join, strokes)
