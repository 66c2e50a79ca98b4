"""Has the engine work out a lesson's numbers and answers, so that a page only compares."""

import json
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from logitlab_app.lessons.faults import unknown
from logitlab_app.lessons.format import Check, Choice, Lesson, Step

# The question that is handed in, and those of "Another like this".
MAX_ROUNDS = 12

Engine = Callable[[str, dict[str, Any]], Any]
"""From a path and a body to the reply. A refusal is a ValueError."""
Dataset = dict[str, Any] | None


class Absent(ValueError):
    """The engine lacks the data set."""


@dataclass(frozen=True)
class Round:
    """A question with one set of numbers."""

    values: dict[str, Any]
    """All that its texts may name. `answer` is among them if the engine gave it."""
    numbers: dict[str, Any]
    """Those that are known before it is answered."""
    right: int | None
    """The place of the right choice."""
    answers: list[Any]
    """Or the number for each field."""


@dataclass(frozen=True, eq=False)
class Solution:
    lesson: Lesson
    dataset: Dataset
    facts: dict[str, Any]
    rounds: list[list[Round]]
    """For each step."""


def solve(lesson: Lesson, dataset: Dataset, engine: Engine) -> Solution:
    facts = facts_of(lesson, dataset, engine)
    rounds = [rounds_of(step, facts, dataset, engine) for step in lesson.steps]
    return Solution(lesson, dataset, facts, rounds)


def facts_of(lesson: Lesson, dataset: Dataset, engine: Engine) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for check in lesson.facts:
        for name in facts.keys() & check.read.keys():
            raise ValueError(f"two facts are called {name!r}")
        facts |= _read(check, {}, dataset, engine)
    return facts


def rounds_of(step: Step, facts: dict[str, Any], dataset: Dataset, engine: Engine) -> list[Round]:
    if not step.question:
        return []
    if step.check and "answer" not in step.check.read:
        raise ValueError("read needs a value named answer")
    rounds = []
    for numbers in _numbers_of(step):
        found = _read(step.check, numbers, dataset, engine) if step.check else {}
        answer = found.get("answer", step.answer)
        right = _right_choice(step, answer) if step.choices else None
        answers = [] if step.choices else _typed_answers(step, answer)
        rounds.append(Round(facts | numbers | found, numbers, right, answers))
    return rounds


def _numbers_of(step: Step) -> list[dict[str, Any]]:
    """The first of each list, and then other combinations, drawn from the question as a seed."""
    draw = random.Random(step.edition)
    drawn = [step.first_numbers]
    for _ in range(10 * MAX_ROUNDS if step.vary else 0):
        numbers = {name: draw.choice(values) for name, values in step.vary.items()}
        if numbers not in drawn:
            drawn.append(numbers)
    return drawn[:MAX_ROUNDS]


def _with_numbers(value: Any, numbers: dict[str, Any]) -> Any:
    """In a request, "{name}" stands for that number or list."""
    if isinstance(value, list):
        return [_with_numbers(part, numbers) for part in value]
    if isinstance(value, dict):
        return {key: _with_numbers(part, numbers) for key, part in value.items()}
    is_name = isinstance(value, str) and value[:1] + value[-1:] == "{}"
    if is_name and value[1:-1].partition(".")[0] in numbers:
        return value_at(value[1:-1], numbers)
    return value


def _read(check: Check, numbers: dict[str, Any], dataset: Dataset, engine: Engine) -> Any:
    body = _with_numbers(check.body, numbers) | ({"dataset": dataset} if dataset else {})
    # A check of training is about the Train page's steps, unless it names its optimiser.
    if check.path in ("train", "validate"):
        body = {"optimizer": "sgd"} | body
    reply = engine(check.path, body)
    values = {name: value_at(keys, reply) for name, keys in check.read.items()}
    for name, factor in check.times.items():
        if name not in values:
            raise ValueError(f"times: {unknown('value', name, values)}")
        values[name] = _number(values[name], f"times needs a number as {name}") * factor
    return values


def value_at(keys: str, reply: Any) -> Any:
    for key in keys.split("."):
        if isinstance(reply, list) and key.isdecimal() and int(key) < len(reply):
            reply = reply[int(key)]
        elif not isinstance(reply, dict):
            raise ValueError(f"read: the reply has nothing at {keys!r}. Lists count from 0")
        elif key not in reply:
            raise ValueError(f"read: {keys!r} has the {unknown('key', key, reply)}")
        else:
            reply = reply[key]
    if reply is None or isinstance(reply, dict):
        raise ValueError(f"read: {keys!r} is not a value or a list of them")
    return reply


def _number(value: Any, need: str) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise ValueError(f"{need}, but the engine gives {value!r:.60}") from None


def _typed_answers(step: Step, answer: Any) -> list[Any]:
    answers = answer if isinstance(answer, list) else [answer]
    if len(answers) != max(1, len(step.fields)):
        raise ValueError(f"the answer has {len(answers)} numbers. Name each in fields, or read .0")
    numbers = [_number(one, "a question without choices needs a number") for one in answers]
    if any(map(math.isnan, numbers)):
        raise ValueError("the answer is NaN, which nobody can type. Offer choices")
    return answers


def _right_choice(step: Step, answer: Any) -> int:
    holds = [_holds(choice, answer) if step.check else choice.right for choice in step.choices]
    if sum(holds) != 1:
        raise ValueError(f"the answer is {answer!r:.60}, so {sum(holds)} choices are right, not 1")
    return holds.index(True)


def _holds(choice: Choice, answer: Any) -> bool:
    if choice.equals is not None:
        spelled = answer if isinstance(answer, str) else json.dumps(answer).removesuffix(".0")
        return spelled == choice.equals
    if not choice.has_condition:
        return True
    number = _number(answer, "above and below need a number")
    is_above = choice.above is None or number > choice.above
    return is_above and (choice.below is None or number < choice.below)
