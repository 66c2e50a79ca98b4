"""Categories that may be another one, mistyped or spelt another way."""

import re
import unicodedata
from difflib import SequenceMatcher

from logitlab.data.label_words import NO, YES
from logitlab.data.table import Column, match_key
from logitlab.messages import Message, quote

# A typo is this many times rarer than its value, and occurs a few times or once in a hundred.
RARER = 5
FEW_TIMES = 5
MAX_LETTERS = 2
MAX_NOTES = 3


def typo_notes(column: Column) -> list[Message]:
    counts = dict(zip(column.levels, column.counts().tolist(), strict=True))
    keys = {level: match_key(level) for level in sorted(counts, key=lambda level: -counts[level])}
    # Single letters may be codes for anything.
    are_answers = set(keys.values()) <= YES | NO and any(len(key) > 1 for key in keys.values())
    levels, notes = list(keys), []
    for at, level in enumerate(levels):
        times, key = counts[level], keys[level]
        for usual in levels[:at]:
            is_rare = RARER * times <= counts[usual] and times <= max(
                FEW_TIMES, counts[usual] / 100
            )
            is_same_answer = are_answers and (key in YES) == (keys[usual] in YES)
            if is_same_answer or (is_rare and _is_mistyped(key, keys[usual])):
                notes.append(_note(column.name, level, times, usual))
                break
        if len(notes) == MAX_NOTES:
            break
    return notes


def _is_mistyped(rare: str, usual: str) -> bool:
    # Korean is typed, and mistyped, by the letters of its syllables.
    typed, meant = (unicodedata.normalize("NFD", key) for key in (rare, usual))
    short, long = sorted((typed, meant), key=len)
    # Alike on purpose: kind1 and kind2, A and A+, male and female, 합격 and 불합격.
    if re.search(r"\d|[-+]$", rare) or (long.endswith(short) and len(long) > len(short) + 1):
        return False
    if len(typed) > 2 and sorted(typed) == sorted(meant):
        return True
    # One wrong letter is much of a word as short as "yes".
    least = 0.6 if usual in YES | NO and len(long) <= len(short) + 1 else 0.8
    likeness = SequenceMatcher(None, typed, meant)
    if likeness.quick_ratio() < least or likeness.ratio() < least:
        return False
    return len(long) - sum(run.size for run in likeness.get_matching_blocks()) <= MAX_LETTERS


def _note(name: str, level: str, times: int, usual: str) -> Message:
    names = {"name": quote(name), "text": quote(level), "other": quote(usual)}
    if times == 1:
        return Message(
            "similar_category",
            "In column {name}, {text} stands once and counts as a value of its own. If it is a "
            "slip for {other}, mend the file.",
            **names,
        )
    return Message(
        "similar_category",
        "In column {name}, {text} stands {count} times and counts as a value of its own. If it "
        "means {other}, mend the file.",
        count=f"{times:,}",
        **names,
    )
