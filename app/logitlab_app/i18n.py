"""The language of the current request, and its message catalogue."""

from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from logitlab.messages import translator

LOCALE_DIR = Path(__file__).parent / "locale"
LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}

language: ContextVar[str] = ContextVar("language", default="en")


def choose_language(connection: HTTPConnection) -> str:
    """`?lang=`, or else the best match for Accept-Language."""
    if connection.scope["query_string"] and connection.query_params.get("lang") in LANGUAGE_NAMES:
        return connection.query_params["lang"]
    best, best_quality = "en", 0.0
    for choice in connection.headers.get("accept-language", "").lower().split(","):
        tag, _, weight = choice.replace(" ", "").partition(";q=")
        try:
            quality = float(weight or 1)
        except ValueError:
            continue
        if (primary := tag.partition("-")[0]) in LANGUAGE_NAMES and quality > best_quality:
            best, best_quality = primary, quality
    return best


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
