"""Logits and labels as an engineer has them: columns, lists, or printed arrays and tensors."""

import re
import unicodedata
from dataclasses import dataclass
from typing import get_args

from logitlab.messages import InputError, quote
from logitlab.stability.arithmetic import TypeName
from logitlab_app import limits

_NUMBER = re.compile(
    r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf|infinity|nan)", re.I | re.A
)
_FLAGS = {"true": 1.0, "false": 0.0}
# What printouts put around their numbers. Every repeat is bounded, so matching takes linear time.
_OPTION = re.compile(
    r"\b(?:dtype|device|grad_fn|requires_grad|shape|size|weak_type) ?= ?"
    r"(?:\([^()]{0,80}\)|<[^<>]{0,80}>|[\w.:'\"]{1,40})"
)
_WRAPPER = re.compile(
    r"<tf\.\w{1,20}:?|\b[A-Za-z_][\w.]{0,40}\(|\b(?:np|numpy|math|torch)\.|Parameter containing:"
)
_NAME = re.compile(r"(?<![\w.])[A-Za-z_][\w.]{0,60}[\"']? ?[=:]")
_SERIES_FOOTER = re.compile(r"^(?:Name: .{0,200})?(?:Length: \d+, )?dtype: \w+\s*\Z", re.M)
# A console's line that only asks for a value, such as ">>> print(x)".
_PROMPT = re.compile(r"^(?:>>>|In \[\d+\]:|\(Pdb\))[^=\n]*$|^Out\[\d+\]:|^>>>", re.M)
_LABELS_NAME = re.compile(r"\b(?:labels?|targets?|y|y_true|z)[\"']? ?[=:]", re.I)
_LOGITS_NAME = re.compile(r"logit|score|pred|out|^x$|로짓", re.I)
_TRUTH_NAME = re.compile(r"label|target|true|^[yz]$|레이블|라벨|정답", re.I)


@dataclass(frozen=True)
class Pasted:
    logits: list[float]
    labels: list[float]
    dtype: TypeName | None


def read_pasted(logits: str, labels: str) -> Pasted:
    """With no `labels`, the first text holds both: as two columns, or as two named lists."""
    logits, labels = (
        _PROMPT.sub("", unicodedata.normalize("NFKC", text)).strip() for text in (logits, labels)
    )
    if not labels and (named := _LABELS_NAME.search(logits)):
        logits, labels = _split_named(logits, named.start())
    found = (_flat(logits, "logits"), _flat(labels, "labels")) if labels else _pairs(logits)
    _require_one_column(*map(len, found))
    dtype = next((name for name in get_args(TypeName) if re.search(rf"\b{name}\b", logits)), None)
    return Pasted(*found, dtype)


def _require_one_column(logits: int, labels: int) -> None:
    if logits == 2 * labels:
        raise InputError(
            "two_columns",
            "There are two numbers here for each label. If they are logit and label, empty the "
            "labels' box. If they are the logits of two classes, paste x[:, 1] - x[:, 0].",
        ).at("logits")
    if labels == 2 * logits:
        raise InputError(
            "two_columns",
            "There are two labels for each logit. If they are one-hot, paste z[:, 1].",
        ).at("labels")


def _split_named(text: str, labels_at: int) -> tuple[str, str]:
    if re.search(r"\d", text[:labels_at]):
        return text[:labels_at], text[labels_at:]
    names = _NAME.finditer(text, labels_at)
    later = next((name for name in names if _LOGITS_NAME.search(name[0].strip(" =:\"'"))), None)
    return (text[later.start() :], text[: later.start()]) if later else (text, "")


def _require_whole(text: str, field: str) -> None:
    if "..." in text or re.search(r"^\.\.\s", text, re.M):
        raise InputError(
            "cut_short",
            "This printout is cut short with “...”, so most of its numbers are not in it. Print "
            "all of them, for example with print(x.tolist()).",
        ).at(field)


def _number(word: str, field: str, position: int) -> float:
    word = word.replace("−", "-").replace("∞", "inf")
    if word.lower() in _FLAGS:
        return _FLAGS[word.lower()]
    if not _NUMBER.fullmatch(word):
        raise InputError(
            "not_a_number",
            "{text}, at index {position}, is not a number. Mend or remove it.",
            text=quote(word),
            position=position,
        ).at(field)
    return float(word)


def _numbers(words: list[str], field: str) -> list[float]:
    too_many = InputError("too_large", "There are {amount} numbers, and the limit is {limit}.")
    limits.require_within(len(words), limits.ARRAY_LENGTH, too_many.at(field))
    if not words:
        raise InputError("no_numbers", "There are no numbers here. Paste some.").at(field)
    return [_number(word, field, position) for position, word in enumerate(words)]


def _is_printout(text: str) -> bool:
    return "[" in text or "(" in text


def _bare(printout: str) -> str:
    """Only the numbers, their separators and their brackets."""
    unwrapped = _WRAPPER.sub("(", _OPTION.sub(" ", printout))
    return re.sub(r"[{}>\"']", " ", _NAME.sub(" ", unwrapped))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]]+", text)


def _is_heading(line: str) -> bool:
    return all(word[0].isalpha() and not _is_number(word) for word in _words(line.replace('"', "")))


def _is_number(word: str) -> bool:
    return word.lower() in _FLAGS or bool(_NUMBER.fullmatch(word))


def _flat(text: str, field: str) -> list[float]:
    _require_whole(text, field)
    if footer := _SERIES_FOOTER.search(text):
        # pandas prints each value after its index.
        rows = map(str.split, text[: footer.start()].splitlines())
        return _numbers([row[-1] for row in rows if row], field)
    if _is_printout(text):
        return _numbers(_words(_bare(text)), field)
    lines = [line.strip() for line in _NAME.sub(" ", text).splitlines() if line.strip()]
    if len(lines) > 1 and _is_heading(lines[0]):
        lines.pop(0)
    if len(lines) > 1 and all(
        re.fullmatch(r"[^\s,;.]+(?:,\d+(?:[eE].+)?)?", line) for line in lines
    ):
        return _numbers([line.replace(",", ".") for line in lines], field)
    return _numbers(_words("\n".join(lines)), field)


def _cells(line: str) -> list[str]:
    """Between tabs or semicolons, a comma is a decimal mark."""
    line = line.replace('"', "")
    return _words(line.replace(",", ".") if re.search(r"(?<!,)[\t;]", line) else line)


def _pairs(text: str) -> tuple[list[float], list[float]]:
    _require_whole(text, "logits")
    if _is_printout(text):
        rows = [_words(row) for row in re.split(r"[)\]]", _bare(text))]
    else:
        rows = [_cells(line) for line in text.splitlines()]
    rows = [row for row in rows if row]
    order = [0, 1]
    if len(rows) > 1 and len(rows[0]) == 2 and _is_heading(" ".join(rows[0])):
        first, second = rows.pop(0)
        if _TRUTH_NAME.search(first) and not _TRUTH_NAME.search(second):
            order.reverse()
        if all(len(row) == 3 for row in rows):
            # A printed DataFrame has an index with no name.
            rows = [row[1:] for row in rows]
    if any(len(row) != 2 for row in rows) or (_is_printout(text) and len(rows) == 1):
        raise InputError(
            "labels_needed",
            "Paste the labels too: in their own box, or as a second column beside the logits.",
        ).at("labels")
    logits, labels = (_numbers([row[at] for row in rows], "logits") for at in order)
    return logits, labels
