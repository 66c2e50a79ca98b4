import math
import re
from functools import reduce

import pytest

from logitlab_app.lessons import all_lessons, lessons_in

STEPS = {
    f"{lesson.id}-{number}": (lesson, step)
    for lesson in all_lessons()
    for number, step in enumerate(lesson.steps, 1)
}
# What each step's reason takes for granted: the right choice, counted from 0, or the number.
INTENDED = {
    "decision": [1, 0.119203, 2],
    "odds": [0.622459, 2, 1],
    "codes": [2.0, 1, 1.5, 1, 1],
    "entropy": [0, 1, 2],
    "cross-entropy": [2, 0, 2],
    "label": [1, 1, 1.609438, 1],
    "likelihood": [0.223144, 1, 0.75],
    "stall": [2, 2, 2, 2],
    "gradient": [1, 0.880797, 1.49963],
    "one-step": [-1.5, -0.543258, 0.554326, 0],
    "perceptron": [1, 1, 0],
    "safe": [1, 2, 1, 1],
    "pulsars": [2, 1, 1, 1],
    "softmax": [1, 0.659001, 2, -0.757567, 2],
    "temperature": [1, 2, 2, 2, 4.0],
}


def holds(choice, answer):
    if choice.equals is not None:
        return answer == choice.equals
    is_above = choice.above is None or float(answer) > choice.above
    return is_above and (choice.below is None or float(answer) < choice.below)


@pytest.mark.parametrize("name", STEPS)
def test_the_engine_gives_each_step_one_answer(call, request, name):
    lesson, step = STEPS[name]
    if lesson.data:
        request.getfixturevalue("data_files")
    intended = INTENDED.get(lesson.id, [None] * len(lesson.steps))[lesson.steps.index(step)]
    for dataset in (lesson.data.wanted, lesson.data.substitute) if lesson.data else [None]:
        reply = call(
            step.check.path,
            **step.check.model_dump()["body"],
            **({"dataset": dataset} if dataset else {}),
        )
        values = {
            key: reduce(
                lambda part, at: part[int(at) if at.isdecimal() else at], path.split("."), reply
            )
            for key, path in step.check.read.items()
        }
        assert None not in values.values()
        answer = values["answer"] * step.check.times.get("answer", 1)
        if step.choices:
            (right,) = (at for at, choice in enumerate(step.choices) if holds(choice, answer))
            assert intended in (right, None)
        else:
            assert math.isclose(answer, intended or answer, abs_tol=1e-5)
    for reason in step.reason.values():
        assert set(re.findall(r"\{(\w+)%?\}", reason)) <= set(values)


def test_every_lesson_is_in_korean():
    for lesson in lessons_in("ko"):
        steps = (step[key] for step in lesson["steps"] for key in ("question", "task", "reason"))
        assert all(
            re.search("[가-힣]", text) for text in (lesson["title"], lesson["about"], *steps)
        )
