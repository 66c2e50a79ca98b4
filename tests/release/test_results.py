"""The release's lesson files open, and its results files keep each answer with its question."""

import json

import pytest

from logitlab_app.lessons.course import outline
from logitlab_app.pages.course import open_course
from logitlab_app.storage import Storage
from tests.release.comparing import recorded
from tools.release.observing import RECORDED

STUDENTS = recorded("0.2.0/students")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return open_course(RECORDED / "0.2.0/lessons", Storage(tmp_path_factory.mktemp("data"), None))


def test_a_lecturers_lessons_ask_the_same_questions(course):
    assert course.faults == []
    today = {lesson.id: [step.edition for step in lesson.steps] for lesson in course.lessons}
    for lesson in json.loads(STUDENTS["Own lessons"]["results"])["lessons"]:
        assert today[lesson["id"]] == [step["edition"] for step in lesson["steps"]]


@pytest.mark.parametrize("order", [1, -1], ids=["as they are", "steps reversed"])
@pytest.mark.parametrize("name", STUDENTS)
def test_answers_stay_with_their_questions(call, course, name, order):
    text = STUDENTS[name]["results"]
    saved = json.loads(text)
    today = {
        lesson.id: outline(lesson, saved["language"])["steps"][::order] for lesson in course.lessons
    }
    lessons = [{"id": key, "title": key, "steps": steps} for key, steps in today.items()]
    reply = call("results", files=[{"name": name, "text": text}], lessons=lessons)
    found = {}
    for prediction in reply["students"][0]["predictions"]:
        asked = reply["questions"][prediction["question"]]
        found[asked["lesson"], asked["question"]] = prediction["answer"], prediction["right"]
        questions = [step["question"] for step in today[asked["lesson"]]]
        assert asked["changed"] == (asked["question"] not in questions)
        assert asked["changed"] or questions[asked["step"] - 1] == asked["question"]
    expected = {}
    for lesson in saved["lessons"]:
        by_edition = {step["edition"]: step for step in today[lesson["id"]]}
        for step in lesson["steps"]:
            # A question that stays may have been reworded, and its choices too.
            now = by_edition[step["edition"]]
            answer = now["choices"][step["choice"]] if "choice" in step else step.get("answer")
            expected[lesson["id"], now["question"]] = answer, step["right"]
    assert found == expected
