"""The language of the current request, and its message catalogue."""

from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from logitlab.messages import translator

LOCALE_DIR = Path(__file__).parent / "locale"
LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> Catalog:
    if code == "en":
        return Catalog()
    with (LOCALE_DIR / f"{code}.po").open("rb") as file:
        return read_po(file)


def use(code: str) -> None:
    """Say everything in this language, for the rest of the current request."""
    language.set(code)
    translator.set(partial(_translated, catalogue(code)))


def _translated(texts: Catalog, text: str) -> str:
    entry = texts.get(text)
    return str(entry.string) if entry and entry.string else text
