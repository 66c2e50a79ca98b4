"""Tries a lesson against the pages and the engine, as a student would meet it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from logitlab.data.generated import SHAPES
from logitlab_app.i18n import LANGUAGE_NAMES
from logitlab_app.lessons.faults import Problem, unknowns
from logitlab_app.lessons.format import Lesson, Step, translated
from logitlab_app.lessons.links import whole_state
from logitlab_app.lessons.prose import prose
from logitlab_app.lessons.solving import Absent, Dataset, Engine, Round, facts_of, rounds_of
from logitlab_app.lessons.typesetting import typeset
from logitlab_app.lessons.vocabulary import Words, figure_named, page_named

# A figure's sentence can be hidden or covered like its parts.
STORY = "story"
# As in static/figures/parts/race/state.js.
DRAWN_EPOCHS = 600


def try_lesson(lesson: Lesson, engine: Engine) -> list[Problem]:
    problems: list[Problem] = []

    @contextmanager
    def noting(step: int | None, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except Absent as absent:
            if not (lesson.data and dataset is lesson.data.wanted):
                problems.append((step, f"{prefix}{absent}"))
        except (OSError, ValueError) as error:
            problems.append((step, f"{prefix}{error}"))

    dataset: Dataset = None
    note = lesson.data.note if lesson.data else None
    for texts in (lesson.title, lesson.about, lesson.part, note):
        with noting(None):
            _typeset_all(texts, {})
    for dataset in (lesson.data.wanted, lesson.data.substitute) if lesson.data else [None]:
        facts = None
        with noting(None, "facts: "):
            facts = facts_of(lesson, dataset, engine)
        for number, step in enumerate(lesson.steps if facts is not None else (), 1):
            rounds = []
            with noting(number):
                problems += [(number, cause) for cause in _stage_problems(step, dataset)]
            with noting(number, "check: " * bool(step.check)):
                rounds = rounds_of(step, facts or {}, dataset, engine)
            with noting(number):
                _write_texts(lesson, step, facts or {}, rounds)
    return list(dict.fromkeys(problems))


def _typeset_all(texts: dict[str, str] | None, values: dict[str, Any]) -> None:
    for text in (texts or {}).values():
        typeset(text, values)


def _write_texts(lesson: Lesson, step: Step, facts: dict[str, Any], rounds: list[Round]) -> None:
    for text in (step.text or {}).values():
        prose(text, facts, lesson.folder, str)
    for texts in (step.caption, step.task):
        _typeset_all(texts, facts)
    for one in rounds:
        for texts in (step.question, *step.fields, *(choice.text for choice in step.choices)):
            _typeset_all(texts, one.numbers)
        for texts in (step.hint, step.reason, *(choice.reply for choice in step.choices)):
            _typeset_all(texts, one.values)


def _stage_problems(step: Step, dataset: Dataset) -> Iterator[str]:
    words: Words
    if step.figure:
        words = figure = figure_named(step.figure)
        start, parts = figure.defaults | step.state, [*figure.parts, STORY]
        shown = [*step.controls, *figure.parts]
        yield from unknowns("control", step.controls, figure.controls)
        yield from (f"cover: {cause}" for cause in unknowns("part", step.cover, parts))
        yield from (f"hide: {cause}" for cause in unknowns("part", step.hide, parts))
    elif step.page is not None:
        words = page = page_named(step.page)
        start, shown = whole_state(page, step.example, step.state), page.controls
        yield from unknowns("example", [step.example] if step.example else [], page.examples)
        yield from (f"hide: {cause}" for cause in unknowns("control", step.hide, shown))
    else:
        return
    yield from unknowns("control", [step.control] if step.control else [], shown)
    states = {"state": step.state, "goal": step.goal or {}, "data": data_state(dataset, words)}
    for language in LANGUAGE_NAMES:
        for name, state in states.items():
            causes = words.state_problems(translated(state, language))
            yield from (f"{name}: {cause}" for cause in causes)
    yield from (f"it cannot be finished: {cause}" for cause in _obstacles(step, start))


def data_state(dataset: Dataset, words: Words) -> dict[str, Any]:
    """The lesson's data set as keys of a state, for a stage that shows data."""
    if not dataset or "size" not in words.defaults:
        return {}
    return {"data" if key == "id" else key: value for key, value in dataset.items()}


def _obstacles(step: Step, start: dict[str, Any]) -> Iterator[str]:
    if step.control in step.hide:
        yield f"the control {step.control!r} is also hidden"
    end = start | (step.goal or {})
    is_drawn = end.get("points") or str(end.get("data")) in SHAPES
    takes_all_rows = end.get("batch") == 0 or (is_drawn and end.get("batch") is None)
    epochs = end.get("epochs") or (DRAWN_EPOCHS if is_drawn else None)
    last = (step.goal or {}).get("step")
    if (
        takes_all_rows
        and isinstance(epochs, int)
        and isinstance(last, int)
        and 0.98 * last > epochs
    ):
        yield f"the run ends at step {epochs}, before the goal's step {last}"
