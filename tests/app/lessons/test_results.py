import csv
import io
import json
import random
import unicodedata
from collections import Counter

import pytest

from logitlab_app import limits
from logitlab_app.lessons.format import Step
from logitlab_app.readers.writing import verbatim


def typed(answer, number, right=False, **more):
    step = {"step": 1, "edition": "a", "question": "σ(2)?"}
    return step | {"answer": answer, "number": number, "right": right} | more


def chosen(answer, choice, **more):
    return typed(answer, None, choice=choice, **more)


def handed_in(name, *steps, day=1, **more):
    content = {
        "format": "logitlab-results",
        "version": 1,
        "name": name,
        "browser": name,
        "saved": f"2026-03-{day:02}T09:00:00.000Z",
        "language": "en",
        "lessons": [{"id": "curve", "title": "The curve", "steps": steps}],
    }
    return {"name": f"{name}-{day}.json", "text": json.dumps(content | more)}


def wrong_answers(question):
    return [(wrong["answer"], wrong["count"]) for wrong in question["wrong_answers"]]


def notes(student):
    return [note["type"] for note in student["notes"]]


def test_one_number_in_several_spellings_is_one_answer(call):
    guesses = [("2", 2), ("1/2", 0.5), ("0.5", 0.5), ("0.5", 0.5), ("∞", "Infinity")]
    files = [handed_in(f"S{at}", typed(*guess)) for at, guess in enumerate(guesses)]
    reply = call("results", files=files)
    assert wrong_answers(reply["questions"][0]) == [("0.5", 3), ("2", 1), ("∞", 1)]
    assert reply["students"][1]["predictions"] == [{"question": 0, "answer": "1/2", "right": False}]


def test_a_second_file_finishes_steps_but_cannot_change_a_prediction(call):
    second = {"step": 2, "edition": "b"}
    early = handed_in("김하나", typed("1", 1), typed("3", 3, None, **second))
    name = unicodedata.normalize("NFD", " 김하나")
    steps = typed("2", 2, True), typed("3", 3, True, **second)
    late = handed_in(name, *steps, day=2, browser="김하나")
    (student,) = call("results", files=[late, early])["students"]
    assert [(first["answer"], first["right"]) for first in student["predictions"]] == [
        ("1", False),
        ("3", True),
    ]
    assert notes(student) == ["several_files"]


def test_a_shared_name_or_browser_is_noted_and_counted_apart(call):
    people = [("A", "1"), ("A", "2"), ("B", "3"), ("C", "3")]
    files = [handed_in(name, typed("1", 1), browser=browser) for name, browser in people]
    students = call("results", files=files)["students"]
    assert list(map(notes, students)) == [["same_name"]] * 2 + [["same_browser"]] * 2


def test_bad_files_are_named_and_the_rest_are_read(call):
    good = handed_in("A", typed("1", 1))
    bad = [
        (good["text"][:-9], "damaged_results"),
        (handed_in(" ")["text"], "damaged_results"),
        (handed_in("\ud800")["text"], "damaged_results"),
        (handed_in("B", typed("1", "one"))["text"], "damaged_results"),
        (handed_in("B", saved="2026-03-01T09:00:00")["text"], "damaged_results"),
        (handed_in("B", version=2, more=1)["text"], "newer_results"),
        ("", "not_results"),
        ("[" * 5000, "not_results"),
        ('{"weights": [1]}', "not_results"),
        (None, "unreadable_results"),
        (good["text"] + " " * limits.RESULT_BYTES, "unreadable_results"),
    ]
    files = [{"name": str(at), "text": text} for at, (text, _) in enumerate(bad)]
    reply = call("results", files=[*files, good | {"text": "\ufeff" + good["text"]}])
    assert [(out["file"], out["type"]) for out in reply["left_out"]] == [
        (str(at), code) for at, (_, code) in enumerate(bad)
    ]
    assert [student["name"] for student in reply["students"]] == ["A"]


def test_a_choice_in_two_languages_is_one_answer_in_the_readers(call):
    files = [
        handed_in("A", chosen("작아진다", 1, question="어떻게 될까요?"), language="ko"),
        handed_in("B", chosen("It falls", 1), day=2),
    ]
    (question,) = call("results", files=files)["questions"]
    assert (question["question"], wrong_answers(question)) == ("σ(2)?", [("It falls", 2)])


def test_an_edited_question_is_counted_apart_and_a_moved_one_is_not(call):
    steps = [
        {"edition": "new", "question": "σ(3)?", "choices": ["Low", "High"]},
        {"edition": "moved", "question": "σ(0)?"},
    ]
    files = [
        handed_in("A", chosen("High", 0), typed("1", 1, step=3, edition="moved")),
        handed_in("B", chosen("낮다", 0, edition="new"), typed("1", 1, step=2, edition="moved")),
    ]
    reply = call("results", files=files, lessons=[{"id": "curve", "title": "T", "steps": steps}])
    assert [(q["label"], q["question"], wrong_answers(q)) for q in reply["questions"]] == [
        ("Step 1", "σ(3)?", [("Low", 1)]),
        ("Step 1, another version", "σ(2)?", [("High", 1)]),
        ("Step 2", "σ(0)?", [("1", 2)]),
    ]


def lesson_of(editions):
    steps = [{"edition": edition, "question": edition} for edition in editions]
    return [{"id": "curve", "title": "T", "steps": steps}]


@pytest.mark.parametrize(
    ("editions", "first", "second"),
    [
        (None, "Step 1", "Step 4"),
        ("abca", "Step 1", "Step 4"),
        ("xabca", "Step 2", "Step 5"),
        ("xbca", "Step 1, another version", "Step 4"),
        ("abc", "Step 1", "Step 4, another version"),
    ],
)
def test_a_question_that_is_asked_twice_is_counted_twice(call, editions, first, second):
    before, after = typed("1", 1), typed("2", 2, True, step=4)
    files = [handed_in(name, before, after) for name in "ABC"]
    # This one skipped the first.
    files += [handed_in("D", after)] * (editions != "abc")
    reply = call("results", files=files, lessons=lesson_of(editions) if editions else [])
    assert [(q["label"], q["right"], q["answered"]) for q in reply["questions"]] == [
        (first, 0, 3),
        (second, len(files), len(files)),
    ]
    assert (reply["students"][0]["right"], reply["students"][0]["answered"]) == (1, 2)


def test_a_mended_step_counts_once_in_a_students_total(call):
    before, after = typed("0.98", 0.98), typed("0.98", 0.98, True, edition="b")
    files = [handed_in("A", before, after), handed_in("B", before)]
    students = call("results", files=files, lessons=lesson_of("b"))["students"]
    totals = [(one["right"], one["answered"], len(one["predictions"])) for one in students]
    assert totals == [(1, 1, 2), (0, 1, 1)]


def test_an_edition_follows_the_question_and_not_its_reason_or_translation():
    def edition(**changes):
        step = {"question": {"en": "σ(0)?"}, "answer": 0.5} | changes
        return Step(**step).edition

    assert edition() == edition(question={"ko": "σ(0)은?", "en": "σ(0)?"}, reason="Even odds.")
    assert len({edition(), edition(question="σ(1)?"), edition(answer=1), edition(tolerance=1)}) == 4


def test_three_hundred_files_are_counted_as_by_hand(call):
    generator = random.Random(0)
    picks = [[generator.randrange(4) for _ in range(10)] for _ in range(300)]
    files = [
        handed_in(
            f"S{at}",
            *(chosen(f"c{c}", c, right=c == 0, step=n, edition=str(n)) for n, c in enumerate(row)),
        )
        for at, row in enumerate(picks)
    ]
    questions = call("results", files=files)["questions"]
    for question, column in zip(questions, zip(*picks, strict=True), strict=True):
        assert question["right"] == column.count(0)
        assert dict(wrong_answers(question)) == Counter(f"c{c}" for c in column if c)


def test_too_many_questions_are_refused(client):
    steps = [typed("1", 1, edition=str(at)) for at in range(limits.RESULT_QUESTIONS + 1)]
    files = [handed_in("A", *steps[:9]), handed_in("B", *steps[9:])]
    assert client.post("/api/v1/results", json={"files": files}).status_code == 413


def test_the_csv_keeps_names_and_answers_as_text(client):
    files = [
        handed_in("=1+1", typed("1/2", 0.5)),
        handed_in("007", typed(None, None, True)),
        handed_in('김, "하나"', typed("2 bits", 2, None)),
    ]

    def table(rows):
        content = client.post("/api/v1/results/csv", json={"files": files, "rows": rows}).content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]

    assert [row[:5] for row in table("students")] == [
        ["'007", "1", "1", "", "1"],
        ["'=1+1", "1", "0", "'1/2", "0"],
        ['김, "하나"', "1", "0", "2 bits", ""],
    ]
    assert table("questions") == [
        ["The curve", "Step 1", "σ(2)?", "3", "1", "1", "'1/2", "1", "", "", "", ""]
    ]


@pytest.mark.parametrize("text", ["0", "2", "-17", "20271234567"])
def test_a_whole_number_needs_no_guard(text):
    assert verbatim(text) == text


@pytest.mark.parametrize("text", ["-0", "+2", "02", " 2", "2\n", "2.0", "２", "202712345678"])
def test_a_whole_number_that_would_look_different_is_guarded(text):
    assert verbatim(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-1.5", "1e5", "12%", "Mar 1", "3월 1일", "TRUE", " @A1", "+a"])
def test_what_a_spreadsheet_would_change_is_guarded(text):
    assert verbatim(text) == f"'{text}"
