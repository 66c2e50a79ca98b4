"""Checking a code of one's own, and encoding and decoding with any code."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field

from logitlab.information.codes import Code, Reading, name_symbols, require_one_each
from logitlab.information.distribution import distribution
from logitlab.messages import InputError, quote
from logitlab_app import limits
from logitlab_app.operations.calculators.entropy import Normalize
from logitlab_app.operations.fields import Input, Item, Name, Output, Real, examples


def _only_bits(text: str) -> str:
    if text.strip("01"):
        raise InputError("not_bits", "Use only the digits 0 and 1.")
    return text


PerOutcome = Annotated[
    list[Item], Field(min_length=1, max_length=limits.CODE_OUTCOMES, fail_fast=True)
]
Word = Annotated[str, Field(min_length=1, max_length=limits.WORD_BITS), AfterValidator(_only_bits)]
_CODE = {"codes": ["0", "10", "11"], "symbols": ["sun", "rain", "snow"]}


class CodeSpec(Input):
    codes: PerOutcome[Word | None] = Field(description="`null` for an outcome that is never sent.")
    symbols: PerOutcome[Name] | None = Field(None, description="A to Z, then 27, 28, … by default.")

    def names(self) -> list[str]:
        return name_symbols(self.symbols, len(self.codes))

    def code(self) -> Code:
        code = Code(self.codes)
        if not code.longest:
            raise InputError("no_code", "No outcome has a code word. Give at least one.").at(
                "codes"
            )
        if code.prefix_clash:
            too_long = InputError(
                "too_large",
                "A code that is not prefix-free may have words of {limit} bits, not {amount}.",
            )
            limits.require_within(code.longest, limits.OVERLAPPING_WORD_BITS, too_long.at("codes"))
        return code


def _named(readings: Sequence[Reading], names: list[str]) -> list[list[str]]:
    named = [[names[outcome] for outcome in reading] for reading in readings]
    limits.require_repeatable(chain(*named), "symbols")
    return named


class CheckRequest(CodeSpec):
    model_config = examples({"codes": ["0", "1", "10"], "p": [0.5, 0.25, 0.25]})

    p: PerOutcome[float] | None = Field(None, description="For the mean length.")
    normalize: Normalize = False


class Ambiguity(Output):
    bits: str
    readings: list[list[str]]


class CheckReply(Output):
    kind: Literal["prefix_free", "uniquely_decodable", "ambiguous"]
    kraft_sum: float
    expected_length: Real | None = Field(description="Infinite if a possible outcome has no word.")
    prefix: list[str] | None = Field(
        description="Two symbols; the first's word begins the other's."
    )
    ambiguity: Ambiguity | None


def check(request: CheckRequest) -> CheckReply:
    code, names = request.code(), request.names()
    length = None
    if request.p:
        require_one_each("p", len(request.p), len(names))
        length = code.mean_length(distribution(np.array(request.p), normalize=request.normalize))
    clash, found = code.prefix_clash, code.ambiguity()
    return CheckReply(
        kind="ambiguous" if found else "uniquely_decodable" if clash else "prefix_free",
        kraft_sum=code.kraft_sum,
        expected_length=length,
        prefix=[names[outcome] for outcome in clash] if clash else None,
        ambiguity=Ambiguity(bits=found.bits, readings=_named(found.readings, names))
        if found
        else None,
    )


class EncodeRequest(CodeSpec):
    model_config = examples(_CODE | {"message": ["sun", "snow", "sun"]})

    message: list[Name] = Field(max_length=limits.MESSAGE_BITS, fail_fast=True)


class EncodeReply(Output):
    bits: str


def encode(request: EncodeRequest) -> EncodeReply:
    outcome_of = {name: outcome for outcome, name in enumerate(request.names())}
    for position, name in enumerate(request.message):
        if name not in outcome_of:
            raise InputError(
                "unknown_symbol", "{name} is not one of the outcomes.", name=quote(name)
            ).at("message", position)
    message = [outcome_of[name] for name in request.message]
    too_long = InputError("too_large", "That takes {amount} bits, and the limit is {limit}.")
    size = sum(len(request.codes[outcome] or "") for outcome in message)
    limits.require_within(size, limits.MESSAGE_BITS, too_long.at("message"))
    return EncodeReply(bits=request.code().encode(message))


class DecodeRequest(CodeSpec):
    model_config = examples(_CODE | {"bits": "0110"})

    bits: Annotated[str, Field(max_length=limits.MESSAGE_BITS), AfterValidator(_only_bits)]


class DecodeReply(Output):
    readings: list[list[str]] = Field(description="The message; two, if the bits are ambiguous.")


def decode(request: DecodeRequest) -> DecodeReply:
    names, code = request.names(), request.code()
    # Each bit may start any word, and Python tries them one by one.
    limits.expect_work(100 * len(request.bits) * min(len(names), code.longest))
    return DecodeReply(readings=_named(code.decode(request.bits), names))
