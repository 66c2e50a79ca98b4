"""The next letter: what a text costs, a layer that learns it, and a game against that layer."""

import math
from functools import cache, lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field

from logitlab.activations import softmax
from logitlab.arrays import Floats
from logitlab.messages import InputError
from logitlab.text import counts, layer, letters
from logitlab.text.betting import bet_probabilities
from logitlab_app import limits
from logitlab_app.operations.fields import Index, Input, Output, Real, Seed, examples
from logitlab_app.storage.prose import lesson_prose

PART_CHARACTERS = 1_500
EXAMPLE_SENTENCES = 4
SAMPLE_LETTERS = 160
# Challenges in links rest on these two.
TURNS = 12
KEYS = {
    "en": "qwertyuiopasdfghjklzxcvbnm",
    "ko": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ",
}
# The work of reading a character, and of one step on one weight.
_CHARACTER_CELLS = 500
_WEIGHT_CELLS = 20


def _read_text(text: str) -> str:
    too_long = InputError(
        "too_large", "This text has {amount} letters, and the limit is {limit}. Use a part of it."
    )
    # Normalising joins at most four code points into one.
    if len(text) <= 4 * limits.TEXT_LETTERS:
        text = letters.normalized(text)
    limits.require_within(len(text), limits.TEXT_LETTERS, too_long)
    return text


def _require_pair(text: str) -> str:
    if len(letters.spelt(text[:2])) < 2:
        raise InputError("too_short", "A text needs at least two letters.")
    return text


AnyText = Annotated[str, AfterValidator(_read_text)]
Text = Annotated[AnyText, AfterValidator(_require_pair)]
Smoothing = Annotated[float, Field(ge=0, le=1e6, description="Added to each count.")]
Language = Annotated[Literal["en", "ko"], Field(description="Of the lessons that stand in.")]


class TextCostRequest(Input):
    model_config = examples({"train": "abracadabra", "text": "abracadabra", "smoothing": 0})

    train: Text
    text: Text
    smoothing: Smoothing = counts.SMOOTHING


class TextCost(Output):
    bits_per_symbol: Real
    perplexity: Real

    @classmethod
    def of(cls, bits: Floats) -> "TextCost":
        mean = bits.mean() if len(bits) else math.nan
        with np.errstate(over="ignore"):
            return cls(bits_per_symbol=mean, perplexity=np.exp2(mean))


class TextCostReply(Output):
    uniform: TextCost
    frequency: TextCost
    pairs: TextCost


def _surprises(train: str, text: str, smoothing: float, alphabet: str = "") -> counts.Surprises:
    limits.expect_work(_CHARACTER_CELLS * (len(train) + len(text)))
    alphabet = alphabet or letters.alphabet_of(train, text)
    known, asked = (letters.indices(one, alphabet) for one in (train, text))
    return counts.surprises(known, asked, len(alphabet), smoothing)


def _costs(surprises: counts.Surprises) -> dict[str, TextCost]:
    return {name: TextCost.of(bits) for name, bits in vars(surprises).items()}


def text_cost(request: TextCostRequest) -> TextCostReply:
    """What the symbols after a text's first cost, under three guesses counted from `train`.

    A symbol is a code point, or a jamo in Korean. The alphabet is that of both texts together.
    """
    train, text = letters.spelt(request.train), letters.spelt(request.text)
    return TextCostReply(**_costs(_surprises(train, text, request.smoothing)))


class TextSurpriseRequest(Input):
    model_config = examples({"text": "Snow in the desert"})

    train: Text | None = None
    text: AnyText | None = None
    language: Language = "en"
    smoothing: Smoothing = counts.SMOOTHING
    part: Index = Field(0, description="Which stretch of a long text to list. At most the last.")


class TextSurpriseReply(TextCostReply):
    ideal_bytes: Real = Field(description="With the first letter at the uniform cost.")
    utf8_bytes: int
    unseen: int = Field(description="How many letters after the first are not in `train`.")
    unseen_bits: Real | None = Field(description="Their mean cost.")
    part: int
    parts: int
    symbols: list[str] = Field(description="The part's letters.")
    names: list[str] = Field(description="The same, each in the form that stands alone.")
    bits: list[Real] = Field(description="Their costs by pairs.")


def text_surprise(request: TextSurpriseRequest) -> TextSurpriseReply:
    """As `/text/cost`, letter by letter."""
    lessons, new = lesson_prose(request.language)
    whole = request.text or ". ".join(new.split(". ")[:EXAMPLE_SENTENCES]) + "."
    train, text = letters.spelt(request.train or lessons), letters.spelt(whole)
    surprises = _surprises(train, text, request.smoothing)
    bits = np.concatenate([[math.log2(len(set(train + text)))], surprises.pairs])
    known = set(train)
    unseen = surprises.pairs[np.array([letter not in known for letter in text[1:]], bool)]
    parts = math.ceil(len(whole) / PART_CHARACTERS)
    part = min(request.part, parts - 1)
    start = len(letters.spelt(whole[: part * PART_CHARACTERS]))
    listed = letters.spelt(whole[part * PART_CHARACTERS :][:PART_CHARACTERS])
    return TextSurpriseReply(
        **_costs(surprises),
        ideal_bytes=np.ceil(bits.sum() / 8),
        utf8_bytes=len(whole.encode()),
        unseen=len(unseen),
        unseen_bits=unseen.mean() if len(unseen) else None,
        part=part,
        parts=parts,
        symbols=list(listed),
        names=list(letters.apart(listed)),
        bits=bits[start : start + len(listed)].tolist(),
    )


class TextTrainRequest(Input):
    model_config = examples({"train": "abracadabra", "text": "cadabra"})

    train: Text | None = None
    text: Text | None = Field(None, description="The new text. By default, a fifth of `train`.")
    language: Language = "en"
    length: Index | None = Field(None, ge=2, description="Train on only so many letters.")
    temperature: float = Field(1, ge=0.01, le=100)
    seed: Seed = 0


class TextTrainReply(Output):
    train_loss: list[float] = Field(description="Bits a letter, at each step from 0.")
    new_loss: list[float]
    best_step: int = Field(description="Where the loss on the new text is lowest.")
    conditional_entropy: float = Field(description="The floor under `train_loss`.")
    letters: int = Field(description="How many it trained on.")
    alphabet_size: int
    samples: list[str] = Field(description="At step 0, and after every `sample_every` steps.")
    sample_every: int


# A drag of the temperature asks for the same run many times.
@lru_cache(maxsize=2)
def _run(train: str, new: str, alphabet: str) -> layer.Run:
    known, asked = (letters.indices(one, alphabet) for one in (train, new))
    return layer.train_layer(known, asked, len(alphabet))


def text_train(request: TextTrainRequest) -> TextTrainReply:
    """A whole run of a softmax layer on the previous letter, and what it writes on the way."""
    lessons, other = lesson_prose(request.language)
    train, new = letters.spelt(request.train or lessons), letters.spelt(request.text or other)
    if request.train and not request.text:
        # The letter at the cut ends one text and starts the other, so no pair is lost or shared.
        cut = (len(train) - 1) * 4 // 5
        if not cut:
            raise InputError("too_short", "Training needs at least three letters.").at("train")
        train, new = train[: cut + 1], train[cut:]
    train = train[: request.length]
    alphabet = letters.alphabet_of(train, new)
    too_many = InputError(
        "too_large",
        "This text has {amount} different letters, and the layer takes {limit}. "
        "Use a text with a smaller alphabet.",
    )
    limits.require_within(len(alphabet), limits.LAYER_ALPHABET, too_many.at("train"))
    steps = layer.STEPS * len(alphabet) ** 2 * _WEIGHT_CELLS
    limits.expect_work(steps + _CHARACTER_CELLS * (2 * len(train) + len(new)))
    run = _run(train, new, alphabet)
    first = alphabet.index(" " if " " in train else train[0])
    drawn = layer.sample(run, first, SAMPLE_LETTERS, request.temperature, request.seed)
    return TextTrainReply(
        train_loss=run.train_loss.tolist(),
        new_loss=run.new_loss.tolist(),
        best_step=int(run.new_loss.argmin()),
        conditional_entropy=_surprises(train, train, 0).pairs.mean(),
        letters=len(train),
        alphabet_size=len(alphabet),
        samples=[letters.joined("".join(alphabet[at] for at in row)) for row in drawn.tolist()],
        sample_every=layer.KEPT_EVERY,
    )


class TextGameRequest(Input):
    model_config = examples({"text": "Snow in the desert"})

    text: str = Field(max_length=limits.GAME_CHARACTERS)


class TextGameReply(Output):
    keys: list[str] = Field(description="In a keyboard's order, with the space last.")
    answers: list[str] = Field(description="The text's last letters, one for each turn.")
    so_far: list[str] = Field(description="The text before each turn, and after the last.")
    probabilities: list[list[float]] = Field(description="[chips placed][chips on a letter]")
    bits: list[list[float]] = Field(description="The cost of each, if that letter comes.")
    uniform: list[float] = Field(description="What this guess pays at each turn.")
    frequency: list[float]
    layer: list[float]


@cache
def _opponent(language: str) -> tuple[str, Floats]:
    """The lessons as keystrokes, and the costs by [previous][next] of a layer trained on them."""
    keys = KEYS[language]
    train, new = (letters.keystrokes(one, keys) for one in lesson_prose(language))
    return train, -np.log2(softmax(_run(train, new, keys + " ").weights[-1]))


def text_game(request: TextGameRequest) -> TextGameReply:
    """All that a game on this text needs. It is played on the keyboard that types more of it."""
    strokes = {language: letters.keystrokes(request.text, keys) for language, keys in KEYS.items()}
    language = max(strokes, key=lambda one: len(strokes[one]))
    text, alphabet = strokes[language], KEYS[language] + " "
    if len(text) < 2:
        raise InputError("too_short", "The game needs two or more English or Korean letters.").at(
            "text"
        )
    start = max(1, len(text) - TURNS)
    train, layer_bits = _opponent(language)
    counted = _surprises(train, text[start - 1 :], counts.SMOOTHING, alphabet)
    played = letters.indices(text[start - 1 :], alphabet)
    probabilities = bet_probabilities(len(alphabet))
    return TextGameReply(
        keys=list(alphabet),
        answers=list(text[start:]),
        so_far=[letters.typed(text[:end]) for end in range(start, len(text) + 1)],
        probabilities=[row.tolist() for row in probabilities],
        bits=[(-np.log2(row)).tolist() for row in probabilities],
        uniform=counted.uniform.tolist(),
        frequency=counted.frequency.tolist(),
        layer=layer_bits[played[:-1], played[1:]].tolist(),
    )
