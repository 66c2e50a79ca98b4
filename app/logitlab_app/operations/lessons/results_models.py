"""The request for a class's results, and its reply."""

import json
from typing import Literal

from pydantic import Field

from logitlab_app import limits
from logitlab_app.operations.fields import Input, Name, Notice, Output, examples
from logitlab_app.operations.lessons.results_file import FORMAT, VERSION


def _example_file(name: str, typed: str) -> dict[str, str]:
    step = {"step": 1, "edition": "a", "question": "What is σ(2)?"}
    answer = {"answer": typed, "number": 0.5, "right": False}
    content = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "browser": name,
        "saved": "2026-03-02T09:00:00Z",
        "language": "en",
        "lessons": [{"id": "curve", "title": "The curve", "steps": [step | answer]}],
    }
    return {"name": f"{name}.json", "text": json.dumps(content, ensure_ascii=False)}


class HandedIn(Input):
    name: Name
    text: str | None = Field(description="The file's content; null if it could not be opened.")


class PresentStep(Input):
    edition: Name
    question: str
    choices: list[str] = Field([], fail_fast=True)


class PresentLesson(Input):
    id: Name
    title: Name
    steps: list[PresentStep] = Field(max_length=limits.RESULT_QUESTIONS, fail_fast=True)


class ResultsRequest(Input):
    model_config = examples({"files": [_example_file("A", "0.5"), _example_file("B", "1/2")]})

    files: list[HandedIn] = Field(max_length=limits.RESULT_FILES, fail_fast=True)
    lessons: list[PresentLesson] = Field(
        [],
        fail_fast=True,
        description="The lessons as they are now, for their order and wording. "
        "Without them, both come from the files.",
    )


class ResultsCsvRequest(ResultsRequest):
    rows: Literal["students", "questions"] = "students"


class WrongAnswer(Output):
    answer: str
    count: int


class QuestionResults(Output):
    lesson: str
    title: str
    step: int = Field(description="Counted from 1.")
    label: str = Field(description="The step, marked if this is another version of it.")
    question: str
    changed: bool = Field(description="`lessons` has this lesson, but no longer this question.")
    answered: int
    right: int
    wrong: int = Field(description="The rest predicted, and did not finish the step.")
    wrong_answers: list[WrongAnswer] = Field(description="The commonest first.")


class FirstPrediction(Output):
    question: int = Field(description="A place in `questions`.")
    answer: str | None = Field(description="Null if the student's browser had not kept it.")
    right: bool | None = Field(description="Null if the step was not finished.")


class StudentResults(Output):
    name: str
    files: list[str]
    notes: list[Notice]
    answered: int = Field(description="A step that was changed and asked again counts once.")
    right: int
    predictions: list[FirstPrediction]


class LeftOut(Notice):
    file: str


class ResultsReply(Output):
    students: list[StudentResults]
    questions: list[QuestionResults]
    left_out: list[LeftOut]
