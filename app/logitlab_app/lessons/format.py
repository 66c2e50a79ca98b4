"""The keys of a lesson's file."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    JsonValue,
    PlainSerializer,
    SerializationInfo,
    StringConstraints,
    model_validator,
)

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons.faults import unknown
from logitlab_app.lessons.links import with_links_read

MAX_STEPS = 99
MAX_FIELDS = 8


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


def one_line(text: str) -> str:
    return " ".join(text.split())


def _by_language(given: object) -> object:
    if isinstance(given, str):
        return dict.fromkeys(LANGUAGE_NAMES, given)
    if not isinstance(given, dict) or not given:
        raise ValueError("write a text in quotes")
    for code in sorted(given.keys() - LANGUAGE_NAMES.keys()):
        raise ValueError(unknown("language", code, LANGUAGE_NAMES))
    return given


def _in_language(texts: dict[str, str], info: SerializationInfo[str]) -> str:
    return one_line(in_language(texts, info.context))


def _spelled_out(values: dict[str, Any]) -> Any:
    """JSON has no infinity, so the pages and the API take it as a word."""
    return json.loads(json.dumps(values), parse_constant=str)


Text = Annotated[
    dict[str, Annotated[str, StringConstraints(pattern=r"\S")]],
    BeforeValidator(_by_language),
    PlainSerializer(_in_language),
]
Values = Annotated[dict[str, JsonValue], AfterValidator(_spelled_out)]


def in_language(texts: dict[str, str], language: str) -> str:
    """One language is enough for a lecturer's text."""
    return texts.get(language) or next(iter(texts.values()))


def translated(value: Any, language: str) -> Any:
    """A state may hold texts in both languages too, such as the names of outcomes."""
    if isinstance(value, list):
        return [translated(part, language) for part in value]
    if not isinstance(value, dict):
        return value
    if value and value.keys() <= LANGUAGE_NAMES.keys():
        return in_language(value, language)
    return {key: translated(part, language) for key, part in value.items()}


class Choice(Strict):
    text: Text
    reply: Text | None = None
    right: bool = False
    above: FiniteFloat | None = None
    below: FiniteFloat | None = None
    equals: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        return given if isinstance(given, dict) else {"text": given}

    @property
    def has_condition(self) -> bool:
        return (self.above, self.below, self.equals) != (None, None, None)


class Check(Strict):
    """A request to the engine, and names for values in its reply."""

    path: str
    body: Values
    read: dict[str, str]
    times: dict[str, FiniteFloat] = {}


class Step(Strict):
    """A text, a figure or a page, and a question: any of them, in that order."""

    text: Text | None = None

    figure: str | None = None
    controls: list[str] = []
    cover: list[str] = []
    caption: Text | None = None
    page: str | None = None
    example: str = ""
    covered: bool = False
    state: Values = {}
    hide: list[str] = []

    question: Text | None = None
    hint: Text | None = None
    choices: list[Choice] = []
    fields: list[Text] = Field([], max_length=MAX_FIELDS)
    answer: FiniteFloat | list[FiniteFloat] | None = None
    tolerance: FiniteFloat = Field(0, ge=0)
    check: Check | None = None
    vary: dict[str, Annotated[list[JsonValue], Field(min_length=1)]] = {}
    task: Text | None = None
    goal: Values | None = None
    control: str = ""
    reason: Text | None = None
    same_as: str = ""
    """The edition that a built-in step had before it was rewritten, so that progress stays."""

    @property
    def edition(self) -> str:
        """Tells, in any language, whether two students were asked the same question."""
        texts = [self.question or {"": ""}, *(choice.text for choice in self.choices), *self.fields]
        rules = [
            (choice.right, choice.above, choice.below, choice.equals) for choice in self.choices
        ]
        check = self.check and (self.check.path, self.check.body, self.check.read.get("answer"))
        asked = [one_line(text[min(text)]) for text in texts], self.example, self.state
        facts: list[object] = [asked, rules, check, self.answer, self.tolerance]
        facts += [self.first_numbers] if self.vary else []
        digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
        return self.same_as or digest[:12]

    @property
    def first_numbers(self) -> dict[str, Any]:
        """Those of the question that is handed in."""
        return {name: values[0] for name, values in self.vary.items()}

    @model_validator(mode="before")
    @classmethod
    def _from_links(cls, given: object) -> object:
        return with_links_read(given) if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _has_its_stage(self) -> Self:
        if (self.task is None) != (self.goal is None):
            raise ValueError("a task needs a goal, and a goal needs a task")
        if self.figure is None and any((self.controls, self.cover, self.caption)):
            raise ValueError("controls, cover and caption need a figure")
        if self.figure and (self.page is not None or self.example or self.covered):
            raise ValueError("a figure takes no page, link, example or covered")
        staged = (self.task, self.example, self.state, self.hide, self.covered, self.control)
        if self.page is None and self.figure is None and any(staged):
            raise ValueError("name the figure or the page, or give a link as the state")
        return self

    @model_validator(mode="after")
    def _has_its_answer(self) -> Self:
        if self.question is None:
            is_empty = not (self.text or self.figure) and self.page is None
            if is_empty or self.model_fields_set & _OF_A_QUESTION:
                raise ValueError("question is missing")
            return self
        marked = sum(choice.right for choice in self.choices)
        if self.choices and (self.answer is not None or self.fields):
            raise ValueError("answer is for a typed number. Mark a choice with right = true")
        if self.check:
            if marked or self.answer is not None:
                raise ValueError("the check gives the answer, so leave out answer and right")
        elif self.vary:
            raise ValueError("vary needs a check, which gives the answer for each new number")
        elif any(choice.has_condition for choice in self.choices):
            raise ValueError("above, below and equals need a check. Or use right = true")
        elif self.choices and marked != 1:
            raise ValueError(f"mark one choice with right = true, not {marked}")
        elif not self.choices and self.answer is None:
            raise ValueError("the question needs an answer, choices or a check")
        return self


_OF_A_QUESTION = {"hint", "choices", "fields", "answer", "check", "vary", "task", "reason"}
_OF_A_QUESTION |= {"cover", "covered", "control"}


class Data(Strict):
    wanted: Values
    substitute: Values
    note: Text


class Lesson(Strict):
    id: str = Field(pattern=r'^[^"\\\x00-\x1f]+$')
    title: Text
    about: Text
    part: Text | None = None
    data: Data | None = None
    facts: list[Check] = Field([], max_length=MAX_STEPS)
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
    _folder: Path = Path()

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @property
    def path(self) -> str:
        """Its address, which is a file's name on any system too."""
        if re.fullmatch(r"[a-z0-9-]{1,60}", self.id):
            return f"lesson-{self.id}"
        return f"lesson_{hashlib.sha256(self.id.encode()).hexdigest()[:12]}"

    @property
    def folder(self) -> Path:
        """Where its images are."""
        return self._folder

    def model_post_init(self, folder: Path | None) -> None:
        self._folder = folder or Path()
