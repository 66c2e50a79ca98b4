"""The keys of a lesson's file."""

import hashlib
import json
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
    computed_field,
    field_serializer,
    model_validator,
)

from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons.faults import unknown
from logitlab_app.lessons.links import FORMER_DEFAULTS, with_links_read

MAX_STEPS = 99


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
    return one_line(texts.get(info.context) or next(iter(texts.values())))


def _spelled_out(values: dict[str, Any]) -> Any:
    """JSON has no infinity, so the pages and the API take it as a word."""
    return json.loads(json.dumps(values), parse_constant=str)


Text = Annotated[
    dict[str, Annotated[str, StringConstraints(pattern=r"\S")]],
    BeforeValidator(_by_language),
    PlainSerializer(_in_language),
]
Values = Annotated[dict[str, JsonValue], AfterValidator(_spelled_out)]


class Choice(Strict):
    text: Text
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
    path: str
    body: Values
    read: dict[str, str]
    times: dict[str, FiniteFloat] = {}

    @field_serializer("body")
    def _with_optimizer(self, body: Values) -> Values:
        """A check of training is about the Train page's steps, unless it names its optimiser."""
        return {"optimizer": "sgd"} | body if self.path in ("train", "validate") else body


class Step(Strict):
    page: str | None = None
    example: str = ""
    state: Values = {}
    hide: list[str] = []
    covered: bool = False
    control: str = ""
    question: Text
    choices: list[Choice] = []
    answer: FiniteFloat | None = None
    tolerance: FiniteFloat = Field(0, ge=0)
    task: Text | None = None
    goal: Values | None = None
    check: Check | None = None
    reason: Text | None = None
    same_as: str = Field("", exclude=True)
    """The edition that a built-in step had before it was reworded, so that progress stays."""

    @field_serializer("example")
    def _or_former_default(self, example: str) -> str:
        return example or FORMER_DEFAULTS.get(self.page or "", "")

    @computed_field
    def edition(self) -> str:
        """Tells, in any language, whether two students were asked the same question."""
        if self.same_as:
            return self.same_as
        texts = [self.question, *(choice.text for choice in self.choices)]
        rules = [
            (choice.right, choice.above, choice.below, choice.equals) for choice in self.choices
        ]
        check = self.check and (self.check.path, self.check.body, self.check.read.get("answer"))
        asked = [one_line(text[min(text)]) for text in texts], self.example, self.state
        content = json.dumps([asked, rules, check, self.answer, self.tolerance], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    @model_validator(mode="before")
    @classmethod
    def _from_links(cls, given: object) -> object:
        return with_links_read(given) if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.task is None) != (self.goal is None):
            raise ValueError("a task needs a goal, and a goal needs a task")
        on_page = (self.task, self.example, self.state, self.hide, self.covered, self.control)
        if self.page is None and any(on_page):
            raise ValueError("name the page, or give a link as the state")
        marked = sum(choice.right for choice in self.choices)
        if self.choices and self.answer is not None:
            raise ValueError("answer is for a typed number. Mark a choice with right = true")
        if self.check:
            if marked or self.answer is not None:
                raise ValueError("the check gives the answer, so leave out answer and right")
        elif any(choice.has_condition for choice in self.choices):
            raise ValueError("above, below and equals need a check. Or use right = true")
        elif self.choices and marked != 1:
            raise ValueError(f"mark one choice with right = true, not {marked}")
        elif not self.choices and self.answer is None:
            raise ValueError("the question needs an answer, choices or a check")
        return self


class Data(Strict):
    wanted: Values
    substitute: Values
    note: Text


class Lesson(Strict):
    id: str = Field(pattern=r'^[^"\\\x00-\x1f]+$')
    title: Text
    about: Text
    data: Data | None = None
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
