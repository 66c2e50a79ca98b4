"""Tries a lesson against the pages and the engine, as a student would meet it."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from logitlab_app.lessons.faults import Problem, unknown, unknowns
from logitlab_app.lessons.format import Check, Choice, Data, Lesson, Step
from logitlab_app.lessons.typesetting import PLACEHOLDER, parts_of, texts_of
from logitlab_app.lessons.vocabulary import page_named

Engine = Callable[[str, dict[str, Any]], Any]
"""From a path and a body to the reply. A refusal is a ValueError."""


class Absent(ValueError):
    """The engine lacks the data set."""


def try_lesson(lesson: Lesson, engine: Engine) -> list[Problem]:
    problems = list(_text_problems(lesson))
    for number, step in enumerate(lesson.steps, 1):
        causes = [*_page_problems(step, lesson.data), *_check_problems(step, lesson.data, engine)]
        problems += [(number, cause) for cause in causes]
    return list(dict.fromkeys(problems))


def _text_problems(lesson: Lesson) -> Iterator[Problem]:
    for number, text, names in texts_of(lesson):
        try:
            words = " ".join(part for part in parts_of(text, names) if isinstance(part, str))
        except ValueError as error:
            yield number, str(error)
            continue
        used = [name for name, _ in PLACEHOLDER.findall(words)] if names else []
        yield from ((number, f"reason: {cause}") for cause in unknowns("value", used, names))


def _page_problems(step: Step, data: Data | None) -> Iterator[str]:
    if step.page is None:
        return
    page = page_named(step.page)
    yield from unknowns("example", [step.example] if step.example else [], page.examples)
    yield from unknowns("control", [step.control] if step.control else [], page.controls)
    yield from (f"hide: {cause}" for cause in unknowns("control", step.hide, page.controls))
    if step.control in step.hide:
        yield f"the control {step.control!r} is also hidden"
    states = {"state": step.state, "goal": step.goal or {}}
    for name, dataset in data.model_dump(exclude={"note"}).items() if data else ():
        states[f"data.{name}"] = {"data": dataset.pop("id", None)} | dataset
    for name, state in states.items():
        yield from (f"{name}: {cause}" for cause in page.state_problems(state))


def _check_problems(step: Step, data: Data | None, engine: Engine) -> Iterator[str]:
    if not step.check:
        return
    for dataset in (data.wanted, data.substitute) if data else [None]:
        body = step.check.model_dump()["body"] | ({"dataset": dataset} if dataset else {})
        try:
            _require_one_answer(step, _answer(step.check, engine(step.check.path, body)))
        except ValueError as error:
            if not (isinstance(error, Absent) and data and dataset is data.wanted):
                yield f"check: {error}"


def _answer(check: Check, reply: Any) -> Any:
    if "answer" not in check.read:
        raise ValueError("read needs a value named answer")
    values = {name: _value_at(keys, reply) for name, keys in check.read.items()}
    for name, factor in check.times.items():
        if name not in values:
            raise ValueError(f"times: {unknown('value', name, values)}")
        values[name] = _number(values[name], f"times needs a number as {name}") * factor
    return values["answer"]


def _value_at(keys: str, reply: Any) -> Any:
    for key in keys.split("."):
        if isinstance(reply, list) and key.isdecimal() and int(key) < len(reply):
            reply = reply[int(key)]
        elif not isinstance(reply, dict):
            raise ValueError(f"read: the reply has nothing at {keys!r}. Lists count from 0")
        elif key not in reply:
            raise ValueError(f"read: {keys!r} has the {unknown('key', key, reply)}")
        else:
            reply = reply[key]
    if reply is None or isinstance(reply, list | dict):
        raise ValueError(f"read: {keys!r} is not one value. For a list's first, add .0")
    return reply


def _number(value: Any, need: str) -> float:
    try:
        return float(value)
    except ValueError:
        raise ValueError(f"{need}, but the engine gives {value!r}") from None


def _require_one_answer(step: Step, answer: Any) -> None:
    if not step.choices:
        _number(answer, "a question without choices needs a number")
    elif (right := sum(_holds(choice, answer) for choice in step.choices)) != 1:
        raise ValueError(f"the answer is {answer!r}, which makes {right} choices right, not 1")


def _holds(choice: Choice, answer: Any) -> bool:
    """As static/pages/lessons/judging.js decides it."""
    if choice.equals is not None:
        spelled = answer if isinstance(answer, str) else json.dumps(answer).removesuffix(".0")
        return spelled == choice.equals
    if not choice.has_condition:
        return True
    number = _number(answer, "above and below need a number")
    is_above = choice.above is None or number > choice.above
    return is_above and (choice.below is None or number < choice.below)
