"""The lessons: one TOML file each, in this folder and in a lecturer's own.

docs/lessons.md describes the format.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from logitlab_app.lessons.faults import Broken, Fault
from logitlab_app.lessons.files import lesson_files, read_lesson
from logitlab_app.lessons.format import Lesson, Strict, Text
from logitlab_app.lessons.trial import Engine, try_lesson
from logitlab_app.lessons.typesetting import typeset_texts

__all__ = ["Course", "Strict", "Text", "all_lessons", "lessons_in", "load_course"]


@dataclass(frozen=True, eq=False)
class Course:
    lessons: list[Lesson]
    faults: list[Fault]

    @property
    def left_out(self) -> list[str]:
        return list(dict.fromkeys(fault.file for fault in self.faults))

    def in_language(self, language: str) -> list[dict[str, Any]]:
        """The lessons as the page takes them."""
        built_in = {lesson.id for lesson in all_lessons()}
        return [
            lesson.model_dump(context=language)
            | {"typeset": typeset_texts(lesson), "own": lesson.id not in built_in}
            for lesson in self.lessons
        ]


@cache
def all_lessons() -> list[Lesson]:
    """The built-in ones."""
    return [read_lesson(path) for path in lesson_files(Path(__file__).parent)]


def lessons_in(language: str) -> list[dict[str, Any]]:
    return Course(all_lessons(), []).in_language(language)


def load_course(folder: Path | None, engine: Engine) -> Course:
    """The built-in lessons, and then those of the folder that have no fault."""
    course = Course([*all_lessons()], [])
    owners = {lesson.id: "a built-in lesson" for lesson in course.lessons}
    try:
        paths = lesson_files(folder) if folder else []
    except OSError as error:
        cause = f"cannot open the folder {folder}: {error.strerror}"
        return Course(course.lessons, [Fault("LOGITLAB_LESSONS_DIR", None, cause)])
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
                course.lessons.append(lesson)
        course.faults.extend(Fault(path.name, step, cause) for step, cause in problems)
    return course
