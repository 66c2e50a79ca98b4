"""The language of the current request, and its message catalogue."""

import json
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from logitlab.messages import translator

if TYPE_CHECKING:
    from polib import POEntry

LOCALE_DIR = Path(__file__).parent / "locale"
LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> list["POEntry"]:
    # Imported late, because the site's engine does without it.
    from polib import pofile

    return [] if code == "en" else list(pofile(str(LOCALE_DIR / f"{code}.po")))


@cache
def translations(code: str) -> dict[str, str]:
    """By the English text. The site's engine carries them ready made, as JSON."""
    compiled = LOCALE_DIR / f"{code}.json"
    if compiled.is_file():
        return dict(json.loads(compiled.read_bytes()))
    return {entry.msgid: entry.msgstr for entry in catalogue(code) if entry.msgstr}


def use(code: str) -> None:
    """Say everything in this language, for the rest of the current request."""
    language.set(code)
    translator.set(partial(_translated, translations(code)))


def _translated(texts: dict[str, str], text: str) -> str:
    return texts.get(text, text)
