"""A class's first predictions, by student and by question."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from logitlab.messages import InputError, Message, gettext
from logitlab_app import i18n, limits
from logitlab_app.operations.fields import Notice
from logitlab_app.operations.results_file import SavedResults, SavedStep, read_results
from logitlab_app.operations.results_models import (
    FirstPrediction,
    LeftOut,
    PresentLesson,
    QuestionResults,
    ResultsReply,
    ResultsRequest,
    StudentResults,
    WrongAnswer,
)

_Key = tuple[str, str]
"""A lesson's id and a step's edition, so a question that is moved is still the same one."""


@dataclass
class _Student:
    name: str
    browser: str
    files: list[str] = field(default_factory=list)
    steps: dict[_Key, SavedStep] = field(default_factory=dict)


@dataclass
class _Wording:
    title: str
    step: int
    question: str
    choices: dict[int, str]
    is_changed: bool = False

    def of(self, saved: SavedStep) -> str | None:
        return saved.answer if saved.choice is None else self.choices.get(saved.choice)


def class_results(request: ResultsRequest) -> ResultsReply:
    """Summarise the files that students saved on the Lessons page. Nothing is stored.

    A student can edit their file, so this is for feedback and is no proof for a grade.
    """
    files, left_out = [], []
    for file in request.files:
        try:
            files.append((file.name, read_results(file.text)))
        except InputError as error:
            left_out.append(LeftOut(file=file.name, type=error.code, msg=str(error)))
    files.sort(key=lambda file: file[1].saved)
    students = _students(files)
    wordings = _wordings([results for _, results in files], request.lessons)
    too_many = InputError(
        "too_large", "These files hold {amount} different questions, and the limit is {limit}."
    )
    limits.require_within(len(wordings), limits.RESULT_QUESTIONS, too_many.at("files"))
    return ResultsReply(
        students=_by_student(students, wordings),
        questions=_by_question(students, wordings),
        left_out=left_out,
    )


def _students(files: list[tuple[str, SavedResults]]) -> list[_Student]:
    """The earliest file's prediction stands. A later one can only finish its step."""
    found: dict[tuple[str, str], _Student] = {}
    for file, results in files:
        who = results.name.casefold(), results.browser
        student = found.setdefault(who, _Student(results.name, results.browser))
        student.files.append(file)
        for lesson in results.lessons:
            for step in lesson.steps:
                first = student.steps.setdefault((lesson.id, step.edition), step)
                if first.right is None and first.meaning == step.meaning:
                    first.right = step.right
    return [found[who] for who in sorted(found)]


def _wordings(files: list[SavedResults], lessons: list[PresentLesson]) -> dict[_Key, _Wording]:
    """The answered questions in order, in the reader's language wherever that is to be had."""
    present = {
        (lesson.id, step.edition): _Wording(
            lesson.title, number, step.question, dict(enumerate(step.choices))
        )
        for lesson in lessons
        for number, step in enumerate(lesson.steps, 1)
    }
    titles = {lesson.id: lesson.title for lesson in lessons}
    known = set(titles)
    found: dict[_Key, _Wording] = {}
    for results in sorted(files, key=lambda file: file.language != i18n.language.get()):
        for lesson in results.lessons:
            title = titles.setdefault(lesson.id, lesson.title)
            for step in lesson.steps:
                key = lesson.id, step.edition
                own = _Wording(title, step.step, step.question, {}, lesson.id in known)
                wording = found.setdefault(key, present.get(key, own))
                if step.choice is not None and step.answer is not None:
                    wording.choices.setdefault(step.choice, step.answer)
    places = {lesson: place for place, lesson in enumerate(titles)}
    order = sorted(found, key=lambda key: (places[key[0]], found[key].step, found[key].is_changed))
    return {key: found[key] for key in order}


def _by_student(students: list[_Student], wordings: dict[_Key, _Wording]) -> list[StudentResults]:
    places = {key: place for place, key in enumerate(wordings)}
    names = Counter(student.name.casefold() for student in students)
    browsers = Counter(student.browser for student in students)
    return [
        StudentResults(
            name=student.name,
            files=student.files,
            notes=_notes(student, names[student.name.casefold()], browsers[student.browser]),
            answered=len(student.steps),
            right=sum(step.right is True for step in student.steps.values()),
            predictions=[
                FirstPrediction(
                    question=places[key], answer=wordings[key].of(step), right=step.right
                )
                for key, step in sorted(student.steps.items(), key=lambda item: places[item[0]])
            ],
        )
        for student in students
    ]


def _notes(student: _Student, with_name: int, with_browser: int) -> list[Notice]:
    notes = {
        Message(
            "several_files",
            "{count} files, counted once. The earliest predictions stand.",
            count=len(student.files),
        ): len(student.files),
        Message(
            "same_name", "This name also came from another browser, and is counted apart."
        ): with_name,
        Message("same_browser", "Another name was saved from the same browser."): with_browser,
    }
    return [Notice.of(note) for note, count in notes.items() if count > 1]


def _by_question(students: list[_Student], wordings: dict[_Key, _Wording]) -> list[QuestionResults]:
    answers = defaultdict(list)
    for student in students:
        for key, step in student.steps.items():
            answers[key].append(step)
    return [
        QuestionResults(
            lesson=key[0],
            title=wording.title,
            step=wording.step,
            label=(
                gettext("Step {number}, another version")
                if wording.is_changed
                else gettext("Step {number}")
            ).format(number=wording.step),
            question=wording.question,
            changed=wording.is_changed,
            answered=len(answers[key]),
            right=sum(step.right is True for step in answers[key]),
            wrong=sum(step.right is False for step in answers[key]),
            wrong_answers=_wrong_answers(answers[key], wording),
        )
        for key, wording in wordings.items()
    ]


def _wrong_answers(steps: list[SavedStep], wording: _Wording) -> list[WrongAnswer]:
    """Each goes by its commonest spelling."""
    spellings: dict[object, Counter[str]] = defaultdict(Counter)
    for step in steps:
        if step.right is False and (answer := wording.of(step)) is not None:
            spellings[step.meaning][answer] += 1
    found = [
        WrongAnswer(answer=counts.most_common(1)[0][0], count=counts.total())
        for counts in spellings.values()
    ]
    return sorted(found, key=lambda wrong: (-wrong.count, wrong.answer))
