"""Sentences for people, kept as templates so that the app can translate them."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from itertools import islice

MAX_QUOTE_LENGTH = 40

translator: ContextVar[Callable[[str], str]] = ContextVar("translator", default=str)
"""From an English text to the reader's language. The app sets it for each request."""


def gettext(text: str) -> str:
    return translator.get()(text)


def translatable(text: str) -> str:
    """Mark a text for the catalogue here; `gettext` translates it when it is shown."""
    return text


class Message:
    """A stable `code` for programs and a `str.format` template for people."""

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        self.code = code
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return gettext(self.template).format(**self.values)


class InputError(Message, ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""

    location: tuple[str | int, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """So that it survives the way back from another process."""
        return type(self), (self.code, self.template), vars(self)

    def at(self, *location: str | int) -> "InputError":
        """Name the field that is at fault."""
        self.location = location
        # A traceback shows this under the message, where the API has `loc`.
        self.__notes__ = [f"At {', '.join(map(str, location))}."] if location else []
        return self


def quote(text: str) -> str:
    """A user's text, short enough to stand in a message."""
    return f"“{text if len(text) <= MAX_QUOTE_LENGTH else text[:MAX_QUOTE_LENGTH] + '…'}”"


def quote_some(texts: Iterable[str], most: int = 5) -> str:
    shown = [quote(text) for text in islice(texts, most + 1)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))
