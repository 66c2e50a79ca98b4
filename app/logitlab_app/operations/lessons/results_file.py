"""The file of a student's predictions. static/pages/lessons/handing-in.js writes it.

It has each question as the student saw it, and the step's edition, so a summary needs no lessons
and an edited question is never mixed with its earlier form. Any change needs a new VERSION.
"""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, Field, ValidationError
from pydantic_core import from_json

from logitlab.messages import InputError
from logitlab_app import limits
from logitlab_app.operations.fields import Extended, Index, Input, Name

FORMAT = "logitlab-results"
VERSION = 1


def _tidied(name: str) -> str:
    """Some systems write Hangul as separate letters, which look the same and compare unequal."""
    if not name.strip():
        raise ValueError("no name")
    return " ".join(unicodedata.normalize("NFC", name).split())


class SavedStep(Input):
    step: Index
    edition: Name
    question: str
    answer: str | None = None
    """Progress from before predictions were kept has only `right`."""
    choice: Index | None = None
    number: Extended | None = None
    right: bool | None = None
    """None until the step is finished."""

    @property
    def meaning(self) -> tuple[object, ...]:
        """Equal for one choice in two languages, and for one number in two spellings."""
        if self.choice is not None:
            return ("choice", self.choice)
        if self.number is not None:
            return ("number", float(f"{self.number:.12g}"))
        return ("text", self.answer)


class SavedLesson(Input):
    id: Name
    title: Name
    steps: list[SavedStep] = Field(max_length=limits.RESULT_QUESTIONS, fail_fast=True)


class SavedResults(Input):
    format: str
    version: int = Field(ge=1)
    name: Annotated[Name, AfterValidator(_tidied)]
    browser: Name
    """A random mark, which tells a second file from a second student of the same name."""
    saved: AwareDatetime = Field(strict=False)
    language: Name
    lessons: list[SavedLesson] = Field(fail_fast=True)


def read_results(text: str | None) -> SavedResults:
    if text is None or len(text.encode()) > limits.RESULT_BYTES:
        raise InputError(
            "unreadable_results", "This cannot be opened, or is too large to be a results file."
        )
    damaged = InputError(
        "damaged_results", "This results file is damaged. Ask the student to save it again."
    )
    try:
        content = from_json(text.removeprefix("\ufeff"))
    except ValueError:
        if FORMAT in text:
            raise damaged from None
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("not_results", "This is not a results file from the Lessons page.")
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise InputError(
            "newer_results", "A newer logitlab saved this file. Upgrade logitlab to read it."
        )
    try:
        return SavedResults.model_validate(content)
    except ValidationError:
        raise damaged from None
