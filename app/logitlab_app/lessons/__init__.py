"""The lessons: one TOML file each in this folder, in the order of their names.

docs/lessons.md describes the format.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, SerializationInfo

from logitlab_app.i18n import LANGUAGE_NAMES


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


def _in_language(texts: dict[str, str], info: SerializationInfo[str]) -> str:
    return " ".join(texts[info.context].split())


Text = Annotated[
    dict[str, Annotated[str, Field(min_length=1)]],
    Field(min_length=len(LANGUAGE_NAMES)),
    PlainSerializer(_in_language),
]


class Choice(Strict):
    text: Text
    above: float | None = None
    below: float | None = None
    equals: str | None = None


class Check(Strict):
    path: str
    body: dict[str, Any]
    read: dict[str, str]
    times: dict[str, float] = {}


class Step(Strict):
    page: str
    example: str = ""
    state: dict[str, Any] = {}
    hide: list[str] = []
    covered: bool = False
    control: str
    question: Text
    choices: list[Choice] = []
    tolerance: float = 0
    task: Text
    goal: dict[str, Any]
    check: Check
    reason: Text


class Data(Strict):
    wanted: dict[str, Any]
    substitute: dict[str, Any]
    note: Text


class Lesson(Strict):
    id: str
    title: Text
    about: Text
    data: Data | None = None
    steps: list[Step] = Field(min_length=1)


@cache
def all_lessons() -> list[Lesson]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return [Lesson(**tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]


def lessons_in(language: str) -> list[dict[str, Any]]:
    return [lesson.model_dump(context=language) for lesson in all_lessons()]
