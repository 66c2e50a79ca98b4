"""What the templates of lessons need, in one language."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from logitlab_app.lessons.course import minutes_of, outline
from logitlab_app.lessons.format import Lesson, Step, in_language, translated
from logitlab_app.lessons.links import example_of
from logitlab_app.lessons.placeholders import spelled
from logitlab_app.lessons.prose import prose
from logitlab_app.lessons.solving import Round, Solution
from logitlab_app.lessons.trial import data_state
from logitlab_app.lessons.typesetting import typeset
from logitlab_app.lessons.vocabulary import figure_named, page_named
from logitlab_app.pages import assets

DEFAULT_PICTURE = "pictures/explained.png"


@dataclass(frozen=True)
class LessonWriter:
    language: str
    link_to: Callable[[str], str]

    minutes = staticmethod(minutes_of)

    def line(self, texts: dict[str, str], values: dict[str, Any] | None = None) -> Markup:
        return typeset(in_language(texts, self.language), values or {})

    def plain(self, texts: dict[str, str]) -> str:
        return self.line(texts).striptags()

    def answers(self, asked: Round, tolerance: float) -> str:
        """With one digit more than the tolerance calls for."""
        if not tolerance:
            return spelled(asked.answers)
        decimals = max(0, 1 - math.floor(math.log10(tolerance)))
        return spelled([round(float(answer), decimals) for answer in asked.answers])

    def prose(self, texts: dict[str, str], solution: Solution) -> Markup:
        text = in_language(texts, self.language)
        return prose(text, solution.facts, solution.lesson.folder, self.link_to)

    def outline(self, lesson: Lesson) -> dict[str, Any]:
        return outline(lesson, self.language)

    def picture(self, lesson: Lesson) -> str | None:
        """tools/pictures.py takes them, from each built-in lesson's figures."""
        name = f"pictures/{lesson.id}.png"
        return assets.asset_url(name) if assets.exists(name) else None

    def preview(self, lesson: Lesson) -> str:
        return self.picture(lesson) or assets.asset_url(DEFAULT_PICTURE)

    def stage(self, step: Step, solution: Solution) -> dict[str, Any]:
        """See static/pages/lesson/stage.js."""
        words = figure_named(step.figure) if step.figure else page_named(step.page)
        state = step.state | data_state(solution.dataset, words)
        keys = {"figure", "controls", "cover", "page", "covered", "hide", "control"}
        return step.model_dump(include=keys) | {
            "example": "" if step.figure else example_of(page_named(step.page), step.example),
            "state": translated(state, self.language),
            "goal": translated(step.goal, self.language),
        }
