"""The built-in lessons and a lecturer's, with their solutions."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from logitlab_app.lessons.faults import Broken, Fault
from logitlab_app.lessons.files import lesson_files, read_lesson
from logitlab_app.lessons.format import Lesson, in_language, one_line
from logitlab_app.lessons.placeholders import PLACEHOLDER, filled
from logitlab_app.lessons.solving import Dataset, Engine, Solution, solve
from logitlab_app.lessons.trial import try_lesson
from logitlab_app.lessons.typesetting import typeset

_HERE = Path(__file__).parent
# Progress and links of earlier versions know a question only by its place in these lists.
_RELEASED_EDITIONS = json.loads((_HERE / "released.json").read_bytes())
WORDS_A_MINUTE = 220
MINUTES_TO_TRY = 0.35


@dataclass(frozen=True, eq=False)
class Course:
    engine: Engine
    own: list[Lesson] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    _solutions: dict[str, Solution] = field(default_factory=dict)

    @property
    def lessons(self) -> list[Lesson]:
        return [*all_lessons(), *self.own]

    @property
    def left_out(self) -> list[str]:
        return list(dict.fromkeys(fault.file for fault in self.faults))

    def group_of(self, lesson: Lesson) -> list[Lesson]:
        """A lecturer's own lessons are numbered and followed apart from the built-in ones."""
        return self.own if lesson in self.own else all_lessons()

    def solution(self, lesson: Lesson) -> Solution:
        """Worked out once, and again if the data that it wants has been downloaded since."""
        known = self._solutions.get(lesson.id)
        if not known or (lesson.data and known.dataset != lesson.data.wanted):
            dataset = self._dataset(lesson)
            if not known or known.dataset != dataset:
                known = self._solutions[lesson.id] = solve(lesson, dataset, self.engine)
        return known

    def _dataset(self, lesson: Lesson) -> Dataset:
        if not lesson.data:
            return None
        try:
            self.engine("datasets/describe", {"dataset": lesson.data.wanted})
        except ValueError:
            return lesson.data.substitute
        return lesson.data.wanted


def outline(lesson: Lesson, language: str) -> dict[str, Any]:
    """What the scripts need in order to keep progress. See static/pages/lessons/course.js."""
    markup = {}

    def plain(texts: dict[str, str] | None, numbers: dict[str, Any]) -> str:
        written = one_line(in_language(texts or {"": ""}, language))
        text = PLACEHOLDER.sub(lambda name: _filled_if_known(name[0], numbers), written)
        if "$" in text:
            markup[text] = typeset(written, numbers)
        return text

    steps = [
        {
            "edition": step.edition,
            "question": plain(step.question, step.first_numbers),
            "choices": [plain(choice.text, step.first_numbers) for choice in step.choices],
        }
        for step in lesson.questions
    ]
    return {
        "id": lesson.id,
        "path": lesson.path,
        "title": plain(lesson.title, {}),
        "steps": steps,
        "earlier": _RELEASED_EDITIONS.get(lesson.id, [step["edition"] for step in steps]),
        "markup": markup,
    }


def _filled_if_known(name: str, numbers: dict[str, Any]) -> str:
    """LaTeX has braces of its own."""
    try:
        return filled(name, numbers)
    except ValueError:
        return name


def minutes_of(lesson: Lesson) -> int:
    """To read it, and to try each figure and question."""
    texts = [text for step in lesson.steps for text in (step.text, step.question, step.reason)]
    words = sum(len(re.findall(r"\w\w+", in_language(text, "en"))) for text in texts if text)
    stages = sum(bool(step.figure) or step.page is not None for step in lesson.steps)
    return max(1, round(words / WORDS_A_MINUTE + MINUTES_TO_TRY * (stages + len(lesson.questions))))


@cache
def all_lessons() -> list[Lesson]:
    """The built-in ones."""
    return [read_lesson(path) for path in lesson_files(_HERE)]


def load_course(folder: Path | None, engine: Engine) -> Course:
    """The built-in lessons, and then those of the folder that have no fault."""
    course = Course(engine)
    owners = {lesson.id: "a built-in lesson" for lesson in course.lessons}
    try:
        paths = lesson_files(folder) if folder else []
    except OSError as error:
        cause = f"cannot open the folder {folder}: {error.strerror}"
        return Course(engine, faults=[Fault("LOGITLAB_LESSONS_DIR", None, cause)])
    for path in paths:
        try:
            lesson = read_lesson(path)
        except Broken as broken:
            problems = broken.problems
        else:
            problems = try_lesson(lesson, engine)
            if (owner := owners.setdefault(lesson.id, path.name)) != path.name:
                problems.insert(0, (None, f"id: {lesson.id!r} is already the id of {owner}"))
            if not problems:
                course.own.append(lesson)
        course.faults.extend(Fault(path.name, step, cause) for step, cause in problems)
    return course
